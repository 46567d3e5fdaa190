"""Every lab, given another table or a change that a class calls out, draws or says what it needs.

This needs no build. For one chapter: `pytest tests/book/test_labs_take_a_change.py -k 05-slack`.
"""

import contextlib
import re
import warnings
from typing import NamedTuple

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from myst_nb.core.read import read_myst_markdown_notebook

from svmbook.adapt import CannotDraw
from svmbook.chapter.code import figures_in
from svmbook.labs import live
from svmbook.needs import needed, needs
from svmbook.publish.export.own_table import TAGS
from svmlib import datasets
from tests.contents import NOTEBOOKS, source


def words(y):
    return np.array(["apple", "lemon", "pear"])[np.unique(y, return_inverse=True)[1]]


def tables():
    """Give the tables by tag. A tagged lab must draw those whose names do not end in "?"."""
    X, y = datasets.separable(30, seed=5)
    X, (many, labels) = X[:, ::-1] * [-1, 1], datasets.separable(600, seed=6)
    mixed, three = datasets.overlapping(50, seed=7), datasets.three_classes(45, seed=8)
    x, height = datasets.wave(40, seed=5)
    return {
        "own-table": {
            "words": (X, words(y)),
            "unlike units": (X * [25, 0.6] + [150, 6.5], (y + 1) // 2),
            "ten times the rows": (many, labels),
            "overlapping classes?": (mixed[0], words(mixed[1])),
            "three classes?": (three[0], words(three[1])),
            "four features?": (np.hstack([X, X**2]), y),
        },
        "own-targets": {
            "another curve": (x[::-1] / 2, height + x[:, 0]),
            "unlike units": (10 * x + 1990, 40 * height + 300),
            "ten times the rows": datasets.wave(600, seed=6),
            "two features?": (np.hstack([x, x**2]), height),
            "words?": (x, words(height > 0)),
        },
    }


TABLES = tables()
OURS_ALONE = r"\b(history|multiclass|n_jobs)="
THEIRS = "from sklearn.svm import SVC, SVR, OneClassSVM\n"


class Cell(NamedTuple):
    earlier: list[str]
    source: str
    names: list[str]
    tag: str | None

    def changes(self):
        """Yield the cell as a class would have it changed."""
        for old, new in [("linear", "rbf"), ("linear", "poly"), ("rbf", "linear")]:
            if f'kernel="{old}"' in self.source:
                yield f"{new} kernel", self.source.replace(f'kernel="{old}"', f'kernel="{new}"')
        fits = re.search(r"\b(SVC|SVR|OneClassSVM)\(", self.source)
        if fits and not re.search(OURS_ALONE, self.source):
            # libsvm has no limit on its steps, and may never meet so small a tolerance.
            yield "scikit-learn", THEIRS + re.sub(r"tol=1e-\d+", "tol=1e-5", self.source)

    def table_kind(self):
        """Say which tables to try, or None if the cell reads neither X nor y."""
        used = needed([*self.earlier, "X, y = TABLE"], self.source)
        if not any(place == len(self.earlier) for place, _ in used):
            return None
        return self.tag or ("own-targets" if "SVR(" in self.source else "own-table")


def lab_cells(page):
    earlier = []
    for cell in read_myst_markdown_notebook(source(page)).cells:
        tags = set(cell.metadata.get("tags", ()))
        if cell.cell_type == "code" and not tags & {"remove-cell", "solution"}:
            if names := [name for name, *_ in figures_in(cell.source)]:
                yield Cell(list(earlier), cell.source, names, min(tags & set(TAGS), default=None))
            earlier.append(cell.source)


CELLS = {f"{page.split('/')[-1]}-{c.names[0]}": c for page in NOTEBOOKS for c in lab_cells(page)}
ON_TABLES = {
    f"{name}-{table}": (cell, table, TABLES[kind][table])
    for name, cell in CELLS.items()
    if (kind := cell.table_kind())
    for table in TABLES[kind]
}
CHANGED = {
    f"{name}-{change}": (cell, text)
    for name, cell in CELLS.items()
    for change, text in cell.changes()
}


@pytest.fixture(autouse=True)
def unseen(monkeypatch):
    """Make no widgets, which would catch a lab's errors, and take NumPy's warnings for errors."""
    monkeypatch.setattr(live, "output", lambda lab: {})
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        yield


def run(cell, text, table=None):
    """Run the cell as in a notebook that has run to there, and draw each lab's start and ends."""
    scope = {"__name__": "__main__", "TABLE": table}
    swap = ["X, y = TABLE"] * (table is not None)
    exec(compile(needs(cell.earlier + swap, text), "<earlier cells>", "exec"), scope)
    exec(compile(text, "<the lab's cell>", "exec"), scope)
    for lab in (scope[name] for name in cell.names):
        lab.frame(lab.start)
        if table is not None:
            assert_shown(lab, table)
        for end in (0, -1):
            lab.readout(**{knob.name: knob.values[end] for knob in lab.knobs})


def assert_shown(lab, table):
    """Fail if the table's rows are drawn outside their panel, or flattened into a line."""
    X, y = table
    rows = set(map(tuple, X if X.shape[1] > 1 else zip(X[:, 0], y, strict=True)))
    for ax in (panel.ax for panel in lab.canvas.panels if panel.kind == "2d"):
        marks = [one.get_offsets() for one in ax.collections if isinstance(one, PathCollection)]
        drawn = np.array([spot for one in marks for spot in one.tolist() if tuple(spot) in rows])
        if len(drawn) >= len(rows):
            inside = all(ax.viewLim.padded(1e-9).contains(*spot) for spot in drawn)
            assert inside, "Rows are off the panel. Take its limits from them, or require others."
            assert np.ptp(ax.transData.transform(drawn), axis=0).min() > 60, (
                "The rows are flattened."
            )


@pytest.mark.parametrize("case", ON_TABLES)
def test_a_tagged_lab_draws_another_table_and_any_other_lab_draws_it_or_says_what_it_needs(case):
    cell, name, table = ON_TABLES[case]
    must_draw = cell.tag and not name.endswith("?")
    with contextlib.suppress(*[CannotDraw] * (not must_draw)):
        run(cell, cell.source, tuple(part.copy() for part in table))


@pytest.mark.parametrize("case", CHANGED)
def test_a_lab_takes_another_kernel_or_estimator_or_says_what_it_needs(case):
    with contextlib.suppress(CannotDraw):
        run(*CHANGED[case])


@pytest.mark.parametrize("name", [name for name, cell in CELLS.items() if cell.tag])
def test_a_tagged_lab_reads_the_table_and_nothing_made_from_the_chapters_own(name):
    cell = CELLS[name]
    assert cell.table_kind(), "A tagged lab takes its rows from X and y."
    used = needed([*cell.earlier, "X, y = TABLE"], cell.source)
    stale = [
        one.text for place, one in used if one.binds & {"X", "y"} and place < len(cell.earlier)
    ]
    assert not stale, "The lab uses something that an earlier cell made from the chapter's X or y."
