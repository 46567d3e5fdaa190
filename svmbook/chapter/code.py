"""What a code cell defines, found without running it."""

import ast
import functools
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from svmbook import anchors

KINDS = ("question", "prediction", "drill")
MAGIC = re.compile(r"^(\s*)[%!](?=[%\w])", re.MULTILINE)
# In an f-string the role's braces are doubled.
EQUATION = re.compile(r"\{\{?eq\}\}?`([^`]+)`")


class Figure(NamedTuple):
    """A lab or a still."""

    name: str
    anchor: str
    title: str


@functools.lru_cache(maxsize=4096)
def parsed(source: str) -> ast.Module:
    """Parse a cell, with its magics as comments. If it is still not Python, it is empty."""
    for text in (source, MAGIC.sub(r"\1#", source)):
        try:
            return ast.parse(text)
        except (SyntaxError, ValueError):
            continue
    return ast.Module([], [])


def called(node: ast.AST) -> str:
    """Give the last word of the function that a node calls, however that was imported."""
    match node:
        case ast.Call(ast.Name(name)) | ast.Call(ast.Attribute(attr=name)):
            return name
    return ""


def _given(call: ast.AST, keyword: str) -> str:
    values = [word.value for word in getattr(call, "keywords", []) if word.arg == keyword]
    return next((str(one.value) for one in values if isinstance(one, ast.Constant)), "")


def _decorated(source: str) -> Iterator[tuple[str, ast.expr]]:
    for node in parsed(source).body:
        if isinstance(node, ast.FunctionDef):
            yield from ((node.name, mark) for mark in node.decorator_list)


def _calls(source: str, *names: str) -> list[ast.AST]:
    if not any(name in source for name in names):
        return []
    return [node for node in ast.walk(parsed(source)) if called(node) in names]


def figures_in(source: str) -> list[Figure]:
    """List the labs and stills that a cell defines."""
    return [
        Figure(
            name,
            anchors.of_figure(name, called(mark) == "lab"),
            _given(mark, "title") or name[0].upper() + name[1:].replace("_", " "),
        )
        for name, mark in _decorated(source)
        if called(mark) in {"lab", "still"}
    ]


@functools.lru_cache(maxsize=4096)
def questions_in(source: str) -> list[tuple[str, str]]:
    """List the kind and the name of each question that a cell defines."""
    drills = [name for name, mark in _decorated(source) if called(mark) == "drill"]
    named = [(called(call), _given(call, "name")) for call in _calls(source, *KINDS)]
    return [("drill", name.replace("_", "-")) for name in drills] + [one for one in named if one[1]]


def anchors_in(source: str) -> list[str]:
    """List the anchors that a cell will put on its page."""
    playgrounds = [_given(call, "name") or "main" for call in _calls(source, "playground")]
    return [
        *(figure.anchor for figure in figures_in(source)),
        *map(anchors.of_playground, playgrounds),
        *(anchors.of_question(*one) for one in questions_in(source)),
    ]


def with_numbers(source: str, numbers: Mapping[str, str]) -> str:
    """Write each equation that a question cites as its number, for use away from the site."""
    if not questions_in(source):
        return source
    return EQUATION.sub(lambda cited: f"({numbers.get(cited[1], cited[1])})", source)
