"""Solve one machine at many values of C, each solve starting from the last one's answer."""

from collections.abc import Iterator

import numpy as np

from svmlib.problem import Problem, Solution
from svmlib.solver.driver import Solver


def solve_path(
    solver: Solver, problems: Iterator[Problem], tol: float, max_iter: int
) -> Iterator[Solution]:
    """Solve problems whose boxes grow. The solver keeps its kernel rows throughout."""
    last: tuple[Problem, Solution] | None = None
    for problem in problems:
        start = last and warm_start(*last, problem)
        last = problem, solver.solve(problem, tol, max_iter, start=start)
        yield last[1]


def warm_start(old: Problem, solution: Solution, new: Problem) -> tuple[np.ndarray, np.ndarray]:
    """Return a feasible β for a wider box, and its Kβ.

    Rows at their bound tend to stay there, so β grows with the box, which needs no kernel value.
    """
    beta, sums = solution.beta, solution.E - solution.b + old.p
    top, bottom = (beta > 0) & (beta >= old.hi), (beta < 0) & (beta <= old.lo)
    growth = (new.hi[0] - new.lo[0]) / (old.hi[0] - old.lo[0])
    if not (top.any() or bottom.any()):
        return beta.copy(), sums
    return np.where(top, new.hi, np.where(bottom, new.lo, growth * beta)), growth * sums
