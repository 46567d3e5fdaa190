"""The checks and solutions of the code exercises of chapter 7."""

import numpy as np

from svmbook import checker, trials

# %% check quadratic_map
@checker
def check_quadratic_map(answer):
    answer = trials.contract(answer)

    def features(row):
        got = np.asarray(trials.attempt(answer, row))
        assert got.ndim == 1 and got.dtype.kind in "iuf", "Return one flat vector of numbers."
        return got

    def holds(_, x):
        for z in (x[::-1] + 1, np.arange(len(x)) - 0.5, x):
            one, other, dot = features(x), features(z), x @ z
            assert len(one) == len(other), "Rows of one length need equally many features."
            slips = {
                dot**2: "Add the features of degree 1 and 0.",
                dot**2 + 1: "Add the features of degree 1.",
                dot**2 + 2 * dot: "Add the constant feature.",
                dot**2 + dot + 1: "The term 2 x·z needs √2 x.",
            }
            hint = next(
                (said for slip, said in slips.items() if np.isclose(one @ other, slip)),
                "The 2 in each cross term needs its feature twice, or once with a factor √2.",
            )
            assert np.isclose(one @ other, (dot + 1) ** 2), (
                f"{hint}\nWith z = {z}, φ(x)·φ(z) is {one @ other:g}, not {(dot + 1) ** 2:g}."
            )

    def inputs(rng, size):
        return (rng.normal(1, 2, size).round(1),)

    trials.verify(answer, holds, inputs, tries=10)


# %% solution quadratic_map
def quadratic_map(x):
    u = np.append(x, 1)
    return np.outer(u, u).ravel()


check_quadratic_map(quadratic_map)


# %% check road_width
@checker
def check_road_width(answer):
    from svmlib import SVC

    answer = trials.contract(answer)
    inputs = np.array([0.08, 0.08]), np.array([-1, 1]), np.array([[1.0, 6], [6, 36]])
    slips = {
        "That is the distance from the hyperplane to one edge.": 2.5,
        "The double sum is ‖w‖², not ‖w‖.": 12.5,
        "Each multiplier needs its label.": 2 / 0.56,
        "That is ‖w‖. The width is 2/‖w‖.": 0.4,
    }
    hint = "Weight each row by α times y, and return 2/‖w‖."
    trials.expect(answer, inputs, 5, hint, slips=slips)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        K = (X @ X.T).round(2) + np.eye(len(y))
        return SVC(kernel="precomputed", C=0.2, tol=1e-9).fit(K, y).alpha_, y, K

    def reference(alpha, y, K):
        return 2 / np.linalg.norm((alpha * y) @ np.linalg.cholesky(K))

    trials.compare(answer, reference, inputs, hint, tries=8)


# %% solution road_width
def margin_width(alpha, y, K):
    v = alpha * y
    return 2 / np.sqrt(v @ K @ v)


check_road_width(margin_width)
