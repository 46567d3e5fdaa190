"""A course: an instructor's copy of the book's sources, which can take the book's corrections."""

from pathlib import Path, PurePosixPath

from svmbook.publish.course import base as stored
from svmbook.publish.course.plan import AHEAD, CONFLICT, Files, Outcome, Step, chapter_of, plan
from svmbook.publish.course.text import plain, saved_like
from svmbook.publish.errors import CommandError
from svmbook.publish.ledger import Ledger, fingerprint, write_whole
from svmbook.publish.sources import files_under, packaged_files

__all__ = ["CONFLICT", "WORKFLOW", "Course", "Outcome", "Step", "book_files"]

WORKFLOW = ".github/workflows/publish.yml"
EXTRAS = {WORKFLOW: "publish.yml", ".gitignore": "ignored.txt"}


def book_files() -> dict[str, bytes]:
    """Read all that a course is given, by relative path."""
    extras = {name: Path(__file__).with_name(file).read_bytes() for name, file in EXTRAS.items()}
    return {name: plain(content) for name, content in (packaged_files() | extras).items()}


def _read(folder: Path, base: Files, book: Files) -> dict[str, bytes]:
    """Read the files that are the book's, or could be under another name, and the conflicts."""
    suffixes = {CONFLICT, *(PurePosixPath(name).suffix for name in [*base, *book])} - {""}
    files = {file for file in files_under(folder) if file.suffix in suffixes}
    files |= {folder / f"{name}{end}" for name in book for end in ("", CONFLICT)}
    return {one.relative_to(folder).as_posix(): one.read_bytes() for one in files if one.is_file()}


class Course:
    """The course in a folder, beside a version of the book.

    `baseless` names the files that both have changed since a copy that kept no base.
    """

    def __init__(self, folder: Path, book: Files) -> None:
        self.folder, self.book = folder, book
        self.base, self.baseless = stored.read(folder, book)
        self.saved = _read(folder, self.base, book)
        self.files = {name: plain(content) for name, content in self.saved.items()}

    def _change(self, name: str, content: bytes | None) -> None:
        """Write a file, or delete it, provided that it is still as it was read."""
        file = self.folder / name
        if (file.read_bytes() if file.exists() else None) != self.saved.get(name):
            raise CommandError(f"{file} was saved while this command ran. Run it again.")
        if content is None:
            file.unlink()
        else:
            write_whole(file, content)

    def _remember(self, base: Files) -> None:
        # In this order, since a name in the ledger alone is taken to be from an early course.
        Ledger(self.folder).note(base, forget=self.base)
        stored.write(self.folder, base)

    def copy(self) -> tuple[int, list[str]]:
        """Bring the files that are missing or untouched. Count them, and name the edited ones.

        A chapter that has an edit to an earlier version is left whole, since it would not build.
        """
        book, base = self.book, self.base
        edited = [
            one for one in book if self.files.get(one) not in (None, book[one], base.get(one))
        ]
        behind = [name for name in edited if base.get(name, book[name]) != book[name]]
        unsettled = [name for name in book if name + CONFLICT in self.files]
        held = {chapter_of(name, book) for name in behind + unsettled + self.baseless}
        given = {name: book[name] for name in book if chapter_of(name, book) not in held}
        ours = [name for name in given if name not in edited]
        for name in ours:
            if self.files.get(name) != book[name]:
                self._change(name, book[name])
        self._remember(base | given)
        return len(ours), edited

    def plan(self) -> list[Step]:
        """Say what an update would do with each file."""
        return plan(self.base, self.book, self.files)

    def _take(self, step: Step) -> None:
        content = saved_like(self.saved.get(step.source, b""), step.content)
        if step.outcome is Outcome.CONFLICT:
            self._change(step.source + CONFLICT, content)
        elif step.outcome is Outcome.REMOVED:
            self._change(step.source, None)
        elif step.outcome in (Outcome.UPDATED, Outcome.MERGED, Outcome.ADDED):
            self._change(step.source or step.target, content)
            if step.source and step.source != step.target:
                (self.folder / step.target).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / step.source).rename(self.folder / step.target)

    def update(self, steps: list[Step]) -> None:
        """Take these steps. If it is interrupted, a new plan has what is left of them."""
        merges = [step for step in steps if step.outcome is Outcome.MERGED]
        ahead = {AHEAD + fingerprint(step.content): self.book[step.name] for step in merges}
        stored.write(self.folder, self.base | ahead)
        base: dict[str, bytes] = {}
        for step in steps:
            self._take(step)
            if step.outcome in (Outcome.WAITING, Outcome.UNSETTLED):
                base |= {step.was: step.base} if step.was else {}
            elif step.outcome is Outcome.CONFLICT:
                # The conflict's file now holds our change. A move waits until that is settled.
                base[step.was or step.name] = self.book[step.name]
            elif step.name:
                base[step.name] = self.book[step.name]
        self._remember(base)
