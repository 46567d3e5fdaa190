"""Score rows with a fitted kernel machine, a block at a time, so that memory stays bounded."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmlib._backend import backend
from svmlib._backend.rows import dense, is_sparse, take
from svmlib._backend.threads import run_all
from svmlib.kernels import FormulaKernel, MatrixKernel, refuse_overflow
from svmlib.solver.many import Machines

BLOCK_CELLS = 2**19  # the numbers in the largest array that one block needs
THREAD_ROWS = 1024  # the most in a block when threads share the work


def in_blocks(
    function: Callable[[Any], np.ndarray], X: Any, width: int, n_jobs: int | None = None
) -> np.ndarray:
    """Return function(X), if the function treats each row alone and needs `width` cells for it."""
    m = X.shape[0]
    width = max(width, int(X.size) // m, 1)
    size = max(1, min(BLOCK_CELLS // width, m if n_jobs in (None, 1) else THREAD_ROWS))
    if m <= size:
        return function(X)
    first = function(take(X, slice(0, 1)))
    out = np.empty((m, *first.shape[1:]), dtype=first.dtype)

    def fill(start: int) -> None:
        out[start : start + size] = function(take(X, slice(start, start + size)))

    run_all(fill, range(0, m, size), n_jobs)
    return out


def width_of(model: Any) -> int:
    """Return the cells that `model_scores` and a vote need for each row."""
    machines = model.fit_.model
    if isinstance(machines, Machines) and machines.scheme == "ovo":
        return max(len(model.classes_) ** 2, len(model.support_) * (machines.w is None))
    return len(model.intercept_)


def model_scores(model: Any, X: Any) -> np.ndarray:
    """Return a column of scores for each two-way model, from the estimator's public attributes."""
    kernel, machines, Z = model.fit_.kernel, model.fit_.model, model.support_vectors_
    if kernel is None:
        kernel, X, Z = MatrixKernel(X), np.arange(len(X)), model.support_
    elif isinstance(kernel, FormulaKernel) and not is_sparse(X):
        X = X.astype(float, copy=False)
    ovo = isinstance(machines, Machines) and machines.scheme == "ovo"
    shape = machines.bound.shape if ovo else model.dual_coef_.shape
    # Compiled code would read past the end of an array that has been cut short.
    narrow = isinstance(kernel, FormulaKernel) and Z.shape[1:] != X.shape[1:]
    if machines.w is None and (narrow or (model.dual_coef_.shape, Z.shape[0]) != (shape, shape[1])):
        raise ValueError("dual_coef_ or the support vectors have changed shape. Fit again.")
    with np.errstate(over="ignore", invalid="ignore"):
        if machines.w is not None:
            sums = model.fit_.scale * dense(X @ machines.w.T)
        elif ovo:
            sums = backend.duel_sums(kernel.gram(X, Z), model.dual_coef_, machines.starts)
        else:
            sums = kernel.sums(X, Z, model.dual_coef_.T)
        sums += model.intercept_
    if isinstance(machines, Machines):
        sums *= machines.sign
    return refuse_overflow(sums)


def scores_of(model: Any, X: Any) -> np.ndarray:
    """Return the score of each row, for an estimator that is one machine."""
    return in_blocks(lambda rows: model_scores(model, rows)[:, 0], X, 1, model.n_jobs)
