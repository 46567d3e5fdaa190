"""Assertions of what chapter 2 says."""

import numpy as np
import sklearn.svm
from scipy.optimize import minimize

from svmlib import SVC

from .labs import (
    moved,
    moving_row,
    rescaling,
    road_playground,
    survey,
    turning_road,
    widest_of,
    widths,
)
from .lesson import (
    C,
    X_twelve,
    distance,
    found,
    functional,
    hard,
    hard_margin,
    kept,
    model,
    objective,
    pencil,
    rows,
    score,
    shortfall,
    soft,
    theirs,
    ws,
    y_twelve,
)

# %% turning_road
for angle in turning_road.stops("angle"):
    shown = turning_road.readout(angle=angle)
    assert shown["margin width"] > 0 and shown["rows touched"] == (3 if angle == 45 else 2)
*_, angles, gaps = survey(X_twelve, y_twelve)
assert angles[gaps.argmax()] == 45 and round(gaps.max(), 2) == 1.41
fit = SVC(kernel="linear", C=np.inf, tol=1e-8).fit(X_twelve, y_twelve)
assert np.isclose(fit.margin_, gaps.max())


# %% rescaling
assert 1 in rescaling.stops("s")
widest, _ = widest_of(X_twelve, y_twelve)
assert np.allclose([*widest.coef_[0], *widest.intercept_], [1, 1, -5])
for s in rescaling.stops("s"):
    shown = rescaling.readout(s=s)
    assert np.isclose(shown["functional margin"], s)
    assert round(shown["geometric margin"], 3) == 0.707


# %% the_problem_in_two_lines
assert np.allclose(found.x, [1, 1, -5], atol=1e-4)
assert np.allclose([*model.coef_[0], *model.intercept_], [1, 1, -5], atol=1e-6)


# %% moving_row
for position in moving_row.stops("position"):
    fit = hard_margin(moved(X_twelve, position), y_twelve)
    same = np.allclose([*fit.coef_[0], *fit.intercept_], [1, 1, -5], atol=1e-5)
    assert same == (position >= 4)
    margin = moving_row.readout(position=position)["the row's functional margin"]
    assert np.isclose(margin, max(1, position - 3), atol=1e-5)
assert (np.diff(widths[:33]) > 0).all()


# %% support_vectors
assert sorted(kept) == [0, 1, 6]
few = hard_margin(X_twelve[kept], y_twelve[kept])
assert np.allclose([*few.coef_[0], *few.intercept_], [1, 1, -5], atol=1e-6)


# %% playground_road
def dragged(place):
    rows = road_playground.X.copy()
    rows[rows[:, 0].argmax()] = place
    return hard_margin(rows, road_playground.y)


def heading(fit):
    return np.degrees(np.arctan2(*fit.coef_[0, ::-1]))


before, after = hard_margin(road_playground.X, road_playground.y), dragged((0.05, 0.05))
assert len(road_playground.y) == 40 and round(before.margin_, 2) == 1.49
assert road_playground.y[road_playground.X[:, 0].argmax()] == 1
assert np.allclose(dragged((1.5, -0.2)).coef_, before.coef_, atol=1e-5)
assert round(after.margin_, 2) == 0.76 and abs(heading(after) - heading(before)) > 5
with np.testing.assert_raises_regex(ValueError, "overlap"):
    dragged(road_playground.X[road_playground.y < 0].mean(axis=0))


# %% by_pencil
assert np.allclose([*pencil.coef_[0], *pencil.intercept_], [0.5, 0.5, -1])
assert np.isclose(pencil.margin_, 2 * 2**0.5) and list(pencil.support_) == [0, 1]
assert np.allclose(functional, [1, 1, 2])


# %% the_score_is_not_a
assert np.isclose(score, 2) and np.isclose(distance, 200 * 2**0.5)
assert np.isclose(pencil.decision_function(rows)[2], 2)


# %% the_half_is_harmless_only
assert hard == 1 and soft == 0.25
assert ws[np.argmin(0.5 * ws**2 + C * shortfall)] == 0.5
assert ws[np.argmin(0.5 * ws**2 + C / 2 * shortfall)] == soft


# %% in_scikit_learn
assert np.allclose(theirs.coef_, model.coef_, atol=1e-4)
assert sorted(theirs.support_) == sorted(model.support_)
assert sklearn.svm.SVC().kernel == SVC().kernel == "rbf"


# %% special_one
seven = {"type": "ineq", "fun": lambda wb: y_twelve * (X_twelve @ wb[:2] + wb[2]) - 7}
assert np.allclose(minimize(objective, np.zeros(3), constraints=seven).x, [7, 7, -35], atol=1e-3)


# %% row_moves_in
fit = hard_margin(moved(X_twelve, 3), y_twelve)
assert np.allclose(fit.coef_, [2, 2]) and np.isclose(fit.decision_function([[3, 3]])[0], 3)
assert round(moving_row.readout(position=3)["margin width"], 3) == 0.707
