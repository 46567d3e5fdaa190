"""What `draw` shows, as numbers. sketch.py and js/picture.js paint it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

GRID = 101
# Nodes beyond the view on each side, so that outlines close out of sight.
RIM = 2
MOST_POINTS = 20_000
MOST_CLASSES = 6
MOST_CURVES = 4
CASES = ("zero", "free", "bound")
# Places spread evenly over a square that reaches one cell each way: a Fibonacci lattice.
SPREAD = 2 * (np.outer(np.arange(34), [1, 21]) % 34 + 0.5) / 34 - 1


@dataclass
class Picture:
    """A square picture."""

    title: str
    alt: str
    # Left, right, bottom, top.
    view: np.ndarray
    # For each row: x, y, its class's number, and its place in `CASES`.
    marks: np.ndarray
    axes: tuple[str, str] = ("x₁", "x₂")
    # For each class, a grid that is positive on its ground. The first line is the top one.
    grounds: list[np.ndarray] = field(default_factory=list)
    has_road: bool = False
    # The classes' names, if they need a key, and what else the marks mean.
    classes: list[str] = field(default_factory=list)
    note: str = ""
    # For each name, an array of x and y.
    curves: dict[str, np.ndarray] = field(default_factory=dict)
    # Words to stand beside a place: x, y and the words.
    tags: list[tuple[float, float, str]] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        """Return plain lists, with None for the gaps in a curve."""
        return vars(self) | {
            "view": self.view.tolist(),
            "marks": self.marks.tolist(),
            "grounds": [ground.ravel().tolist() for ground in self.grounds],
            "curves": [
                [name, np.where(np.isfinite(line), line.astype(object), np.array(None)).tolist()]
                for name, line in self.curves.items()
            ],
            "grid": GRID,
            "rim": RIM,
        }


def nodes(view: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the grid's x from left to right, and its y from the top down."""
    shares = (np.arange(GRID) - RIM) / (GRID - 1 - 2 * RIM)
    return view[0] + shares * (view[1] - view[0]), view[3] - shares * (view[3] - view[2])


def _view(places: np.ndarray, *, equal: bool) -> np.ndarray:
    places = places[np.isfinite(places).all(axis=1)]
    if not len(places):
        raise ValueError("There is nothing to draw: no point is finite.")
    middle, reach = (places.min(axis=0) + places.max(axis=0)) / 2, np.ptp(places, axis=0)
    reach = np.full(2, reach.max()) if equal else reach
    reach = 0.6 * np.where(reach > 1e-12 * abs(middle), reach, np.maximum(abs(middle), 1))
    return np.column_stack([middle - reach, middle + reach]).ravel()


def _column(values: ArrayLike, name: str, length: int | None = None) -> np.ndarray:
    column = np.ravel(values)
    if length not in {None, len(column)}:
        raise ValueError(f"{name} should have {length} entries, but it has {len(column)}.")
    if len(column) > MOST_POINTS:
        raise ValueError(f"{name} has over {MOST_POINTS:,} entries. Draw every tenth, say.")
    return column


def _cases(model: Any, rows: np.ndarray, alpha: ArrayLike | None, C: float) -> np.ndarray:
    """Give each row's place in `CASES`. Only the rows that a model was trained on have a case."""
    if alpha is not None:
        sizes = abs(_column(alpha, "alpha", len(rows)))
        return (sizes > 0).astype(int) + (sizes >= C * (1 - 1e-12))
    if getattr(model, "shape_fit_", None) != rows.shape or not np.allclose(
        rows[model.support_], model.support_vectors_, rtol=1e-6, atol=0
    ):
        return np.zeros(len(rows))
    machines = [one for one in getattr(model, "estimators_", [model]) if hasattr(one, "kkt_case_")]
    cases = [[CASES.index(case) for case in one.kkt_case_] for one in machines]
    return np.max([[0] * len(rows), *cases], axis=0)


def _scores(score: Callable[..., Any], places: np.ndarray) -> np.ndarray:
    """Give a line of scores for each place."""
    scores = np.asarray(score(places), float)
    if scores.shape[:1] != (len(places),) or scores.ndim > 2 or not np.isfinite(scores).all():
        raise ValueError(
            "The function should return one finite score for each row that it is given."
        )
    return scores.reshape(len(places), -1)


def _classes(model: Any, given: np.ndarray | None, scores: int) -> list[Any]:
    """List the classes in the order of their colours, for a model with so many scores a row."""
    if hasattr(model, "classes_"):
        classes = np.asarray(model.classes_).tolist()
    else:
        present = [] if given is None else np.unique(given).tolist()
        usual = [[-1, 1], [0, 1]] if scores == 1 else [list(range(scores))]
        classes = next((one for one in usual if set(present) <= set(one)), present)
        if len(classes) != max(scores, 2):
            raise ValueError(
                f"y has {len(classes)} class(es), and each row has {scores} score(s). Give one "
                "score for two classes, or else one a class, and number the classes from 0."
            )
    if len(classes) > MOST_CLASSES:
        raise ValueError(f"A picture has room for {MOST_CLASSES} classes, not {len(classes)}.")
    return classes


