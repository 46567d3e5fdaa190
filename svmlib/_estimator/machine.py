"""What the three kernel machines share: their parameters, and their fitted attributes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlib._backend.rows import dense, read_only
from svmlib._estimator.alerts import progress_bar
from svmlib._estimator.base import Estimator
from svmlib._estimator.choice import KernelChoice, KernelSettings
from svmlib._estimator.fit import Fit
from svmlib._estimator.released import upgraded
from svmlib.solver.many import Machines
from svmlib.solver.train import Machine, Settings, spread


@dataclass(kw_only=True, eq=False, repr=False)
class KernelMachine(Estimator):
    """A model f(x) = Σ β_i k(x_i, x) + b, trained by SMO.

    The properties are worked out from `fit_`, and are read-only, since an edit would be lost.
    A model that was pickled before some parameter existed finds its default in the class.
    """

    kernel: KernelChoice = "rbf"
    degree: int = 3
    gamma: float | str = "scale"
    coef0: float = 0.0
    tol: float = 1e-3
    cache_size: float = 200
    verbose: bool = False
    max_iter: int = -1
    history: bool = False
    settle_ties: bool = False
    n_jobs: int | None = None

    def __getstate__(self) -> dict[str, Any]:
        state: Any = super().__getstate__()
        return {name: value for name, value in state.items() if name != "_estimators"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(upgraded(state))

    def _choice(self) -> KernelSettings:
        return KernelSettings(self.kernel, self.gamma, self.degree, self.coef0)

    @contextmanager
    def _settings(self, tol: float) -> Iterator[Settings]:
        """Yield the solver's parameters, with a progress bar if one is wanted."""
        limits = tol, self.max_iter, self.cache_size, self.cache_size * self.history
        with progress_bar(self.verbose) as bar:
            yield Settings(*limits, self.n_jobs, bar, self.settle_ties)

    def _attributes(self, fit: Fit) -> dict[str, Any]:
        """Return the fitted attributes, under scikit-learn's names."""
        model = fit.model
        shared = {
            "fit_": fit,
            "shape_fit_": fit.shape,
            "support_": model.support,
            "support_vectors_": fit.vectors,
        }
        if isinstance(model, Machines):
            return shared | {
                "n_support_": np.diff(model.starts).astype(np.int32),
                "dual_coef_": model.dual_coef,
                "intercept_": model.intercept,
                "n_iter_": model.steps,
                "fit_status_": int(bool(model.complaints)),
            }
        return shared | {
            "n_support_": np.array([len(model.support)], dtype=np.int32),
            "dual_coef_": fit.scale * model.beta[None],
            "intercept_": np.array([fit.scale * model.b]),
            "n_iter_": model.steps,
            "fit_status_": int(model.complaint is not None),
            **({} if model.history is None else {"history_": model.history}),
        }

    def _rows_to_score(self, X: Any) -> Any:
        self._require_fit()
        return self._new_rows(X, self.fit_.kernel_choice)

    def _machine(self, wanted: str) -> Machine:
        self._require_fit()
        if isinstance(self.fit_.model, Machines):
            raise AttributeError(
                f"With more than two classes each binary model has its own {wanted}. "
                f"Use model.estimators_[k].{wanted}."
            )
        return self.fit_.model

    def _for_every_row(self, values: np.ndarray) -> np.ndarray:
        return read_only(spread(values, self.fit_.model.support, self.fit_.shape[0]))

    @property
    def coef_(self) -> np.ndarray:
        """The weights w, one row for each model. Only a linear kernel has them."""
        self._require_fit()
        if self.fit_.model.w is None:
            raise AttributeError("coef_ exists only for kernel='linear'. See dual_coef_ instead.")
        return read_only(self.fit_.scale * dense(self.fit_.model.w))

    @property
    def alpha_(self) -> np.ndarray:
        """The multiplier α ≥ 0 of every training row, of shape (m,)."""
        return self._for_every_row(np.abs(self._machine("alpha_").beta))

    @property
    def slack_(self) -> np.ndarray:
        """The slack ξ ≥ 0 of every training row, of shape (m,); 0 for a row of weight 0."""
        return self._for_every_row(self._machine("slack_").slack)

    @property
    def kkt_case_(self) -> np.ndarray:
        """For every training row "zero" (α = 0), "free", or "bound" (α at its upper limit)."""
        case = self._for_every_row(1 + self._machine("kkt_case_").bound)
        return read_only(np.array(["zero", "free", "bound"])[case])
