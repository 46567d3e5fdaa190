"""Assertions of what chapter 3 says."""

import numpy as np
import sklearn.svm

from .labs import (
    arrival_labels,
    arrivals,
    bumpy,
    bumpy_slope,
    chord_test,
    descent,
    every_row_a_constraint,
    hard_margin,
    shapes,
    us,
    weights_and_bias,
)
from .lesson import (
    X_apart,
    best,
    corners,
    network_ends,
    ours,
    penalised,
    quiet,
    sides,
    svm_ends,
    tangled,
    tangled_labels,
    theirs,
    w,
    y_apart,
)

# %% descent
shown = [descent.readout(start=start) for start in descent.stops("start")]
assert {r["bowl: ends at"] for r in shown} == {0}
assert len({r["bumpy: ends at"] for r in shown}) == 3
assert {r["bumpy: height"] for r in shown} == {0, 1.23}
assert np.allclose((bumpy(us + 1e-6) - bumpy(us)) / 1e-6, bumpy_slope(us), atol=1e-4)


# %% chord_test
ends = [(u, v) for u in chord_test.stops("u") for v in chord_test.stops("v")]
for name in shapes:
    failed = [
        chord_test.readout(function=name, u=u, v=v)["this chord"] == "fails"
        for u, v in ends
    ]
    assert np.mean(failed) > 0.5 if name == "bumpy" else not any(failed)
assert chord_test.readout(function="bumpy", u=-3, v=3)["this chord"] == "passes"


# %% every_row_a_constraint
shown = {m: every_row_a_constraint.readout(m=m) for m in range(2, 9)}
for m in range(3, 9):
    rise = shown[m]["½w²"] - shown[m - 1]["½w²"]
    assert abs(rise) < 1e-8 if m in (4, 7) else rise > 0.01
    margins = arrival_labels[:m] * (shown[m]["w"] * arrivals[:m] + shown[m]["b"])
    assert np.isclose(margins, 1).sum() == 2
    assert np.isclose(margins[-1], 1) == (m not in (4, 7))


# %% a_model_without_the_guarantee
assert max(network_ends) > 1.3 * min(network_ends)
assert np.allclose(svm_ends, np.sum(hard_margin(X_apart, y_apart).coef_ ** 2) / 2, atol=1e-4)


# %% by_pencil
assert np.allclose(best, [1, -2]) and np.allclose(margins, 1.5)
assert np.isclose(w**2 / 2, 9 / 8) and np.allclose([shown[8]["w"], shown[8]["b"]], best)


# %% it_is_convex_so_the
grid = np.meshgrid(np.linspace(-2, 2, 161), np.linspace(-2, 2, 161))
values = penalised(*grid)
lowest = np.isclose(values, 3 / 8, rtol=0, atol=1e-9)
assert np.isclose(values.min(), 3 / 8) and np.allclose(grid[0][lowest], 0.5)
assert np.allclose([grid[1][lowest].min(), grid[1][lowest].max()], [-0.5, 0.5])
for kept in ([0, 1, 2, 3], [0, 1], [2, 3]):
    assert np.allclose(weights_and_bias(hard_margin(corners[kept], sides[kept])), [1, 0, -1])


# %% it_is_convex_so_it
from scipy.optimize import linprog

system = -np.array(tangled_labels)[:, None] * np.column_stack([tangled, np.ones(3)])
assert linprog([0, 0], system, -np.ones(3), bounds=(None, None)).status == 2
assert np.isclose(linprog([-1, 0], system[1:], [-1, -1], bounds=(None, None)).x[0], -2)
with np.testing.assert_raises_regex(ValueError, "overlap"):
    hard_margin(tangled, tangled_labels)


# %% in_scikit_learn
import warnings

assert np.allclose(theirs.coef_, ours.coef_, atol=1e-4)
assert quiet.score(tangled, tangled_labels) < 1
with warnings.catch_warnings(action="ignore"):
    endless = sklearn.svm.SVC(kernel="linear", C=np.inf, max_iter=10**6)
    assert endless.fit(tangled, tangled_labels).fit_status_ == 1


# %% larger_of_two
def rise(g, u, v):
    return g((u + v) / 2) - (g(u) + g(v)) / 2


assert rise(lambda u: u**3, -2, 0) == -1 - -4
assert rise(lambda u: min((u - 1) ** 2, (u + 1) ** 2), -1, 1) == 1
assert rise(lambda u: np.maximum(0, 1 - u), us[:, None], us).max() < 1e-12


# %% region_by_hand
xs, signs = np.array([0.0, 2, 6]), np.array([-1, -1, 1])
for first in (0, 1):
    optimum = weights_and_bias(hard_margin(xs[first:, None], signs[first:]))
    assert np.allclose(optimum, [0.5, -2])
w, b = np.mean([optimum, [1, -4]], axis=0)
assert np.allclose(signs * (w * xs + b), [3, 1.5, 1.5]) and np.isclose(w**2 / 2, 9 / 32)
assert np.isclose((optimum[0] ** 2 / 2 + 1 / 2) / 2, 10 / 32)


# %% next_row
assert np.allclose(list(shown[5].values()), [1 / 2, -1, 1 / 8, 4])
assert np.allclose(list(shown[6].values()), [2 / 3, -5 / 3, 2 / 9, 3])
