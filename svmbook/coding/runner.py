"""Run one cell as the page does: in a fresh namespace, after what it needs from earlier cells.

All that comes of it goes to `post`, as messages of JSON that js/output.js shows.
"""

import ast
import base64
import builtins
import contextlib
import contextvars
import gzip
import io
import json
import traceback
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from svmbook.coding import checks, draw
from svmbook.coding.scope import BUILT_IN
from svmbook.coding.traces import Traces, compiled
from svmbook.needs import needed, statements

MOST_CHARACTERS = 20_000
MOST_LINES = 300
MOST_PICTURES = 8
OWN = "<this cell>"
TO_DRAW = (
    " For a picture, use `from svmbook import draw`, and then `draw.fit(model, X, y)` or"
    " `draw.curve(x, y)`."
)


class Output(io.TextIOBase):
    """Standard output, and the way out for every other message."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self.post = post
        self.characters = self.lines = self.pictures = 0
        self.full = False

    def send(self, kind: str, **fields: Any) -> None:
        """Post one message."""
        self.post(json.dumps({"kind": kind, **fields}, allow_nan=False))

    def write(self, text: str) -> int:
        """Post text at once, so that it is seen even if the cell never ends."""
        if text and not self.full:
            lines = text[: MOST_CHARACTERS - self.characters].splitlines(keepends=True)
            shown = "".join(lines[: MOST_LINES - self.lines])
            self.characters += len(shown)
            self.lines += shown.count("\n")
            self.send("text", text=shown)
            if shown != text:
                self.full = True
                self.send("note", text="That is a lot of output, so the rest is left out.")
        return len(text)

    def draw(self, picture: dict[str, Any]) -> None:
        """Post a picture."""
        self.pictures += 1
        if self.pictures > MOST_PICTURES:
            raise RuntimeError(f"A cell may draw {MOST_PICTURES} pictures at most.")
        self.send("picture", picture=picture)


def _no_input(*_: Any) -> str:
    raise RuntimeError("The page cannot ask for input. Put the value in your code instead.")


class Run:
    """One press of Run. See `run` for the request."""

    def __init__(self, request: dict[str, Any], cells: list[Any], output: Output) -> None:
        self.request, self.cells, self.output = request, cells, output
        self.namespace: dict[str, Any] = vars(builtins) | {"__name__": "__main__"}
        self.namespace["input"] = _no_input
        # The code that the student wrote, by its file's name: how to refer to it, and its lines.
        self.written = {OWN: ("", request["code"].split("\n"))}
        self.scopes: dict[str, dict[str, Any]] = {}
        self.checked = False

    def scope(self, file: str) -> dict[str, Any]:
        """Give the globals in which a cell runs.

        A built-in's name that the student takes, by `sum = …` or `from numpy import *`, must keep
        its meaning in the other cells. So such a cell has globals of its own, and finds the shared
        ones as its built-ins.
        """
        if file not in self.scopes:
            own = statements("\n".join(self.written[file][1])) if file in self.written else []
            takes = any(one.is_star or one.binds & BUILT_IN.keys() for one in own)
            apart = {"__name__": "__main__", "__builtins__": self.namespace}
            self.scopes[file] = apart if takes else self.namespace
        return self.scopes[file]

    def perform(self, statement: ast.stmt, file: str) -> None:
        """Run a statement of a cell, and share the names that it makes."""
        scope = self.scope(file)
        exec(compiled(statement, file), scope)
        if scope is not self.namespace:
            shared = scope.keys() - BUILT_IN.keys() - {"__builtins__"}
            self.namespace |= {name: scope[name] for name in shared}

    def prepare(self) -> None:
        """Run, in silence, what the cell needs: the student's versions, wherever they parse."""
        files, sources, notes = [], [], {}
        for index, source in self.cells:
            if index >= self.request["index"]:
                break
            file = f"<cell {index}>"
            if edit := self.request["edits"].get(str(index)):
                where = f" under “{edit['title']}”"
                try:
                    compile(edit["code"], file, "exec")
                except (SyntaxError, ValueError):
                    notes[file] = f"Your code{where} has a syntax error, so this uses the book's."
                else:
                    notes[file], source = f"This uses your code{where}.", edit["code"]
                    self.written[file] = (where, source.split("\n"))
            files.append(file)
            sources.append(source)
        steps = needed(sources, f"{self.request['code']}\n{self.request['call']}")
        used = {files[place] for place, one in steps if not one.is_import}
        if told := [note for file, note in notes.items() if file in used]:
            self.output.send("note", text=" ".join(told))
        unseen = draw.screen.set(lambda _: None)
        with contextlib.redirect_stdout(io.StringIO()):
            for place, one in steps:
                self.perform(one.node, files[place])
        draw.screen.reset(unseen)

    def watch(self, name: str) -> None:
        """Have the check itself post the verdict, so that printing "Correct." earns nothing."""
        check = self.namespace[name]

        def watched(*answer: Any) -> None:
            self.checked = True
            try:
                check.judge(*answer)
            except NotImplementedError as error:
                self.output.send("verdict", state=None, text=checks.reminder(error, *answer))
            except checks.EarlierStepError as error:
                self.output.send("verdict", state=None, text=self.describe_failure(error))
            except Exception as error:
                self.output.send("verdict", state="wrong", text=self.describe_failure(error))
            else:
                self.output.send("verdict", state="right", text=checks.CORRECT)

        self.namespace[name] = watched

    def execute(self) -> None:
        """Run the cell and show its last value. Its check runs even if the call is deleted."""
        tree = ast.parse(self.request["code"], OWN)
        compile(tree, OWN, "exec")  # Some syntax errors, such as a stray `return`, show only now.
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        self.prepare()
        if isinstance(self.namespace.get(self.request["check"]), checks.Check):
            self.watch(self.request["check"])
        for statement in tree.body:
            self.perform(statement, OWN)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), OWN, "eval"), self.scope(OWN))
            if value is not None:
                print(repr(value))
        if not self.checked:
            exec(self.request["call"], self.scope(OWN))

    def _places(self, error: BaseException) -> list[str]:
        places = []
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename in self.written and frame.lineno:
                where, lines = self.written[frame.filename]
                places.append(f"Line {frame.lineno}{where}: {lines[frame.lineno - 1].strip()}")
        return places

    def describe(self, error: BaseException) -> str:
        """Say what went wrong, and in which of the student's own lines."""
        if isinstance(error, SyntaxError) and error.filename == OWN and error.lineno:
            line = [*self.written[OWN][1], ""][error.lineno - 1].strip()
            return f"Line {error.lineno}: {line}\n{type(error).__name__}: {error.msg}"
        return checks.describe(error, self._places(error))[:MOST_CHARACTERS]

    def describe_failure(self, error: Exception) -> str:
        """Say why a check failed."""
        if _missing(error):
            raise error
        return checks.explain(error, self._places(error))[:MOST_CHARACTERS]

    def fail(self, error: BaseException) -> None:
        """Post the error that ended the run."""
        if name := _missing(error):
            told = f"Python in the page has NumPy and svmlib, but not {name}."
            told += TO_DRAW * name.startswith(("matplotlib", "the labs"))
            self.output.send("lacking", text="\n".join([told, *self._places(error)[-1:]]))
        else:
            self.output.send("error", text=self.describe(error))


