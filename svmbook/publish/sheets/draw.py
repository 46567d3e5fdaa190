"""Run a book's questions, and draw the variants that a class is set."""

import contextlib
import hashlib
import re
import statistics
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from svmbook.chapter.code import with_numbers
from svmbook.publish.errors import CommandError
from svmbook.publish.sheets.catalogue import Entry, cells_of
from svmbook.questions.collect import collect
from svmbook.questions.model import Question, Variant
from svmbook.questions.parts import Typed

SELF_TEST_NUMBER = re.compile(r"\A\*\*\d+\.\*\*\s*")
# How many variants in a row a format may object to before the drill is given up.
PATIENCE = 50


@dataclass(frozen=True)
class Item:
    """A question as it is set. A fixed one has a single variant, which every student gets."""

    entry: Entry
    title: str
    marks: int
    variants: Sequence[Variant]
    objection: str  # why the format refused the last variant that it did

    def on_sheet(self, number: int) -> Variant:
        """Give the variant for a sheet. They count from 1."""
        return self.variants[(number - 1) % len(self.variants)]


@dataclass(frozen=True)
class Work:
    """One assignment, in `count` variants."""

    title: str
    items: Sequence[Item]
    count: int

    @cached_property
    def code(self) -> str:
        """Ties sheets to their keys. Students may see it, as they may not see the seed."""
        firsts = " ".join(item.variants[0].fingerprint for item in self.items)
        return hashlib.sha256(firsts.encode()).hexdigest()[:6].upper()


@contextlib.contextmanager
def _running(entry: Entry) -> Iterator[None]:
    """Run a page's code in its folder, as the build does, and say whose fault a failure is."""
    try:
        with contextlib.chdir(entry.page.path.parent):
            yield
    except Exception as error:
        reason = f"{type(error).__name__}: {error}"
        raise CommandError(f"In {entry.page.path}, {entry.name} fails. {reason}") from error


def question_of(entry: Entry, equations: Mapping[str, str]) -> Question:
    """Make an entry's question. `equations` has the number of each, by its label."""
    code = [cell["source"] for cell in cells_of(entry.page) if cell["cell_type"] == "code"]
    sources = [with_numbers(source, equations) for source in code]
    with _running(entry):
        return next(collect(sources, lambda *one: one == (entry.kind, entry.own_name)))


def _shape(variant: Variant) -> tuple[object, ...]:
    return tuple((one.form, isinstance(one, Typed) and len(one.values)) for one in variant.parts)


def _unseen(drill: Question, seed: int) -> Iterator[Variant]:
    """Give variants that the site does not carry, all with the same parts and boxes."""
    seen = {one.fingerprint for one in drill.site_variants}
    shape = statistics.mode(map(_shape, drill.site_variants))
    # With a stream of its own, a drill's variants do not depend on what else is set.
    stream = drill.variants(seed, zlib.crc32(drill.name.encode()))
    return (one for one in stream if one.fingerprint not in seen and _shape(one) == shape)


def item_of(
    entry: Entry,
    equations: Mapping[str, str],
    count: int,
    seed: int,
    objection: Callable[[Variant], str],
) -> Item:
    """Draw up to `count` variants of an entry's question, to which there is no objection."""
    question = question_of(entry, equations)
    variants, refused, reason = [], 0, ""
    with _running(entry):
        if entry.kind == "drill":
            stream = _unseen(question, seed)
        else:
            fixed = question.variant(0)
            stream = iter([replace(fixed, prompt=SELF_TEST_NUMBER.sub("", fixed.prompt))])
        for variant in stream:
            if said := objection(variant):
                refused, reason = refused + 1, said
            else:
                refused = 0
                variants.append(variant)
            if len(variants) == count or refused == PATIENCE:
                break
    return Item(entry, question.title, question.marks, variants, reason)
