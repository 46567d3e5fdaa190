"""Kernel values, compiled: rows of the Gram matrix, and sums of many, Σ_s β_s k(x, z_s).

The rows x are laid out in groups, each feature by feature, so that one instruction serves a whole
group. One kernel row at a time waits on memory, so a group stays in the processor's cache while
the z go by, four at once. Every sum runs through the features in order, whatever its batch.
"""

from typing import Any

import numpy as np

from svmlib._backend.compiled.bits import hint
from svmlib._backend.compiled.compiler import inline, jit, jit_sum
from svmlib._backend.compiled.lanes import LANES, aligned, exp, load, power, spread, square, store
from svmlib._backend.rows import fixed
from svmlib._backend.threads import stop_if_cancelled
from svmlib.formulas import EXPANDED, POLY, RBF, Formula

BATCH = 64  # the z that go by before the next group is read
FEW = 16  # fewer rows than this, if they are wide, are not worth a lay-out
SLICE_WORK = 2 * 10**8  # features × kernel values between returns to Python


def is_few(formula: Formula, X: np.ndarray) -> bool:
    """Return whether the features, and not the rows, should go several at a time."""
    return len(X) < min(FEW, X.shape[1] // 4) and formula.kind != EXPANDED


def gram(formula: Formula, A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """Return the matrix of k(a, b)."""
    A, B, K = fixed(A), fixed(B), aligned(min(len(A), BATCH), len(B))
    if is_few(formula, A):
        pair_by_pair(formula, A, B, K)
        return K[:, : len(B)].copy()
    out, groups = np.empty((len(A), len(B))), lay_out(B, np.arange(len(B)))
    for start in range(0, len(A), BATCH):
        chosen = np.arange(start, min(start + BATCH, len(A)))
        kernel_rows(formula, A, chosen, groups, K, chosen - start)
        out[start : start + BATCH] = K[: len(chosen), : len(B)]
    return out


def sums(formula: Formula, X: np.ndarray, Z: np.ndarray, beta: np.ndarray) -> np.ndarray:
    """Return Σ_s beta[s, c] k(x, Z[s]) for every row x and every column c."""
    if is_few(formula, X):
        return gram(formula, X, Z) @ beta
    (n, d), Z, beta = Z.shape, fixed(Z), fixed(beta)
    out, K, numbers = aligned(beta.shape[1], len(X)), aligned(BATCH, LANES), np.arange(n)
    out.fill(0.0)
    size = 128 * min(64, 1 + SLICE_WORK // (128 * (n + 1) * (d + 20)))
    for start in range(0, len(X), size):
        stop_if_cancelled()
        some = fixed(X[start : start + size])
        add_sums(formula, Z, numbers, beta, lay_out(some, np.arange(len(some))), K, out, start)
    return out[:, : len(X)].T


@inline
def lay_out(X: np.ndarray, index: np.ndarray) -> np.ndarray:
    """Return the rows X[index] in groups. The last row is repeated to fill the last group."""
    groups = aligned(-(-len(index) // LANES), X.shape[1] * LANES)
    transpose(X, index, groups)
    return groups


@jit
def transpose(X: np.ndarray, index: np.ndarray, groups: np.ndarray) -> None:
    """Set groups[g, LANES·k + r] = X[index[LANES·g + r], k]."""
    for t in range(len(groups) * LANES):
        x, group = X[index[min(t, len(index) - 1)]], groups[t // LANES]
        for k in range(len(x)):
            group[np.uintp(k * LANES + t % LANES)] = x[k]


@inline
def finish(formula: Formula, total: Any) -> Any:
    """The twin of `formulas.finish`."""
    kind, gamma, degree, coef0 = formula
    if kind in (RBF, EXPANDED):
        return exp(total * (-gamma if kind == RBF else 1.0))
    return power(gamma * total + coef0, degree) if kind == POLY else total


@jit
def kernel_rows(formula: Formula, Z: Any, chosen: Any, groups: Any, out: Any, slots: Any) -> None:
    """The twin of `plain.kernel_rows`."""
    lengths, n, size = formula.kind == EXPANDED, len(chosen), groups.strides[0]
    features, step = Z.shape[1] - lengths, 32 * LANES // n
    if n == 1:
        one_row(formula, Z[chosen[0]], groups, out, slots[0])
    for g in range(len(groups) if n > 1 else 0):
        start = load(groups, g, features * LANES) if lengths else spread(0.0)
        for p in range(0, n, 4):
            q, r, s = min(p + 1, n - 1), min(p + 2, n - 1), min(p + 3, n - 1)
            P, Q, R, S = Z[chosen[p]], Z[chosen[q]], Z[chosen[r]], Z[chosen[s]]
            a, b = start + lengths * P[-1], start + lengths * Q[-1]
            c, d = start + lengths * R[-1], start + lengths * S[-1]
            ahead = np.intp(groups.ctypes.data) + (g + 1) * size + p // 4 * step * features
            for k in range(features if formula.kind == RBF else 0):
                x = load(groups, g, k * LANES)
                hint(ahead + k * step)  # each four send for their share of the next group
                a, b = a + square(x - P[k]), b + square(x - Q[k])
                c, d = c + square(x - R[k]), d + square(x - S[k])
            for k in range(features if formula.kind != RBF else 0):
                x = load(groups, g, k * LANES)
                hint(ahead + k * step)
                a, b, c, d = a + x * P[k], b + x * Q[k], c + x * R[k], d + x * S[k]
            store(out, slots[p], g * LANES, a)
            store(out, slots[q], g * LANES, b)
            store(out, slots[r], g * LANES, c)
            store(out, slots[s], g * LANES, d)
        for slot in slots[:n]:
            store(out, slot, g * LANES, finish(formula, load(out, slot, g * LANES)))


@jit
def one_row(formula: Formula, z: np.ndarray, groups: np.ndarray, out: Any, slot: int) -> None:
    """Set out[slot, t] = k(x_t, z), to the same bits as in a batch."""
    lengths = formula.kind == EXPANDED
    for g in range(len(groups)):
        total = load(groups, g, (len(z) - 1) * LANES) + z[-1] if lengths else spread(0.0)
        for k in range(len(z) - lengths):
            x = load(groups, g, k * LANES)
            total = total + square(x - z[k]) if formula.kind == RBF else total + x * z[k]
        store(out, slot, g * LANES, total)
    for t in range(0, len(groups) * LANES, LANES):
        store(out, slot, t, finish(formula, load(out, slot, t)))


@jit
def add_sums(
    formula: Formula, Z: Any, numbers: Any, beta: Any, groups: Any, K: Any, out: Any, first: int
) -> None:
    """Add Σ_s beta[s, c] k(x_t, Z[s]) to out[c, first + t]. `numbers` counts the rows of Z."""
    for start in range(0, len(Z), BATCH):
        chosen, weights = numbers[start : start + BATCH], beta[start:]
        for g in range(len(groups)):
            kernel_rows(formula, Z, chosen, groups[g : g + 1], K, numbers)
            for c in range(len(out)):
                total = load(out, c, first + g * LANES)
                for s in range(len(chosen)):
                    total = total + weights[s, c] * load(K, s, 0)
                store(out, c, first + g * LANES, total)


@jit_sum
def pair_by_pair(formula: Formula, A: np.ndarray, B: np.ndarray, out: np.ndarray) -> None:
    """Set out[s, t] = k(A[s], B[t]), reading the rows as they lie."""
    for t in range(len(B)):
        for s in range(len(A)):
            total = 0.0
            for k in range(A.shape[1]):
                gap = A[s, k] - B[t, k]
                total += gap * gap if formula.kind == RBF else A[s, k] * B[t, k]
            out[s, t] = total
    for s in range(len(A)):
        for t in range(0, len(B), LANES):
            store(out, s, t, finish(formula, load(out, s, t)))
