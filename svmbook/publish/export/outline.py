"""Every page of a book as a draft, with the numbers of its equations."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from svmbook.chapter import Chapter, Page
from svmbook.publish.export.cells import Draft, draft


@dataclass
class Outline:
    """The drafts by page name, and the number of each equation by its label."""

    drafts: dict[str, Draft]
    numbers: dict[str, str]

    @functools.cached_property
    def homes(self) -> dict[str, str]:
        """The page that holds each anchor."""
        return {anchor: name for name, one in self.drafts.items() for anchor in one.anchors}


def _drafts(chapters: Iterable[Chapter], number: Callable[[Page, str], str]) -> dict[str, Draft]:
    """Draft each page but those that only Sphinx can fill in. A link to one becomes plain text."""
    return {
        one.page.name: draft(one, functools.partial(number, one.page))
        for one in chapters
        if one.cells
        and not one.page.is_for_screens
        and not any("```{eval-rst}" in cell.source and not one.code for cell in one.cells)
    }


def whole_outline(chapters: Iterable[Chapter]) -> Outline:
    """Draft a whole book, and number its equations."""
    numbers: dict[str, str] = {}
    counts: Counter[int | None] = Counter()

    def number(page: Page, label: str) -> str:
        # As in Sphinx, the pages outside the numbered parts share one count.
        counts[page.chapter] += 1
        numbers[label] = f"{page.chapter}." * bool(page.chapter) + str(counts[page.chapter])
        return numbers[label]

    return Outline(_drafts(chapters, number), numbers)


def cut_outline(chapters: Iterable[Chapter], whole: Outline) -> Outline:
    """Draft what an edition keeps. Its equations have the numbers that the whole book gave them."""
    kept: dict[str, str] = {}
    drafts = _drafts(chapters, lambda _, label: kept.setdefault(label, whole.numbers[label]))
    return Outline(drafts, kept)


def absent_equation(number: str) -> str:
    """Cite an equation that an edition leaves out."""
    return f"({number} in the full book)"
