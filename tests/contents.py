"""The book's pages, as its table of contents lists them."""

import yaml

from svmbook.chapter import Book
from tests.tools import ROOT

TOC = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
BOOK = Book(ROOT)


def chapter(page):
    return BOOK.read(BOOK.pages[page])


def source(page):
    """Give a page as it would stand in one file."""

    def written(cell):
        tags = f":tags: [{', '.join(sorted(cell.tags))}]\n\n" if cell.tags else ""
        return (
            f"```{{code-cell}} python\n{tags}{cell.source}\n```"
            if cell.kind == "code"
            else cell.source
        )

    return "\n\n".join(map(written, chapter(page).cells)) + "\n"


def cells(page):
    return [cell.source for cell in chapter(page).code]


PAGES = list(BOOK.pages)
CHAPTERS = [name for name, page in BOOK.pages.items() if page.chapter]
NOTEBOOKS = [page for page in PAGES if cells(page)]
