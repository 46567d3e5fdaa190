"""Know a row of totals by its values. `play/js/table_totals.js` is its twin.

Each row gets a rough chance that a real row would lie so close to a statistic of the others.
"""

import math
from collections import Counter
from itertools import chain
from statistics import median

from svmbook.tables.values import Column

SURE, DOUBTFUL = 1e-3, 0.05
MISS = 30  # what one cell that does not fit counts against the rest
LAST_ROWS, MOST_COLUMNS = 10, 8


class Tally:
    """The numbers of a column in some run of rows, to hold another row against."""

    def __init__(self, column: list[float], counts: Counter[float], unit: float) -> None:
        self.column, self.counts, self.unit = column, counts, unit
        self.values: list[float] = []
        self.sum, self.low, self.high, self.grain = 0.0, math.inf, -math.inf, 0

    def add(self, row: int) -> None:
        if not math.isnan(value := self.column[row]):
            self.values.append(value)
            self.sum += value
            self.low, self.high = min(self.low, value), max(self.high, value)
            self.grain = math.gcd(self.grain, round(value / self.unit))

    def spans(self, row: int) -> bool:
        return self.low <= self.column[row] <= self.high

    def chances(self, row: int, all_kinds: bool) -> list[float]:
        """Give the chance of the row's number as their sum, their mean, and so on."""
        value, n = self.column[row], len(self.values)
        statistics = [self.sum, self.sum / n]
        if all_kinds:
            squares = sum((one - self.sum / n) ** 2 for one in self.values)
            statistics += [median(self.values), self.low, self.high, n, squares / (n - 1)]
            statistics += [math.sqrt(squares / (n - 1)), math.sqrt(squares / n)]
        grain = self.unit * (math.gcd(self.grain, round(value / self.unit)) or 1)
        decimals = len(f"{value:.10f}".rstrip("0").partition(".")[2])
        rounding = (10.0**-decimals if decimals else min(1, grain)) + 2e-9 * abs(value)
        span, ties = self.high - self.low + grain, (self.counts[value] - 2) / len(self.column)
        chances = []
        for kind, statistic in enumerate(statistics):
            off = abs(value - statistic)
            # A sum towers over its terms, and shows even if they were rounded or changed since.
            beyond = 0 if kind else max(0, value - self.high, self.low - value)
            share = max(ties, max(grain, 2 * off) * span / (span + beyond) ** 2)
            near = 3 * share if off <= rounding or beyond > span / 2 else MISS
            chances.append(min(1, share) if 2 * off <= rounding else min(MISS, near))
        return chances


def _chance(row: int, tallies: list[Tally], all_kinds: bool) -> float:
    able = [one for one in tallies if len(one.values) > 1 and not math.isnan(one.column[row])]
    kinds = zip(*(one.chances(row, all_kinds) for one in able), strict=True)
    total, *rest = [math.prod(kind) for kind in kinds] or [math.inf]
    return min([total / 5, *rest])  # most totals are sums


def find_totals(columns: list[Column]) -> tuple[set[int], set[int]]:
    """Return the rows that sum up others, and the rows that may."""
    n, numeric, classes = len(columns[0].cells), [], []
    # A row stands apart if it lacks what most rows have, or has a class that no other has.
    apart, lone = set[int](), set[int]()
    for column in (column for column in columns if 2 * sum(column.gaps) < n):
        if column.is_numeric:
            values = column.rough_numbers()
            counts = Counter(filter(math.isfinite, values))
            size = math.floor(math.log10(max(map(abs, counts), default=0) + 1e-100))
            numeric.append((values, counts, 10.0 ** (size - 9)))
            apart |= {k for k in range(n) if math.isnan(values[k])}
            continue
        apart |= {k for k in range(n) if column.gaps[k]}
        if 3 * len(names := Counter(column.cells)) <= 2 * n:
            lone |= {k for k in range(n) if names[column.cells[k]] == 1 and not column.gaps[k]}
            classes.append(column.cells)
    apart |= lone
    kinds = [tuple(cells[k] for cells in classes) for k in range(n)]
    numeric = sorted(numeric, key=lambda one: -len(one[1]))[:MOST_COLUMNS]

    totals, doubts = set[int](), set[int]()
    # A total stands under its rows or over them.
    for downwards in (True, False) if numeric else ():
        order = [k for k in range(n) if k not in totals][:: 1 if downwards else -1]
        # All the rows so far and, after a subtotal, those since then.
        runs, seen, after_total = [[Tally(*one) for one in numeric]], set(), False
        for place, row in enumerate(order):
            left, kind = len(order) - place, kinds[row]
            shared = kind in seen or (left > 1 and kind == kinds[order[place + 1]])
            at_foot, familiar = downwards and left <= LAST_ROWS, bool(classes) and shared
            chance = math.inf
            if left <= LAST_ROWS or row in apart or not runs[-1][0].spans(row):
                # The more rows there are like this one, the likelier that one fits by luck.
                odds: float = (30 if familiar else 1) * (5 * left - 4)
                odds = min(left, len(apart) / 10) if row in apart else odds
                chance = min(_chance(row, run, at_foot and not familiar) for run in runs)
                chance *= odds**2 * (1 if downwards else 10)
            if chance < SURE or (at_foot and after_total and row in apart):
                totals.add(row)
                after_total = True
                continue
            odd_end = at_foot and (after_total or (left == 1 and lone == {row}))
            if chance * left < DOUBTFUL or odd_end:
                doubts.add(row)
            if after_total:
                runs, after_total = [runs[0], [Tally(*one) for one in numeric]], False
            seen.add(kind)
            for tally in chain(*runs):
                tally.add(row)
    return totals, doubts - totals
