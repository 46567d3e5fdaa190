"""One file as cells, each of which knows where it was written."""

import copy
import functools
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sphinx_external_toc.parsing import MalformedError
from yaml import YAMLError


class SourceError(Exception):
    """One of the book's files is damaged. The message names it."""


@contextmanager
def reading(path: Path, *complaints: type[Exception]) -> Iterator[None]:
    """Put the file's name on whatever its parser finds wrong with it."""
    try:
        yield
    except (MalformedError, UnicodeError, YAMLError, *complaints) as error:
        raise SourceError(f"{path} cannot be read: {error}") from error


def text_of(path: Path) -> str:
    """Read one of the book's files."""
    with reading(path):
        return path.read_text(encoding="utf-8-sig")


@dataclass(frozen=True)
class Cell:
    """A cell of the kind "markdown", "code" or "raw". `lines` numbers its lines in `file`."""

    kind: str
    source: str
    file: Path
    lines: Sequence[int]
    metadata: Mapping[str, Any] = field(default_factory=dict)
    # For an .ipynb file: the cell's number, and its attachments and stored outputs.
    number: int = 0
    stored: Mapping[str, Any] = field(default_factory=dict)

    @property
    def tags(self) -> set[str]:
        """Its tags."""
        return set(self.metadata.get("tags") or ())

    def place(self, offset: int = 0) -> str:
        """Say where a line of the source, counted from 0, was written."""
        line = self.lines[min(max(offset, 0), len(self.lines) - 1)]
        return f"{self.file}:{f'cell {self.number}, line ' * bool(self.number)}{line}"

    def part(self, start: int, stop: int | None = None) -> "Cell":
        """Give some of its lines, less the blank ones at either end."""
        text = "\n".join(self.source.split("\n")[start:stop]).rstrip()
        first = start + len(text) - len(text.lstrip("\n"))
        return replace(self, source=text.lstrip("\n"), lines=self.lines[first:] or self.lines)

    def tagged(self, *tags: str) -> "Cell":
        """Give it with more tags."""
        return replace(self, metadata={**self.metadata, "tags": sorted({*self.tags, *tags})})

    def as_json(self) -> dict[str, Any]:
        """Give it as a notebook holds it."""
        unrun: dict[str, Any] = (
            {"execution_count": None, "outputs": []} if self.kind == "code" else {}
        )
        own = {"cell_type": self.kind, "source": self.source, "metadata": dict(self.metadata)}
        return copy.deepcopy(own | unrun | dict(self.stored))


def numbered(source: str, first: int) -> range:
    """Number the lines of a text that begins on line `first`."""
    return range(first, first + source.count("\n") + 1)


def _of_notebook(path: Path, text: str) -> tuple[dict[str, Any], list[Cell]]:
    import nbformat  # It takes a second, and not every command reads a page.

    with reading(path, nbformat.ValidationError, nbformat.reader.NotJSONError):
        notebook, cells = nbformat.reads(text, as_version=4), []
    for number, one in enumerate(notebook.cells, start=1):
        stored = {name: one[name] for name in ("attachments", "outputs") if name in one}
        lines = numbered(one.source, 1)
        cells.append(Cell(one.cell_type, one.source, path, lines, one.metadata, number, stored))
    return notebook.metadata, cells


def _of_myst(path: Path, text: str) -> tuple[dict[str, Any], list[Cell]]:
    from myst_nb.core.read import MystMetadataParsingError, read_myst_markdown_notebook

    if not text.strip():
        return {}, []
    with reading(path, MystMetadataParsingError):
        notebook, cells = read_myst_markdown_notebook(text, add_source_map=True, path=path), []
    lines = text.split("\n")
    for one, start in zip(notebook.cells, notebook.metadata.pop("source_map"), strict=True):
        source = one.source.strip("\n")
        # The map leads to the cell's fence, which its options may follow.
        later = (at for at in range(start, len(lines)) if lines[at].strip())
        opening = source.partition("\n")[0].strip()
        first = next((at for at in later if lines[at].strip() == opening), start) + 1
        cells.append(Cell(one.cell_type, source, path, numbered(source, first), one.metadata))
    # YAML has dates, and a notebook has none.
    return json.loads(json.dumps(notebook.metadata, default=str)), cells


@functools.lru_cache(maxsize=256)
def _split(path: Path, text: str) -> tuple[dict[str, Any], list[Cell]]:
    return (_of_notebook if path.suffix == ".ipynb" else _of_myst)(path, text)


def _loaded(cell: Cell) -> Cell:
    """Read afresh the file that a cell's `:load:` names, which may have changed on its own."""
    if cell.kind != "code" or cell.number or "load" not in cell.metadata:
        return cell
    file = cell.file.parent / cell.metadata["load"]
    source = text_of(file).rstrip("\n")
    return replace(cell, source=source, file=file, lines=numbered(source, 1))


def split(path: Path) -> tuple[dict[str, Any], list[Cell]]:
    """Give the metadata and the cells of a MyST or an `.ipynb` file."""
    metadata, cells = _split(path, text_of(path))
    return metadata, [_loaded(cell) for cell in cells]
