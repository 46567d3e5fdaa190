"""Answer the form of "Work my problem". This runs in the page, and js/page.js shows the answer."""

import json
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from svmbook.working import Working, work_out
from svmbook.working.markup import as_html
from svmbook.working.numerals import written
from svmbook.working.pictures import drawn
from svmbook.working.problem import KERNELS, entries, signs
from svmbook.working.typed import points_in, rows_in, vector_in


def _setting(form: dict[str, str], key: str, name: str) -> str:
    cells = vector_in(form[key], 1)
    if len(cells) != 1:
        raise ValueError(f"Give one number for {name}.")
    return cells[0]


@lru_cache(maxsize=1)
def _worked(fields: tuple[tuple[str, str], ...]) -> tuple[Working, list[str]]:
    form = dict(fields)
    kernel, reading = KERNELS[int(form["kernel"])], rows_in(form["rows"])
    wanted = {
        "C": form["soft"] == "1" and "C",
        "degree": kernel == "poly" and "the degree",
        "coef0": kernel == "poly" and "the constant c",
        "gamma": kernel in ("poly", "rbf") and "γ",
    }
    settings: dict[str, Any] = {k: _setting(form, k, name) for k, name in wanted.items() if name}
    settings |= {key: form[key] == "1" for key in ("bias", "half")}
    points = points_in(form["points"], len(entries(reading.X[0])))
    working = work_out(reading.X, reading.y, kernel, points=points, **settings)
    return working, [*reading.notes, signs(reading.y)[1]]


def _numbers(rows: Iterable[Sequence[Fraction]]) -> str:
    return ";".join(",".join(map(written, row)) for row in rows)


def _address(working: Working) -> dict[str, str]:
    """Give the problem in numbers alone, by the names of the form's fields."""
    problem = working.problem
    fields: dict[str, Any] = {"kernel": KERNELS.index(problem.kernel), "soft": int(bool(problem.C))}
    fields |= {"C": written(problem.C)} if problem.C else {}
    fields |= {"bias": int(problem.bias), "half": int(problem.half)}
    if problem.kernel == "poly":
        fields |= {"degree": problem.degree, "coef0": written(problem.coef0)}
    if problem.kernel in ("poly", "rbf"):
        fields["gamma"] = written(problem.gamma)
    fields |= {"points": _numbers(working.points)} if working.points else {}
    fields["rows"] = _numbers((*x, Fraction(y)) for x, y in zip(problem.X, problem.y, strict=True))
    return {key: str(value) for key, value in fields.items()}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """Work the request's `problem`, or check its `answer` if it has one. Both hold what was typed.

    Only `reply` and each step's `html` are markup, and they are made from numbers alone.
    """
    try:
        working, notes = _worked(tuple(request["problem"].items()))
        told = {"address": _address(working), "notes": " ".join(notes).strip()}
        if typed := request.get("answer"):
            sizes = {"alpha": len(working.problem.y), "w": len(working.problem.X[0]), "b": 1}
            given = {
                key: vector_in(text, sizes[key]) for key, text in typed.items() if text.strip()
            }
            verdict = working.check(**given)
            return told | {"is_right": verdict.is_right, "reply": as_html(verdict.reply)}
    except ValueError as error:
        return {"error": str(error)}
    steps = []
    for step in working.steps:
        outcome = working.outcome if step.picture == "outcome" else None
        made = drawn(working.problem, outcome) if step.picture else None
        shown = made and made.as_json()
        steps.append({"title": step.title, "html": as_html(step.text), "picture": shown})
    return told | {"steps": steps}


def run(request: str, _: object, post: Callable[[str], None]) -> None:
    """Take a request from the page's worker, as `svmbook.coding.runner.run` does."""
    post(json.dumps(answer(json.loads(request)), allow_nan=False))