def _numbered(labels: ArrayLike, classes: list[Any]) -> np.ndarray:
    names = np.ravel(labels).tolist()
    if unknown := [name for name in names if name not in classes]:
        raise ValueError(f"y has the label {unknown[0]!r}, but the classes are {classes}.")
    return np.array([classes.index(name) for name in names])


def _grounds(winner: Callable[..., np.ndarray], grid: np.ndarray, q: int) -> list[np.ndarray]:
    """Give each of many classes its lead in the share of the ground around each node.

    Votes jump at a boundary, so their contours would be staircases. A share changes smoothly.
    """
    won = winner(grid).reshape(GRID, GRID)
    around = np.lib.stride_tricks.sliding_window_view(np.pad(won, 1, "edge"), (3, 3))
    near = np.ptp(around, axis=(2, 3)).ravel() > 0
    shares = np.eye(q)[won.ravel()]
    if near.any():
        places = grid[near, None] + SPREAD * (grid[GRID + 1] - grid[0])
        shares[near] = np.eye(q)[winner(places.reshape(-1, 2)).reshape(-1, len(SPREAD))].mean(1)
    shares = shares.T.reshape(q, GRID, GRID) + 1e-9 * np.arange(q)[:, None, None]  # No ties.
    return [own - np.delete(shares, k, 0).max(axis=0) for k, own in enumerate(shares)]


def of_fit(
    model: Any, X: ArrayLike, y: ArrayLike | None, alpha: ArrayLike | None, C: float, title: str
) -> Picture:
    """Do the arithmetic of `draw.fit`."""
    rows = np.asarray(X, dtype=float)
    if rows.ndim != 2 or rows.shape[1] != 2 or not np.isfinite(rows).all():
        raise ValueError(
            f"X needs two features, all finite, to be drawn. Its shape is {rows.shape}."
        )
    score = getattr(model, "decision_function", model)
    if not callable(score):
        raise TypeError("Give a fitted classifier, or a function from rows to their scores.")
    m = len(_column(rows[:, 0], "X"))
    given = None if y is None else _column(y, "y", m)
    view = _view(rows, equal=True)
    xs, ys = nodes(view)
    grid = np.column_stack([np.tile(xs, GRID), np.repeat(ys, GRID)])
    width = _scores(score, rows).shape[1]
    is_detector = given is None and score is not model and not hasattr(model, "classes_")
    classes = ["inside", "outside"] if is_detector else _classes(model, given, width)

    def winner(places: np.ndarray) -> np.ndarray:
        if width == 1:
            scores = _scores(score, places)[:, 0]
            return scores < 0 if is_detector else scores > 0
        if hasattr(model, "predict"):
            return _numbered(model.predict(places), classes)
        return _scores(score, places).argmax(axis=1)

    labels = winner(rows) if given is None else _numbered(given, classes)
    if width > 1:
        grounds = _grounds(winner, grid, len(classes))
    else:
        ground = _scores(score, grid).reshape(GRID, GRID)
        grounds = [ground] if is_detector else [-ground, ground]
    cases = _cases(model, rows, alpha, C)
    alt = f"{m} rows and the boundary of a fit."
    alt += f" {np.count_nonzero(cases)} are marked as support vectors." * bool(cases.any())
    notes = {
        "With no labels given, each row is shown as the model classes it.": given is None,
        "A ring marks a free support vector.": 1 in cases,
        "A square marks a bound support vector.": 2 in cases,
    }
    return Picture(
        str(title),
        alt,
        view,
        np.column_stack([rows, labels, cases]),
        grounds=grounds,
        has_road=width == 1 and not is_detector,
        classes=[] if classes == [-1, 1] else [str(name) for name in classes],
        note=" ".join(note for note, applies in notes.items() if applies),
    )


def of_curves(
    x: ArrayLike,
    y: ArrayLike | Mapping[str, ArrayLike],
    points: tuple[ArrayLike, ArrayLike] | None,
    xlabel: str,
    ylabel: str,
    title: str,
) -> Picture:
    """Do the arithmetic of `draw.curve`."""
    across = _column(x, "x").astype(float)
    named = y if isinstance(y, Mapping) else {"": y}
    if not 1 <= len(named) <= MOST_CURVES:
        raise ValueError(f"Draw from 1 to {MOST_CURVES} curves at a time, not {len(named)}.")
    curves = {
        str(name): np.column_stack(
            [across, _column(up, str(name) or "y", len(across)).astype(float)]
        )[np.argsort(across, kind="stable")]
        for name, up in named.items()
    }
    marks = np.zeros((0, 4))
    if points is not None:
        first = _column(points[0], "The points' x")
        second = _column(points[1], "The points' y", len(first))
        marks = np.column_stack([first, second, np.zeros((len(first), 2))])
        marks = marks[np.isfinite(marks).all(axis=1)]
    view = _view(np.vstack([*curves.values(), marks[:, :2]]), equal=False)
    ends = " ".join(
        f"{name or 'It'} goes from {line[0, 1]:.3g} to {line[-1, 1]:.3g}."
        for name, line in curves.items()
    )
    alt = f"A graph of {ylabel} against {xlabel}. {ends}"
    return Picture(str(title), alt, view, marks, (str(xlabel), str(ylabel)), curves=curves)
