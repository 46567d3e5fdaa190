"""The checks and solutions of the code exercises of chapter 2."""

import numpy as np

from svmbook import checker, trials

# %% check margins
@checker
def check_margins(answer):
    answer = trials.contract(answer)
    X, y = np.array([[3.0, 4], [0, 0], [1, 1]]), np.array([1, -1, 1])
    slips = {
        "Those are functional margins.": [15, 10, -3],
        "A negative row on its own side has a positive margin. Use y.": [3, -2, -0.6],
        "A row on the wrong side has a negative margin. Keep the sign.": [3, 2, 0.6],
    }
    hint = "Divide by the length of w: no square, no b."
    trials.expect(answer, (X, y, np.array([3.0, 4]), -10.0), [3, 2, -0.6], hint, slips=slips)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        return X, y, rng.normal(size=X.shape[1]).round(1) + 0.05, round(rng.normal(), 1)

    def reference(X, y, w, b):
        foot = -b * w / (w @ w)  # a point of the boundary
        return y * ((X - foot) @ (w / (w @ w) ** 0.5))

    trials.compare(answer, reference, inputs, "Allow for any number of features.")


# %% solution margins
def geometric_margins(X, y, w, b):
    return y * (X @ w + b) / np.linalg.norm(w)


check_margins(geometric_margins)


# %% check canonical
@checker
def check_canonical(answer):
    answer = trials.contract(answer)
    X, y = np.array([[0.0, 1], [1, 0], [5, 3], [6, 6]]), np.array([-1, -1, 1, 1])
    slips = {
        "The nearest scores must differ by 2.": ([0.25, 0], -0.75),
        "Choose b to put the boundary midway between the classes.": ([0.5, 0], 1.5),
    }
    hint = "The nearest row of each class must score exactly 1 or -1."
    trials.expect(answer, (X, y, np.array([1.0, 0])), ([0.5, 0], -1.5), hint, slips=slips)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        direction = rng.normal(size=X.shape[1]).round(1)
        order = np.argsort(X @ direction)
        y[order] = np.sort(y)
        gap = (X[y == 1] @ direction).min() - (X[y == -1] @ direction).max()
        return (X, y, direction) if gap > 0.1 else None

    def reference(X, y, direction):
        along = np.sort(X @ direction)[np.sum(y == -1) - 1 :][:2]
        slope, b = np.polyfit(along, [-1, 1], 1)
        return slope * direction, b

    trials.compare(answer, reference, inputs, "The direction need not have length 1.")


# %% solution canonical
def canonical(X, y, direction):
    P, N = (X[y > 0] @ direction).min(), (X[y < 0] @ direction).max()
    return 2 * direction / (P - N), -(P + N) / (P - N)


check_canonical(canonical)
