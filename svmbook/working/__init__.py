"""Work a small SVM problem exactly, step by step. See docs/working.md.

All but notebook.py is also loaded by the Python in the page, which has only NumPy.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from importlib import import_module
from math import inf, sqrt
from typing import Any

from svmbook.working.marking import marked
from svmbook.working.optimum import Optimum, solved
from svmbook.working.problem import MOST_ROWS, Problem, posed
from svmbook.working.steps import Step, steps

__all__ = ["Verdict", "Working", "work_out"]


def _notebook() -> Any:
    # It needs matplotlib and the maths font.
    return import_module("svmbook.working.notebook")


@dataclass(frozen=True)
class Verdict:
    """Whether an answer `is_right`, and the `reply`, in MyST. It is true if the answer is right."""

    is_right: bool
    reply: str

    def __bool__(self) -> bool:
        return self.is_right

    def _repr_html_(self) -> str:
        return str(_notebook().verdict(self.reply))


class Working:
    """A worked problem, which shows its steps as the last expression of a cell.

    Its numbers are ``Fraction``, or with the RBF kernel ``float``. If the problem has no solution
    they are None, and the last step proves it.

    Attributes
    ----------
    alpha : tuple
        If there are many solutions, the one of least norm.
    w : tuple or None
        For the linear kernel.
    b : number
        If there are many, the middle of their range, or its one finite end.
    alpha_range, b_range
        The least and the greatest optimal value, of each multiplier and of the bias.
    slack : tuple
    objective : number
        The value of the primal, and of the dual.
    width : float
        From edge to edge. It is infinite if w = 0.
    steps : list
        Each has a ``title``, and a ``text`` in MyST.
    """

    def __init__(self, problem: Problem, points: Sequence[Any] = ()) -> None:
        if len(points) > MOST_ROWS:
            raise ValueError(f"There are {len(points)} further points. Give at most {MOST_ROWS}.")
        self.problem = problem
        self.points = [problem.point(z, f"Further point {n}") for n, z in enumerate(points, 1)]
        self.outcome = best = solved(problem)
        self.alpha = self.w = self.b = self.alpha_range = self.b_range = None
        self.slack = self.objective = self.width = None
        if isinstance(best, Optimum):
            self.alpha, self.alpha_range = self._told(best.alpha), self._told(best.alpha_range)
            self.b, self.b_range = self._told(best.b), self._told(best.b_range)
            self.w = best.w if problem.kernel == "linear" else None
            self.slack, self.objective = self._told(best.slacks), self._told(best.primal)
            self.width = sqrt(4 / best.squared_norm) if best.squared_norm else inf

    def _told(self, value: Any) -> Any:
        if isinstance(value, Sequence):
            return tuple(map(self._told, value))
        return float(value) if self.problem.kernel == "rbf" else value

    @cached_property
    def steps(self) -> list[Step]:
        return steps(self.problem, self.outcome, self.points)

    def text(self, *titles: str) -> str:
        """Give the steps with these titles, or else all of them, as MyST."""
        known = {step.title: step.text for step in self.steps}
        if unknown := [title for title in titles if title not in known]:
            raise ValueError(f"There is no step {unknown[0]!r}. The steps are {list(known)}.")
        return "\n\n".join(f"**{title}.**\n\n{known[title]}" for title in titles or known)

    def score(self, point: Any) -> Fraction | float:
        """Give the score of a point. With a Gram matrix, give its kernel value with each row."""
        if not isinstance(self.outcome, Optimum):
            raise ValueError(f"{self.steps[-1].title}, so there is no score.")
        return self._told(self.outcome.score(self.problem.point(point, "The point")))

    def check(self, alpha: Any = None, w: Any = None, b: Any = None) -> Verdict:
        """Check any of α, w and b, and name the condition that fails without giving the answer.

        Every optimal answer is right, and so is one that has been rounded to two figures or more.
        """
        return Verdict(*marked(self.problem, self.outcome, alpha, w, b))

    def __repr__(self) -> str:
        if self.alpha is None:
            return f"<Working: {self.steps[-1].title}>"
        vectors = {"alpha": self.alpha} | ({"w": self.w} if self.w else {})
        told = [f"{name} = ({', '.join(map(str, values))})" for name, values in vectors.items()]
        return f"<Working: {', '.join(told)}, b = {self.b}>"

    def _repr_html_(self) -> str:
        return str(_notebook().working(self))


def work_out(
    X: Any,
    y: Any,
    kernel: str = "linear",
    C: Any = inf,
    *,
    bias: bool = True,
    half: bool = True,
    degree: int = 2,
    gamma: Any = 1,
    coef0: Any = 1,
    points: Sequence[Any] = (),
) -> Working:
    """Solve a small SVM problem in fractions, and show the working.

    A number may be an integer, a float, a ``Fraction`` or text such as "2/3". The float 0.1 is read
    as exactly a tenth.

    Parameters
    ----------
    X : array of shape (m, d) or (m,)
        Up to 12 rows of up to 12 features, or their Gram matrix.
    y : array of shape (m,)
        Labels of −1 and +1. With 0 and 1, 1 and 2, or two words, the second in order is positive.
    kernel : {"linear", "poly", "rbf", "precomputed"}
    C : number
        By default infinite, which is the hard margin.
    bias : bool
        Whether the score has a b.
    half : bool
        Whether the objective has ½‖w‖², as in this book, or ‖w‖².
    degree, gamma, coef0
        Of the kernels (γ x·z + c)ᵖ and exp(−γ‖x − z‖²). The defaults are those of most homework,
        and not those of `svmlib.SVC`.
    points : list of rows
        Further points, whose scores are worked too.

    Returns
    -------
    Working
    """
    return Working(posed(X, y, kernel, C, bias, half, degree, gamma, coef0), points)
