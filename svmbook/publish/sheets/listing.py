"""What `--list` says. Reading the book takes seconds, and running its questions a minute.

So both are remembered, apart: after an edit the book is read again, and only the questions of a
page whose code has changed are run. What is slow to import is imported where it is needed.
"""

import functools
import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from svmbook.chapter import Book
from svmbook.publish.sheets.catalogue import Entry, catalogue, picked
from svmbook.publish.sheets.memo import Memo
from svmbook.witness import named_in

if TYPE_CHECKING:
    from svmbook.publish.edition import Edition


class Listing:
    """The `entries` that the command's options pick from the book in a folder."""

    def __init__(self, book: Path, chapters: str | None, questions: str | None) -> None:
        self.book, self.chapters, pages = book, chapters, Book(book).pages
        memo = Memo(book, "book")
        tested = [book / "_config.yml", *(page.folder for page in pages.values())]
        kept = memo.get(repr([chapters, pages]), lambda: self._edition.chapters, tested)
        found = memo.values.get(repr(pages)) or self._read(repr(pages), memo)
        memo.save()
        self._known = {Entry(pages[page], *names): known for page, *names, known in found}
        self.entries = picked(list(self._known), kept, questions, chapters is not None)

    @functools.cached_property
    def _edition(self) -> "Edition":
        from svmbook.publish.edition import Edition

        return Edition.of(self.book, self.chapters)

    def _read(self, key: str, memo: Memo) -> Any:
        # Imported unwatched, or the list of fonts that a new matplotlib writes would be a change.
        from svmbook.publish.sheets.draw import code_of
        from svmbook.publish.sheets.notebook import Exercises

        exercises = functools.cache(lambda page: Exercises(page, self._edition.whole))
        code = functools.cache(lambda page: code_of(page, self._edition.whole.numbers))

        def known(one: Entry) -> object:
            """Give what is said of an entry or, if it must be run, the key to that."""
            if one.kind == "code":
                return exercises(one.page).described(one.own_name)
            asked = repr([one.page.path, one.kind, one.own_name, code(one.page)])
            return hashlib.sha256(asked.encode()).hexdigest()

        return memo.get(
            key,
            lambda: [
                (one.page.name, one.kind, one.own_name, one.name, known(one))
                for one in catalogue(self.book)
            ],
        )

    def described(self) -> Iterator[tuple[int, str, str]]:
        """Give each entry's marks, its level, and its title or else its prompt."""
        memo = Memo(self.book, "questions")
        try:
            for entry in self.entries:
                known = self._known[entry]
                if entry.kind != "code":
                    known = memo.values.get(known) or self._run(entry, memo)
                yield known
        finally:
            memo.save([key for entry, key in self._known.items() if entry.kind != "code"])

    def _run(self, entry: Entry, memo: Memo) -> Any:
        from svmbook.publish.sheets.draw import code_of, described

        code = code_of(entry.page, self._edition.whole.numbers)
        named = named_in(code, entry.page.path.parent)
        return memo.get(self._known[entry], lambda: described(entry, code), named)
