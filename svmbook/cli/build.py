"""What `svmbook build` does."""

import shutil
import webbrowser
from pathlib import Path

from svmbook.cli.common import book_in, tell
from svmbook.publish import browser, printing
from svmbook.publish.edition import Edition
from svmbook.publish.errors import CommandError
from svmbook.publish.outputs import locked, replace
from svmbook.publish.site import build_site


def build(
    folder: Path, open_it: bool, pdf: bool, chapters: str | None, solutions: bool | None
) -> None:
    """Build the book in `folder`, or the packaged one, into `folder`/_build."""
    printer = browser.find_browser() if pdf else None
    if pdf and not printer:
        raise CommandError(f"--pdf needs a browser to print with. {browser.HOW_TO_GET_ONE}")
    book = book_in(folder)
    edition = Edition.of(book, chapters, solutions)
    tell(f"Building the book in {folder}")
    if not edition.is_whole:
        tell(f"This edition has {edition}")
    output = folder / "_build"
    with locked(output):
        page = build_site(edition, output / "html")
        if printer:
            print("Printing the PDF", flush=True)
            printed = printing.print_book(book, output / "html", printer, output / ".print")
            replace(output / "book.pdf", printed)
            shutil.rmtree(printed.parent, ignore_errors=True)
            print(f"The PDF is {output / 'book.pdf'}")
    print(f"Open {page.as_uri()}", flush=True)
    if open_it and not webbrowser.open(page.as_uri()):
        raise CommandError("The book is built, but no web browser was found to open it in.")
