"""A small SVM problem in exact numbers, made from whatever a caller gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from math import inf, lcm
from typing import Any

import numpy as np

from svmbook.working.exact import Vector, dot
from svmbook.working.numerals import exactly, plain, quoted, written

# A kernel's place here is its number in the page's address.
KERNELS = ("linear", "poly", "rbf", "precomputed")
MOST_ROWS = MOST_FEATURES = 12
HIGHEST_DEGREE = 10
# Of the Gram matrix over a common denominator. The time grows with its square.
MOST_DIGITS = 120
RBF_PLACES = 40

SIDES = {
    **dict.fromkeys(("1", "+", "positive", "positives", "pos", "plus", "true", "yes"), 1),
    **dict.fromkeys(("-1", "-", "negative", "negatives", "neg", "minus", "false", "no"), -1),
}

Point = tuple[Fraction, ...]


@dataclass(frozen=True)
class Problem:
    """The rows and the machine. `C` is None for the hard margin."""

    X: tuple[Point, ...]
    y: tuple[int, ...]
    kernel: str
    C: Fraction | None
    bias: bool
    half: bool
    degree: int
    gamma: Fraction
    coef0: Fraction

    @property
    def rows(self) -> range:
        """The rows' indices."""
        return range(len(self.y))

    @property
    def scale(self) -> Fraction:
        """The factor in w = scale · Σ αᵢyᵢxᵢ, which depends on the convention for the ½."""
        return Fraction(1, 1 if self.half else 2)

    def similarities(self, z: Point) -> Point:
        """Give the kernel's value between each row and z, which for a Gram matrix is z itself."""
        if self.kernel == "precomputed":
            return z
        if self.kernel == "rbf":
            gaps = ([a - b for a, b in zip(x, z, strict=True)] for x in self.X)
            return tuple(_decay(self.gamma * dot(gap, gap)) for gap in gaps)
        if self.kernel == "poly":
            return tuple((self.gamma * dot(x, z) + self.coef0) ** self.degree for x in self.X)
        return tuple(dot(x, z) for x in self.X)

    @cached_property
    def K(self) -> list[Point]:
        """The Gram matrix."""
        return [self.similarities(x) for x in self.X]

    @cached_property
    def Q(self) -> list[list[Fraction]]:
        """The matrix of the dual, which is Σ αᵢ − ½ αᵀQα."""
        signed = {1: self.scale, -1: -self.scale}
        y = self.y
        return [[signed[y[i] * y[j]] * self.K[i][j] for j in self.rows] for i in self.rows]

    def coefficients(self, alpha: Vector) -> list[Fraction]:
        """Give each row's weight in w."""
        return [self.scale * label * a for label, a in zip(self.y, alpha, strict=True)]

    def mixture(self, weights: Vector) -> Point:
        """Give the sum of the rows with these weights."""
        return tuple(dot(weights, column) for column in zip(*self.X, strict=True))

    def point(self, given: Any, name: str) -> Point:
        """Read a further point."""
        z = tuple(exactly(value, name) for value in entries(given))
        if len(z) != len(self.X[0]):
            is_gram = self.kernel == "precomputed"
            why = "its kernel value with each row" if is_gram else "as many as a row has"
            raise ValueError(
                f"{name} has {counted(len(z), 'number')}, but needs {len(self.X[0])}: {why}."
            )
        return z


def _decay(exponent: Fraction) -> Fraction:
    """Give exp(−exponent) to `RBF_PLACES` places."""
    context = Context(prec=RBF_PLACES + 5)
    power = context.divide(-exponent.numerator, exponent.denominator)
    return round(Fraction(context.exp(power)), RBF_PLACES) if exponent < 100 else Fraction(0)


def counted(number: int, thing: str) -> str:
    """Write "1 row" or "2 rows"."""
    return f"{number} {thing}{'s' * (number != 1)}"


def entries(given: Any) -> list[Any]:
    """List a vector's entries. A lone number is a vector of one."""
    return list(given.flat if isinstance(given, np.ndarray) else np.asarray(given, object).flat)


def _label(given: Any) -> str:
    try:
        return written(exactly(given, ""))
    except ValueError:
        return plain(str(given)).lower()


