"""What `draw` would paint."""

import numpy as np
import pytest
from contourpy import contour_generator
from matplotlib.figure import Figure

from svmbook import draw
from svmbook.coding import sketch
from svmlib import SVC, OneClassSVM, datasets

X, Y = datasets.moons(40)
THREE = np.array([[0.0, 0], [0, 1], [4, 1], [5, 0], [1, 5], [2, 6]]), list("aabbcc")


@pytest.fixture
def drawn(monkeypatch):
    monkeypatch.setattr(sketch, "show", (shown := []).append)
    return lambda *given, by=draw.fit, **more: by(*given, **more) or shown.pop()


def test_a_drawn_fit_has_its_boundary_where_the_score_is_zero(drawn):
    rows = np.array([[0.0, 0], [2, 0], [0, 2]])
    made = drawn(lambda Z: Z @ [1, 2] - 1, rows, [-1, 1, 1], alpha=[1, 0.5, 0], C=1)
    xs, ys = sketch.nodes(made.view)
    assert np.allclose(made.grounds[1], xs + 2 * ys[:, None] - 1)
    assert made.marks[:, 2:].tolist() == [[0, 2], [1, 1], [1, 0]]


def test_only_training_rows_are_marked_as_support_vectors(drawn):
    model = SVC().fit(X, Y)
    assert set(np.flatnonzero(drawn(model, X, Y).marks[:, 3])) == set(model.support_)
    for other in (datasets.moons(40, seed=9), (X[::-1], Y[::-1]), (X[:5], Y[:5])):
        assert not drawn(model, *other).marks[:, 3].any()


def test_a_class_keeps_its_colour_without_labels_or_without_the_other_class(drawn):
    model = SVC(C=1000, gamma=5).fit(X, Y)
    for shown in (model, model.decision_function):
        labelled, bare = drawn(shown, X, Y), drawn(shown, X)
        assert np.array_equal(bare.marks, labelled.marks)
        assert np.array_equal(bare.grounds, labelled.grounds)
        assert "no labels" in bare.note and "no labels" not in labelled.note
        for label, colour in ((-1, 0), (1, 1)):
            assert set(drawn(shown, X[label == Y], Y[label == Y]).marks[:, 2]) == {colour}


def test_a_detector_has_one_ground_and_flags_the_rows_outside_it(drawn):
    model = OneClassSVM(nu=0.3).fit(X)
    made = drawn(model, X)
    assert len(made.grounds) == 1 and made.classes == ["inside", "outside"]
    assert np.array_equal(made.marks[:, 2], model.decision_function(X) < 0)


def test_three_linear_classes_have_straight_boundaries_marks_and_a_key(drawn):
    model = SVC(kernel="linear", C=10).fit(*THREE)
    made = drawn(model, *THREE)
    assert made.classes == ["a", "b", "c"] and made.marks[:, 2].tolist() == [0, 0, 1, 1, 2, 2]
    assert set(np.flatnonzero(made.marks[:, 3])) == set(model.support_)
    xs, ys = sketch.nodes(made.view)
    line = np.vstack(contour_generator(xs, ys, made.grounds[0]).lines(0))
    off = abs(line @ model.coef_.T + model.intercept_) / np.linalg.norm(model.coef_, axis=1)
    # A staircase strays by up to half a cell.
    assert np.quantile(off.min(axis=1), 0.95) < 0.1 * (xs[1] - xs[0])


def test_a_curve_is_drawn_from_left_to_right(drawn):
    made = drawn([2, 0, 1], [4, 0, 1], by=draw.curve)
    assert made.curves[""].tolist() == [[0, 0], [1, 1], [2, 4]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: draw.fit(len, np.eye(3), [1, 1, -1]), "two features"),
        (lambda: draw.fit(len, np.eye(2), [1, -1]), "one finite score for each row"),
        (lambda: draw.fit(SVC().fit(X, Y), X, Y.clip(0)), "the label 0"),
        (lambda: draw.fit(SVC().fit(X, Y), X[:2], [1, np.nan]), "the label nan"),
        (lambda: draw.fit(lambda Z: Z[:, 0], *THREE), "3 class"),
        (lambda: draw.curve([1, 2], [1, 2, 3]), "y should have 2 entries"),
        (lambda: draw.curve([1], [np.nan]), "nothing to draw"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_notebook_paints_the_key(drawn):
    ax = Figure().subplots()
    sketch.paint(ax, drawn(SVC(kernel="linear", C=10).fit(*THREE), *THREE))
    assert [text.get_text() for text in ax.get_legend().texts] == ["a", "b", "c"]
