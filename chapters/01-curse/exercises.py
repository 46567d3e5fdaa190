"""The checks and solutions of the code exercises of chapter 1."""

import numpy as np

from svmbook import checker, trials

# %% check perceptron
@checker
def check_perceptron(answer):
    from svmlib import Perceptron

    answer = trials.contract(answer)
    X, y = np.array([[3.0, 1], [-1, -3]]), np.array([1, -1])
    slips = {
        "A score of exactly 0 must count as a mistake, or w never moves.": ([0, 0], 0),
        "Count the corrections, not the passes or the visits.": ([3, 1], 2),
    }
    hint = "Add y times the row, and only after a mistake. Return w and the number of mistakes."
    trials.expect(answer, (X, y), ([3, 1], 1), hint, slips=slips)
    hint = "A mistake on a negative row subtracts it. Use y."
    trials.expect(answer, (X[::-1], y[::-1]), ([1, 3], 1), hint)

    def inputs(rng, size):
        # Whole numbers keep the arithmetic exact, so that a score of 0 is really 0.
        X = rng.integers(-4, 5, size=(size + 2, rng.integers(2, 5))) + 0.0
        u = rng.normal(size=X.shape[1])
        distances = X @ u / np.linalg.norm(u)
        y = np.where(distances > 0, 1, -1)
        # By the mistake bound, these rows need fewer than 100 passes.
        quick = np.sum(X**2, axis=1).max() < 90 * np.min(distances**2)
        return (X, y) if quick and len(set(y)) == 2 else None

    def reference(X, y):
        fit = Perceptron(shuffle=False, fit_intercept=False).fit(X, y)
        return fit.coef_[0], fit.n_mistakes_

    hint = "Correct w at once and go on in order, with no bias, until a whole pass is clean."
    trials.compare(answer, reference, inputs, hint)


# %% solution perceptron
def my_perceptron(X, y):
    w, mistakes = np.zeros(X.shape[1]), 0
    while True:
        before = mistakes
        for row, label in zip(X, y, strict=True):
            if label * (w @ row) <= 0:
                w += label * row
                mistakes += 1
        if mistakes == before:
            return w, mistakes


check_perceptron(my_perceptron)


# %% check fit_anything
@checker
def check_fit_anything(answer):
    answer = trials.contract(answer)

    def inputs(rng, size):
        m = size + 1
        X = rng.normal(1, 2, size=(m, size + rng.choice([0, 0, 1, 4]))).round(1)
        y = rng.choice([-1, 1], size=m)
        independent = np.linalg.svd(np.column_stack([X, np.ones(m)]))[1].min() > 0.05
        return (X, y) if independent else None

    def holds(result, X, y):
        assert isinstance(result, tuple | list) and len(result) == 2, "Return two things: w, b."
        w, b = result
        assert np.shape(w) == X.shape[1:], "w needs one entry a feature. Return b separately."
        assert np.size(b) == 1, "b must be a single number."
        scores = X @ w + b
        assert np.allclose(scores, y, atol=1e-6), (
            f"The scores are {scores.round(3)}, and should equal the labels. "
            "Did you append a column of ones, to stand for b?"
        )

    trials.verify(answer, holds, inputs)


# %% solution fit_anything
def fit_anything(X, y):
    extended = np.column_stack([X, np.ones(len(X))])
    solution = np.linalg.lstsq(extended, y, rcond=None)[0]
    return solution[:-1], solution[-1]


check_fit_anything(fit_anything)
