"""What `svmbook slides` does."""

import shutil
import sys
from pathlib import Path

from svmbook.cli.common import book_in
from svmbook.publish.edition import Edition
from svmbook.publish.errors import CommandError
from svmbook.publish.ledger import deliver
from svmbook.publish.outputs import locked
from svmbook.publish.site import build_site
from svmbook.publish.slides import MOST_WORDS, deck


def slides(folder: Path, chapters: str | None) -> None:
    """Write decks of the book in `folder`, or of the packaged one, into `folder`/_build/slides."""
    book = book_in(folder)
    edition = Edition.of(book, chapters, solutions=True)
    numbered = [name for name, page in edition.pages.items() if page.chapter]
    if not numbered:
        raise CommandError(f"The book in {book} has no numbered chapter to make a deck of.")
    # A site of their own, so that making one deck does not replace the HTML book.
    site, target = folder / "_build" / ".slides", folder / "_build" / "slides"
    with locked(site.parent):
        build_site(edition, site)
        decks = [deck(site, name) for name in numbered if name not in edition.missing]
        shutil.rmtree(site)
    kept = deliver({name: one.files[name] for one in decks for name in one.files}, target)
    for one in decks:
        for wall in one.walls:
            print(f"In {one.name}, {wall}. Over {MOST_WORDS} is a wall of prose.", file=sys.stderr)
    print(f"Wrote {sum(one.name not in kept for one in decks)} deck(s) into {target}")
    if kept:
        print(f"Kept your changed {', '.join(kept)}. For a fresh copy, move yours and run again.")
    print(f"Open {(target / decks[0].name).as_uri()}")
