"""Pegasos and the perceptron."""

import re
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_breast_cancer
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import scale

from svmlib import CoordinateDescent, Pegasos, Perceptron, datasets, kkt_report
from svmlib._backend import COMPILED
from tests.svmlib.helper import solve_qp


@pytest.mark.parametrize("project", [False, True])
@pytest.mark.parametrize("bias", ["none", "constant", "centred"])
def test_pegasos_approaches_the_optimum_of_the_objective_that_it_states(bias, project):
    (X, y), lam = datasets.overlapping(), 0.1
    X = X + 1
    centre = X.mean(axis=0) * (bias == "centred")
    signed = y[:, None] * np.c_[X - centre, np.full(len(X), bias != "none")]
    w = solve_qp(signed @ signed.T, -np.ones(len(X)), np.full(len(X), 1 / (lam * len(X)))) @ signed
    optimum = lam / 2 * w @ w + np.maximum(0, 1 - signed @ w).mean()
    most = 300_000 if COMPILED else 30_000
    models = [Pegasos(lam, n_steps=n, bias=bias, project=project) for n in (30, 1000, most)]
    excess = [model.fit(X, y).objective(X, y) - optimum for model in models]
    assert excess[0] > excess[1] > excess[2] > -1e-9
    assert excess[2] < 30 / most
    assert_allclose(models[-1].coef_[0], w[:2], atol=600 / most)
    assert_allclose(models[-1].intercept_, w[2] - w[:2] @ centre, atol=600 / most)


@pytest.mark.parametrize("project", [False, True])
@pytest.mark.parametrize("kind", [np.array, sparse.csr_array])
def test_left_to_itself_pegasos_stops_when_it_is_provably_near(kind, project):
    X, y = load_breast_cancer(return_X_y=True)
    X, y = kind(scale(X)[::5]), y[::5]
    exact = CoordinateDescent(1 / (0.01 * len(y)), tol=1e-6).fit(X, y)
    optimum = 0.01 * kkt_report(exact, X, y).dual
    assert optimum <= Pegasos(project=project).fit(X, y).objective(X, y) <= optimum / 0.98


@pytest.mark.parametrize("unit", [1, 1e6])
def test_on_raw_data_pegasos_keeps_its_best_line_and_says_so(unit):
    X, y = load_breast_cancer(return_X_y=True)
    with pytest.warns(ConvergenceWarning, match="Standardise") as caught:
        model = Pegasos().fit(unit * X, y)
    best, bound = map(float, re.findall(r"(?:is|as) ([\d.]*\d)", str(caught[0].message)))
    assert bound <= 0.099 < best == pytest.approx(model.objective(unit * X, y), rel=0.01)
    assert best < 0.3 and model.score(unit * X, y) > 0.9


def test_a_given_number_of_steps_ends_on_the_last_however_bad():
    X, y = load_breast_cancer(return_X_y=True)
    model = Pegasos(n_steps=700, history=True).fit(X, y)
    assert_array_equal(model.coef_[0], model.history_[700].w)
    assert model.objective(X, y) > 1


def test_each_pegasos_step_follows_the_rule():
    (X, y), lam = datasets.overlapping(), 0.05
    model = Pegasos(lam, n_steps=150, bias="none", project=True, history=True).fit(X, y)
    for old, new in pairwise(model.history_):
        x, label = X[new.row], y[new.row]
        assert new.violated == (label * old.w @ x < 1)
        w = (1 - 1 / new.t) * old.w + new.violated * label * x / (lam * new.t)
        assert_allclose(new.w, w * min(1, 1 / np.sqrt(lam * w @ w)))
    assert sorted(step.row for step in model.history_[1:61]) == list(range(60))


def test_a_constant_feature_penalises_the_bias_and_centring_mends_it():
    X, y = [[10], [12]], [-1, 1]
    assert Pegasos(0.5, bias="constant").fit(X, y).predict(X).tolist() == [1, 1]
    assert Pegasos(0.5, bias="centred").fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize("estimator", [Pegasos, Perceptron])
