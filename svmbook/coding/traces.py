"""Undo what a run in the page did to the modules and classes that outlive it.

A new Python would take seconds. So each ``a.b = …`` of a cell first notes what it overwrites.
"""

import ast
import copy
import random
import sys
from types import CodeType, FunctionType, ModuleType
from typing import Any

_ABSENT = object()


class _Noting(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.Attribute:
        self.generic_visit(node)
        if not isinstance(node.ctx, ast.Load):
            arguments = [node.value, ast.Constant(node.attr)]
            node.value = ast.Call(ast.Name("__note__", ast.Load()), arguments, [])
        return node


def compiled(statement: ast.stmt, file: str) -> CodeType:
    """Compile a statement, to be run in a namespace that has `Traces.names`."""
    tree = _Noting().visit(ast.Module([copy.deepcopy(statement)], []))
    return compile(ast.fix_missing_locations(tree), file, "exec")


class Traces:
    """A context, at whose end all that was noted is put back."""

    def __init__(self) -> None:
        self.overwritten: dict[tuple[Any, str], Any] = {}
        self.depth = sys.getrecursionlimit()
        self.names = {
            "__note__": self.note,
            "setattr": lambda owner, name, value: setattr(self.note(owner, name), name, value),
            "delattr": lambda owner, name: delattr(self.note(owner, name), name),
        }

    def note(self, owner: Any, name: str) -> Any:
        """Remember an attribute that is about to change, and return its owner."""
        if isinstance(owner, ModuleType | type | FunctionType):
            self.overwritten.setdefault((owner, name), vars(owner).get(name, _ABSENT))
        return owner

    def __enter__(self) -> "Traces":
        return self

    def __exit__(self, *_: object) -> None:
        for (owner, name), value in self.overwritten.items():
            if vars(owner).get(name, _ABSENT) is value:
                continue
            if value is _ABSENT:
                delattr(owner, name)
            else:
                setattr(owner, name, value)
        sys.setrecursionlimit(self.depth)
        for generator in (random, sys.modules.get("numpy.random")):
            if generator:
                generator.seed()
