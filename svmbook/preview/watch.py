"""Tell which of a book's files have changed."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from svmbook.publish.sources import files_under
from svmbook.witness import INSTALLED, state

PACKAGE = Path(__file__).parents[1]


class Watcher:
    """Watches the book's folder and, in a checkout, the scripts and styles of this package."""

    def __init__(self, book: Path) -> None:
        self.folders = [book] if str(PACKAGE).startswith(INSTALLED) else [book, PACKAGE]
        self.others: set[Path] = set()
        self.times = self._times()
        self.contents: dict[Path, str] = {}

    def _times(self) -> dict[Path, tuple[int, int]]:
        times = {}
        for file in self.others.union(*map(files_under, self.folders)):
            with contextlib.suppress(OSError):
                times[file] = (found := file.stat()).st_mtime_ns, found.st_size
        return times

    def also(self, files: Iterable[Path]) -> None:
        """Watch these too, wherever they are, unless they belong to an installed package."""
        new = {file for file in files if not str(file).startswith(INSTALLED)} - self.others
        self.others |= new
        self.times = {file: now for file, now in self._times().items() if file in new} | self.times

    def changes(self) -> set[Path]:
        """Give the files that were made, deleted or changed since the last call."""
        before, self.times = self.times, self._times()
        touched = {file: state(file) for file, _ in before.items() ^ self.times.items()}
        # Or a chapter that writes a file, and then fails, would be run for ever.
        changed = {file for file, now in touched.items() if self.contents.get(file) != now}
        self.contents |= touched
        return changed
