"""The checks and solutions of the code exercises of chapter 18."""

import numpy as np

from svmbook import checker, trials

# %% check one_pass
@checker
def check_one_pass(answer):
    answer = trials.contract(answer, may_change=[2, 3])
    X, y = np.array([[1.0, 0], [0, 2], [2, 0]]), np.array([1, -1, 1])
    wanted, hint = ([0.5, 0.25, 0], [0.5, -0.5]), "This is the pencil example."
    trials.expect(answer, (X, y, np.zeros(3), np.zeros(2), 0.5), wanted, hint)
    hint = "This is the optimum, so nothing should move. Add to w only the change in alpha."
    trials.expect(answer, (X, y, *map(np.array, wanted), 0.5), wanted, hint)

    def inputs(rng, size):
        (X, y), C = trials.rows(rng, size, ties=True), float(rng.choice([0.2, 0.5, 3]))
        alpha = rng.integers(0, 3, len(y)) / 10
        return (X, y, alpha, ((alpha * y) @ X).round(2), C) if X.any(axis=1).all() else None

    def reference(X, y, alpha, w, C):
        Q, alpha = np.outer(y, y) * (X @ X.T), alpha.copy()
        for i in range(len(y)):
            alpha[i] = 0
            alpha[i] = sorted([0, (1 - Q[i] @ alpha) / Q[i, i], C])[1]
        return alpha, (alpha * y) @ X

    hint = "Do you clip at both ends, and update w after every row by the clipped change?"
    trials.compare(answer, reference, inputs, hint)


# %% solution one_pass
def one_pass(X, y, alpha, w, C):
    for i, x in enumerate(X):
        new = np.clip(alpha[i] + (1 - y[i] * (w @ x)) / (x @ x), 0, C)
        w = w + (new - alpha[i]) * y[i] * x
        alpha[i] = new
    return alpha, w


check_one_pass(one_pass)


# %% check nystrom_features
@checker
def check_nystrom_features(answer):
    answer = trials.contract(answer)

    def holds(Z, K_mn, K_nn):
        Z = np.asarray(Z, dtype=float)
        assert Z.ndim == 2 and len(Z) == len(K_mn), "Return one row of features for each row."
        assert Z.shape[1] <= len(K_nn), "Use at most one feature for each landmark."
        assert np.isfinite(Z).all(), "Leave out the eigenvalues that are zero."
        wanted = K_mn @ np.linalg.lstsq(K_nn, K_mn.T, rcond=1e-10)[0]
        assert np.allclose(Z @ Z.T, wanted, atol=1e-6), (
            "Z @ Z.T is not the estimate. The eigenvectors are the columns that eigh returns, "
            "and each is divided by the square root of its eigenvalue."
        )

    def inputs(rng, size):
        rows = rng.integers(-4, 5, (size + 2, 4)) / 2  # with the linear kernel
        chosen = rows[rng.integers(len(rows), size=min(size, 4))]
        mu = np.linalg.eigvalsh(chosen @ chosen.T)
        doubtful = mu.max() == 0 or np.any((mu > 1e-12) & (mu < 1e-3))
        return None if doubtful else (rows @ chosen.T, chosen @ chosen.T)

    trials.verify(answer, holds, inputs)
    Z = trials.attempt(answer, np.array([[1, 1e-6]]), np.diag([1, 1e-12]))
    assert np.isclose(np.sum(np.square(Z)), 1), "Treat an eigenvalue below 1e-8 as zero."


# %% solution nystrom_features
def nystrom_features(K_mn, K_nn):
    mu, e = np.linalg.eigh(K_nn)
    kept = mu > 1e-8
    return K_mn @ e[:, kept] / np.sqrt(mu[kept])


check_nystrom_features(nystrom_features)


# %% check fourier_features
@checker
def check_fourier_features(answer):
    answer = trials.contract(answer)
    inputs = np.array([[1.0]]), np.array([[0.5], [0.0]]), np.zeros(2), 2.0
    slips = {
        "Multiply by the standard deviation, not by the variance.": [[np.cos(2), 1]],
        "The frequencies must have the variance 2 * gamma.": [[np.cos(0.5), 1]],
    }
    hint = "With D = 2 the factor in front is 1, and with gamma = 2 the frequencies are 1 and 0."
    trials.expect(answer, inputs, [[np.cos(1), 1]], hint, slips=slips)

    def inputs(rng, size):
        X, _ = trials.rows(rng, size, ties=True)
        normals, u = rng.normal(size=(size, X.shape[1])).round(1), rng.uniform(0, 6, size).round(1)
        return X, normals, u, rng.integers(1, 30) / 10

    def reference(X, normals, u, gamma):
        turns = np.exp(1j * np.inner(X * (2 * gamma) ** 0.5, normals)) * np.exp(1j * u)
        return turns.real / (len(normals) / 2) ** 0.5

    hint = "Did you add the phases, unscaled, and multiply each cosine by sqrt(2 / D)?"
    trials.compare(answer, reference, inputs, hint)


# %% solution fourier_features
def fourier_features(X, normals, u, gamma):
    omega = np.sqrt(2 * gamma) * normals
    return np.sqrt(2 / len(u)) * np.cos(X @ omega.T + u)


check_fourier_features(fourier_features)
