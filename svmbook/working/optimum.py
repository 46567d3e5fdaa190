"""Solve a problem exactly, and find all its solutions, or the proof that it has none."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

from svmbook.working.exact import (
    Matrix,
    Number,
    Vector,
    dot,
    independent,
    minimise,
    negative_direction,
    unit,
)
from svmbook.working.problem import Point, Problem

# An infinite end is a float.
Range = tuple[Fraction | float, Fraction | float]


@dataclass(frozen=True)
class NoKernel:
    """The Gram matrix is not positive semidefinite, for vᵀKv < 0."""

    v: list[int]


@dataclass(frozen=True)
class Overlap:
    """There is no hard margin, for Σ weightᵢ yᵢ φ(xᵢ) = 0.

    The weights add up to 1: within each class if there is a bias, and otherwise over all rows.
    """

    weights: list[Fraction]


def demands(problem: Problem, alpha: Vector) -> list[tuple[Fraction, bool, bool]]:
    """Give the b that puts each row on its edge, and whether that is a floor and a ceiling on b."""
    found = []
    for row, label, a in zip(problem.Q, problem.y, alpha, strict=True):
        not_inside, not_outside = a != problem.C, a > 0
        sides = (not_inside, not_outside) if label > 0 else (not_outside, not_inside)
        found.append((label * (1 - dot(row, alpha)), *sides))
    return found


class Optimum:
    """All the solutions of a problem, found from any one that is optimal in the dual."""

    def __init__(self, problem: Problem, alpha: Sequence[Fraction]) -> None:
        self.problem, self._found = problem, tuple(alpha)
        self.demands = demands(problem, alpha)
        low = max((b for b, is_floor, _ in self.demands if is_floor), default=-inf)
        high = min((b for b, _, is_ceiling in self.demands if is_ceiling), default=inf)
        self.b_range: Range = (low, high) if problem.bias else (Fraction(0), Fraction(0))
        ends = [end for end in self.b_range if isinstance(end, Fraction)]
        self.b = sum(ends, Fraction(0)) / len(ends)
        # Each row's yᵢf(xᵢ).
        self.margins = [
            1 + label * (self.b - on_edge)
            for label, (on_edge, *_) in zip(problem.y, self.demands, strict=True)
        ]
        self.slacks = [max(Fraction(0), 1 - margin) for margin in self.margins]
        # Only a row on its edge can trade weight with another, and no trade may change w or Σαy.
        self._edge = [i for i in problem.rows if self.margins[i] == 1]
        fixed: list[Vector] = [*(problem.Q[i] for i in self._edge), *[problem.y] * problem.bias]
        laws = independent([[row[i] for i in self._edge] for row in fixed])
        self._laws = [(law, dot(law, (alpha[i] for i in self._edge))) for law in laws]

    def _best(
        self, Q: Matrix | None, c: Vector, limits: Sequence[tuple[Vector, Number]] = ()
    ) -> Point | None:
        """Give the optimal α that is least by this measure of its entries on the edges."""
        n, C = len(self._edge), self.problem.C
        ceilings = [(unit(n, k, -1), -C) for k in range(n)] if C else []
        if (best := minimise(Q, c, self._laws, [*ceilings, *limits])) is None:
            return None
        moved = dict(zip(self._edge, best, strict=True))
        return tuple(moved.get(i, a) for i, a in enumerate(self._found))

    @cached_property
    def alpha_range(self) -> tuple[tuple[Fraction, Fraction], ...]:
        """The least and the greatest value of each multiplier over all the solutions."""
        n, extremes = len(self._edge), [self._found]
        for k in range(n if len(self._laws) < n else 0):
            extremes += filter(None, (self._best(None, unit(n, k, sign)) for sign in (1, -1)))
        return tuple((min(values), max(values)) for values in zip(*extremes, strict=True))

    @cached_property
    def loose(self) -> list[int]:
        """The rows whose multiplier is not unique."""
        return [i for i, (low, high) in enumerate(self.alpha_range) if low < high]

    @cached_property
    def alpha(self) -> Point:
        """The solution of least ‖α‖, which treats like rows alike."""
        n = len(self._edge)
        return (self.loose and self._best([unit(n, k) for k in range(n)], [0] * n)) or self._found

    def is_near(self, alpha: Vector, leeway: Vector) -> bool:
        """Say whether some solution differs from `alpha` by at most `leeway`, entry by entry."""
        n, limits = len(self._edge), []
        for k, i in enumerate(self._edge):
            limits += [(unit(n, k, sign), sign * alpha[i] - leeway[i]) for sign in (1, -1)]
        near = self._best(None, [0] * n, limits)
        return near is not None and all(
            abs(near[i] - alpha[i]) <= leeway[i] for i in self.problem.rows
        )

    @cached_property
    def w(self) -> Point:
        """The weight vector, if the kernel is linear."""
        return self.problem.mixture(self.problem.coefficients(self._found))

    @cached_property
    def squared_norm(self) -> Fraction:
        """‖w‖², in the feature space."""
        weights = self.problem.coefficients(self._found)
        return dot(weights, (dot(row, weights) for row in self.problem.K))

    @property
    def penalty(self) -> Fraction:
        """The primal's term in ‖w‖², which is also what the dual subtracts."""
        return self.squared_norm / (2 * self.problem.scale)

    @property
    def primal(self) -> Fraction:
        """The primal objective."""
        return self.penalty + (self.problem.C or 0) * sum(self.slacks)

    @property
    def dual(self) -> Fraction:
        """The dual objective."""
        return sum(self.alpha) - self.penalty

    def score(self, z: Point) -> Fraction:
        """Give f(z)."""
        return dot(self.problem.coefficients(self.alpha), self.problem.similarities(z)) + self.b


def _require_distinct(problem: Problem) -> None:
    """Refuse an RBF matrix so near to singular that its rounding could show in the answer."""
    kept = [problem.X.index(x) for x in set(problem.X)]
    floor = Fraction(1, 10**25)
    if negative_direction([[problem.K[i][j] - floor * (i == j) for j in kept] for i in kept]):
        raise ValueError("At this γ the kernel can hardly tell the rows apart. Use a larger γ.")


def solved(problem: Problem) -> Optimum | Overlap | NoKernel:
    """Solve the dual."""
    if problem.kernel == "rbf":
        _require_distinct(problem)
    elif problem.kernel != "linear" and (v := negative_direction(problem.K)):
        return NoKernel(v)
    m, C = len(problem.y), problem.C
    balance: list[tuple[Vector, Number]] = [(problem.y, 0)] if problem.bias else []
    ceilings = [(unit(m, i, -1), -C) for i in problem.rows] if C else []
    if alpha := minimise(problem.Q, [-1] * m, balance, ceilings):
        return Optimum(problem, alpha)
    weights = minimise(problem.Q, [0] * m, [*balance, ([1] * m, 1 + problem.bias)])
    assert weights is not None  # Only a direction of this kind lets the dual rise without end.
    return Overlap(weights)
