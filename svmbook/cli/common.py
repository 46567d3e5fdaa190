"""What the commands share: finding the book, and saying what was written."""

import difflib
from collections.abc import Iterable, Mapping
from pathlib import Path

from svmbook.publish.errors import CommandError
from svmbook.publish.ledger import deliver
from svmbook.publish.sources import has_book, packaged_book


def tell(message: str) -> None:
    """Print a line at once."""
    print(message, flush=True)


def refuse_misspelt(folder: Path) -> None:
    """Stop at a new folder whose name is nearly that of a book beside it."""
    if not folder.exists() and folder.parent.is_dir():
        books = [one.parent.name for one in folder.parent.glob("*/_toc.yml")]
        for near in difflib.get_close_matches(folder.name, books, 1, cutoff=0.8):
            raise CommandError(
                f"There is no folder {folder}. Did you mean {near}? If not, make the folder first."
            )


def book_in(folder: Path) -> Path:
    """Give the folder if it holds a book, or else the packaged book's."""
    refuse_misspelt(folder)
    if has_book(folder):
        return folder
    tell(f"Using the packaged book, as {folder} has none")
    return packaged_book()


def hand_over(
    files: Mapping[str, bytes], folder: Path, kind: str, withdraw: Iterable[str] = ()
) -> list[str]:
    """Write files, and name the edited ones, which stay."""
    kept = deliver(files, folder, withdraw)
    print(f"Wrote {len(files.keys() - kept)} {kind} into {folder}")
    if kept:
        print(f"Kept your changed {', '.join(kept)}. For a fresh copy, move yours and run again.")
    return kept
