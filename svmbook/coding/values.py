"""Compare the values that students' functions return, and write them out."""

from numbers import Integral, Real
from typing import Any

import numpy as np


def text(value: Any, prefix: str = "") -> str:
    """Write a value briefly, after a prefix that its later lines are aligned with."""
    if isinstance(value, np.ndarray) and value.ndim:
        body = np.array2string(value, separator=", ", prefix=prefix, threshold=150)
    elif isinstance(value, tuple | list):
        parts = ", ".join([*(text(part) for part in value[:20]), *["..."] * (len(value) > 20)])
        body = f"({parts})" if isinstance(value, tuple) else f"[{parts}]"
    elif isinstance(value, float):
        body = f"{value + 0:.9g}"
    elif isinstance(value, np.generic | np.ndarray):
        body = text(value.item())
    elif callable(value):
        body = getattr(value, "__doc__", None) or "a function"
    else:
        body = repr(value)[:300]
    return prefix + body


def _numbers(value: Any) -> np.ndarray | None:
    try:
        # `np.linalg.eig` may give real numbers a complex type.
        array = np.real_if_close(value, tol=1e6)
    except ValueError:  # Its parts have different shapes.
        return None
    real = array.dtype.kind in "biuf" or all(isinstance(one, Real) for one in array.flat)
    return array.astype(float) if real else None


def _form(value: Any) -> str:
    array = _numbers(value)
    if isinstance(value, tuple):
        return f"{len(value)} value{'s' * (len(value) != 1)}"
    if array is None:
        return f"a value of type {type(value).__name__}"
    if array.ndim:
        return f"an array of shape {array.shape}"
    return "True or False" if np.asarray(value).dtype == bool else "one number"


def same(now: Any, before: Any) -> bool:
    """Say whether the arrays, lists and dicts among a function's inputs are as they were."""
    if isinstance(before, np.ndarray):
        return np.array_equal(now, before, equal_nan=before.dtype.kind == "f")
    if isinstance(before, dict):
        return same(list(now.items()), list(before.items()))
    if isinstance(before, tuple | list):
        in_step = isinstance(now, tuple | list) and len(now) == len(before)
        return in_step and all(map(same, now, before))
    if not isinstance(before, Real | str) or before != before:  # NaN equals nothing.
        return True
    return np.ndim(now) == 0 and now == before


def misfit(got: Any, kind: Any, what: str = "The result") -> str | None:
    """Say how a result fails to be an index, a number, an array, or a tuple of those."""
    if isinstance(kind, tuple):
        if not _is_sequence(got) or len(got) != len(kind):
            return f"{what} should be {len(kind)} values, but it is {_form(got)}."
        faults = (misfit(got[k], one, f"Value {k + 1} of the result") for k, one in enumerate(kind))
        return next(filter(None, faults), None)
    value = got[()] if type(got) is np.ndarray and not got.ndim else got
    if kind is np.ndarray:
        wanted, fits = "a NumPy array", type(got) is np.ndarray and got.dtype.kind in "biuf"
    elif kind is int:
        wanted, fits = "one integer, which can index an array", isinstance(value, Integral)
    else:
        wanted, fits = "one number", isinstance(value, Real)
    if fits and not isinstance(value, bool):
        return None
    found = f"of type {type(value).__name__}"
    if type(value) is np.ndarray:
        found = f"an array of shape {value.shape} and type {value.dtype}"
    return f"{what} should be {wanted}, but it is {found}."


def _is_sequence(value: Any) -> bool:
    return isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)


def difference(got: Any, wanted: Any, tol: float, what: str = "The result") -> str | None:
    """Return None if the two agree, a sentence if their forms differ, and otherwise ""."""
    wrong_form = f"{what} should be {_form(wanted)}, but it is {_form(got)}."
    if isinstance(wanted, tuple):
        if not _is_sequence(got) or len(got) != len(wanted):
            return wrong_form
        faults = [
            difference(part, wanted[place], tol, f"Value {place + 1} of the result")
            for place, part in enumerate(got)
        ]
        return max((fault for fault in faults if fault is not None), key=bool, default=None)
    ours, theirs = _numbers(wanted), _numbers(got)
    if ours is None:
        return None if np.array_equal(got, wanted) else ""
    if theirs is None or (theirs.shape != ours.shape and (ours.ndim or theirs.size != 1)):
        return wrong_form
    return None if np.allclose(theirs, ours, rtol=tol, atol=tol, equal_nan=True) else ""
