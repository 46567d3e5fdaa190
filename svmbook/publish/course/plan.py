"""Decide, writing nothing, what an update does with each file of a course."""

import posixpath
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum

from svmbook.publish.course.text import merged, renamed
from svmbook.publish.ledger import fingerprint

Files = Mapping[str, bytes]
CONFLICT = ".conflict"
# Where a base holds the base of a merged file, while an update that may be interrupted writes it.
AHEAD = ".ahead/"


class Outcome(Enum):
    """What becomes of a file, in the words that head its list."""

    SAME = ""
    UPDATED = "Updated"
    MERGED = "Merged with your edits"
    ADDED = "Added"
    REMOVED = "Removed, as the book has dropped them"
    KEPT = "Dropped by the book, but kept, as you edited or use them"
    DELETED = "Changed in the book, but left out, as you deleted them or their chapter"
    CONFLICT = "In conflict, and left as they are"
    UNSETTLED = "Still in conflict"
    WAITING = "Waiting for the conflict in their chapter"


@dataclass(frozen=True)
class Step:
    """One file. Each of its four names is empty where there is no such file."""

    outcome: Outcome
    was: str  # in the base
    name: str  # in the book
    source: str  # in the course
    target: str  # in the course, afterwards
    base: bytes = b""
    content: bytes = b""  # for the target or, in a conflict, for the file beside the source


def chapter_of(name: str, files: Container[str]) -> str:
    """Name the lesson in whose folder a file stands, or else the file itself."""
    lesson = f"{posixpath.dirname(name)}.md"
    return lesson if lesson in files else name


def _without(files: Files, *others: Container[str]) -> dict[str, bytes]:
    return {name: files[name] for name in files if not any(name in other for other in others)}


def _compared(step: Step, new: bytes, course: Files) -> Step:
    mine, moves = course[step.source], step.source != step.target
    if new in (mine, step.base):
        step = replace(step, outcome=Outcome.UPDATED if moves else Outcome.SAME, content=mine)
    elif mine == step.base:
        step = replace(step, outcome=Outcome.UPDATED, content=new)
    else:
        content, is_clean = merged(step.base, mine, new)
        step = replace(
            step, outcome=Outcome.MERGED if is_clean else Outcome.CONFLICT, content=content
        )
    # One that is just as we would write it is from a run that was interrupted.
    fresh = step.content if step.outcome is Outcome.CONFLICT else None
    if course.get(step.source + CONFLICT, fresh) != fresh:
        return replace(step, outcome=Outcome.UNSETTLED)
    return step


def _steps(base: Files, book: Files, course: Files, ahead: Files) -> Iterator[Step]:
    by_book = renamed(_without(base, book), _without(book, base))
    # A move is not made onto a file of the instructor's.
    former = {new: old for old, new in by_book.items() if not (old in course and new in course)}
    by_instructor = renamed(_without(base, course), _without(course, base, book))
    places: dict[str, str] = {}
    for name in sorted(book):  # A lesson sorts before the files of its folder.
        was = name if name in base else former.get(name, "")
        target = by_instructor.get(was, name)
        if not was and (lesson := places.get(chapter_of(name, book))) is not None:
            target = lesson and posixpath.join(lesson.removesuffix(".md"), posixpath.basename(name))
        source = next((one for one in (target, was) if one in course), "")
        step = Step(Outcome.SAME, was, name, source, target, base.get(was, b""))
        if source:
            step = replace(step, base=ahead.get(AHEAD + fingerprint(course[source]), step.base))
            step = _compared(step, book[name], course)
        elif target and not was:
            step = replace(step, outcome=Outcome.ADDED, content=book[name])
        else:
            is_news = book[name] != step.base
            step = replace(step, outcome=Outcome.DELETED if is_news else Outcome.SAME, target="")
        places[name] = step.target
        yield step
    dropped = _without(base, book, former.values())
    known = {line for files in (base, book) for one in files.values() for line in one.splitlines()}
    own = b"\n".join(line for one in course.values() for line in set(one.splitlines()) - known)
    for was, content in dropped.items():
        if was not in course:
            yield Step(Outcome.SAME, was, "", "", "", content)
        elif course[was] == content and posixpath.basename(was).encode() not in own:
            yield Step(Outcome.REMOVED, was, "", was, "", content)
        else:
            yield Step(Outcome.KEPT, was, "", was, was, content)


def plan(base: Files, book: Files, course: Files) -> list[Step]:
    """List a step for each file of the base or the book. All three are given in plain form.

    A lesson and its folder build only together, so a conflict holds back its whole chapter.
    """
    ahead = {name: base[name] for name in base if name.startswith(AHEAD)}
    steps = list(_steps(_without(base, ahead), book, course, ahead))
    names, conflicts = {*base, *book}, (Outcome.CONFLICT, Outcome.UNSETTLED)
    held = {chapter_of(one.name, names) for one in steps if one.outcome in conflicts}
    writes = (Outcome.UPDATED, Outcome.MERGED, Outcome.ADDED, Outcome.REMOVED)
    return [
        replace(one, outcome=Outcome.WAITING)
        if one.outcome in writes and chapter_of(one.name or one.was, names) in held
        else one
        for one in steps
    ]
