"""The checks and solutions of the code exercises of chapter 14."""

import numpy as np

from svmbook import checker, trials
from svmlib import SVC

from .lesson import best_features

# %% check standardise
@checker
def check_standardise(answer):
    answer = trials.contract(answer)
    train, new = np.array([[50.0, 1], [70, 3]]), np.array([[80.0, 2], [100, 5]])
    corners = np.array([[-1, -1], [1, 1]])
    wanted = corners, np.array([[2, 0], [4, 3]])
    slips = {
        "Transform the new rows with the numbers from the training rows.": (corners, corners),
        "The variance divides by m, not by m - 1.": tuple(part / 2**0.5 for part in wanted),
    }
    hint = "Use each column's mean and standard deviation (axis=0), from train alone."
    trials.expect(answer, (train, new), wanted, hint, slips=slips)
    hint = "Only centre a constant column: divide it by 1."
    trials.expect(answer, (np.full((3, 1), 7.0), np.array([[9.0]])), ([[0]] * 3, [[2]]), hint)
    hint = (
        "Rounding gives a constant column of 0.1s a standard deviation near 1e-17, not 0. "
        "Can you tell in another way that its values are all equal?"
    )
    trials.expect(answer, (np.full((3, 1), 0.1), np.array([[0.6]])), ([[0]] * 3, [[0.5]]), hint)

    def inputs(rng, size):
        X, _ = trials.rows(rng, size + 2, ties=True)
        cut = rng.integers(2, len(X))
        X[:cut, rng.random(X.shape[1]) < 0.3] = rng.integers(-30, 30) / 10
        X /= rng.choice([1, 1, 1000], size=X.shape[1])
        return X[:cut], X[cut:]

    def reference(train, new):
        both = np.vstack([train, new])
        for column, values in zip(both.T, train.T, strict=True):
            variance = np.mean(np.subtract.outer(values, values) ** 2) / 2
            column[:] = (column - sum(values) / len(values)) / (variance**0.5 or 1)
        return both[: len(train)], both[len(train) :]

    hint = "A column is constant only if all its training values are equal, however small."
    trials.compare(answer, reference, inputs, hint, tries=15)


# %% solution standardise
def standardise(train, new):
    mean, s = train.mean(axis=0), train.std(axis=0)
    s[np.ptp(train, axis=0) == 0] = 1
    return (train - mean) / s, (new - mean) / s


check_standardise(standardise)


# %% check honest_accuracy
@checker
def check_honest_accuracy(answer):
    from svmlib import SVC

    answer = trials.contract(answer)

    def best(X, y):
        return np.argsort(abs(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)))[-5:]

    def held_out_margins(rows, labels, leak=False):
        margins = np.zeros(len(rows))
        for fold in range(5):
            X, y = (np.delete(part, np.s_[fold::5], axis=0) for part in (rows, labels))
            kept = best(rows, labels) if leak else best(X, y)
            scores = SVC().fit(X[:, kept], y).decision_function(rows[fold::5, kept])
            margins[fold::5] = labels[fold::5] * scores
        return margins

    for seed in range(12):
        rng = np.random.default_rng(seed)
        labels = rng.permutation(np.repeat([-1, 1], [13, 12]))
        rows = rng.normal(size=(25, 80))
        rows[:, 40:43] += seed % 3 * 0.6 * labels[:, None]  # some tables have a real signal
        rows = rows.round(3)
        margins = held_out_margins(rows, labels)
        if np.abs(margins).min() < 0.005:  # the solver's tolerance could decide such a row
            continue
        slips = {}
        if seed < 3:
            leaky = np.mean(held_out_margins(rows, labels, leak=True) > 0)
            slips["Did the held-out fold help to choose the features?"] = leaky
        hint = (
            "In each round, select and fit on all of the other four folds, and on nothing else. "
            "Then measure the accuracy on the same columns of the held-out fold."
        )
        trials.expect(answer, (rows, labels), np.mean(margins > 0), hint, slips=slips)


# %% solution honest_accuracy
def honest_accuracy(rows, labels):
    results = []
    for fold in range(5):
        held = np.arange(len(rows)) % 5 == fold
        kept = best_features(rows[~held], labels[~held])
        model = SVC().fit(rows[~held][:, kept], labels[~held])
        results.append(model.score(rows[held][:, kept], labels[held]))
    return np.mean(results)


check_honest_accuracy(honest_accuracy)
