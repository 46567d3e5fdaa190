"""The labs that take a reader's own table, found by their cells' tags, and the list of them."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from svmbook.chapter import Cell, Chapter
from svmbook.chapter.code import figures_in

# Each tag, and what the list says of its labs.
TAGS = {"own-table": "", "own-targets": " (one feature, and numbers in `y`)"}
PLACE = re.compile(r"^% labs that take a table$", re.MULTILINE)


def _links(chapter: Chapter, folder: Path) -> Iterator[str]:
    address = Path(os.path.relpath(chapter.page.path, folder)).as_posix()
    for cell in chapter.code:
        for tag in TAGS.keys() & cell.tags:
            for figure in figures_in(cell.source):
                plain = re.sub(r"([\\`*_\[\]<>|$])", r"\\\1", figure.title)
                yield f"[{plain}]({address}#{figure.anchor}){TAGS[tag]}"


def with_list(cell: Cell, folder: Path, chapters: Iterable[Chapter]) -> Cell:
    """Put the list where a cell of a page in `folder` asks for it, if it does."""
    if not PLACE.search(cell.source):
        return cell
    found = [(one.page.chapter, "; ".join(_links(one, folder))) for one in chapters]
    rows = [f"| {chapter} | {links} |" for chapter, links in found if chapter and links]
    table = "\n".join(["| Chapter | Labs |", "|---|---|", *rows])
    return replace(cell, source=PLACE.sub(lambda _: table, cell.source))
