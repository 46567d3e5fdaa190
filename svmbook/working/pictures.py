"""The working's pictures, as `svmbook.draw` describes one."""

from dataclasses import replace

import numpy as np

from svmbook.coding import picture
from svmbook.working.optimum import NoKernel, Optimum, Overlap
from svmbook.working.problem import Problem


def _scores(best: Optimum, places: np.ndarray) -> np.ndarray:
    problem = best.problem
    X, gamma = np.array(problem.X, float), float(problem.gamma)
    places = places[:, : X.shape[1]]
    if problem.kernel == "linear":
        return places @ np.array(best.w, float) + float(best.b)
    if problem.kernel == "rbf":
        values = np.exp(-gamma * ((places[:, None] - X) ** 2).sum(axis=2))
    else:
        values = (gamma * places @ X.T + float(problem.coef0)) ** problem.degree
    return values @ np.array(problem.coefficients(best.alpha), float) + float(best.b)


def drawn(problem: Problem, outcome: Optimum | Overlap | NoKernel | None) -> picture.Picture | None:
    """Draw the rows, with the outcome if there is one. Rows of one feature lie along a line."""
    d = len(problem.X[0])
    if problem.kernel == "precomputed" or d > 2:
        return None
    rows = np.pad(np.array(problem.X, float), [(0, 0), (0, 2 - d)])
    made = picture.of_fit(lambda places: np.zeros(len(places)), rows, problem.y, None, np.inf, "")
    made = replace(made, grounds=[], alt="The rows, each with its number.")
    if isinstance(outcome, Optimum) and outcome.squared_norm:
        best = outcome
        cases = [(a > 0) + (a == problem.C) for a in best.alpha]
        made = picture.of_fit(lambda at: _scores(best, at), rows, problem.y, cases, 2, "")
        made.note = f"The boundary is solid, and the margin's edges are dashed. {made.note}"
    elif isinstance(outcome, Overlap) and problem.kernel == "linear" and problem.bias:
        weights = np.array(outcome.weights, float)
        shared = weights @ rows / 2
        spokes = [spot for row in rows[weights > 0] for spot in (row, shared)]
        made.curves = {"": np.array(spokes)}
        made.alt = made.note = "The lines meet at the point that is in both hulls."
    elif outcome:
        return None
    axes = made.axes if d == 2 else ("x", "nothing, since the rows lie on a line")
    tags = [
        (
            float(row[0]),
            float(row[1]),
            ", ".join(str(j + 1) for j in problem.rows if problem.X[j] == x),
        )
        for x, row in dict(zip(problem.X, rows, strict=True)).items()
    ]
    return replace(made, axes=axes, classes=["−1", "+1"], tags=tags)
