"""Compare and merge the contents of files, whichever system saved them."""

import functools
import tempfile
from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import PurePosixPath

import pygit2

# Files are one file, renamed, if this share of the longer one's lines is in both.
LEAST_SHARED = 0.5


def _is_text(content: bytes) -> bool:
    try:
        return "\0" not in content.decode()
    except UnicodeDecodeError:
        return False


def plain(content: bytes) -> bytes:
    """Take off what Windows adds to a text: a byte order mark, and carriage returns."""
    return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n") if _is_text(content) else content


def saved_like(model: bytes, content: bytes) -> bytes:
    """Give a plain text the byte order mark and the line ends of another."""
    if not (_is_text(model) and _is_text(content)):
        return content
    is_windows = 2 * model.count(b"\r\n") > model.count(b"\n")
    mark = BOM_UTF8 if model.startswith(BOM_UTF8) else b""
    return mark + (content.replace(b"\n", b"\r\n") if is_windows else content)


def merged(base: bytes, mine: bytes, new: bytes) -> tuple[bytes, bool]:
    """Merge as git does, and say whether it was clean. What is not text gives `new`, unmerged."""
    if not all(map(_is_text, (base, mine, new))):
        return new, False
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        store = pygit2.init_repository(folder, bare=True)
        sides = {"before": base, "yours": mine, "the book's": new}
        before, yours, books = (
            pygit2.IndexEntry(label, store.create_blob(content), pygit2.enums.FileMode.BLOB)
            for label, content in sides.items()
        )
        result = store.merge_file_from_index(before, yours, books)
    return result.contents.encode(), result.automergeable


def renamed(gone: Mapping[str, bytes], come: Mapping[str, bytes]) -> dict[str, str]:
    """Pair files that have gone with those that took their place, the most alike first."""
    lines = functools.cache(lambda content: set(content.splitlines()) - {b""})
    pairs = [
        (len(one & other) / max(len(one), len(other), 1), old, new)
        for old in gone
        for new in come
        if PurePosixPath(old).suffix == PurePosixPath(new).suffix
        for one, other in [(lines(gone[old]), lines(come[new]))]
    ]
    found: dict[str, str] = {}
    for shared, old, new in sorted(pairs, reverse=True):
        if shared >= LEAST_SHARED and old not in found and new not in found.values():
            found[old] = new
    return found
