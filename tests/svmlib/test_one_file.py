"""`smo.solve`, the whole solver that a student can run from one file."""

import re
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmlib import SVC, datasets, smo
from tests.svmlib.helper import reference_gram

X, y = datasets.moons(80, noise=0.3)
linear = partial(reference_gram, kernel="linear")


@pytest.mark.parametrize("C", [1e-3, 1])
@pytest.mark.parametrize("name", ["linear", "poly", "rbf"])
def test_it_finds_svcs_multipliers_and_bias(name, C):
    call = {"kernel": name, "gamma": 0.5, "coef0": 1.0}
    alpha, b = smo.solve(partial(reference_gram, **call), X, y, C, tol=1e-9)
    model = SVC(C=C, tol=1e-9, **call).fit(X, y)
    assert_allclose([*alpha, b], [*model.alpha_, *model.intercept_], atol=1e-5)


def test_without_the_marks_for_numba_the_file_needs_only_numpy():
    source, alone = Path(smo.__file__).read_text(encoding="utf-8"), {}
    exec(re.sub(r"(?m)^(from svmlib|@jit|@with_twin).*", "", source), alone)
    alpha, b = alone["solve"](linear, [[0], [2], [5]], [-1, 1, 1], C=np.inf)
    assert_allclose([*alpha, b], [0.5, 0.5, 0, -1])


@pytest.mark.parametrize(("labels", "C"), [(y > 0, 1), (abs(y), 1), (y[1:], 1), (y, 0)])
def test_it_refuses_other_labels_and_a_price_of_nothing(labels, C):
    with pytest.raises(ValueError, match="both −1 and \\+1"):
        smo.solve(linear, X, labels, C)


def test_it_never_passes_off_an_unfinished_answer():
    with pytest.raises(RuntimeError, match="gap is still"):
        smo.solve(linear, X, y, C=np.inf, max_steps=200)
