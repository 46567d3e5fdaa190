"""The quadratic programme to which every kernel machine reduces, and its solution."""

from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Problem:
    """Minimise ½βᵀKβ − pᵀβ + ε‖β‖₁ subject to lo ≤ β ≤ hi and Σβ = total."""

    p: np.ndarray
    lo: np.ndarray
    hi: np.ndarray
    epsilon: float = 0.0
    total: float = 0.0

    def start(self, order: np.ndarray | None = None) -> np.ndarray:
        """Return a feasible β: zero, but for the first rows in `order`, filled to reach the sum."""
        beta = np.zeros(len(self.p))
        if self.total:
            rows = slice(None) if order is None else order
            hi = self.hi[rows]
            left = self.total - np.r_[0.0, np.cumsum(hi)[:-1]]
            crumb = 4 * len(hi) * np.finfo(float).eps * self.total  # the running sum's rounding
            beta[rows] = np.where(left <= crumb, 0.0, np.where(left >= hi - crumb, hi, left))
        return beta


@dataclass(frozen=True)
class SMOStep:
    """The state of SMO after one step. Entry 0 of a history is the start.

    Attributes
    ----------
    i : int or None
        The row whose signed coefficient β rose; None at the start.
    j : int or None
        The row whose β fell; None at the start.
    beta : ndarray of shape (m,)
        The signed coefficients: yα for a classifier.
    b : float
        The best bias so far, the midpoint of the interval that the KKT conditions ask for.
    dual : float
        The dual objective, which never falls. For one class it is −½αᵀKα.
    gap : float
        The greatest E that can fall minus the least that can rise; SMO stops at `tol`.
    """

    i: int | None
    j: int | None
    beta: np.ndarray
    b: float
    dual: float
    gap: float

    @property
    def pair(self) -> tuple[int, int] | None:
        """The two rows that moved, the lower row number first; None at the start."""
        if self.i is None or self.j is None:
            return None
        return min(self.i, self.j), max(self.i, self.j)

    @property
    def alpha(self) -> np.ndarray:
        """The multipliers, α = abs(β)."""
        return np.abs(self.beta)


@dataclass(frozen=True)
class Solution:
    """The optimal β and bias, with the errors E = f − p on the training rows."""

    beta: np.ndarray
    b: float
    E: np.ndarray
    steps: int
    rounding: float  # how far floating point may have moved a score
    complaint: str | None = None  # why the solver stopped short, if it did
    history: list[SMOStep] = field(default_factory=list)


def most_records(width: int, megabytes: float = 200) -> int:
    """Return how many entries of a history fit in this memory, if each has `width` numbers."""
    return int(megabytes * 2**20 / (8 * width + 500))  # Python's objects take the rest
