"""Rows in whatever holds them: an array, a sparse matrix, a data frame or a list."""

from typing import Any, NamedTuple

import numpy as np


def is_sparse(X: Any) -> bool:
    """Return whether X is one of SciPy's sparse matrices or arrays."""
    return hasattr(X, "tocsr")


def dense(X: Any) -> np.ndarray:
    """Return a matrix, sparse or not, as an array."""
    return X.toarray() if is_sparse(X) else X


def take(X: Any, rows: Any) -> Any:
    """Return some rows of X, by a slice or their numbers, in the same kind of container."""
    numbered = isinstance(rows, np.ndarray) and rows.dtype.kind == "i"
    if numbered and type(X) is np.ndarray and X.flags.c_contiguous:
        return X.take(rows, axis=0)  # twice as fast as indexing
    return X.iloc[rows] if hasattr(X, "iloc") else X[rows]


def middle(values: np.ndarray) -> np.ndarray:
    """Return the median along the first axis, or the upper of the two middle values."""
    return np.partition(values, len(values) // 2, axis=0)[len(values) // 2].copy()


def centred(X: Any) -> tuple[Any, np.ndarray]:
    """Return X with each column's median taken off, and the medians.

    Sparse rows stay sparse, since a median is 0 unless half of its column is not.
    """
    if not is_sparse(X):
        centre = middle(X)
        return X - centre, centre
    (m, d), sparse = X.shape, type(X)
    centre, full = np.zeros(d), np.flatnonzero(2 * np.bincount(X.indices) >= m)
    if not len(full):
        return X, centre
    centre[full] = middle(X[:, full].toarray())
    shifts = np.tile(centre[full], m), np.tile(full, m), len(full) * np.arange(m + 1)
    return X - sparse(shifts, shape=(m, d)), centre


def unsigned(indices: np.ndarray) -> np.ndarray:
    """Return the same indices in a type that compiled code need not test for a minus sign."""
    return read_only(np.ascontiguousarray(indices).view(f"u{indices.itemsize}"))


def read_only(values: np.ndarray) -> np.ndarray:
    """Return a view of the array that cannot be written to."""
    view = values.view()
    view.flags.writeable = False
    return view


def fixed(values: np.ndarray) -> np.ndarray:
    """Return read-only floats in C order, so that one compiled version serves any input."""
    return read_only(np.ascontiguousarray(values, float))


class DenseRows(NamedTuple):
    """Rows as a linear learner reads them: (x − centre, constant).

    Weights for them have d + 2 entries: w, then the constant's weight, then one that is unused.
    """

    values: np.ndarray
    centre: np.ndarray
    constant: float


class SparseRows(NamedTuple):
    """The same for sparse rows, from which the centre is never really subtracted.

    Their weights hold a sum v of the rows as given, then the constant's weight b₀, then v·centre.
    Each row brought the centre with it once, so w = v − b₀·centre.
    """

    values: np.ndarray
    columns: np.ndarray
    starts: np.ndarray
    along: np.ndarray  # x·centre, for each row
    centre_squared: float
    constant: float


Rows = DenseRows | SparseRows
