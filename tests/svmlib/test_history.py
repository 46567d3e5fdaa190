"""A history keeps to one limit for the whole fit, and running out changes no answer."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmlib import SVC, CoordinateDescent, Pegasos, Perceptron, datasets
from svmlib._estimator import linear
from svmlib.problem import most_records


@pytest.mark.parametrize(("scheme", "megabytes"), [("ovo", 0.4), ("ovr", 0.4), ("ovo", 0.01)])
def test_many_classes_share_the_limit(scheme, megabytes):
    X, y = np.random.default_rng(0).normal(size=(120, 2)), np.arange(120) % 6
    model = SVC(multiclass=scheme, history=True, cache_size=megabytes, tol=1e-6)
    expected = SVC(multiclass=scheme, tol=1e-6).fit(X, y).intercept_
    with pytest.warns(UserWarning, match="history_ holds only the first.*cache_size") as caught:
        model.fit(X, y)
        tracemalloc.start()
        try:
            held = model.fit(X, y) and tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
    assert len(caught) == 2 and held < (megabytes + 0.1) * 2**20
    assert (len(model.estimators_[-1].history_) > 1) == (megabytes > 0.1)
    assert_allclose(model.intercept_, expected, atol=1e-3)


@pytest.mark.parametrize(
    "model", [Pegasos(), Pegasos(n_steps=99), Perceptron(), CoordinateDescent()]
)
def test_a_linear_learner_stops_recording_and_goes_on_to_the_same_line(model, monkeypatch):
    X, y = datasets.separable()
    whole = len(model.set_params(history=True).fit(X + 9, y).history_)
    expected = model.coef_
    monkeypatch.setattr(linear, "most_records", lambda width: 3)
    with pytest.warns(UserWarning, match=f"holds only the first 2 of {whole - 1} steps"):
        assert len(model.fit(X + 9, y).history_) == 3
    assert_array_equal(model.coef_, expected)


def test_wide_rows_leave_room_for_few_records():
    assert most_records(2**20) == 24
