"""The one-class SVM: a boundary round the normal rows, pushed away from the origin."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from svmlib._estimator.checks import as_weights
from svmlib._estimator.conventions import OutlierMixin
from svmlib._estimator.fit import Fit, Terms, finished, kernel_and_rows, unless_uniform
from svmlib._estimator.machine import KernelMachine
from svmlib._estimator.scores import in_blocks, model_scores, scores_of
from svmlib.problem import Problem
from svmlib.solver.train import train


def one_class_problem(weight: np.ndarray, nu: float) -> Problem:
    """The one-class dual: minimise ½αᵀKα with Σα = 1 and 0 ≤ α ≤ 1/(νm)."""
    m, zero = weight.sum(), np.zeros(len(weight))
    return Problem(p=zero, lo=zero, hi=weight / (nu * m), total=1.0)


@dataclass(kw_only=True, eq=False, repr=False)
class OneClassSVM(OutlierMixin, KernelMachine):
    """Novelty detector: minimise ½‖w‖² − ρ + Σξ/(νm) subject to w·φ(x) ≥ ρ − ξ and ξ ≥ 0.

    `alpha_`, `slack_`, `rho_` and `history_` are on the book's scale, where Σα = 1. The scores
    and the other attributes are on scikit-learn's, which is νm times larger.

    Parameters
    ----------
    nu : float in (0, 1], default 0.5
        At most this share of the training rows is flagged, and at least this share are support
        vectors.
    kernel : {"rbf", "linear", "poly", "precomputed"} or callable, default "rbf"
        A callable is called on blocks of rows, two at a time, and returns their Gram matrix,
        dense or sparse. Its rows may be anything: words, sets, ids, images, a data frame's. With
        "precomputed", X holds kernel values against the training rows.
    degree : int, default 3
        The degree of the polynomial kernel (γ x·z + coef0)ᵖ.
    gamma : float, "scale" or "auto", default "scale"
        The γ of the RBF and polynomial kernels; "scale" is 1/(d·X.var()) and "auto" is 1/d.
    coef0 : float, default 0
        The constant of the polynomial kernel.
    tol : float, default 1e-3
        SMO stops when no pair of rows breaks the KKT conditions by more than this.
    cache_size : float, default 200
        Megabytes for kernel rows.
    verbose : bool, default False
        Show a progress bar.
    max_iter : int, default -1
        The most SMO steps before a ``ConvergenceWarning``. There is always a limit: -1 means
        5,000 for each row, and at least ten million.
    history : bool, default False
        Record every step in `history_`, until the whole fit's records fill `cache_size`.
    settle_ties : bool, default False
        Where several α are optimal, take the one of least norm rather than the one that SMO
        reached. It needs a small `tol`, and time cubic in the number of rows on the margin.
    n_jobs : int, optional
        Threads for independent work; −1 uses every core. The results are the same.

    Attributes
    ----------
    rho_ : float
        The offset ρ in f(x) = Σα k(x_i, x) − ρ.
    support_ : ndarray of shape (n_SV,)
        The support vectors' row numbers.
    support_vectors_ : ndarray of shape (n_SV, d)
        Their rows, sparse if X was; empty for a precomputed kernel.
    n_support_ : ndarray of shape (1,)
        Their number.
    dual_coef_ : ndarray of shape (1, n_SV)
        νmα for each support vector.
    offset_ : ndarray of shape (1,)
        νmρ, lowered by less than `tol` so that rows on the boundary count as inside.
    intercept_ : ndarray of shape (1,)
        Minus `offset_`.
    n_iter_ : int
        SMO steps taken.
    history_ : list of SMOStep
        With ``history=True``: the start, then every step, with b = −ρ.
    """

    nu: float = 0.5

    def fit(self, X: ArrayLike, y: None = None, sample_weight: ArrayLike | None = None) -> Self:
        """Train on normal rows X. A weight of 2 counts a row twice; 0 leaves it out."""
        X, columns = self._training_rows(X)
        weight = as_weights(sample_weight, X.shape[0])
        (kernel, data), rows = kernel_and_rows(X, weight, self._choice()), np.flatnonzero(weight)
        scale = float(self.nu * weight.sum())
        with self._settings(self.tol / max(1.0, scale)) as settings:
            machine = train(kernel, data, rows, one_class_problem(weight[rows], self.nu), settings)
        fit = finished(machine, kernel, X, Terms(self.nu, unless_uniform(weight)), scale=scale)
        self._take(**columns, **self._attributes(fit))
        return self

    def _attributes(self, fit: Fit) -> dict[str, Any]:
        # Only a row at its bound may be outside, so the boundary gives way to all the others.
        rho, allowance = -fit.model.b, fit.model.stray + 4 * fit.model.rounding
        offset = np.array([fit.scale * (rho - allowance)])
        return super()._attributes(fit) | {"rho_": rho, "offset_": offset, "intercept_": -offset}

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return each row's score: negative outside the boundary."""
        return scores_of(self, self._rows_to_score(X))

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """Return the score before `offset_` is taken off."""
        scores = self.decision_function(X)
        return np.add(scores, self.offset_[0], out=scores)

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return +1 for a row inside or on the boundary, and −1 for a row outside."""

        def verdicts(rows: Any) -> np.ndarray:
            return np.where(model_scores(self, rows)[:, 0] >= 0, 1, -1)

        return in_blocks(verdicts, self._rows_to_score(X), 1, self.n_jobs)
