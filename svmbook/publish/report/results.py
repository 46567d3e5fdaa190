"""How the class did on each question."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from svmbook.publish.report.asked import Asked
from svmbook.publish.report.records import Event, Record, Standing, standing
from svmbook.publish.report.slips import Slip, commonest

SLIPS_SHOWN = 3
# A share of fewer students than this says little, unless the class itself is as small.
ENOUGH = 5


@dataclass(frozen=True)
class Result:
    """One question's count of each standing, and the slips in students' first wrong answers."""

    asked: Asked
    counts: Counter[Standing]
    slips: list[tuple[Slip, int]]

    @property
    def tried(self) -> int:
        """How many tried it as it now stands."""
        return self.counts["first"] + self.counts["later"] + self.counts["missed"]

    @property
    def score(self) -> str:
        """The figure that it is ranked by, in words."""
        return f"{self.counts['first']} of {self.tried} right first time"

    def slips_as_list(self) -> str:
        """Write the commonest slips as HTML."""
        items = []
        labels = [part.label for parts in self.asked.variants[:1] for part in parts]
        for slip, count in self.slips[:SLIPS_SHOWN]:
            label = "".join(labels[slip.part : slip.part + 1])
            where = f"<small>{label}</small><br>" * (len(labels) > 1)
            reply = slip.reply.replace("<p>", "").replace("</p>", " ").strip()
            words = slip.did + f" <em>{reply}</em>" * bool(reply)
            students = f"{count} student{'s' * (count != 1)}"
            items.append(f"<li>{where}<strong>{students}:</strong> {words}</li>")
        return f"<ul>{''.join(items)}</ul>" if items else ""


def results(questions: Sequence[Asked], records: Sequence[Record]) -> list[Result]:
    """Give the result of each question, in the same order."""
    tallies = [(asked, Counter[Standing](), list[Event]()) for asked in questions]
    for record in records:
        for asked, counts, misses in tallies:
            log = record.get(asked.name, ())
            counts[standing(log, asked.fingerprint, asked.kind == "self-marked")] += 1
            for event in log:
                if event.state == "wrong" and event.print == asked.fingerprint:
                    misses.append(event)
                    break
    return [Result(asked, counts, commonest(asked, misses)) for asked, counts, misses in tallies]


def enough(every: Sequence[Result]) -> int:
    """Say how many must have tried a question for it to be ranked with the others."""
    return min(ENOUGH, math.ceil(max(one.tried for one in every) / 2))


def worst_first(every: Sequence[Result]) -> list[Result]:
    """Order those that were tried by the share right first time. Those that few tried come last."""
    least = enough(every)
    return sorted(
        (one for one in every if one.tried),
        key=lambda one: (one.tried < least, one.counts["first"] / one.tried, -one.tried),
    )
