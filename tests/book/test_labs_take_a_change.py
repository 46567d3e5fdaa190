"""Every lab draws another table, kernel or estimator, unless `tests/labs.toml` has its refusal.

This needs no build. For one chapter: `pytest tests/book/test_labs_take_a_change.py -k 05-slack`.
"""

import functools
import re
import tomllib
import warnings
from numbers import Real

import numpy as np
import pytest
from matplotlib.collections import PathCollection

from svmbook.adapt import CannotDraw
from svmbook.labs.decorators import Shown
from svmbook.needs import needs
from svmlib import datasets
from tests.lab_cells import CODE, lab_cells, labs_in, tag_of
from tests.tools import ROOT


def words(y):
    return np.array(["apple", "lemon", "pear"])[np.unique(y, return_inverse=True)[1]]


def tables():
    X, y = datasets.separable(30, seed=5)
    X, (many, labels) = X[:, ::-1] * [-1, 1], datasets.separable(600, seed=6)
    mixed, three = datasets.overlapping(50, seed=7), datasets.three_classes(45, seed=8)
    x, height = datasets.wave(40, seed=5)
    return {
        "own-table": {
            "words": (X, words(y)),
            "unlike-units": (X * [25, 0.6] + [150, 6.5], (y + 1) // 2),
            "many-rows": (many, labels),
            "overlap": (mixed[0], words(mixed[1])),
            "three-classes": (three[0], words(three[1])),
            "a-quantity": (many, np.arange(600) // 6),
            "four-features": (np.hstack([X, X**2]), y),
        },
        "own-targets": {
            "another-curve": (x[::-1] / 2, height + x[:, 0]),
            "unlike-units": (10 * x + 1990, 40 * height + 300),
            "many-rows": datasets.wave(600, seed=6),
            "two-features": (np.hstack([x, x**2]), height),
            "worded-targets": (x, words(height > 0)),
        },
    }


TABLES = tables()
EXPECTED = tomllib.loads((ROOT / "tests/labs.toml").read_text(encoding="utf-8"))
USUAL = {
    "a-quantity": "classes",
    "four-features": "two features",
    "two-features": "one feature",
    "worded-targets": "numbers",
}
NEVER_REFUSED = {"words", "unlike-units", "many-rows", "another-curve"}
OURS_ALONE = r"\b(history|multiclass|n_jobs)="
THEIRS = "from sklearn.svm import SVC, SVR, OneClassSVM\n"


def edits(source):
    """Yield a lab's cell as a class would have it changed."""
    for old, new in [("linear", "rbf"), ("linear", "poly"), ("rbf", "linear"), ("poly", "rbf")]:
        if f'kernel="{old}"' in source:
            yield new, source.replace(f'kernel="{old}"', f'kernel="{new}"')
    if re.search(r"\b(SVC|SVR|OneClassSVM)\(", source) and not re.search(OURS_ALONE, source):
        # libsvm has no limit on its steps, and may never meet so small a tolerance.
        yield "scikit-learn", THEIRS + re.sub(r"tol=1e-\d+", "tol=1e-5", source)


LABS = {
    (page, name): (earlier, cell)
    for page in CODE
    for earlier, cell in lab_cells(page)
    for name in labs_in(cell)
}
ON_TABLES = [(*key, case) for key, (_, one) in LABS.items() for case in TABLES.get(tag_of(one), {})]
EDITED = [(*key, case) for key, (_, one) in LABS.items() for case, _ in edits(one.source)]


@functools.lru_cache(maxsize=1)
def before(page, name):
    """Give the names that a lab's cell takes from earlier cells."""
    earlier, cell = LABS[page, name]
    scope = {"__name__": "__main__"}
    exec(needs([one.source for one in earlier], cell.source), scope)
    return scope


def made(page, name, case=None):
    """Run a lab's cell, with one of its edits or none, and give the lab."""
    _, cell = LABS[page, name]
    scope = dict(before(page, name))
    exec(compile(dict(edits(cell.source)).get(case, cell.source), cell.place(), "exec"), scope)
    return scope[name]


@functools.lru_cache(maxsize=1)
def as_written(page, name):
    lab = made(page, name)
    return lab, readouts(lab)


def readouts(lab):
    """Work out a lab's start, and both ends of its controls."""
    found = [lab.readout()]
    if lab.rows:
        assert_rows_are_in_view(lab)
    for end in (0, -1) if lab.knobs else ():
        found.append(lab.readout(**{knob.name: knob.values[end] for knob in lab.knobs}))
    assert not any(isinstance(v, Real) and np.isnan(v) for one in found for v in one.values())
    return found


def assert_rows_are_in_view(lab):
    X = lab.rows[0]
    rows = set(map(tuple, X if X.shape[1] > 1 else zip(X[:, 0], lab.rows[1], strict=True)))
    for ax in (panel.ax for panel in lab.canvas.panels if panel.kind == "2d"):
        marks = [one.get_offsets() for one in ax.collections if isinstance(one, PathCollection)]
        drawn = np.array([spot for one in marks for spot in one.tolist() if tuple(spot) in rows])
        if len(drawn) >= len(rows):
            inside = all(ax.viewLim.padded(1e-9).contains(*spot) for spot in drawn)
            assert inside, "Rows are off the panel. Take its limits from them."
            ax.apply_aspect()
            assert np.ptp(ax.transData.transform(drawn), axis=0).min() > 60, "The rows are flat."


@pytest.fixture(autouse=True)
def unseen(monkeypatch):
    """Make no widgets, and take NumPy's warnings for errors."""
    monkeypatch.setattr(Shown, "show", lambda lab: None)
    with warnings.catch_warnings(action="error", category=RuntimeWarning):
        yield


@pytest.mark.parametrize(("page", "name", "case"), sorted(ON_TABLES + EDITED))
def test_a_labs_numbers_follow_a_change_or_it_gives_the_listed_refusal(page, name, case):
    listed = EXPECTED.get(page, {}).get(name, {})
    wanted = listed.get(case) or (USUAL | {"poly": listed.get("rbf")}).get(case) or "draws"
    table = TABLES.get(tag_of(LABS[page, name][1]), {}).get(case)

    def changed():
        return as_written(page, name)[0].given(*table) if table else made(page, name, case)

    if wanted not in {"draws", "same"}:
        with pytest.raises(CannotDraw, match=re.escape(wanted)):
            readouts(changed())
        return
    found = readouts(lab := changed())
    if case in {"words", "another-curve"}:
        lab.frame(lab.start)
    if case != "scikit-learn" and any(found):
        assert (found == as_written(page, name)[1]) == (wanted == "same")


def test_each_listed_case_is_tried_and_no_lab_may_refuse_a_plain_table():
    listed = {
        (page, name, case)
        for page, labs in EXPECTED.items()
        for name, cases in labs.items()
        for case in cases
    }
    assert listed <= {*ON_TABLES, *EDITED}
    assert not {case for *_, case in listed} & NEVER_REFUSED


def test_choosing_c_with_the_rbf_kernel_shows_that_kernels_validation_error():
    assert made("05-slack", "cancer_price", "rbf").readout(C=0.01)["validation error"] == "37.2%"


def test_every_support_vector_of_noisier_moons_has_its_lamp():
    lamps = made("09-streetlights", "sum_of_lamps").given(*datasets.moons(m=60, noise=0.25))
    assert lamps.readout(lamps_on=lamps.stops("lamps_on")[-1])["lamps on"] == "17 of 17"
