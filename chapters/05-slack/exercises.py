"""The checks and solutions of the code exercises of chapter 5."""

import numpy as np

from svmbook import checker, trials

# %% check duality_gap
@checker
def check_duality_gap(answer):
    answer = trials.contract(answer)
    X, y = np.array([[-1.0], [1.0], [6.0]]), np.array([-1, 1, 1])
    hint = "With alpha = 0, the gap is C times the total slack."
    trials.expect(answer, (X, y, np.zeros(3), 0.0, 2.0), 6, hint)
    hint = (
        "This is an optimum, so the gap should be 0. Does w include the labels? "
        "Is any slack negative? Do both values have their half of w @ w?"
    )
    trials.expect(answer, (X, y, np.array([0.25, 0.25, 0]), 0.0, 0.25), 0, hint)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        alpha = np.zeros(len(y))
        for _ in range(size + 1):  # a pair at a time, which keeps the equality constraint
            pair = [rng.choice(np.flatnonzero(y == side)) for side in (-1, 1)]
            alpha[pair] += rng.integers(1, 4) / 10
        C = round(alpha.max() + rng.choice([0, 0.3]), 1)
        return X, y, alpha.round(1), round(rng.normal(), 1), C

    def reference(X, y, alpha, b, C):
        margins = y * (X @ X.T @ (alpha * y) + b)
        return sum(a * (m - 1) + C * max(0, 1 - m) for a, m in zip(alpha, margins, strict=True))

    hint = "Does w have one entry a feature? Do your scores add b before the label acts?"
    trials.compare(answer, reference, inputs, hint)


# %% solution duality_gap
def duality_gap(X, y, alpha, b, C):
    w = (alpha * y) @ X
    slack = np.maximum(0, 1 - y * (X @ w + b))
    primal = w @ w / 2 + C * slack.sum()
    dual = alpha.sum() - w @ w / 2
    return primal - dual


check_duality_gap(duality_gap)


# %% check bias
@checker
def check_bias(answer):
    from svmlib import SVC

    answer = trials.contract(answer)
    X, y = np.array([[0.0], [2.0], [2.0]]), np.array([-1, 1, 1])
    hint = "Take the mean of y - w x over the free support vectors only."
    trials.expect(answer, (X, y, np.array([0.2, 0.1, 0.1]), 0.2), 0.2, hint)
    X, alpha = np.array([[0.0], [2.0], [9.0]]), np.array([0.25, 0.25, 0])
    hint = "With no free row, take the interval's midpoint."
    trials.expect(answer, (X, y, alpha, 0.25), -0.5, hint)
    X = np.array([[0.0], [2.0], [2.5]])
    trials.expect(answer, (X, y, alpha, 0.25), -0.125, "Rows with alpha = 0 limit b too.")

    def inputs(rng, size):
        (X, y), C = trials.rows(rng, size, ties=True), float(rng.choice([0.02, 0.1, 0.5, 4]))
        alpha = SVC(kernel="linear", C=C, tol=1e-10).fit(X, y).alpha_
        doubtful = (alpha * (C - alpha) > 0) & (np.minimum(alpha, C - alpha) < 1e-3)
        return None if doubtful.any() else (X, y, alpha, C)

    def reference(X, y, alpha, C):
        # The best biases are those of least total slack, which bends only at these values.
        scores = X @ X.T @ (alpha * y)
        bends = y - scores
        slack = np.maximum(0, 1 - y * (scores + bends[:, None])).sum(axis=1)
        best = bends[slack < slack.min() + 1e-7]
        return (best.min() + best.max()) / 2

    hint = "A free row may have either label, and each limit on b has a direction."
    trials.compare(answer, reference, inputs, hint, tol=1e-5, tries=12)


# %% solution bias
def bias(X, y, alpha, C):
    r = y - X @ ((alpha * y) @ X)
    zero, bound = alpha < 1e-9 * C, alpha > (1 - 1e-9) * C
    free = ~zero & ~bound
    if free.any():
        return r[free].mean()
    floors = np.where(y == 1, zero, bound)
    return (r[floors].max() + r[~floors].min()) / 2


check_bias(bias)
