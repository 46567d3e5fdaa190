"""Get the questions of a page, running only the code that they need."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from IPython.utils.capture import capture_output

from svmbook.chapter.code import questions_in
from svmbook.needs import needs
from svmbook.questions.model import Question


def collect(
    cells: Sequence[str], wanted: Callable[[str, str], bool] = lambda kind, name: True
) -> Iterator[Question]:
    """Make, in order, each question of these code cells whose kind and name are `wanted`."""
    for place, source in enumerate(cells):
        if not any(wanted(*one) for one in questions_in(source)):
            continue
        scope: dict[str, Any] = {"__name__": "__main__"}
        with capture_output():
            exec(needs(cells[:place], source), scope)
            # As a notebook would, keep the value of the cell's last expression.
            *statements, last = ast.parse(source).body
            if isinstance(last, ast.Expr):
                last = ast.copy_location(ast.Assign([ast.Name("_", ast.Store())], last.value), last)
            module = ast.fix_missing_locations(ast.Module([*statements, last], []))
            exec(compile(module, "<cell>", "exec"), scope)
        made = {(one.kind, one.name): one for one in scope.values() if isinstance(one, Question)}
        yield from (made[one] for one in questions_in(source) if wanted(*one))
