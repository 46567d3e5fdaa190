"""Write files without losing anyone's edits, by remembering what the command itself last wrote."""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

FILE_NAME = ".svmbook.json"


def fingerprint(content: bytes) -> str:
    """Give what a ledger keeps of a file."""
    return hashlib.sha256(content).hexdigest()


def write_whole(file: Path, content: bytes) -> None:
    """Write a file completely, or leave it as it was."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{file.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file)) from error
    finally:
        partial.unlink(missing_ok=True)


class Ledger:
    """The fingerprints of the files that the command wrote in a folder, by relative path."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.written = dict(json.loads((folder / FILE_NAME).read_bytes()))
        except (FileNotFoundError, TypeError, ValueError):
            # With no usable record, every file counts as someone's work.
            self.written = {}

    def is_untouched(self, name: str) -> bool:
        """Say whether this file is as the command wrote it."""
        file = self.folder / name
        return file.is_file() and fingerprint(file.read_bytes()) == self.written.get(name)

    def record(self, names: Iterable[str], forget: Iterable[str] = ()) -> None:
        """Note that the command wrote these files, and no longer answers for those to forget."""
        self._save({name: fingerprint((self.folder / name).read_bytes()) for name in names}, forget)

    def note(self, files: Mapping[str, bytes], forget: Iterable[str] = ()) -> None:
        """Record these contents, whatever the files now hold."""
        self._save({name: fingerprint(files[name]) for name in sorted(files)}, forget)

    def _save(self, fingerprints: dict[str, str], forget: Iterable[str]) -> None:
        before, gone = self.written, set(forget)
        self.written = {name: before[name] for name in before if name not in gone} | fingerprints
        if self.written != before:
            write_whole(self.folder / FILE_NAME, json.dumps(self.written, indent=1).encode())


def deliver(files: Mapping[str, bytes], folder: Path, withdraw: Iterable[str] = ()) -> list[str]:
    """Write files into a folder, and delete those to withdraw. Name the edited ones, which stay."""
    folder.mkdir(parents=True, exist_ok=True)
    ledger, ours, kept = Ledger(folder), [], []
    try:
        for name, content in files.items():
            file = folder / name
            if file.is_file() and file.read_bytes() == content:
                ours.append(name)
            elif not file.exists() or ledger.is_untouched(name):
                write_whole(file, content)
                ours.append(name)
            else:
                kept.append(name)
        for name in withdraw:
            if ledger.is_untouched(name):
                (folder / name).unlink()
            elif (folder / name).exists():
                kept.append(name)
    finally:
        ledger.record(ours)
    return kept
