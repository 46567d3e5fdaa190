"""The parts of a question: numbers to type, options to choose and rows to pick."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, Context
from typing import Any

import numpy as np

from svmbook.questions.pictures import Picture

# Half a per cent holds every number that is right to three significant figures.
RELATIVE_TOLERANCE = 0.005
ROUNDING = 1e-9
# How far an independent computation, which may be a solver's, can lie from the answer.
SOLVER_NOISE = 1e-5

# Plain data, which the page carries as JSON.
Rule = dict[str, Any]


def said(tolerance: float) -> str:
    """Write a tolerance as a plain decimal of two figures. Rounded down, it promises no more."""
    figures = Context(prec=2, rounding=ROUND_DOWN).create_decimal(f"{tolerance:.12g}")
    return f"{figures.normalize():f}"


class Flaw(ValueError):
    """A question that cannot be marked fairly."""


@dataclass(frozen=True)
class Typed:
    """One box for each of `values`. `form` is "number", "count" or "share"."""

    label: str
    form: str
    values: tuple[float, ...]
    within: float | None
    slips: tuple[tuple[tuple[float, ...], str], ...]
    names: tuple[str, ...] = ()
    texts = ()  # It has no options.

    def tolerances(self, values: Sequence[float]) -> list[float]:
        """Give the greatest error that is allowed in each of these."""
        if self.form == "count":
            return [0.0] * len(values)
        return [ROUNDING + (self.within or RELATIVE_TOLERANCE * abs(one)) for one in values]

    @property
    def takes_percentage(self) -> bool:
        """Whether 37, with no per cent sign, is right for 0.37. Not if 37 is one of the slips."""
        return self.form == "share" and not any(
            abs(100 * self.values[0] - slip[0]) <= self.tolerances(slip)[0]
            for slip, _ in self.slips
        )

    @property
    def note(self) -> str:
        """Tell the student how exact the answer must be."""
        if self.form == "count":
            return "A whole number." if len(self.values) == 1 else "Whole numbers."
        if self.form == "share":
            points = said(100 * self.within) if self.within else ""
            near = f"to within {points} percentage point{'s' * (points != '1')}"
            return f"A fraction or a percentage, {near if points else 'to 3 significant figures'}."
        if self.within:
            return f"To within {said(self.within)}."
        return "Exact, or to 3 significant figures."

    @property
    def rule(self) -> Rule:
        """What `js/marking.js` needs."""
        targets = [self.values, *(values for values, _ in self.slips)]
        right, *slips = ({"values": one, "within": self.tolerances(one)} for one in targets)
        return {"form": self.form, "right": right, "slips": slips}

    @property
    def replies(self) -> list[str]:
        """The replies, by the numbers that `js/marking.js` gives them."""
        return [reply for _, reply in self.slips]

    @property
    def identity(self) -> tuple[object, ...]:
        """What a student is asked and must give. Rounded, so that all machines agree on it."""
        return self.label, self.names, [f"{one:.4g}" for one in self.values]

    def inspect(self) -> None:
        """Raise `Flaw` unless every answer is marked in one way only."""
        if not (self.values and np.isfinite(self.values).all()):
            raise Flaw("it has no right answer")
        if self.names and len(self.names) != len(self.values):
            raise Flaw("its names and its entries differ in number")
        if self.form == "count" and not all(one.is_integer() for one in self.values):
            raise Flaw(f"{', '.join(map(str, self.values))} is not a count")
        if self.within is not None and not self.within > 0:
            raise Flaw("`within` must be positive")
        seen = [self.values]
        for slip, _ in self.slips:
            if len(slip) != len(self.values) or not np.isfinite(slip).all():
                raise Flaw(f"the slip {list(slip)} is not an answer that could be given")
            for other in seen:
                reach = np.add(self.tolerances(slip), self.tolerances(other))
                if np.all(np.abs(np.subtract(slip, other)) <= reach):
                    twin = "the right answer" if other is self.values else "another slip"
                    raise Flaw(f"the slip {list(slip)} cannot be told from {twin}")
            seen.append(slip)

    def agrees(self, found: Any) -> bool:
        """Say whether a computed answer is well inside what is marked right."""
        found = np.ravel(np.asarray(found, dtype=float))
        room = np.maximum(np.divide(self.tolerances(self.values), 2), SOLVER_NOISE)
        return len(found) == len(self.values) and bool(np.all(abs(found - self.values) <= room))


@dataclass(frozen=True)
class Option:
    """One choice. Its reply is for a student who picks it wrongly, or wrongly leaves it out."""

    text: str
    is_right: bool
    reply: str


@dataclass(frozen=True)
class Choice:
    """Options, in the order shown. `form` is "one" or "several".

    `was` has their texts as students first met them, in that order, if they have since changed.
    """

    label: str
    form: str
    options: tuple[Option, ...]
    was: tuple[str, ...] = ()

    @property
    def numbers(self) -> list[int]:
        """Each option's number in a reader's record, which is the place that it first had."""
        first = list(self.was) or self.texts
        reworded = [text for text in first if text not in self.texts]
        return [first.index(text if text in first else reworded[0]) for text in self.texts]

    @property
    def texts(self) -> list[str]:
        """The options' texts."""
        return [option.text for option in self.options]

    @property
    def note(self) -> str:
        """Tell the student how many to pick."""
        return "Choose all that apply." if self.form == "several" else ""

    @property
    def rule(self) -> Rule:
        """What `js/marking.js` needs."""
        right = [number for number, option in enumerate(self.options) if option.is_right]
        return {"form": self.form, "right": right}

    @property
    def replies(self) -> list[str]:
        """The replies, by the numbers that `js/marking.js` gives them."""
        return [option.reply for option in self.options]

    @property
    def identity(self) -> tuple[object, ...]:
        """What a student is asked and must give. `was` keeps it through a move or a rewording."""
        right = {self.numbers[at] for at in self.rule["right"]}
        return self.label, [(text, at in right) for at, text in enumerate(self.was or self.texts)]

    def inspect(self) -> None:
        """Raise `Flaw` unless there is a right answer, and every wrong one has its reply."""
        if not any(option.is_right and option.text for option in self.options):
            raise Flaw("it has no right answer")
        if len(self.options) < 2:
            raise Flaw("it has nothing to choose between")
        for option in self.options:
            if self.texts.count(option.text) > 1:
                raise Flaw(f"{option.text!r} is both right and wrong")
            if not option.reply and (self.form == "several" or not option.is_right):
                raise Flaw(f"{option.text!r} has no reply")

    def agrees(self, found: Any) -> bool:
        """Say whether this text, or these texts, are the right options."""
        right = {option.text for option in self.options if option.is_right}
        return right == ({found} if isinstance(found, str) else set(found))


