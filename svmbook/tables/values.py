"""What a column's cells mean: numbers, in any common locale, or the names of classes.

`play/js/table_values.js` is its twin.
"""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

LARGEST = 1e100
MOST_LISTED = 20
MARKS = {".": "point", ",": "comma"}
# Blank, a dash, NA in its spellings, or a spreadsheet's error in any language.
MISSING = re.compile(
    r"|[-–—?.]|NA|na|[Nn][./][Aa]\.?|NaN|nan|NAN|NULL|null|<NA>|#\S+[!?]|#N/?[A-Z]"
)
DAY = re.compile(r"\d\d?\.(0[1-9]|1[0-2])?")  # 01.03 and 1. are dates as often as numbers
ID = re.compile(r"(?:^|[ _.-])(?:id|Id|ID)(?:$|[ _.-])|[a-z]I[dD]$")
WHOLE = re.compile(r"[0-9]+(?:\.0)?")
UNIT = re.compile(r"[$€£¥₹%]")
# These signs stand before sums whose commas separate thousands. The euro's is used both ways.
THOUSANDS_OF_MONEY = re.compile(r"[$£¥₹][ (-]*[0-9]+,")
OWED = re.compile(r"\((.+)\)|(.+)-")  # as accountants write negative numbers


def _grammar(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{other} '’]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}}(?=\.|$)"
    digits = rf"(?=[{mark}]?\d)({grouped}|\d*)(?:[{mark}](\d*))?(?:[eE]([-+]?\d{{1,3}}))?"
    return re.compile(rf"([-+−–]?) ?{digits}", re.ASCII)


GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


class AmbiguousError(ValueError):
    """A number could be read two ways, and only the decimal mark can say which."""


def number(cell: str, mark: str) -> float | None:
    """Read a cell with this decimal mark, or return None. 12% is 0.12, and $12 is 12."""
    bare = UNIT.sub("", cell, count=1).strip()
    if bare == "-" != cell:  # as accountants write zero
        return 0.0
    owed = OWED.fullmatch(bare)
    found = GRAMMARS[mark].fullmatch(owed.expand(r"-\1\2") if owed else bare)
    if not found or bare.endswith(","):
        return None
    sign, whole, fraction, power = found.groups("0")
    digits = whole if whole.isdigit() else re.sub(r"\D", "", whole)
    size = float(f"0{digits}.{fraction}e{int(power) - 2 * ('%' in cell)}")
    return size if sign in "+" else -size


def is_number(cell: str) -> bool:
    return any(number(cell, mark) is not None for mark in MARKS)


def is_missing(cell: str) -> bool:
    return bool(MISSING.fullmatch(cell))


def plain(name: str) -> str:
    """Give a name in a form that ignores capitals, spacing and a full stop at its end."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split()).rstrip(".")


def quoted(text: str) -> str:
    """Put a cell into a message, cut short if it is long."""
    return f'"{text}"' if len(text) <= 50 else f'"{text[:47]}..."'


def some(texts: list[str]) -> str:
    """List things in a message, but not too many."""
    more = len(texts) - MOST_LISTED
    return ", ".join(texts[:MOST_LISTED]) + f" and {more} more" * (more > 0)


def some_lines(lines: list[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {some(list(map(str, lines)))}"


@dataclass(eq=False)
class Column:
    """A name, the cells under it, and the line of the file that each cell stands on."""

    name: str
    cells: list[str]
    lines: list[int]

    @cached_property
    def gaps(self) -> list[bool]:
        """Which cells hold no value. A dash is a class beside +, or beside just one word."""
        others = {cell for cell in set(self.cells) if not is_missing(cell)}
        if "+" in others or (len(others) == 1 and not is_number(*others)):
            others |= set("-–—")
        return [cell not in others for cell in self.cells]

    @cached_property
    def readings(self) -> dict[str, list[float | None]]:
        """The cells as numbers by each decimal mark: NaN for a gap, None for anything else."""
        pairs = list(zip(self.cells, self.gaps, strict=True))
        return {mark: [math.nan if gap else number(c, mark) for c, gap in pairs] for mark in MARKS}

    @cached_property
    def marks(self) -> list[str]:
        """The decimal marks by which the fewest cells fail to be numbers."""
        faults = {mark: values.count(None) for mark, values in self.readings.items()}
        return [mark for mark in MARKS if faults[mark] == min(faults.values())]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is meant to hold numbers, even if some are mistyped."""
        words = sum(pair == (None, None) for pair in zip(*self.readings.values(), strict=True))
        return not all(self.gaps) and 2 * words <= self.gaps.count(False)

    @cached_property
    def doubt(self) -> int | None:
        """The first row that reads two ways, as 1.020 does, if no other cell settles it."""
        pairs = enumerate(zip(*self.readings.values(), strict=True)) if len(self.marks) == 2 else ()
        return next((row for row, (a, b) in pairs if a != b and not self.gaps[row]), None)

    def rough_numbers(self) -> list[float]:
        """Read the cells with no complaint: a word is NaN, and 1.020 is what keeps sizes alike."""

        def unevenness(mark: str) -> float:
            sizes = [abs(value) for value in self.readings[mark] if value and value == value]
            return round(math.log10(max(sizes) / min(sizes)), 6)

        values = self.readings[self.marks[0] if self.doubt is None else min(MARKS, key=unevenness)]
        return [math.nan if value is None or abs(value) >= LARGEST else value for value in values]

    def is_identifier(self, rivals: float) -> bool:
        """Say whether it only tells rows apart, given how many other features are on offer.

        Its name may say so, or it may hold each of a run of whole numbers once. But years run on
        too, and so may one axis of a small example.
        """
        cells = [cell for cell, gap in zip(self.cells, self.gaps, strict=True) if not gap]
        if not (cells and all(map(WHOLE.fullmatch, cells))):
            return False
        n, values = len(cells), list(map(float, cells))
        low, high = min(values), max(values)
        runs_on = len(set(values)) == n > 3 and high - low < n + n // 10
        runs_on &= (n >= 10 or values == sorted(values)) and not 1700 <= low <= high <= 2100
        return bool(ID.search(self.name)) or (runs_on and rivals >= (1 if low >= 100 else 2))

    def holds(self, row: int) -> str:
        """Begin a sentence about one cell."""
        return (
            f"Line {self.lines[row]}, column {quoted(self.name)}, holds {quoted(self.cells[row])}"
        )

    def numbers(self, decimal: str | None, usual: str | None) -> list[float]:
        """Read the cells by the mark `decimal`; or by their own; or by the table's `usual` one."""
        doubt = self.doubt
        if doubt is not None and not (decimal or usual):
            raise AmbiguousError(
                f"{self.holds(doubt)}, which could be read two ways: its mark may begin the "
                "decimals, or separate thousands."
            )
        mark = decimal or (doubt is not None and usual) or self.marks[0]
        first, values = self.gaps.index(min(self.gaps)), []
        unit = UNIT.findall(self.cells[first])
        for row, (cell, value) in enumerate(zip(self.cells, self.readings[mark], strict=True)):
            if value is None and is_number(cell):
                fault = f"but the decimal mark here is a {MARKS[mark]}. Use one mark throughout"
            elif value is None:
                fault = "which is not a plain number. Write it like 12.5, with no word or unit"
            elif UNIT.findall(cell) != unit and not self.gaps[row]:
                fault = f"but line {self.lines[first]} holds {quoted(self.cells[first])}"
                fault += ". Use one unit"
            elif abs(value) >= LARGEST:
                fault = "which is too large. Give a number below 1e100"
            else:
                values.append(value)
                continue
            raise ValueError(f"{self.holds(row)}, {fault}.")
        return values

    @property
    def holds_codes(self) -> bool:
        """Whether it has a few classes that would merge as numbers, as 1.1 and 1.10 would."""
        spelt = dict(zip(self.cells, self.rough_numbers(), strict=True))
        broken = [value for value in spelt.values() if value % 1 > 0]
        n = len(self.cells)
        return len(set(broken)) < len(broken) and len(spelt) < max(n / 2, min(n, MOST_LISTED))

    def labels(self) -> list[str]:
        """Read the cells as classes, with "" for a gap, and refuse two spellings of one."""
        labels = ["" if gap else cell for cell, gap in zip(self.cells, self.gaps, strict=True)]
        first: dict[str, int] = {}
        for row, cell in enumerate(labels):
            # Very short names may differ by case alone, as the genotypes AA and Aa do.
            is_word = len(cell) > 2 or cell.lower() == "no"
            twin = first.setdefault(plain(cell) if is_word else f" {cell}", row)
            if labels[twin] != cell:
                raise ValueError(
                    f"{self.holds(row)}, but line {self.lines[twin]} holds "
                    f"{quoted(self.cells[twin])}. Spell each class in one way."
                )
        return labels


def objections(columns: list[Column]) -> list[str]:
    """Say of each column why it is no feature unless it is asked for, or give ""."""
    rivals = sum(one.is_numeric and not one.is_identifier(math.inf) for one in columns)

    def objection(column: Column) -> str:
        if all(column.gaps):
            return "is empty"
        if not column.is_numeric:
            return f"holds text such as {quoted(column.cells[column.gaps.index(False)])}"
        days = [cell for cell in column.cells if DAY.fullmatch(cell)]
        if len(days) == column.gaps.count(False) and any(re.match(r"0\d", day) for day in days):
            return f"holds dates such as {quoted(days[0])}"
        if column.is_identifier(rivals):
            return "only tells the rows apart"
        return "is mostly blank" * (2 * sum(column.gaps) > len(column.gaps))

    return list(map(objection, columns))


def _marks_shown(columns: list[Column]) -> set[str]:
    return {
        column.marks[0]
        for column in columns
        if column.is_numeric
        and len(column.marks) == 1
        and not all(is_missing(cell) or DAY.fullmatch(cell) for cell in column.cells)
    }


def usual_mark(
    used: list[Column], found: list[Column], separator: str
) -> tuple[str | None, list[str]]:
    """Find the decimal mark for columns that do not show theirs, and say how they are then read.

    Only the columns in use can settle it. If none does, a point between commas is a decimal point,
    and $1,020 is over a thousand, unless some other column has decimal commas.
    """
    doubts = [(one, row) for one in used if one.is_numeric and (row := one.doubt) is not None]
    shown = _marks_shown(used)
    cells = [one.cells[row] for one, row in doubts]
    points = separator == "," and all("." in cell for cell in cells)
    if not shown and (points or any(map(THOUSANDS_OF_MONEY.search, cells))):
        shown = {"."} | _marks_shown(found)
    if len(shown) != 1:
        return None, []
    (mark,) = shown
    guess = f"and the decimal mark was taken to be a {MARKS[mark]}."
    return mark, [f"{column.holds(row)}, {guess}" for column, row in doubts[:1]]


def complete_rows(used: list[Column]) -> tuple[list[int], list[str]]:
    """Return the rows that have a value in each of these columns, and a sentence on the rest."""
    gaps = [any(row) for row in zip(*(column.gaps for column in used), strict=True)]
    lines = [line for line, gap in zip(used[0].lines, gaps, strict=True) if gap]
    names = some([quoted(column.name) for column in used if any(column.gaps)])
    if all(gaps):
        raise ValueError(f"Every row lacks a value in one of these columns: {names}.")
    count = f"{len(lines)} row{'s' * (len(lines) > 1)}"
    note = f"Left out {count} with a value missing under {names}: {some_lines(lines)}."
    return [row for row, gap in enumerate(gaps) if not gap], [note] * bool(lines)
