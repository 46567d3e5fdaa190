"""The checks and solutions of the code exercises of chapter 9."""

import numpy as np

from svmbook import checker, trials

from .lesson import X_train

# %% check rbf_light
@checker
def check_rbf_light(answer):
    answer = trials.contract(answer)
    A, B = np.array([[0.0, 0], [1, 2]]), np.array([[0.0, 0], [2, 0], [1, -1]])
    squared = np.array([[0, 4, 2], [5, 5, 9]])
    slips = {
        "A kernel value cannot exceed 1. Check the exponent's sign.": np.exp(0.3 * squared),
        "Square the distance.": np.exp(-0.3 * squared**0.5),
    }
    hint = "The exponent is −γ times the squared distance, with no other factor."
    trials.expect(answer, (A, B, 0.3), np.exp(-0.3 * squared), hint, slips=slips)

    def inputs(rng, size):
        X, _ = trials.rows(rng, size, ties=True)
        Z = (X.mean(axis=0) + rng.normal(size=(size, X.shape[1]))).round(1)
        return X, X if rng.random() < 0.25 else Z, float(rng.choice([0.05, 0.2, 0.7]))

    def reference(X, Z, gamma):
        return [[np.exp(-gamma * (x - z) @ (x - z)) for z in Z] for x in X]

    trials.compare(answer, reference, inputs, "Allow for any number of rows and features.")


# %% solution rbf_light
def rbf_light(X, Z, gamma):
    squared = ((X[:, None] - Z) ** 2).sum(axis=2)
    return np.exp(-gamma * squared)


check_rbf_light(rbf_light)


# %% check median_gamma
@checker
def check_median_gamma(answer):
    answer = trials.contract(answer, returns=float)
    slips = {
        "Leave out each row's distance from itself.": 1 / 25,
        "γ is one over the reach squared.": 1 / 15,
        "The median is to be the reach, not σ.": 1 / 450,
    }
    X = np.array([[0.0, 0], [3, 4], [12, 16]])  # 5, 15 and 20 apart
    trials.expect(answer, (X,), 1 / 225, "Find the median distance first.", slips=slips)

    def inputs(rng, size):
        X, _ = trials.rows(rng, size, ties=True)
        X = np.vstack([X, X[: size // 3]]) / 10  # Some tables repeat a row.
        return (X,) if len(np.unique(X, axis=0)) > len(X) / 2 else None

    def reference(X):
        apart = [np.sqrt((a - b) @ (a - b)) for at, a in enumerate(X) for b in X[:at]]
        return np.median(apart) ** -2

    hint = "Take the median before you square. Two rows count as a pair even if they are equal."
    trials.compare(answer, reference, inputs, hint)


# %% start median_gamma
def median_gamma(X):
    raise NotImplementedError  # your code here


check_median_gamma(median_gamma)
print("X_train has the shape", X_train.shape)


# %% solution median_gamma
def median_gamma(X):
    apart = np.linalg.norm(X[:, None] - X, axis=2)
    return 1 / np.median(apart[np.triu_indices(len(X), 1)]) ** 2


check_median_gamma(median_gamma)
print(f"γ = {median_gamma(X_train):.3f}")
