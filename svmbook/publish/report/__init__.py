"""What a class got wrong, from the records that it hands in and the site that it used."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from svmbook.publish.errors import CommandError
from svmbook.publish.report.asked import questions
from svmbook.publish.report.deck import deck
from svmbook.publish.report.handed import Pile
from svmbook.publish.report.page import CAVEAT, page
from svmbook.publish.report.records import gathered
from svmbook.publish.report.results import results, worst_first

__all__ = ["CAVEAT", "DECK", "PAGE", "Pile", "report"]

PAGE, DECK = "report.html", "deck.html"


@contextmanager
def _uncollected() -> Iterator[None]:
    """Spare the collector its sweeps of a million events, which would take a third of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_uncollected()
def report(pile: Pile, site: Path) -> tuple[dict[str, bytes], int]:
    """Give the report's files, by relative path, and the number of records in it."""
    asked = questions(site)
    records = gathered(pile, {one.name for one in asked})
    if not records:
        raise CommandError(
            f"{pile.path} holds no record of this book. Students save theirs on the progress page."
        )
    every = results(asked, records)
    if not (ranked := worst_first(every)):
        raise CommandError(
            f"No record answers a question as it stands in {site}. "
            "Give --book the course that the class used."
        )
    slides = deck(site, ranked, DECK)
    markup = page(every, len(records), [why for _, why in pile.skipped], DECK if slides else "")
    return {PAGE: markup.encode(), **slides}, len(records)
