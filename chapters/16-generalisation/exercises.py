"""The checks and solutions of the code exercises of chapter 16."""

import itertools

import numpy as np

from svmbook import checker, trials

# %% check impossible_labels
@checker
def check_impossible_labels(answer):
    answer = trials.contract(answer)

    def dependence(X):
        ones = np.column_stack([X, np.ones(len(X))])
        return np.array([(-1) ** i * np.linalg.det(np.delete(ones, i, 0)) for i in range(len(X))])

    def inputs(rng, size):
        X = rng.integers(-9, 10, size=(size + 2, size)) + 0.0
        return (X,) if np.abs(dependence(X)).min() > 0.5 else None

    def holds(labels, X):
        assert np.shape(labels) == (len(X),), "Return one label for each row."
        assert np.all(np.isin(labels, [-1, 1])), "Each label must be -1 or +1."
        assert abs(np.sign(dependence(X)) @ labels) == len(X), (
            f"A hyperplane can produce {np.asarray(labels).tolist()}. "
            "Did you append a 1 to each row, so that your numbers also add up to zero?"
        )

    trials.verify(answer, holds, inputs, sizes=(1, 2, 3, 5))


# %% solution impossible_labels
def impossible_labels(X):
    A = np.vstack([X.T, np.ones(len(X))])
    a = np.linalg.svd(A)[2][-1]
    return np.sign(a)


check_impossible_labels(impossible_labels)


# %% check rademacher
@checker
def check_rademacher(answer):
    answer = trials.contract(answer)
    hint = "With one row x, the best score is B times its length, whichever way the coin falls."
    slips = {"Use the length of v, not its square.": 50, "The best w has length B, not 1.": 5}
    trials.expect(answer, (np.array([[3.0, 4.0]]), 2.0), 10, hint, slips=slips)
    hint = "With two equal rows, v is zero half the time. Take the mean over all four outcomes."
    slips = {
        "Divide by the number of rows.": 5,
        "That is the upper bound. Take each length first, and then the mean.": 5 / 2**0.5,
    }
    trials.expect(answer, (np.array([[3.0, 4.0], [3.0, 4.0]]), 1.0), 2.5, hint, slips=slips)

    def inputs(rng, size):
        return trials.rows(rng, size, ties=True)[0], rng.integers(1, 40) / 10

    def reference(X, B):
        ends = np.zeros((1, X.shape[1]))
        for row in X:  # every walk so far goes on in both directions
            ends = np.vstack([ends + row, ends - row])
        return B * np.sqrt(np.sum(ends**2, axis=1)).mean() / len(X)

    hint = "Each outcome gives one v, the sum of the signed rows. There is one coin for each row."
    trials.compare(answer, reference, inputs, hint, sizes=(1, 2, 3, 5), tries=15)


# %% solution rademacher
def rademacher(X, B):
    coins = np.array(list(itertools.product([-1, 1], repeat=len(X))))
    return B * np.linalg.norm(coins @ X, axis=1).mean() / len(X)


check_rademacher(rademacher)
