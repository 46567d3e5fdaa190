"""Go through what a class handed in: a folder, a zip, or zips in either. Nothing is unpacked."""

import io
import os
import zipfile
import zlib
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from svmbook.publish.errors import CommandError

LARGEST_FILE = 10_000_000  # As in questions/js/progress.js.
MOST_FILES, MOST_BYTES = 10_000, 1_000_000_000
DEEPEST_ZIP = 2  # The platform's, and a student's inside it.
DAMAGED = "damaged"
UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error)


class Skipped(Exception):
    """A file is left out. The message follows "it is", and never quotes the file."""


@dataclass(frozen=True)
class Handed:
    """A file, on disk or in a zip."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]

    def read(self) -> bytes:
        """Give its content, or raise `Skipped`."""
        if self.size > LARGEST_FILE:
            raise Skipped(f"over {LARGEST_FILE // 10**6} MB")
        try:
            with self.open() as file:
                return file.read(self.size + 1)  # A zip may understate a size.
        except UNREADABLE:
            raise Skipped(DAMAGED) from None


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in {"__MACOSX", "Thumbs.db", "desktop.ini"}


def _on_disk(path: Path, passed: Container[Path]) -> Iterator[Handed]:
    if not path.is_dir():
        yield Handed(path.name, path.stat().st_size, partial(io.FileIO, path))
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not _is_clutter(name))
        for file in (Path(parent, name) for name in sorted(names) if not _is_clutter(name)):
            if file.is_file() and file not in passed:
                name = file.relative_to(path).as_posix()
                yield Handed(name, file.stat().st_size, partial(io.FileIO, file))


def _member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    # zipfile expands the other methods without a limit.
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Skipped("locked with a password, or compressed in an unusual way")
    return archive.open(entry)


class Pile:
    """Reads files within the limits. `skipped` has the name and the reason of each that it left."""

    def __init__(self, path: Path, passed: Container[Path] = ()) -> None:
        self.path, self.passed = path, passed
        self.skipped: list[tuple[str, str]] = []
        self.count = self.size = 0

    def __iter__(self) -> Iterator[tuple[str, bytes]]:
        return self._contents(_on_disk(self.path, self.passed), 0)

    def _counted(self, file: Handed) -> Handed:
        self.count += 1
        self.size += file.size if file.size <= LARGEST_FILE else 0
        if self.count > MOST_FILES or self.size > MOST_BYTES:
            raise CommandError(
                f"{self.path} holds over {MOST_FILES:,} files or {MOST_BYTES // 10**9} GB. "
                "Give a folder or a zip with only the records in it."
            )
        return file

    def _unzipped(self, file: Handed, depth: int) -> Iterator[tuple[str, bytes]]:
        inside = "" if file.name == self.path.name and not depth else f"{file.name}/"
        try:
            source = io.BytesIO(file.read()) if depth else file.open()
            with source, zipfile.ZipFile(source) as archive:
                members = (
                    Handed(inside + one.filename, one.file_size, partial(_member, archive, one))
                    for one in archive.infolist()
                    if not one.filename.endswith("/")
                    and not any(map(_is_clutter, set(one.filename.split("/")) - {".", ".."}))
                )
                yield from self._contents(members, depth + 1)
        except UNREADABLE:
            raise Skipped(DAMAGED) from None

    def _contents(self, files: Iterator[Handed], depth: int) -> Iterator[tuple[str, bytes]]:
        for file in list(map(self._counted, files)):
            try:
                if file.name.lower().endswith(".zip") and depth < DEEPEST_ZIP:
                    yield from self._unzipped(file, depth)
                else:
                    yield file.name, file.read()
            except Skipped as reason:
                self.skipped.append((file.name, str(reason)))
