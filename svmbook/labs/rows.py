"""The rows that a lab holds: its own copy of them, checked once."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from svmbook.adapt import require

NAMES = ("X", "y", "X_new", "y_new")
# Every move of a slider fits or draws them all.
MAX_ROWS = 10_000


def held(given: Sequence[ArrayLike]) -> tuple[np.ndarray, ...]:
    """Copy the first one, two or four of `NAMES` into plain arrays."""
    if len(given) not in (0, 1, 2, 4):
        raise TypeError(f"A lab's rows are X; or X, y; or {', '.join(NAMES)}.")
    kept: list[np.ndarray] = []
    for place, one in enumerate(given):
        kept.append(_labels(one, len(kept[-1])) if place % 2 else _features(one))
    require(len({X.shape[1] for X in kept[::2]}) < 2, "the same features in X and X_new")
    return tuple(kept)


def split(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, ...]:
    """Hold out a third of each class, or of each range of targets: the same rows every time."""
    require(len(X) >= 6, "six rows or more, since it holds a third of them out")
    shuffled = np.random.default_rng(0).permutation(len(X))
    out = np.isin(np.arange(len(X)), shuffled[np.argsort(y[shuffled], kind="stable")][2::3])
    return X[~out], y[~out], X[out], y[out]


def _features(given: ArrayLike) -> np.ndarray:
    try:
        X = np.array(given, dtype=float)
    except (TypeError, ValueError):
        X = np.empty(0)
    require(X.size and X.ndim in (1, 2), "X to be a table of numbers; read_table makes one")
    require(len(X) <= MAX_ROWS, f"at most {MAX_ROWS:,} rows, and X has {len(X):,}")
    gaps = np.argwhere(~np.isfinite(X))
    require(not len(gaps), f"a number in every cell, and X{gaps[:1].ravel().tolist()} has none")
    return X.reshape(len(X), -1)


def _labels(given: ArrayLike, rows: int) -> np.ndarray:
    # By way of a list, since pandas keeps words as objects.
    entries = np.ravel(given).tolist()
    require(len(entries) == rows, f"a y for each of the {rows} rows, and y has {len(entries)}")
    gaps = [row for row, one in enumerate(entries) if not _is_label(one)]
    require(not gaps, f"a y for every row, and y{gaps[:1]} has none")
    return np.array(entries)


def _is_label(entry: object) -> bool:
    return isinstance(entry, str) or (isinstance(entry, int | float) and math.isfinite(entry))
