"""Try a student's function on inputs, inside a `checker`, and say what is wrong with its result.

Each call gets its own copy of the inputs. Lists, tuples, arrays and NumPy's or Python's numbers
count as the same when their values are. `contract` also asks for untouched inputs, and can ask for
types. A failure is an `AssertionError` meant for the student.
"""

import contextlib
import copy
import functools
import inspect
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from svmbook.coding.values import difference, misfit, same, text

__all__ = ["attempt", "compare", "contract", "expect", "rows", "verify"]

Function = Callable[..., Any]
Hint = str | tuple[str, ...]
Inputs = Callable[[np.random.Generator, int], Sequence[Any] | None]

TOLERANCE = 1e-7
SIZES = (1, 2, 3, 4, 6, 9)
TRIES = 40


def _named(answer: Function, inputs: Sequence[Any]) -> dict[str, Any]:
    """Give the inputs the names that the student gave them."""
    try:
        return inspect.signature(answer).bind(*inputs).arguments
    except TypeError:
        raise AssertionError(
            f"Your function must take {len(inputs)} argument(s), as it did at the start."
        ) from None
    except ValueError:  # A function written in C need not declare its arguments.
        return {f"argument {place}": value for place, value in enumerate(inputs, start=1)}


@contextlib.contextmanager
def _showing(answer: Function, inputs: Sequence[Any]) -> Iterator[None]:
    """Add the inputs to whatever goes wrong."""
    try:
        yield
    except Exception as error:
        named = _named(answer, inputs)
        listing = "\n".join(text(value, f"  {name} = ") for name, value in named.items())
        if listing and isinstance(error, AssertionError):
            error.args = (f"{error}\nThe input was\n{listing}".strip(),)
        elif listing:
            error.add_note(f"The input was\n{listing}")
        raise


def _result(answer: Function, inputs: Sequence[Any]) -> Any:
    # A right answer may divide by zero in a place that it then masks.
    with np.errstate(all="ignore"):
        got = answer(*copy.deepcopy(inputs))
        assert got is not None, "Your function returned nothing. Is a `return` missing?"
        return list(got) if isinstance(got, Iterator) else got


def _refuse_change(answer: Function, given: Sequence[Any], left: Sequence[Any]) -> None:
    if not same(left, given):
        before, after = _named(answer, given), _named(answer, left)
        name = next(name for name in before if not same(after[name], before[name]))
        raise AssertionError(
            f"Your function changes `{name}`, which its caller still needs. Make a new array, or "
            f"work on `{name}.copy()`.\n{text(after[name], '  it became: ')}"
        )


def _hold(got: Any, wanted: Any, hint: Hint, tol: float) -> None:
    fault = difference(got, wanted, tol)
    if fault is None:
        return
    if not fault and isinstance(hint, tuple):
        parts = zip(hint, got, wanted, strict=True)
        fault = next(said for said, one, right in parts if difference(one, right, tol) is not None)
    lines = [fault or str(hint), text(wanted, "  expected: "), text(got, "  returned: ")]
    raise AssertionError("\n".join(lines))


def contract(answer: Function, *, returns: Any = None, may_change: Sequence[int] = ()) -> Function:
    """Give the answer back, held to what its callers rely on: first, that its inputs stay whole.

    Parameters
    ----------
    returns : optional
        `int` for a row's number, `float` for any one number, `np.ndarray`, or a tuple of those.
    may_change : sequence of int
        The places, from 0, of the arguments that an update may overwrite.
    """

    @functools.wraps(answer)
    def held(*inputs: Any) -> Any:
        given = copy.deepcopy(inputs)
        got = answer(
            *(copy.deepcopy(one) if at in may_change else one for at, one in enumerate(inputs))
        )
        if got is None:
            return None
        if returns and (fault := misfit(got, returns)):
            raise AssertionError(f"{fault}\n{text(got, '  returned: ')}")
        got = list(got) if isinstance(got, Iterator) else got
        _refuse_change(answer, given, inputs)
        return got

    return held


