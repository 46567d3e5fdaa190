"""The checks and solutions of the code exercises of chapter 8."""

import numpy as np

from svmbook import checker, trials

from .labs import town

# %% check repair
@checker
def check_repair(answer):
    answer = trials.contract(answer)
    good = np.array([[2.0, -1, 0], [-1, 3, 1], [0, 1, 5]])
    hint = (
        "A PSD matrix must come back unchanged. Clip the eigenvalues, not the entries, "
        "and remember that the eigenvectors are columns."
    )
    trials.expect(answer, (good,), good, hint)
    bad = np.array([[1.0, 2], [2, 1]])  # its eigenvalues are −1 and 3
    slips = {
        "Use zero, not the absolute value.": [[2, 1], [1, 2]],
        "That raises every eigenvalue. Leave the positive ones alone.": [[2, 2], [2, 2]],
    }
    hint = "Set every negative eigenvalue to zero, and no other."
    trials.expect(answer, (bad,), np.full((2, 2), 1.5), hint, slips=slips)
    tied = 3 * np.eye(3) - 2  # its eigenvalues are −3, 3 and 3
    equal = "Two eigenvalues are equal. With eigh, unlike eig, their eigenvectors are orthogonal."
    trials.expect(answer, (tied,), tied + 1, equal)
    trials.expect(answer, (np.ones((3, 3)),), np.ones((3, 3)), "Eigenvalues of zero stay zero.")

    def inputs(rng, size):
        half = rng.normal(size=(size + 1, size + 1)).round(1)
        return (half + half.T,)

    def reference(K):
        _, sizes, V = np.linalg.svd(K)  # the eigenvalues without their signs
        return (K + V.T @ np.diag(sizes) @ V) / 2

    trials.compare(answer, reference, inputs, hint, tol=1e-6)


# %% start repair
def repair(K):
    raise NotImplementedError  # your code here


check_repair(repair)


# %% solution repair
def repair(K):
    mu, U = np.linalg.eigh(K)
    return (U * np.maximum(mu, 0)) @ U.T


check_repair(repair)
print(repair(town(0)).round(2))


# %% check ridge
@checker
def check_ridge(answer):
    answer = trials.contract(answer)
    inputs = np.array([[2.0, 1], [1, 2]]), np.array([7.0, -2]), 2.0
    slips = {
        "Add λ to the diagonal alone.": np.linalg.solve(inputs[0] + 2, inputs[1]),
        "That fits the targets exactly. Where is λ?": [16 / 3, -11 / 3],
        "Those are the scores Ka. Return a.": [3, 0],
    }
    hint = "Is your regularisation term λ aᵀKa, and is the loss a sum, not a mean?"
    trials.expect(answer, inputs, [2, -1], hint, slips=slips)

    def inputs(rng, size):
        X, _ = trials.rows(rng, size, ties=True)
        K = (X @ X.T).round(2) + np.eye(len(X))
        return K, rng.normal(1, 2, len(X)).round(1), rng.integers(1, 30) / 10

    def reference(K, y, lam):
        rows = np.linalg.cholesky(K)  # features with this Gram matrix, for plain ridge regression
        w = np.linalg.solve(rows.T @ rows + lam * np.eye(len(K)), rows.T @ y)
        return np.linalg.solve(rows.T, w)

    trials.compare(answer, reference, inputs, hint, tol=1e-6)


# %% solution ridge
def ridge_coefficients(K, y, lam):
    return np.linalg.solve(K + lam * np.eye(len(K)), y)


check_ridge(ridge_coefficients)


# %% check kernel_perceptron
@checker
def check_kernel_perceptron(answer):
    answer = trials.contract(answer)
    K, y = np.array([[1.0, 2], [2, 4]]), np.array([-1, 1])
    slips = {
        "A score of exactly 0 counts as a mistake.": [0, 0],
        "Return the counts, without their labels.": [-1, 1],
    }
    trials.expect(answer, (K, y, 1), [1, 1], "Visit each row once a pass.", slips=slips)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        return X.round() @ X.round().T + 0.0, y, int(rng.integers(1, 5))

    def reference(K, y, passes):
        scores, counts = np.zeros(len(y)), np.zeros(len(y))
        for i in list(range(len(y))) * passes:
            if y[i] * scores[i] <= 0:
                scores, counts[i] = scores + y[i] * K[i] + y[i], counts[i] + 1
        return counts

    hint = "Does your score include the bias, and the mistakes made earlier in the same pass?"
    trials.compare(answer, reference, inputs, hint)


# %% solution kernel_perceptron
def kernel_perceptron(K, y, passes):
    counts = np.zeros(len(y))
    for _ in range(passes):
        for i in range(len(y)):
            if y[i] * ((counts * y) @ (K[i] + 1)) <= 0:
                counts[i] += 1
    return counts


check_kernel_perceptron(kernel_perceptron)


# %% check centre
@checker
def check_centre(answer):
    answer = trials.contract(answer)
    K = np.array([[1.0, 3], [3, 9]])  # the rows 1 and 3, which centring moves to −1 and 1
    slips = {
        "That subtracts one mean from every entry. Expand the dot product.": K - 4,
        "The mean's dot product with itself is missing.": [[-3, -5], [-5, -3]],
        "The mean's dot product with itself is added, not subtracted.": [[-7, -9], [-9, -7]],
        "Both vectors of each dot product must be centred.": K - [2, 6],
    }
    hint = "Subtract the mean of the entry's row and that of its column, and add the mean of all."
    trials.expect(answer, (K,), [[1, -1], [-1, 1]], hint, slips=slips)

    def inputs(rng, size):
        X, _ = trials.rows(rng, size, ties=True)
        return ((X @ X.T).round(2) + np.eye(len(X)),)

    def reference(K):
        rows = np.linalg.cholesky(K)  # features with this Gram matrix
        rows -= rows.mean(axis=0)
        return rows @ rows.T

    trials.compare(answer, reference, inputs, hint)


# %% solution centre
def centre(K):
    means = K.mean(axis=1)
    return K - means[:, None] - means + K.mean()


check_centre(centre)
