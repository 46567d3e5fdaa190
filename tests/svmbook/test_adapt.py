import numpy as np
import pandas as pd
import pytest
from sklearn import svm
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from svmbook import adapt
from svmlib import SVC, SVR, OneClassSVM, Pegasos, datasets

WORDS = np.array(["pear", "apple", "lemon"])


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("make", [SVC, svm.SVC])
def test_either_librarys_machine_measures_as_svmlib_reports(make, kernel):
    X, y = datasets.overlapping()
    settings = {"kernel": kernel, "C": 0.7, "tol": 1e-8, "class_weight": "balanced"}
    ours = SVC(**settings).fit(X[1:], y[1:])
    words = np.where(y[1:] > 0, "yes", "no")
    found = adapt.measure(make(**settings).fit(X[1:], words), X[1:], words)
    assert found.width == pytest.approx(ours.margin_, rel=1e-4)
    assert np.allclose(found.margins, y[1:] * ours.decision_function(X[1:]), atol=1e-3)
    assert np.allclose([found.alpha, found.slack], [ours.alpha_, ours.slack_], atol=1e-3)
    assert np.array_equal(found.case, ours.kkt_case_)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("make", [SVC, svm.SVC])
def test_three_classes_give_the_narrowest_road_and_stay_on_the_staircase(make, kernel):
    X, y = datasets.three_classes()
    duels = SVC(kernel=kernel, tol=1e-8).fit(X, y).estimators_
    found = adapt.measure(make(kernel=kernel, tol=1e-8).fit(X, WORDS[y]), X, WORDS[y])
    assert found.width == pytest.approx(min(duel.margin_ for duel in duels), rel=1e-4)
    assert np.allclose(found.slack, sum(duel.slack_ for duel in duels), atol=1e-4)
    assert np.allclose(found.margins[found.case == "free"], 1, atol=1e-4)
    assert np.allclose(found.alpha[found.margins < 0.999], 1)
    assert not found.alpha[found.margins > 1.001].any()


@pytest.mark.parametrize("make", [SVR, svm.SVR])
def test_a_regression_is_measured_against_its_tube(make):
    X, y = datasets.wave()
    ours, found = SVR(tol=1e-8).fit(X, y), adapt.measure(make(tol=1e-8).fit(X, y), X, y)
    assert np.allclose(found.slack, ours.slack_, atol=1e-4)
    assert np.array_equal(found.case, ours.kkt_case_)


@pytest.mark.parametrize("make", [OneClassSVM, svm.OneClassSVM])
def test_a_fences_multipliers_sum_to_nu_times_the_rows(make):
    X = datasets.village()
    found = adapt.measure(make(nu=0.2, tol=1e-8).fit(X), X)
    assert found.alpha.sum() == pytest.approx(20)
    assert np.array_equal(found.case, OneClassSVM(nu=0.2, tol=1e-8).fit(X).kkt_case_)


@pytest.mark.filterwarnings("error")
def test_a_pipeline_on_a_data_frame_is_measured_after_its_scaler():
    X, y = datasets.three_classes()
    frame = pd.DataFrame(X * [100, 1], columns=["a", "b"])
    piped = adapt.measure(make_pipeline(StandardScaler(), SVC()).fit(frame, y), frame, y)
    scaled = (frame - frame.mean()) / frame.std(ddof=0)
    assert piped.width == pytest.approx(adapt.measure(SVC().fit(scaled, y), scaled, y).width, 0.01)


def test_a_model_with_no_multipliers_has_a_width_and_says_what_it_lacks():
    X, y = datasets.overlapping()
    model = Pegasos().fit(X, y)
    found = adapt.measure(model, X, y)
    assert found.width == pytest.approx(2 / np.linalg.norm(model.coef_))
    with pytest.raises(adapt.CannotDraw, match="keeps its multipliers"):
        found.alpha.sum()
    with pytest.raises(adapt.CannotDraw, match="support vector machine or a linear model"):
        adapt.measure(KNeighborsClassifier().fit(X, y), X, y)


def test_other_rows_than_the_training_rows_are_not_measured():
    X, y = datasets.overlapping()
    with pytest.raises(adapt.CannotDraw, match="fitted on"):
        adapt.measure(SVC().fit(X, y), X[::-1], y[::-1])


def test_signs_agree_with_a_models_score():
    X, y = datasets.separable()
    words = np.where(y > 0, "apple", "lemon")
    model = SVC(kernel="linear", C=100).fit(X, words)
    assert np.array_equal(adapt.separable(X, words), np.sign(model.decision_function(X)))
    with pytest.raises(adapt.CannotDraw, match="two classes, and y has 3"):
        adapt.signs(WORDS)
    with pytest.raises(adapt.CannotDraw, match="overlap"):
        adapt.separable(*datasets.overlapping())


def test_limits_and_units_are_round_numbers_that_follow_the_rows():
    assert adapt.limits([118, 174], 105, [np.inf]) == (100, 180)
    assert adapt.limits([0.013, 0.029], pad=0.5) == (0.005, 0.04)
    low, high = adapt.limits([3, 3])
    assert low < 3 < high
    X, _ = datasets.moons()
    assert [adapt.unit(X * size + 50) for size in (1, 80, 0.002, 0)] == [1, 100, 0.001, 1]


@pytest.mark.parametrize("kernel", ["linear", "rbf", "poly"])
@pytest.mark.parametrize("make", [SVC, svm.SVC])
def test_a_machines_own_similarities_rebuild_its_scores(make, kernel):
    X, y = datasets.moons(m=30)
    model = make(kernel=kernel, gamma=0.7, degree=2, coef0=1).fit(X, y)
    terms = adapt.similarity(model, X, model.support_vectors_) * model.dual_coef_
    assert np.allclose(terms.sum(axis=1) + model.intercept_, model.decision_function(X))
    with pytest.raises(adapt.CannotDraw, match="γ as a number"):
        adapt.similarity(make().fit(X, y), X, X)