def signs(labels: Sequence[Any]) -> tuple[tuple[int, ...], str]:
    """Give each label as ±1, and a sentence that says how, unless that is plain."""
    names = [_label(label) for label in labels]
    classes = sorted(set(names))
    if set(classes) <= SIDES.keys():
        return tuple(SIDES[name] for name in names), ""
    are_words = all(name[:1].isalpha() and name not in ("nan", "none") for name in classes)
    if classes not in (["0"], ["0", "1"], ["1", "2"]) and not (are_words and len(classes) == 2):
        listed = ", ".join(map(quoted, classes[:4])) + "…" * (len(classes) > 4)
        raise ValueError(f"The labels read as {listed}. Give each row the label +1 or -1.")
    # As in svmlib, the second in order is positive, unless one of them says which it is.
    if are_words and SIDES.get(classes[0], 0) > SIDES.get(classes[1], 0):
        classes.reverse()
    told = " and ".join(
        f"{quoted(name)} as {side}" for name, side in zip(classes, ("−1", "+1"), strict=False)
    )
    return tuple(-1 if name == classes[0] else 1 for name in names), f"Read the label {told}."


def _rows(X: Any, kernel: str) -> tuple[Point, ...]:
    if isinstance(X, str) or not hasattr(X, "__len__"):
        raise TypeError("X must be a list of rows, such as [[0, 0], [2, 0]].")
    if not 1 <= len(X) <= MOST_ROWS:
        raise ValueError(
            f"There are {len(X)} rows, and from 1 to {MOST_ROWS} can be worked by hand."
            + " For more, use the playground or svmlib." * (len(X) > 0)
        )
    given = [entries(row) for row in (X.to_numpy() if hasattr(X, "to_numpy") else X)]
    for number, row in enumerate(given, start=1):
        has = f"Row {number} has {counted(len(row), 'number')}"
        if kernel == "precomputed" and len(row) != len(given):
            raise ValueError(f"{has}, but a Gram matrix with {len(given)} rows must be square.")
        if len(row) != len(given[0]):
            raise ValueError(f"{has} besides its label, but row 1 has {len(given[0])}.")
        if not 1 <= len(row) <= MOST_FEATURES:
            raise ValueError(f"{has} besides its label, and may have from 1 to {MOST_FEATURES}.")
    return tuple(
        tuple(exactly(value, f"Row {number}") for value in row)
        for number, row in enumerate(given, start=1)
    )


def _positive(given: Any, name: str) -> Fraction:
    if (value := exactly(given, name)) <= 0:
        raise ValueError(f"{name} must be more than 0, not {quoted(given)}.")
    return value


def _require_short(rows: Sequence[Point], advice: str) -> None:
    numbers = [value for row in rows for value in row]
    largest = max(Fraction(1), max(numbers), -min(numbers))
    if largest * lcm(*(a.denominator for a in numbers)) > 10**MOST_DIGITS:
        raise ValueError(f"The exact working would need over {MOST_DIGITS} digits. {advice}.")


def _inspect(problem: Problem) -> None:
    given = [*problem.X, (problem.C or Fraction(1), problem.gamma, problem.coef0)]
    _require_short(given, "Round the numbers")
    K = problem.K
    _require_short(
        [*given, *K], "Round the numbers" + ", or lower the degree" * (problem.degree > 1)
    )
    for i, j in combinations(problem.rows, 2):
        if K[i][j] != K[j][i]:
            raise ValueError(
                f"A Gram matrix is symmetric, but row {i + 1} has {written(K[i][j])} in column "
                f"{j + 1}, and row {j + 1} has {written(K[j][i])} in column {i + 1}."
            )


def posed(
    X: Any, y: Any, kernel: str, C: Any, bias: bool, half: bool, degree: Any, gamma: Any, coef0: Any
) -> Problem:
    """Check what `work_out` was given. Only the chosen kernel's settings are read."""
    if kernel not in KERNELS:
        raise ValueError(f"The kernel must be one of {', '.join(KERNELS)}, not {quoted(kernel)}.")
    rows, labels = _rows(X, kernel), entries(y)
    if len(labels) != len(rows):
        raise ValueError(
            f"Each row needs one label, but there are {counted(len(rows), 'row')} and "
            f"{counted(len(labels), 'label')}."
        )
    power = exactly(degree, "The degree") if kernel == "poly" else 1
    if power not in range(1, HIGHEST_DEGREE + 1):
        raise ValueError(f"The degree must be a whole number from 1 to {HIGHEST_DEGREE}.")
    problem = Problem(
        rows,
        signs(labels)[0],
        kernel,
        None if C in (inf, None, "inf", "∞") else _positive(C, "C"),
        bool(bias),
        bool(half),
        int(power),
        _positive(gamma, "γ") if kernel in ("poly", "rbf") else Fraction(1),
        exactly(coef0, "The constant c") if kernel == "poly" else Fraction(0),
    )
    _inspect(problem)
    return problem
