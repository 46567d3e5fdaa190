"""Checks that students run on their own answers to code exercises."""

import contextlib
import functools
import io
import linecache
import traceback
from collections.abc import Callable, Mapping
from typing import Any, overload

from svmbook.coding.scope import called_by, shadowed, walled

CORRECT = "Correct."
UNANSWERED = "No answer yet: replace the `raise` line with your code, and run this again."

Assertions = Callable[..., None]
Steps = Mapping[str, tuple[str, "Check"]]


class EarlierStepError(AssertionError):
    """An answer cannot be judged, because it calls an earlier answer that is wrong."""


def reminder(error: NotImplementedError, *answer: Any) -> str:
    """Ask for an answer, and name the unfinished function if the answer merely calls it."""
    unfinished = traceback.extract_tb(error.__traceback__)[-1].name
    if all(getattr(part, "__name__", unfinished) in {unfinished, "<lambda>"} for part in answer):
        return UNANSWERED
    return f"{UNANSWERED} The line is in `{unfinished}`."


def describe(error: BaseException, places: list[str]) -> str:
    """Write an error under the last few of the student's lines that led to it."""
    said = "".join(traceback.format_exception_only(error)).strip()
    return "\n".join([*list(dict.fromkeys(places))[-4:], said])


def explain(error: Exception, places: list[str]) -> str:
    """Say why a check failed. `places` has the student's lines that were running, if any were."""
    if places:
        return describe(error, places)
    if isinstance(error, AssertionError):
        return "\n".join([str(error) or "The check failed.", *getattr(error, "__notes__", [])])
    return (
        "The check could not use your function's result. Is a `return` missing, or the shape "
        f"wrong?\n{describe(error, [])}"
    )


def _shorten(error: Exception, *answer: Any) -> None:
    """Have Jupyter show the hint and the student's own lines, in place of a traceback."""
    homes = [getattr(part, "__globals__", None) for part in answer]
    places = [
        f"Line {line}, in {frame.f_code.co_name}: "
        + linecache.getline(frame.f_code.co_filename, line).strip()
        for frame, line in traceback.walk_tb(error.__traceback__)
        if any(frame.f_globals is home for home in homes)
    ]
    lines = ["Not yet.", *explain(error, places).splitlines()]
    vars(error)["_render_traceback_"] = lambda: lines


class Check:
    """What `checker` makes."""

    def __init__(self, assertions: Assertions, builds_on: Steps) -> None:
        self._assertions, self._builds_on = walled(assertions), builds_on
        functools.update_wrapper(self, assertions)

    def __call__(self, *answer: Any) -> None:
        """Print "Correct." or a reminder, or else raise."""
        try:
            self.judge(*answer)
        except NotImplementedError as error:
            print(reminder(error, *answer))
        else:
            print(CORRECT)

    def judge(self, *answer: Any) -> None:
        """Raise unless the answer is right."""
        called = called_by(*answer)
        earlier = {name: called[name] for name in self._builds_on if name in called}
        try:
            # These come first, as a wrong one could keep a right answer looping.
            for name, function in earlier.items():
                step, check = self._builds_on[name]
                if check.fails(function):
                    raise EarlierStepError(
                        f"Go back to {step}. This code calls your `{name}`, which fails its check."
                    )
            self._assertions(*answer)
        except NotImplementedError as error:
            vars(error)["_render_traceback_"] = [reminder(error, *answer)].copy
            raise
        except Exception as error:
            running = {frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)}
            for name, function in earlier.items():
                if getattr(function, "__code__", None) in running:
                    error.add_note(f"Your `{name}` passes its check, so look at what it is given.")
            for name in shadowed(*answer):
                error.add_note(
                    f"Your `{name}` is not Python's own: a variable or an `import *` has its name."
                )
            _shorten(error, *answer)
            raise

    def fails(self, *answer: Any) -> bool:
        """Say, in silence, whether an answer has been written and is wrong."""
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                self._assertions(*answer)
        except Exception as error:
            return not isinstance(error, NotImplementedError)
        return False


@overload
def checker(check: Assertions, *, builds_on: Steps | None = None) -> Check: ...
@overload
def checker(*, builds_on: Steps) -> Callable[[Assertions], Check]: ...
def checker(check: Assertions | None = None, *, builds_on: Steps | None = None) -> Any:
    """Turn a function of assertions into the check of a code exercise.

    The check prints "Correct." when every assertion holds. An answer that still raises
    `NotImplementedError` gets a reminder, so that a fresh notebook runs to its end. A wrong answer
    raises the `AssertionError`, whose message should give the student a hint.

    The student's names do not reach the check. Python's built-ins, `np` and `trials` are always
    the real ones, and a variable has the value that it had when the check was defined.

    Parameters
    ----------
    check : callable
        Takes the student's answer, usually a function, and asserts things about it.
    builds_on : dict, optional
        The earlier answers that this one may call, as in ``{"box": ("step 3", check_box)}``. If
        it does call one that fails its own check, the student is sent back to that step.
    """
    if check is None:
        return functools.partial(checker, builds_on=builds_on)
    return Check(check, builds_on or {})
