"""The book's quantities for any fitted machine: the margin's width, α, slack and the KKT case."""

import copy
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import is_classifier, is_regressor

from svmbook.adapt.models import method, support_cases, support_rows, unwrapped
from svmbook.adapt.rows import CannotDraw, require
from svmlib import gram_matrix


@dataclass(frozen=True)
class Measures:
    """What `measure` finds. Each array has an entry for every row.

    Three classes or more have several margins. Then `width` is the narrowest, and a row has
    its least margin, its largest multiplier and the sum of its slacks.

    Attributes
    ----------
    width : float
        2/‖w‖, in the kernel's feature space, after any scaler.
    margins : ndarray
        y f(x), with y = ±1. In regression, y − f(x); with one class, f(x).
    slack : ndarray
        ξ.
    """

    width: float
    margins: np.ndarray
    slack: np.ndarray
    _dual: tuple[np.ndarray, np.ndarray] | None

    def _duals(self) -> tuple[np.ndarray, np.ndarray]:
        if self._dual is None:
            raise CannotDraw("This lab needs a machine that keeps its multipliers α, such as SVC.")
        return self._dual

    @property
    def alpha(self) -> np.ndarray:
        """The multipliers α."""
        return self._duals()[0]

    @property
    def case(self) -> np.ndarray:
        """The KKT cases: "zero", "free" or "bound"."""
        return self._duals()[1]


class Duel(NamedTuple):
    """One binary model: each row's label in it (0 if it takes no part), its scores, and ‖w‖²."""

    signs: np.ndarray
    scores: np.ndarray
    w_squared: float


def _signs(y: np.ndarray, negative: Any, positive: Any) -> np.ndarray:
    return np.where(y == positive, 1, -1 if negative is None else -1 * (y == negative))


def _w_squared(machine: Any, scores: np.ndarray, number: int = 0) -> float:
    if hasattr(machine, "coef_"):
        return float(np.sum(np.atleast_2d(machine.coef_)[number] ** 2))
    # w = Σ β φ(x), so ‖w‖² = Σ β (f(x) − b).
    return float(machine.dual_coef_[0] @ (scores[machine.support_] - machine.intercept_[0]))


def _duels(machine: Any, seen: Any, y: np.ndarray) -> Iterator[Duel]:
    classes = machine.classes_
    if hasattr(machine, "pairs_"):
        for part, pair in zip(machine.estimators_, machine.pairs_, strict=True):
            scores = method(part, "decision_function")(seen)
            yield Duel(_signs(y, *pair), scores, (2 / part.margin_) ** 2)
    elif len(classes) == 2:
        scores = machine.decision_function(seen)
        yield Duel(_signs(y, *classes), scores, _w_squared(machine, scores))
    elif not hasattr(machine, "support_"):
        for number, scores in enumerate(machine.decision_function(seen).T):
            yield Duel(
                _signs(y, None, classes[number]), scores, _w_squared(machine, scores, number)
            )
    else:
        # scikit-learn's layout: the first of a pair is positive, and each rival has a row of β.
        paired = copy.copy(machine).set_params(decision_function_shape="ovo", break_ties=False)
        own = np.repeat(np.arange(len(classes)), machine.n_support_)
        pairs = combinations(range(len(classes)), 2)
        every = zip(pairs, paired.decision_function(seen).T, machine.intercept_, strict=True)
        for (i, j), scores, b in every:
            beta = machine.dual_coef_[j - 1] * (own == i) + machine.dual_coef_[i] * (own == j)
            w_squared = beta @ (scores[machine.support_] - b)
            yield Duel(_signs(y, classes[j], classes[i]), scores, w_squared)


def _dual(machine: Any, seen: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    trained_on = len(seen) == machine.shape_fit_[0] and (
        not len(machine.support_vectors_)
        or np.array_equal(support_rows(machine, seen, y), machine.support_)
    )
    require(trained_on, "the rows that the model was fitted on, in the same order")
    alpha, case = np.zeros(len(seen)), np.full(len(seen), "zero", dtype="U5")
    alpha[machine.support_] = np.abs(machine.dual_coef_).max(axis=0)
    case[machine.support_] = support_cases(machine)
    return alpha, case


def measure(model: Any, X: ArrayLike, y: ArrayLike | None = None) -> Measures:
    """Measure a fitted machine on its training rows.

    Parameters
    ----------
    model : fitted machine
        From `svmlib` or scikit-learn, with any kernel, bare or in a pipeline. A one-class machine's
        α and slack are on the scale of its `decision_function`, where the multipliers sum to νm.
    X, y : arrays
        The rows that it was fitted on. The labels may be words. One class needs no `y`.
    """
    machine, seen = unwrapped(model, X)
    has_dual = hasattr(machine, "support_")
    require(has_dual or hasattr(machine, "coef_"), "a support vector machine or a linear model")
    dual = _dual(machine, seen, y) if has_dual else None
    if is_classifier(machine):
        duels = list(_duels(machine, seen, np.ravel(np.asarray(y))))
        each = np.array([np.where(one.signs, one.signs * one.scores, np.inf) for one in duels])
        margins, slack = each.min(axis=0), np.maximum(0, 1 - each).sum(axis=0)
        w_squared = max(one.w_squared for one in duels)
    elif is_regressor(machine):
        scores = machine.predict(seen)
        margins, w_squared = np.ravel(np.asarray(y)) - scores, _w_squared(machine, scores)
        slack = np.maximum(0, np.abs(margins) - machine.epsilon)
    else:
        margins = machine.decision_function(seen)
        slack, w_squared = np.maximum(0, -margins), _w_squared(machine, margins)
    if dual:
        # Only a bound row has slack. Any other's shortfall is the solver's tolerance.
        slack = slack * (dual[1] == "bound")
    return Measures(2 / w_squared**0.5 if w_squared > 0 else np.inf, margins, slack, dual)


def similarity(machine: Any, rows: ArrayLike, others: ArrayLike) -> np.ndarray:
    """Return a machine's own kernel between each of `rows` and each of `others`."""
    kernel = {name: getattr(machine, name) for name in ("kernel", "gamma", "degree", "coef0")}
    # "scale" would be measured on `others`, and not on the rows that the machine was fitted on.
    require(machine.kernel not in ("rbf", "poly") or machine.gamma != "scale", "γ as a number")
    return gram_matrix(rows, others, **kernel)
