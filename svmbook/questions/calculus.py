"""Differentiate and minimise numerically, so that a formula's check repeats none of its algebra."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import Any

import numpy as np

Function = Callable[..., Any]


def _along(
    function: Function, values: Mapping[str, Any], names: Sequence[str]
) -> tuple[Callable[[np.ndarray], float], int]:
    """Give it as a function of one vector, which moves the named arguments, and that one's size."""
    ends = np.cumsum([np.size(values[name]) for name in names])

    def moved(move: np.ndarray) -> float:
        pieces = zip(names, np.split(move, ends[:-1]), strict=True)
        changed = {name: values[name] + by.reshape(np.shape(values[name])) for name, by in pieces}
        return float(function(**{**values, **changed}))

    return moved, int(ends[-1])


def _slopes(moved: Callable[[np.ndarray], float], at: np.ndarray, step: float) -> np.ndarray:
    nudges = step * np.eye(len(at))
    return np.array([moved(at + nudge) - moved(at - nudge) for nudge in nudges]) / (2 * step)


def gradient(function: Function, *names: str) -> Function:
    """Make a formula's check from a function's derivatives, which finite differences find.

    Parameters
    ----------
    function : callable
        Its arguments are named as a check's are, and it gives a number.
    *names : str
        The arguments to differentiate by. Their derivatives are joined into one vector.
    """

    @wraps(function)
    def slopes(**values: Any) -> np.ndarray:
        moved, size = _along(function, values, names)
        return _slopes(moved, np.zeros(size), 1e-5)

    return slopes


def least(function: Function, *names: str) -> Function:
    """Make a formula's check from the least value of a quadratic, such as a Lagrangian.

    Parameters
    ----------
    function : callable
        As for `gradient`. Where it has no least value, or is no quadratic, the check gives −∞.
    *names : str
        The arguments to minimise over.
    """

    @wraps(function)
    def lowest(**values: Any) -> float:
        moved, size = _along(function, values, names)
        # A quadratic's differences are exact, however long the step.
        start = _slopes(moved, np.zeros(size), 1)
        curvature = np.array([_slopes(moved, unit, 1) - start for unit in np.eye(size)])
        best = -np.linalg.lstsq(curvature, start, rcond=1e-9)[0]
        is_bowl = np.linalg.eigvalsh(curvature)[0] > -1e-7
        return (
            moved(best)
            if is_bowl and np.allclose(_slopes(moved, best, 1), 0, atol=1e-6)
            else -np.inf
        )

    return lowest
