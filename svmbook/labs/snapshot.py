"""Keep a lab's functions on the globals that they saw when their cell ran.

Notebooks reuse names. Without a snapshot, a later cell would silently change what an earlier live
lab draws.
"""

import functools
import pickle
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def snapshot(function: FunctionType) -> FunctionType:
    """Copy a function so that it, and the helpers defined beside it, keep today's globals.

    Arrays are copied as well. Only the names in use are kept: holding every global would keep
    each earlier run of the cell alive.
    """
    live = function.__globals__
    kept: dict[str, Any] = {key: live[key] for key in ("__builtins__", "__name__") if key in live}

    def rebound(original: FunctionType) -> FunctionType:
        for name in _names(original.__code__):
            if name in live and name not in kept:
                kept[name] = value = live[name]
                if isinstance(value, np.ndarray):
                    kept[name] = value.copy()
                elif isinstance(value, FunctionType) and value.__globals__ is live:
                    kept[name] = rebound(value)
        copy = FunctionType(
            original.__code__, kept, original.__name__, original.__defaults__, original.__closure__
        )
        copy.__kwdefaults__ = original.__kwdefaults__
        return copy

    return rebound(function)


def once(function: FunctionType) -> Callable[..., Any]:
    """Make a function remember its results, so that a lab can call it in every frame.

    It is for slow work on a lab's rows, such as a search. Arguments are compared by value, and may
    be arrays. Running its cell again forgets the results.

    Examples
    --------
    >>> @once
    ... def accuracies(X, y):
    ...     return grid_search(SVC(), X, y, C=[1, 10], gamma=[0.1, 1]).scores
    """
    results: dict[bytes, Any] = {}
    # Taken at the first call, by when the cell has defined the helpers that follow this one.
    kept = functools.cache(lambda: snapshot(function))

    @functools.wraps(function)
    def remembering(*arguments: Any, **named: Any) -> Any:
        key = pickle.dumps((arguments, named))
        if key not in results:
            results[key] = kept()(*arguments, **named)
        return results[key]

    return remembering
