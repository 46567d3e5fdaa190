"""The checks and solutions of the code exercises of chapter 17."""

import numpy as np

from svmbook import checker, trials

# %% check tf_idf
@checker
def check_tf_idf(answer):
    answer = trials.contract(answer)
    known = np.array([[1, 2, 0], [1, 0, 1]])
    hint = "The first word is in every training document, and the others are in one each."
    slips = {"Divide each row by its length, not by its sum.": [[0, 3 / 7, 4 / 7]]}
    trials.expect(answer, (known, np.array([[5, 3, 4]])), [[0, 0.6, 0.8]], hint, slips=slips)
    hint = "After the weighting this row is all zeros. Do not divide it by its length."
    trials.expect(answer, (known, np.array([[2, 0, 0]])), [[0, 0, 0]], hint)

    def inputs(rng, size):
        known = rng.poisson(0.8, (size + 2, rng.integers(2, 6)))
        return (known, rng.poisson(1, (size, known.shape[1]))) if known.any(axis=0).all() else None

    def reference(known, counts):
        factors = [np.log2(len(column) / np.count_nonzero(column)) for column in known.T]
        return [row / (np.sqrt(row @ row) or 1) for row in counts * factors]

    hint = "Is the factor log(m / m_j), where m_j counts documents? Is each row scaled alone?"
    trials.compare(answer, reference, inputs, hint)


# %% solution tf_idf
def tf_idf(train_counts, counts):
    u = counts * np.log(len(train_counts) / np.count_nonzero(train_counts, axis=0))
    lengths = np.linalg.norm(u, axis=1, keepdims=True)
    return u / np.where(lengths > 0, lengths, 1)


check_tf_idf(tf_idf)


# %% check csr_scores
@checker
def check_csr_scores(answer):
    answer = trials.contract(answer)
    matrix = np.array([2.0, 1, 3, 5]), np.array([1, 3, 0, 3]), np.array([0, 2, 2, 4])
    hint = "This is the chapter's small matrix. Its middle row is empty, and scores b."
    slips = {"Add the bias to every score.": [1020, 0, 5003]}
    w = np.array([1.0, 10, 100, 1000])
    trials.expect(answer, (*matrix, w, 0.5), [1020.5, 0.5, 5003.5], hint, slips=slips)

    def inputs(rng, size):
        table = rng.integers(1, 9, (size, 5)) / 2 * (rng.random((size, 5)) < 0.4)
        rows, columns = np.nonzero(table)
        indptr = np.searchsorted(rows, np.arange(size + 1))
        w, b = rng.normal(size=5).round(1), round(rng.normal(), 1)
        return table[rows, columns], columns, indptr, w, b

    def reference(data, indices, indptr, w, b):
        return np.diff(np.append(0, np.cumsum(data * w[indices]))[indptr]) + b

    trials.compare(answer, reference, inputs, "There is one row fewer than indptr has entries.")


# %% solution csr_scores
def csr_scores(data, indices, indptr, w, b):
    scores = []
    for i in range(len(indptr) - 1):
        own = slice(indptr[i], indptr[i + 1])
        scores.append(data[own] @ w[indices[own]] + b)
    return np.array(scores)


check_csr_scores(csr_scores)


# %% check sparse_step
@checker
def check_sparse_step(answer):
    answer = trials.contract(answer, may_change=[1])
    row = np.array([1]), np.array([2.0])
    hint = "Here y f is exactly 1, with the old scale. That is no violation, so only s changes."
    trials.expect(answer, (0.5, np.array([3.0, 1]), *row, 1, 0.5, 2), (0.25, [3, 1]), hint)
    hint = "This row violates the margin. Divide what you add by the new scale."
    trials.expect(answer, (0.5, np.array([3.0, 1]), *row, -1, 0.5, 2), (0.25, [3, -7]), hint)

    def inputs(rng, size):
        v, s = rng.normal(0, 2, size + 2).round(1), rng.integers(2, 10) / 10
        columns = np.sort(rng.choice(size + 2, (size + 1) // 2, replace=False))
        values, label = rng.integers(1, 20, len(columns)) / 10, int(rng.choice([-1, 1]))
        if abs(label * s * (v[columns] @ values) - 1) < 1e-6:
            return None
        return s, v, columns, values, label, rng.integers(1, 9) / 10, int(rng.integers(2, 9))

    def reference(s, v, columns, values, label, lam, t):
        w, x = s * v, values @ np.eye(len(v))[columns]
        w = w - (lam * w - (label * w @ x < 1) * label * x) / (lam * t)
        return s - s / t, w / (s - s / t)

    hint = "Score with the old scale, and add with the new whenever y f is below 1."
    trials.compare(answer, reference, inputs, hint)


# %% solution sparse_step
def sparse_step(s, v, columns, values, label, lam, t):
    margin = label * s * (v[columns] @ values)
    s = s * (1 - 1 / t)
    if margin < 1:
        v[columns] += label * values / (lam * t * s)
    return s, v


check_sparse_step(sparse_step)
