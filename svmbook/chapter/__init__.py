"""Read a book's pages, once for every medium. docs/writing.md describes a chapter's folder."""

import functools
import itertools
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from svmbook.chapter.assembly import Assembly
from svmbook.chapter.cells import Cell, SourceError
from svmbook.chapter.contents import Page, pages

__all__ = ["Book", "Cell", "Chapter", "Page", "SourceError"]

EXERCISE = re.compile(r"^(#+ Exercise)(?: ([\d.]+))?: *(.*?) *$", re.MULTILINE)
CITATION = re.compile(r"(?<!`)\{\{ *exercise *: *(.*?) *\}\}")


@dataclass(frozen=True)
class Chapter:
    """A page, put together. One in reStructuredText, which only Sphinx reads, has no cells."""

    page: Page
    metadata: Mapping[str, Any]
    cells: Sequence[Cell]

    @property
    def code(self) -> list[Cell]:
        """Its code cells."""
        return [cell for cell in self.cells if cell.kind == "code"]

    def as_json(self) -> dict[str, Any]:
        """Give it as a notebook."""
        cells = [cell.as_json() for cell in self.cells]
        return {"cells": cells, "metadata": dict(self.metadata), "nbformat": 4, "nbformat_minor": 4}


class Book:
    """The book in a folder. It reads each page once, so make another to see a change."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._numbered = functools.cache(_numbered)
        self._read: dict[Page, Chapter] = {}

    @functools.cached_property
    def pages(self) -> dict[str, Page]:
        """Its pages, by name and in reading order."""
        return {page.name: page for page in pages(self.folder)}

    def read(self, page: Page) -> Chapter:
        """Give a page with its pieces in place, and its exercises numbered."""
        if page not in self._read:
            chapter, _ = self._numbered(page)
            cells = [self._cited(cell, page) for cell in chapter.cells]
            self._read[page] = replace(chapter, cells=cells)
        return self._read[page]

    def _cited(self, cell: Cell, page: Page) -> Cell:
        def number(cited: re.Match[str]) -> str:
            home, _, title = cited[1].rpartition("#")
            homes = (
                [one for one in self.pages.values() if one.path.name == home] if home else [page]
            )
            for one in homes:
                if found := self._numbered(one)[1].get(title.lower()):
                    return found
            at = cell.place(cell.source.count("\n", 0, cited.start()))
            raise SourceError(f'{at}: {home or "This page"} has no exercise called "{title}".')

        return replace(cell, source=CITATION.sub(number, cell.source))


def _numbered(page: Page) -> tuple[Chapter, dict[str, str]]:
    """Give a page with its exercises numbered, and those numbers by their titles."""
    if page.path.suffix not in {".md", ".ipynb"}:
        return Chapter(page, {}, []), {}
    made, counts, numbers = Assembly(page), itertools.count(1), {}

    def heading(found: re.Match[str]) -> str:
        number = f"{page.chapter}." * bool(page.chapter) + str(next(counts))
        numbers[found[3].lower()] = found[2] or number
        return f"{found[1]} {found[2] or number}: {found[3]}"

    cells = [
        replace(cell, source=EXERCISE.sub(heading, cell.source))
        if cell.kind == "markdown"
        else cell
        for cell in made.cells
    ]
    return Chapter(page, made.metadata, cells), numbers
