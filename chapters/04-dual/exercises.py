"""The checks and solutions of the code exercises of chapter 4."""

import numpy as np

from svmbook import checker, trials

# %% check dual_value
@checker
def check_dual_value(answer):
    answer = trials.contract(answer)
    X, y = np.array([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]), np.array([-1, 1, 1])
    slips = {"The double sum has a half.": 0, "The first sum has no labels.": -1}
    hint = "The pencil example should give 1."
    trials.expect(answer, (X @ X.T, y, np.array([1, 0.5, 0.5])), 1, hint, slips=slips)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        alpha = np.zeros(len(y))
        for _ in range(size + 1):  # a pair at a time, which keeps the equality constraint
            pair = [rng.choice(np.flatnonzero(y == side)) for side in (-1, 1)]
            alpha[pair] += rng.integers(1, 4) / 10
        return (X @ X.T).round(2), y, alpha.round(1)

    def reference(dots, y, alpha):
        terms = (alpha[i] * alpha[j] * y[i] * y[j] * dot for (i, j), dot in np.ndenumerate(dots))
        return sum(alpha) - 0.5 * sum(terms)

    hint = "Has the double sum every pair, each with both multipliers and both labels?"
    trials.compare(answer, reference, inputs, hint)


# %% solution dual_value
def dual_value(dots, y, alpha):
    signed = alpha * y
    return alpha.sum() - signed @ dots @ signed / 2


check_dual_value(dual_value)


# %% check is_optimal
@checker
def check_is_optimal(answer):
    answer = trials.contract(answer)

    def holds(rows, alpha, b, wanted, hint):
        inputs = np.array(rows, float), np.array([-1, 1, 1]), np.array(alpha, float), float(b)
        trials.expect(answer, inputs, wanted, hint)

    rows = [[0, 0], [2, 0], [0, 2]]
    holds(rows, [1, 0.5, 0.5], -1, True, "The pencil example is optimal.")
    holds(rows, [1, 0.5, 0.5], -1 + 1e-9, True, "Allow for rounding.")
    holds(rows, [3, 0.5, 0.5], -1, False, "Does the equality constraint hold?")
    holds(rows, [2, 1, 1], -1, False, "Has a row both a multiplier and room to spare?")
    holds([[0, 0], [2, 0], [1.5, 2]], [0.5, 0.5, 0], -1, False, "Is every y f at least 1?")
    rows = [[0, 0], [2, 0], [3, 2]]
    holds(rows, [0.625, 0.875, -0.25], -1, False, "Is any multiplier negative?")
    holds(rows, [0.5, 0.5, 0], -1, True, "A row with alpha = 0 may have room to spare.")

    def inputs(rng, size):
        # An optimum with a support vector at the origin, and then one condition is strained.
        v = rng.choice([-2.0, -1, 1, 2], size=min(size, 3) + 1)
        side, strain = rng.choice([-1, 1]), rng.choice([0, 1e-9, 1e-3, 0.25])
        X, y = np.outer([0, 1, 1, 1, -2], v), side * np.array([-1, 1, 1, 1, -1])
        alpha, b = np.array([2, 2, 0, 0, 0]) / (v @ v), -1.0 * side
        match rng.integers(4):
            case 0:
                alpha[0] *= 1 + rng.choice([-1, 1]) * strain
            case 1:
                X[3] *= 1 - strain
            case 2:
                alpha[1:3] += strain, -strain
            case 3:
                alpha, b = alpha * (1 + strain), b * (1 + strain)
        return X, y, alpha, b

    def reference(X, y, alpha, b):
        room = y * (X @ X.T @ (alpha * y) + b) - 1
        return max(abs(sum(alpha * y)), *-room, *-alpha, *abs(alpha * room)) < 1e-6

    hint = "Test all four conditions, on every row, and allow 1e-6 either way."
    trials.compare(answer, reference, inputs, hint)


# %% solution is_optimal
def is_optimal(X, y, alpha, b):
    w = (alpha * y) @ X
    room = y * (X @ w + b) - 1
    return (
        abs(alpha @ y) <= 1e-6
        and room.min() >= -1e-6
        and alpha.min() >= -1e-6
        and np.abs(alpha * room).max() <= 1e-6
    )


check_is_optimal(is_optimal)
