"""Put a page together: each line such as `{{lab: price_of_slack}}` gives way to what it names."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from markdown_it import MarkdownIt

from svmbook.chapter.cells import Cell, SourceError, split
from svmbook.chapter.code import called, parsed, questions_in
from svmbook.chapter.contents import Page
from svmbook.chapter.pieces import Pieces, imported, start_of

# For each kind of line: the file that holds its cell, and that cell's usual tag.
KINDS = {
    "lab": ("labs.py", "hide-input"),
    "ask": ("questions.py", "remove-input"),
    "claim": ("claims.py", "remove-cell"),
    "code": ("exercises.py", "hide-input"),
    "solution": ("exercises.py", "solution"),
}
SHOWING = {"hide-input", "remove-input", "remove-cell", "show-input"}
LINE = re.compile(r"\{\{ *(?!exercise)(\w+) *: *(.*?) *\}\} *")
# What was meant as such a line, though it may have lost a brace or its colon, or be indented.
NEARLY = re.compile(
    r" *\{(\{ *(KIND)\b| *(KIND) *:)".replace("KIND", "|".join([*KINDS, "include"]))
)
SECTION = re.compile(r"^## +(.*?) *$", re.MULTILINE)
OPENING = re.compile(r"""[rRfF]*(?:\"\"\"|'''|"|')\s*""")
BLOCKS = MarkdownIt("commonmark").disable("inline")


@functools.lru_cache(maxsize=1024)
def _placings(prose: str) -> list[tuple[int, str]]:
    """Give the number and the text of each such line. One in a block of code is an example."""
    lines = enumerate(prose.split("\n"))
    found = [(at, line) for at, line in lines if LINE.fullmatch(line) or NEARLY.match(line)]
    tokens = BLOCKS.parse(prose) if found else []
    code = [range(*one.map) for one in tokens if one.type in {"fence", "code_block"} and one.map]
    return [one for one in found if not any(one[0] in block for block in code)]


def _with_number(cell: Cell, number: int) -> Cell:
    """Open the prompt of a cell's question with its number."""
    match parsed(cell.source).body:
        case [*_, ast.Expr(ast.Call(args=[prompt, *_]) as call)] if called(call) == "question":
            lines = cell.source.split("\n")
            before = lines[prompt.lineno - 1].encode()[: prompt.col_offset].decode()
            start = len("\n".join([*lines[: prompt.lineno - 1], before]))
            if opening := OPENING.match(cell.source, start):
                head, tail = cell.source[: opening.end()], cell.source[opening.end() :]
                return replace(cell, source=f"{head}**{number}.** {tail}")
    raise SourceError(
        f"{cell.place()}: To be numbered, a self-test ends its cell with ask.question(...), "
        "whose prompt is written out."
    )


class Assembly:
    """A page's `metadata` and `cells`."""

    def __init__(self, page: Page) -> None:
        self.page, self.cells = page, list[Cell]()
        self.files: dict[str, Pieces] = {}
        self.included = {page.path}
        self.section, self.self_tests = "", 0
        self.outcomes: list[Cell] = []  # of the predictions that wait for a lab
        self.metadata, cells = split(page.path)
        self._add(cells)
        for cell in self.outcomes:
            raise SourceError(f"{cell.place()}: No {{{{lab: ...}}}} follows this prediction.")
        for file, _ in KINDS.values():
            if (page.folder / file).is_file():
                for name, cell in self._pieces(file, "").cells.items():
                    raise SourceError(f"{cell.place()}: No line of {page.path.name} places {name}.")

    def _add(self, cells: list[Cell]) -> None:
        for cell in cells:
            start = 0
            for line, text in _placings(cell.source) if cell.kind == "markdown" else []:
                if not (placing := LINE.fullmatch(text)):
                    raise SourceError(
                        f"{cell.place(line)}: To place a piece, write {{{{KIND: NAME}}}} "
                        "at the left margin, on a line of its own."
                    )
                self._add_prose(cell.part(start, line))
                self._place(placing[1], placing[2], cell.place(line))
                start = line + 1
            if cell.kind == "markdown":
                self._add_prose(cell.part(start))
            else:
                self.cells.append(cell)

    def _add_prose(self, cell: Cell) -> None:
        if cell.source:
            self.cells.append(cell)
            self.section = [self.section, *SECTION.findall(cell.source)][-1]

    def _beside(self, name: str, at: str) -> Path:
        if not (file := self.page.folder / name).is_file():
            raise SourceError(f"{at}: There is no file {file}.")
        return file

    def _pieces(self, name: str, at: str) -> Pieces:
        if name not in self.files:
            self.files[name] = Pieces(self._beside(name, at))
        return self.files[name]

    def _place(self, kind: str, name: str, at: str) -> None:
        if kind == "include":
            if (file := self._beside(name, at)) in self.included:
                raise SourceError(f"{at}: {name} is on this page already.")
            self.included.add(file)
            self._add(split(file)[1])
        elif kind in KINDS:
            pieces = self._pieces(KINDS[kind][0], at)
            for cell in self._made(kind, name, pieces, at):
                self.cells.append(pieces.with_imports(cell, self._imported(cell)))
        else:
            raise SourceError(f"{at}: A line places one of {', '.join(KINDS)} or include.")

    def _imported(self, cell: Cell) -> dict[str, str]:
        """Give the imports that a cell can count on. A notebook lacks the cells that are unseen."""
        unseen = {"solution"} if "remove-cell" in cell.tags else {"solution", "remove-cell"}
        earlier = [one for one in self.cells if one.kind == "code" and not one.tags & unseen]
        return {name: text for one in earlier for name, text in imported(one.source).items()}

    def _made(self, kind: str, name: str, pieces: Pieces, at: str) -> Iterator[Cell]:
        role = {"code": "check ", "solution": "solution "}.get(kind, "")
        cell = pieces.take(role + name, at)
        cell = cell if cell.tags & SHOWING else cell.tagged(KINDS[kind][1])
        asked = [one for one, _ in questions_in(cell.source)] if kind == "ask" else []
        if asked == ["question"] and self.section == "Self-test":
            self.self_tests += 1
            cell = _with_number(cell, self.self_tests)
        yield cell
        if asked == ["prediction"]:
            last = cell.source.rpartition("\n")[2]
            self.outcomes.append(replace(cell, source=f"{last}.outcome", lines=cell.lines[-1:]))
        elif kind == "lab":
            yield from self.outcomes
            self.outcomes = []
        elif kind == "code" and f"start {name}" in pieces.cells:
            yield pieces.take(f"start {name}", at)
        elif kind == "code":
            yield start_of(
                pieces.cells.get(f"solution {name}") or pieces.take(f"solution {name}", at)
            )
