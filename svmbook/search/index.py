"""Weigh the words of every passage."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lunr.builder import Builder

from svmbook.search import words
from svmbook.search.passages import Claim, Passage

BOOSTS = {"terms": 6, "title": 4, "page": 0.5, "prose": 1, "code": 0.3}
# These pages and sections repeat or list what a chapter teaches, so they come after it.
LOOK_UP_PAGES = ("glossary", "notation", "summary", "reference/")
PRACTICE = ("Exercise", "Self-test", "Summary")
SECOND_HAND = 0.5


@dataclass(frozen=True)
class _Document:
    address: str
    page_title: str
    passage: Passage

    @property
    def teaches(self) -> bool:
        looked_up = any(name in self.address for name in LOOK_UP_PAGES)
        return not looked_up and not self.passage.title.startswith(PRACTICE)

    def fields(self) -> dict[str, list[str]]:
        passage = self.passage
        texts = {
            "terms": [anchor.removeprefix("term-") for anchor in passage.terms],
            "title": [passage.title],
            "page": [self.page_title],
            "prose": passage.prose,
            "code": passage.code,
        }
        return {name: words.stems(" ".join(text)) for name, text in texts.items()}

    def numbers(self) -> Iterator[tuple[str, Claim, str]]:
        """List what the passage holds that has a number: its chapter, its exercise, equations."""
        passage = self.passage
        if (page := re.fullmatch(r"(\d+)\. (.*)", self.page_title)) and page[2] == passage.title:
            yield f"chapter {page[1]}", Claim.DEFINES, passage.anchor
        if label := re.match(r"[A-Za-z]+ (\d+(?:\.\d+)*)(?=:|$)", passage.title):
            yield label[0], Claim.DEFINES, passage.anchor
            yield label[1], Claim.INDEXES, passage.anchor
        for number, anchor in passage.equations.items():
            yield f"equation {number}", Claim.DEFINES, anchor
            yield number, Claim.INDEXES, anchor

    def names(self) -> dict[str, tuple[Claim, str]]:
        """Give the queries that put this passage first, each with its claim and its anchor."""
        claims = [(self.passage.title, Claim.INDEXES, self.passage.anchor)] + [
            (anchor.removeprefix("term-"), claim, anchor)
            for anchor, claim in self.passage.terms.items()
        ]
        return {
            words.key(name): (claim if self.teaches else Claim.MENTIONS, anchor)
            for name, claim, anchor in sorted(claims, key=lambda one: -one[1])
        } | {words.key(name): (claim, anchor) for name, claim, anchor in self.numbers()}


def _weights(documents: Sequence[_Document]) -> dict[str, list[int]]:
    """Give for each stem a flat list of passage, weight, passage, weight."""
    builder = Builder()
    builder.ref("place")
    for name in BOOSTS:
        builder.field(name)
    for place, document in enumerate(documents):
        builder.add({"place": place, **document.fields()})
    built = builder.build().serialize()
    stem_at = {entry["_index"]: stem for stem, entry in built["invertedIndex"]}
    totals: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    held = set()
    for reference, vector in built["fieldVectors"]:
        name, place = reference.split("/")
        boost = BOOSTS[name] * (1 if documents[int(place)].teaches else SECOND_HAND)
        for at, weight in zip(vector[::2], vector[1::2], strict=True):
            totals[stem_at[at]][int(place)] += boost * weight
            if name != "page":  # A word of the page's title adds weight, but is no match by itself.
                held.add((stem_at[at], int(place)))
    return {
        stem: [
            number
            for place, weight in found.items()
            if (stem, place) in held
            for number in (place, round(100 * weight))
        ]
        for stem, found in totals.items()
    }


def index(pages: Mapping[str, tuple[str, Sequence[Passage]]]) -> dict[str, Any]:
    """Index pages, given by their address, each with its title and its passages."""
    documents = [
        _Document(address, title, passage)
        for address, (title, passages) in pages.items()
        for passage in passages
    ]
    return {
        "word": words.WORD,
        "spellings": words.SPELLINGS,
        "ignored": sorted(words.IGNORED),
        "weights": _weights(documents),
        "passages": [
            {
                "page": one.address,
                "pageTitle": one.page_title,
                "anchor": one.passage.anchor,
                "title": one.passage.title,
                "names": one.names(),
                "prose": one.passage.prose,
                "code": one.passage.code,
            }
            for one in documents
        ],
    }
