"""Keep a check's names apart from the student's, although a notebook has only one namespace."""

import builtins
import dis
from collections.abc import Callable, Iterator
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from svmbook.coding import trials

BUILT_IN = {name: value for name, value in vars(builtins).items() if not name.startswith("_")}
ALWAYS = BUILT_IN | {"np": np, "trials": trials}


def names_in(code: CodeType) -> Iterator[str]:
    """Name the globals that code reads, in the functions inside it too."""
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from names_in(step.argval)
        elif step.opname == "LOAD_GLOBAL":
            yield step.argval


def _beside(value: Any, function: FunctionType) -> bool:
    """Say whether a value is a function of the same notebook."""
    return isinstance(value, FunctionType) and value.__module__ == function.__module__


def called_by(*answer: Any) -> dict[str, Any]:
    """Find the globals that functions read, directly or through others of their notebook."""
    found: dict[str, Any] = {}
    waiting = [part for part in answer if isinstance(part, FunctionType)]
    for function in waiting:
        # In the page, what other cells define comes to some cells as their built-ins.
        seen = getattr(function, "__builtins__", {}) | function.__globals__
        for name in sorted({*names_in(function.__code__)} & seen.keys() - found.keys()):
            found[name] = seen[name]
            if _beside(seen[name], function):
                waiting.append(seen[name])
    return found


def shadowed(*answer: Any) -> list[str]:
    """Name the built-ins that an answer uses, and that have been given another meaning."""
    return [
        name
        for name, value in called_by(*answer).items()
        if BUILT_IN.get(name, value) is not value
        and not str(getattr(value, "__module__", "")).startswith("svmbook")
    ]


def _moved(function: FunctionType, namespace: dict[str, Any]) -> FunctionType:
    code, defaults = function.__code__, function.__defaults__
    twin = FunctionType(code, namespace, None, defaults, function.__closure__)
    twin.__kwdefaults__, twin.__doc__ = function.__kwdefaults__, function.__doc__
    vars(twin).update(vars(function))
    return twin


def walled(check: Callable[..., None]) -> Callable[..., None]:
    """Give a check, and the functions of its cell, the globals that they have at this moment.

    Two kinds are looked up at each call instead: a name with no value yet, and a function of
    another cell, which may be an earlier answer that the student has since mended.
    """
    if not isinstance(check, FunctionType):
        return check
    kept, helpers = {}, {}
    for name, value in called_by(check).items():
        if not _beside(value, check):
            kept[name] = value
        elif value.__code__.co_filename == check.__code__.co_filename:
            helpers[name] = value

    def run(*answer: Any) -> None:
        namespace = check.__globals__ | kept | ALWAYS
        for name, helper in helpers.items():
            if name not in ALWAYS:
                namespace[name] = _moved(helper, namespace)
        _moved(check, namespace)(*answer)

    return run
