"""The checks and solutions of the code exercises of chapter 11."""

import numpy as np

from svmbook import checker, trials

# %% check objective
@checker
def check_objective(answer):
    answer = trials.contract(answer)
    X, w = np.array([[1.0, 0], [0, 1], [1, 1]]), np.array([3.0, 4.0])
    for residuals, wanted, hint in [
        ([0, 0, 0], 12.5, "A perfect fit has ½‖w‖². Have you the ½, and b? Is any loss negative?"),
        ([0.3, -0.5, 0], 12.5, "Rows in the tube have no loss."),
        ([2, 0, 0], 15.5, "Add C for each unit beyond the edge. Take the sum, not the mean."),
        ([2, -3, 0], 20.5, "Rows below the tube have a loss too."),
    ]:
        trials.expect(answer, (w, 1.0, X, X @ w + 1 + residuals, 0.5, 2.0), wanted, hint)

    def inputs(rng, size):
        X = trials.rows(rng, size, ties=True)[0]
        w, y = rng.normal(size=X.shape[1]).round(1), rng.normal(0, 3, len(X)).round(1)
        epsilon, C = rng.uniform([0, 0.1], 3).round(1)
        return w, round(rng.normal(), 1), X, y, epsilon, C

    def reference(w, b, X, y, epsilon, C):
        nearest = np.clip(y, X @ w + b - epsilon, X @ w + b + epsilon)
        return np.sum(w**2) / 2 + C * np.abs(y - nearest).sum()

    trials.compare(answer, reference, inputs, "Do you use the b, epsilon and C that are given?")


# %% solution objective
def objective(w, b, X, y, epsilon, C):
    r = y - (X @ w + b)
    return w @ w / 2 + C * np.maximum(0, np.abs(r) - epsilon).sum()


check_objective(objective)


# %% check bias
@checker
def check_bias(answer):
    from svmlib import SVR, gram_matrix

    answer = trials.contract(answer)
    K, beta = 0.5 * np.eye(5) + 0.25, np.array([-2.0, 0.0, 0.5, 0.5, 1.0])
    y = K @ beta + np.array([-1.9, 0.1, 0.3, 0.3, 0.3]) + 4
    slips = {
        "A free row is on an edge, not on the curve.": 4.3,
        "A row with β > 0 lies ε above the curve.": 4.6,
    }
    hint = "Use only the rows with 0 < |β| < C."
    trials.expect(answer, (beta, K, y, 0.3, 2.0), 4, hint, slips=slips)
    hint = "A free row with β < 0 is on the lower edge."
    trials.expect(answer, (-beta, K, 8 - y, 0.3, 2.0), 4, hint)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)[0], rng.normal(1, 2, size + 2).round(1)
        K, epsilon = gram_matrix(X, kernel="rbf", gamma=0.3), float(rng.choice([0.1, 0.4, 1]))
        C = float(rng.choice([0.5, 1.5, 4]))
        beta = SVR(kernel="precomputed", epsilon=epsilon, C=C, tol=1e-10).fit(K, y).beta_
        room = np.minimum(abs(beta), C - abs(beta))
        return (beta, K, y, epsilon, C) if room.any() and room[room > 0].min() > 1e-3 else None

    def reference(beta, K, y, epsilon, C):
        # The best bias has the least total loss, which bends only at these values.
        r = y - K @ beta
        bends = [*r - epsilon, *r + epsilon]
        return min(bends, key=lambda b: np.maximum(abs(r - b), epsilon).sum())

    hint = "Rows with β = 0, β = C or β = −C need not be on an edge."
    trials.compare(answer, reference, inputs, hint, tol=1e-5, tries=12)


# %% solution bias
def bias(beta, K, y, epsilon, C):
    free = (beta != 0) & (np.abs(beta) < C)
    return np.mean((y - epsilon * np.sign(beta) - K @ beta)[free])


check_bias(bias)