def test_the_seed_decides_the_model_and_recording_does_not(estimator):
    X, y = datasets.separable()
    first = estimator(random_state=1).fit(X, y).coef_
    assert_array_equal(estimator(random_state=1, history=True).fit(X, y).coef_, first)
    assert not np.array_equal(estimator(random_state=2).fit(X, y).coef_, first)


def test_the_perceptron_makes_at_most_radius_over_margin_squared_mistakes():
    for seed in range(10):
        X, y = datasets.separable(200, seed)
        bound = (X**2).sum(axis=1).max() / (y * (X @ [0.8, 0.6])).min() ** 2
        model = Perceptron(fit_intercept=False, random_state=seed).fit(X, y)
        assert 1 <= model.n_mistakes_ <= bound
        assert model.score(X, y) == 1


def test_the_perceptron_adds_each_mistaken_row_to_its_start():
    X, y = datasets.separable()
    model = Perceptron(order=np.arange(40)[::-1], history=True).fit(X, y, [-3, 1], 2)
    start = model.history_[0]
    assert [*start.w, start.b] == [-3, 1, 2]
    assert len(model.history_) == model.n_mistakes_ + 1 > 2
    for old, new in pairwise(model.history_):
        assert y[new.row] * (old.w @ X[new.row] + old.b) <= 0
        assert_allclose([*new.w - old.w, new.b - old.b], y[new.row] * np.r_[X[new.row], 1])
        assert new.epoch > old.epoch or new.row < old.row


def test_the_perceptron_gives_up_on_overlapping_classes():
    with pytest.warns(ConvergenceWarning, match="use SVC"):
        assert Perceptron(max_iter=7).fit(*datasets.overlapping()).n_iter_ == 7


@pytest.mark.parametrize("history", [False, True])
@pytest.mark.parametrize("bias", ["none", "constant", "centred"])
def test_coordinate_descent_reaches_the_optimum_and_proves_it(bias, history):
    (X, y), C = datasets.overlapping(), 0.5
    X = np.vstack([X[1:] + 1, [0, 0]])
    y = np.roll(y, -1)
    centre = X.mean(axis=0) * (bias == "centred")
    signed = y[:, None] * np.c_[X - centre, np.full(len(X), bias != "none")]
    w = solve_qp(signed @ signed.T, -np.ones(len(X)), np.full(len(X), C)) @ signed
    optimum = w @ w / 2 + C * np.maximum(0, 1 - signed @ w).sum()
    model = CoordinateDescent(C, bias=bias, tol=1e-9, max_iter=10_000, history=history).fit(X, y)
    assert_allclose(
        [*model.coef_[0], *model.intercept_], [*w[:2], w[2] - w[:2] @ centre], atol=1e-4
    )
    assert_allclose(model.alpha_ @ signed, w, atol=1e-4)
    report = kkt_report(model, X, y)
    assert [report.primal, report.dual] == pytest.approx([optimum, optimum], rel=1e-7)
    assert report.infeasibility == 0 and report.max_violation < 1e-4


def test_each_pass_raises_the_dual_and_brackets_pegasos():
    X, y = datasets.overlapping()
    model = CoordinateDescent(history=True).fit(X, y)
    duals, primals = np.transpose([(step.dual, step.primal) for step in model.history_])
    assert len(duals) == model.n_iter_ + 1 > 3 and (np.diff(duals) > 0).all()
    assert primals[0] == len(X) and duals[-1] >= (1 - model.tol) * primals[-1]
    assert 1 < len(X) * Pegasos(1 / len(X)).fit(X, y).objective(X, y) / duals[-1] < 1.01


def test_an_unfinished_descent_warns_and_its_report_shows_the_gap():
    X, y = datasets.overlapping()
    with pytest.warns(ConvergenceWarning, match="max_iter=1 with a duality gap"):
        model = CoordinateDescent(max_iter=1, history=True).fit(X, y)
    last = model.history_[-1]
    assert kkt_report(model, X, y).gap == pytest.approx(last.primal - last.dual)
    with pytest.raises(ValueError, match="y is not"):
        kkt_report(model, X, -y)
