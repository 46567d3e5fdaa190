"""The Python files of a chapter's folder: a header of imports, and then cells that have names."""

import ast
import copy
import difflib
import functools
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from svmbook.chapter.cells import Cell, SourceError, numbered, text_of
from svmbook.chapter.code import parsed

MARKER = re.compile(r"# ?%%\s*(?P<name>[^\[]*?)\s*(?:\[(?P<tags>[^\]]*)\])?\s*")
STUB = "raise NotImplementedError  # your code here"


def _imports(node: ast.stmt) -> Iterator[tuple[str, str]]:
    """Give each name that a statement imports, with a statement that imports it alone."""
    if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
        for alias in node.names:
            one = copy.copy(node)
            one.names = [alias]
            yield alias.asname or alias.name, ast.unparse(one)


@functools.lru_cache(maxsize=4096)
def imported(source: str) -> dict[str, str]:
    """Give the names that a cell imports, each with its statement."""
    return dict(one for node in parsed(source).body for one in _imports(node))


@functools.lru_cache(maxsize=4096)
def _names(source: str) -> set[str]:
    return {node.id for node in ast.walk(parsed(source)) if isinstance(node, ast.Name)}


class Pieces:
    """One such file. `cells` holds those that the page has yet to place."""

    def __init__(self, file: Path) -> None:
        self.file, self.placed = file, set[str]()
        text = text_of(file)
        whole = Cell("code", text, file, numbered(text, 1))
        lines = enumerate(text.split("\n"))
        marks = [(at, mark) for at, line in lines if (mark := MARKER.fullmatch(line))]
        ends = [*(at for at, _ in marks), len(whole.lines)]
        self.cells: dict[str, Cell] = {}
        for (at, mark), end in zip(marks, ends[1:], strict=True):
            if not mark["name"] or mark["name"] in self.cells:
                raise SourceError(
                    f"{file}:{at + 1}: Give this cell a name of its own, after the %%."
                )
            tags = (mark["tags"] or "").replace(",", " ").split()
            self.cells[mark["name"]] = whole.part(at + 1, end).tagged(*tags)
        self.header = self._header("\n".join(text.split("\n")[: ends[0]]))

    def _header(self, text: str) -> dict[str, tuple[str, int]]:
        try:
            tree = ast.parse(text)
        except SyntaxError as error:
            raise SourceError(f"{self.file}:{error.lineno}: SyntaxError: {error.msg}") from None
        for node in tree.body[ast.get_docstring(tree) is not None :]:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                raise SourceError(
                    f"{self.file}:{node.lineno}: Only imports may stand above the first cell. "
                    "Put this under a line `# %% NAME`."
                )
        return {name: (text, node.lineno) for node in tree.body for name, text in _imports(node)}

    def take(self, name: str, wanted_at: str) -> Cell:
        """Give the cell of this name, once."""
        if name in self.placed:
            raise SourceError(f"{wanted_at}: {name} is on this page already.")
        if name not in self.cells:
            near = difflib.get_close_matches(name, self.cells, 1)
            guess = f" Did you mean {near[0]}?" if near else ""
            raise SourceError(f"{wanted_at}: {self.file.name} has no cell `# %% {name}`.{guess}")
        self.placed.add(name)
        return self.cells.pop(name)

    def with_imports(self, cell: Cell, earlier: dict[str, str]) -> Cell:
        """Begin a cell with those imports of the header that it uses and the page lacks so far."""
        added, lines = [], []
        for name, (statement, line) in self.header.items():
            if name.partition(".")[0] not in _names(cell.source) or name in imported(cell.source):
                continue
            if name not in earlier:
                added.append(statement)
                lines.append(line)
            elif earlier[name] != statement:
                raise SourceError(
                    f"{self.file}:{line}: The page has already run `{earlier[name]}`. "
                    f"Import this {name} under another name."
                )
        if not added:
            return cell
        source = "\n".join([*added, "", cell.source])
        return replace(cell, source=source, lines=[*lines, lines[-1], *cell.lines])


def start_of(solution: Cell) -> Cell:
    """Make an exercise's start: the first lines of what its solution hands to the check."""
    lines, stubs = solution.source.split("\n"), []
    *body, call = parsed(solution.source).body or [ast.Pass(lineno=1)]
    handed = {node.id for node in ast.walk(call) if isinstance(node, ast.Name)}
    for node in body:
        if isinstance(node, ast.FunctionDef) and node.name in handed:
            head = lines[node.lineno - 1 : node.body[0].lineno - 1]
            kept = [line for line in head if line.strip()[:1] not in {"", "#"}]
            stubs.append("\n".join([*kept, f"    {STUB}"]))
    if not stubs:
        raise SourceError(
            f"{solution.place()}: No start can be made from this. A solution is Python that "
            "defines a function, and ends by handing it to the check."
        )
    source = "\n\n\n".join([*stubs, "\n".join(lines[call.lineno - 1 :])])
    return replace(solution, source=source, lines=solution.lines[:1])