@dataclass(frozen=True)
class Rows:
    """Rows to pick on a picture, which marks them. `texts` describes each in words."""

    label: str
    texts: tuple[str, ...]
    right: frozenset[int]
    slips: tuple[tuple[frozenset[int], str], ...]
    picture: Picture
    form = "rows"
    note = "Choose all that apply, on the picture or in the list."

    @property
    def rule(self) -> Rule:
        """What `js/marking.js` needs."""
        slips = [sorted(rows) for rows, _ in self.slips]
        return {"form": self.form, "right": sorted(self.right), "slips": slips}

    @property
    def replies(self) -> list[str]:
        """The replies, by the numbers that `js/marking.js` gives them."""
        return [reply for _, reply in self.slips]

    @property
    def identity(self) -> tuple[object, ...]:
        """What a student is asked and must give."""
        return self.label, self.texts, sorted(self.right)

    def inspect(self) -> None:
        """Raise `Flaw` unless the right rows and each slip are different sets of rows."""
        if not self.right:
            raise Flaw("it has no right answer")
        seen = set()
        for rows in (self.right, *(rows for rows, _ in self.slips)):
            if not rows or not rows <= set(range(len(self.texts))):
                raise Flaw(f"{sorted(rows)} is not an answer that could be given")
            if rows in seen:
                twin = "the right answer" if rows == self.right else "another slip"
                raise Flaw(f"the slip {sorted(rows)} cannot be told from {twin}")
            seen.add(rows)

    def agrees(self, found: Any) -> bool:
        """Say whether these are the indices of the right rows."""
        return self.right == set(map(int, found))