def _missing(error: BaseException) -> str | None:
    """Name the import that failed for want of a package, if one did."""
    if isinstance(error, ModuleNotFoundError):
        return (error.name or "that package").removesuffix(".pyplot")
    if isinstance(error, ImportError) and error.name == "svmbook":
        return "the labs and plots of svmbook"
    return None


def run(request: str, cells: str, post: Callable[[str], None]) -> None:
    """Run a cell.

    `cells` is the page's list of each cell's index and source, as JSON packed by `runtime.packed`.
    The request is JSON: the cell's `index` and `code`; the name of its `check` and the statement,
    `call`, that calls it, or empty strings; and `edits`, from the index of each earlier cell that
    the student has changed to its `code` and `title`.
    """
    output = Output(post)
    earlier = json.loads(gzip.decompress(base64.b64decode(cells)))
    this = Run(json.loads(request), earlier, output)
    try:
        with (
            contextlib.redirect_stdout(output),
            contextlib.redirect_stderr(output),
            warnings.catch_warnings(),
            np.printoptions(),
            Traces() as traces,
        ):
            warnings.showwarning = lambda said, kind, *_, **__: print(f"{kind.__name__}: {said}")
            this.namespace |= traces.names
            # NumPy and `decimal` keep their settings in the context.
            context = contextvars.Context()
            context.run(draw.screen.set, output.draw)
            context.run(this.execute)
    except BaseException as error:  # Even `exit()` must leave Python standing.
        this.fail(error)
