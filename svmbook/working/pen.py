"""Write exact numbers, sums and tables as MyST, in the few commands of TeX that markup.py knows."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from math import isqrt

from svmbook.working.exact import Number
from svmbook.working.numerals import written

FIGURES = 4
# A fraction with more below its line, or with more digits than two of these, is shown as a decimal.
LONGEST = 10**7


def decimal(value: Number, *, root: bool = False) -> str:
    """Round a number, or its square root, to `FIGURES` significant figures."""
    fine = Context(prec=3 * FIGURES)
    near = fine.divide(value.numerator, value.denominator)
    near = Context(prec=FIGURES).plus(fine.sqrt(near) if root else near)
    power = near.adjusted()
    if -4 <= power < FIGURES:
        return f"{near:.{FIGURES - 1 - power}f}"
    return rf"{near / Decimal(10) ** power:.{FIGURES - 1}f} \times 10^{{{power}}}"


def alpha(row: int) -> str:
    """Name a row's multiplier. Readers count from 1."""
    return rf"\alpha_{{{row + 1}}}"


def listed(items: Iterable[object]) -> str:
    """Write "1, 2 and 3"."""
    *first, last = map(str, items)
    return f"{', '.join(first)} and {last}" if first else last


def named(rows: Sequence[int], one: str = "", many: str = "") -> str:
    """Write "row 1" or "rows 1 and 2", and then the words that agree with that."""
    name, rest = ("rows", many) if rows[1:] else ("row", one)
    return f"{name} {listed(row + 1 for row in rows)} {rest}".strip()


def sentence(text: str) -> str:
    """Give it a capital."""
    return text[0].upper() + text[1:]


def display(*parts: str) -> str:
    """Set formulas side by side, on a line of their own."""
    return "$$\n" + r", \quad ".join(parts) + "\n$$"


def table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Write a table."""
    lines = [head, [":-:"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


class Pen:
    """Writes one problem's numbers, and remembers whether it had to round any."""

    has_rounded = False

    def __call__(self, value: Number) -> str:
        """Write a number as a fraction, if that can be read."""
        if value.denominator >= LONGEST or abs(value.numerator) * value.denominator >= LONGEST**2:
            self.has_rounded = True
            return decimal(value)
        if value.denominator == 1:
            return str(value)
        return rf"{'-' * (value < 0)}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"

    def given(self, value: Fraction) -> str:
        """Write a number of the problem itself, where 0.37 is plainer than a fraction."""
        text = written(value) if abs(value) < LONGEST and value.denominator <= 10**8 else "/"
        return self(value) if "/" in text else text

    def factor(self, value: Fraction) -> str:
        """Write a number of the problem, in brackets if it is negative."""
        return f"({self.given(value)})" if value < 0 else self.given(value)

    def point(self, values: Sequence[Fraction], *, given: bool = False) -> str:
        """Write a vector, or with one entry a number."""
        inside = ", ".join(map(self.given if given else self, values))
        return f"({inside})" if values[1:] else inside

    def sum(self, terms: Iterable[tuple[Number, str]]) -> str:
        """Write a sum of multiples of symbols, less those that are 0. A constant's symbol is ""."""
        text = ""
        for times, symbol in terms:
            if times:
                is_product = symbol.startswith(r"\cdot")
                size = (
                    "" if abs(times) == 1 and symbol and not is_product else self(times).lstrip("-")
                )
                text += f" {'-' if times < 0 else '+'} {size} {symbol}".rstrip()
        return " ".join(text.removeprefix(" +").split()) or "0"

    def root(self, square: Fraction) -> str:
        """Write "= a surd ≈ its decimal" for a square root, or as much of that as is of use."""
        inside, outside = square.numerator * square.denominator, Fraction(1, square.denominator)
        if isqrt(inside) ** 2 == inside:
            return f"= {self(isqrt(inside) * outside)}"
        near = rf"\approx {decimal(square, root=True)}"
        if inside > LONGEST**2:
            return near
        for factor in range(2, min(isqrt(inside), 1000) + 1):
            while inside % factor**2 == 0:
                inside, outside = inside // factor**2, outside * factor
        if inside > 10**6:
            return near
        above = rf"{outside.numerator if outside.numerator > 1 else ''}\sqrt{{{inside}}}"
        surd = rf"\frac{{{above}}}{{{outside.denominator}}}" if outside.denominator > 1 else above
        return f"= {surd} {near}"