def attempt(answer: Function, *inputs: Any, like: Any = None) -> Any:
    """Call the answer on copies of the inputs, and return its result, which must not be None.

    Parameters
    ----------
    like : optional
        A value of the right form: a number, an array, or a tuple of those. The result must have
        that form, and is then returned as arrays.
    """
    with _showing(answer, inputs):
        got = _result(answer, inputs)
        if like is None:
            return got
        fault = difference(got, like, TOLERANCE)
        assert not fault, fault
    if isinstance(like, tuple):
        return tuple(np.reshape(one, np.shape(form)) for one, form in zip(got, like, strict=True))
    return np.reshape(got, np.shape(like))


def expect(
    answer: Function,
    inputs: Sequence[Any],
    wanted: Any,
    hint: Hint,
    *,
    slips: Mapping[str, Any] | None = None,
    tol: float = TOLERANCE,
) -> None:
    """Hold the answer to one small case, chosen for its hint.

    Parameters
    ----------
    inputs : tuple
        The arguments.
    wanted
        A number, a truth value, an array, or a tuple of those.
    hint : str or tuple of str
        What to say if the values are wrong. For a wanted tuple, each part may have its own.
    slips : dict, optional
        From a better hint to the wrong result that calls for it.
    tol : float
        Each number may be off by this times one more than its size.
    """
    with _showing(answer, inputs):
        got = _result(answer, inputs)
        told = (said for said, slip in (slips or {}).items() if difference(got, slip, tol) is None)
        _hold(got, wanted, next(told, hint), tol)


def verify(
    answer: Function,
    holds: Function,
    inputs: Inputs,
    *,
    sizes: Sequence[int] = SIZES,
    tries: int = TRIES,
) -> None:
    """Hold the answer to a property on many seeded inputs, where more than one result is right.

    Parameters
    ----------
    holds : callable
        ``holds(result, *arguments)`` asserts the property, with a message for the student.
    inputs : callable
        ``inputs(rng, size)`` returns a tuple of arguments, or None to skip an unsuitable draw.
    sizes : sequence of int
        They are tried in order, so the failure that is shown is a smallest one.
    tries : int
        How many inputs to draw at each size.
    """
    skipped = 0
    for size in sizes:
        for seed in range(tries):
            arguments = inputs(np.random.default_rng([size, seed]), size)
            if arguments is None:
                skipped += 1
                continue
            # What the student prints is of use only for the input that fails.
            printed = io.StringIO()
            try:
                with _showing(answer, arguments), contextlib.redirect_stdout(printed):
                    holds(_result(answer, arguments), *arguments)
            except Exception:
                print(printed.getvalue(), end="")
                raise
    if skipped > 0.9 * len(sizes) * tries:
        raise ValueError("This check skips nearly all of its inputs. Draw more suitable ones.")


def compare(
    answer: Function,
    reference: Function,
    inputs: Inputs,
    hint: Hint = "Your result differs from the right one.",
    *,
    tol: float = TOLERANCE,
    sizes: Sequence[int] = SIZES,
    tries: int = TRIES,
) -> None:
    """Hold the answer to a reference on many seeded inputs.

    Parameters
    ----------
    reference : callable
        Takes the same arguments as the answer, and returns the right result.
    inputs, sizes, tries
        As for `verify`.
    hint, tol
        As for `expect`.
    """

    def agrees(got: Any, *arguments: Any) -> None:
        _hold(got, reference(*copy.deepcopy(arguments)), hint, tol)

    verify(answer, agrees, inputs, sizes=sizes, tries=tries)


def rows(rng: np.random.Generator, size: int, ties: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Draw a lopsided table `X` and labels `y` of ±1, with both classes.

    It has ``size + 2`` rows, and two to four features. Each feature has its own centre and spread,
    and every entry has one decimal, so that a student can work through a small table by hand.
    With `ties`, one table in four is full of them: its entries are whole numbers from −2 to 2,
    which keep arithmetic exact, and a row is repeated, with either label.
    """
    m, d = size + 2, int(rng.integers(2, min(size, 3) + 2))
    X = rng.uniform(-2, 2, d) + rng.uniform(0.5, 3, d) * rng.normal(size=(m, d))
    positive = rng.permutation(m) < rng.integers(1, m)
    if ties and rng.random() < 0.25:
        X = rng.integers(-2, 3, size=(m, d)).astype(float)
        twin, original = rng.permutation(m)[:2]
        X[twin] = X[original]
    return X.round(1) + 0.0, np.where(positive, 1, -1)
