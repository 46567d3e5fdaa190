"""The checks and solutions of the code exercises of chapter 12."""

import numpy as np

from svmbook import checker, trials
from svmlib import OneClassSVM, datasets, gram_matrix

from .lesson import X_village

# %% check fence_score
@checker
def check_fence_score(answer):
    from svmlib import OneClassSVM

    answer = trials.contract(answer)
    X, alpha, Z = np.array([[0.0], [1.0]]), np.array([0.5, 0.5]), np.array([[50.0], [0], [1]])
    rho = (1 + np.exp(-1)) / 2
    slips = {
        "Far from the rows the score is −ρ. Did you subtract ρ?": [0, rho, rho],
        "That is scikit-learn's scale: νm f.": [-1.5 * rho, 0, 0],
    }
    hint = "Both rows are free, so their scores are 0. Far away the score is −ρ."
    trials.expect(answer, (X, alpha, 0.75, 1.0, Z), [-rho, 0, 0], hint, slips=slips)

    def inputs(rng, size):
        X = trials.rows(rng, size, ties=True)[0]
        nu, gamma = float(rng.choice([0.23, 0.47, 0.71])), float(rng.choice([0.03, 0.1, 0.4]))
        alpha = OneClassSVM(nu=nu, gamma=gamma, tol=1e-10).fit(X).alpha_
        room = np.minimum(alpha * nu * len(X), 1 - alpha * nu * len(X))
        if np.any((room > 1e-12) & (room < 0.01)):
            return None
        Z = (X[0] + rng.normal(size=(3, X.shape[1]))).round(1)
        return X, alpha * (1 - 1e-15), nu, gamma, Z  # a solver's rounding

    def reference(X, alpha, nu, gamma, Z):
        fit = OneClassSVM(nu=nu, gamma=gamma, tol=1e-10).fit(X)
        return fit.decision_function(Z) / (nu * len(X))

    hint = "Take ρ from the rows with 0 < α < 1/(νm) only. A bound α may be a hair below its bound."
    trials.compare(answer, reference, inputs, hint, tol=1e-6, tries=10)


# %% solution fence_score
def fence_score(X, alpha, nu, gamma, Z):
    def kernel_sum(rows):
        return gram_matrix(rows, X, kernel="rbf", gamma=gamma) @ alpha

    free = (alpha > 0) & (alpha * nu * len(X) < 1 - 1e-9)
    return kernel_sum(Z) - kernel_sum(X[free]).mean()


check_fence_score(fence_score)


# %% check threshold
@checker
def check_threshold(answer):
    answer = trials.contract(answer, returns=float)
    scores = np.array([0.5, -0.9, 0.1, -0.2, 0.8, -0.4, 0.3, 0.6])
    low = "The threshold could be higher. A row that scores exactly the threshold is not flagged."
    hint = "Low scores are the alarms, and the threshold is one of the scores."
    trials.expect(answer, (scores, 0.25), -0.2, hint, slips={low: -0.4})
    many = "That flags 4 rows of 8, which is too many. Round the count down."
    trials.expect(answer, (scores, 0.45), 0.1, hint, slips={many: 0.3})
    trials.expect(answer, (scores, 0.0), -0.9, "At a rate of 0, no row may be below the threshold.")

    def inputs(rng, size):
        return rng.normal(size=2 * size + rng.integers(2)).round(1), int(rng.integers(100)) / 100

    def reference(scores, rate):
        return max(t for t in scores if 100 * np.sum(scores < t) <= round(100 * rate) * len(scores))

    trials.compare(answer, reference, inputs, "Count every row, even if its score is repeated.")
    for n, rate, allowed in ((50, 0.58, 29), (100, 0.29, 29), (100, 0.57, 57), (100, 0.07, 7)):
        hint = f"This rate allows exactly {allowed} rows, but rate * {n} is {rate * n!r} in floats."
        trials.expect(answer, (np.arange(float(n)), rate), allowed, hint)


# %% start threshold
def threshold(scores, rate):
    raise NotImplementedError  # your code here


check_threshold(threshold)


# %% solution threshold
def threshold(scores, rate):
    shares = np.arange(len(scores)) / len(scores)
    return np.sort(scores)[shares <= rate][-1]


check_threshold(threshold)

tight = OneClassSVM(nu=0.1, gamma=3, tol=1e-8).fit(X_village)
level = threshold(tight.decision_function(datasets.village(500, seed=5)), 0.1)
fresh = tight.decision_function(datasets.village(2000, seed=6))
assert abs(np.mean(fresh < level) - 0.1) < 0.03
assert np.mean(fresh < 0) > 0.25
print(f"before: {np.mean(fresh < 0):.0%}, after: {np.mean(fresh < level):.0%}")
