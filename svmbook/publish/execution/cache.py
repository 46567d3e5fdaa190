"""Each page's last outputs, which hold while its code and all that its kernel read are unchanged.

A page has one file of two lines of JSON: what its outputs depend on, and then the outputs. The
pictures stand beside them, named by their content.
"""

import base64
import functools
import hashlib
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from svmbook.chapter import Chapter, Page
from svmbook.medium import MIME_TYPE
from svmbook.publish.ledger import write_whole
from svmbook.witness import UNKNOWN, state

Outputs = list[dict[str, Any]]


def pieces(outputs: Outputs) -> Iterator[dict[str, Any]]:
    """Give those of a cell's outputs that `medium.bundle` made."""
    return (one["data"][MIME_TYPE] for one in outputs if MIME_TYPE in one.get("data", {}))


def _key(chapter: Chapter) -> str:
    code = [(cell.source, sorted(cell.tags)) for cell in chapter.code]
    return hashlib.sha256(repr([sys.version, sys.prefix, code]).encode()).hexdigest()


class Cache:
    """The cache of the book in a folder. It looks at each file once, so make one for each build."""

    def __init__(self, book: Path, build: Path) -> None:
        self.book, self.folder = book, build / ".executed"
        self.pictures = self.folder / "pictures"
        self._state = functools.cache(lambda name: state(book / name))

    def _file(self, page: Page) -> Path:
        return self.folder / f"{quote(page.name, safe='')}.jsonl"

    def _line(self, page: Page, number: int) -> Any:
        try:
            with self._file(page).open("rb") as file:
                return json.loads([file.readline() for _ in range(number + 1)][-1])
        except (FileNotFoundError, ValueError):
            return None

    def holds(self, chapter: Chapter) -> bool:
        """Say whether running the page again would give what is kept."""
        kept = self._line(chapter.page, 0)
        return bool(
            kept
            and kept["key"] == _key(chapter)
            and UNKNOWN not in kept["read"]
            and all(self._state(name) == then for name, then in kept["read"].items())
            and all((self.pictures / name).exists() for name in kept["pictures"])
        )

    def read_by(self, page: Page) -> list[Path]:
        """List what a page's kernel last read or looked for."""
        names = (self._line(page, 0) or {}).get("read", {})
        return [self.book / name for name in names if name != UNKNOWN]

    def outputs(self, page: Page) -> list[tuple[str, Outputs]]:
        """Give the source and the outputs of each code cell, from the page's last good run."""
        return list(self._line(page, 1) or [])

    def store_pictures(self, outputs: Outputs) -> list[str]:
        """Move the files out of a cell's outputs, leaving the names under which they are kept."""
        names = []
        for piece in pieces(outputs):
            for label, (suffix, encoded) in piece["files"].items():
                content = base64.b64decode(encoded)
                piece["files"][label] = name = hashlib.sha256(content).hexdigest()[:16] + suffix
                if not (self.pictures / name).exists():
                    write_whole(self.pictures / name, content)
                names.append(name)
        return names

    def add(self, chapter: Chapter, outputs: list[Outputs], read: Mapping[str, str]) -> None:
        """Keep a page's outputs, with the state of each path that its kernel read."""
        pictures = [name for one in outputs for name in self.store_pictures(one)]
        # Relative, so that the book's folder can be moved.
        relative = {name.removeprefix(f"{self.book}{os.sep}"): then for name, then in read.items()}
        head = {"key": _key(chapter), "read": relative, "pictures": pictures}
        cells = list(zip((cell.source for cell in chapter.code), outputs, strict=True))
        write_whole(self._file(chapter.page), f"{json.dumps(head)}\n{json.dumps(cells)}".encode())

    def prune(self, pages: Iterable[Page]) -> None:
        """Delete all but what these pages use."""
        used = {self.pictures}
        for page in pages:
            names = (self._line(page, 0) or {}).get("pictures", [])
            used |= {self._file(page), *(self.pictures / name for name in names)}
        for path in {*self.folder.glob("*"), *self.pictures.glob("*")} - used:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
