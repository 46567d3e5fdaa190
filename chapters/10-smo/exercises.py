"""The checks and solutions of the code exercises of chapter 10."""

import numpy as np

from svmbook import checker, trials

# %% check pair_step
@checker
def check_pair_step(answer):
    answer = trials.contract(answer, may_change=[0])
    cases = [
        ((0.2, 0.5), (1, 1), (0.2, 0), (0.1, 0.6), "Check the unclipped step."),
        ((0.2, 0.5), (1, -1), (0.2, 0), (0.1, 0.4), "Did you use yⱼ, and yᵢ yⱼ?"),
        ((0.2, 0.5), (-1, -1), (0.2, 0), (0.3, 0.4), "Like labels keep their sum."),
        ((0.2, 0.5), (1, -1), (4, 0), (0, 0.3), "Check L for unlike labels."),
        ((0.5, 0.2), (1, -1), (0, 4), (1, 0.7), "Check H for unlike labels."),
        ((0.7, 0.6), (1, 1), (0, 4), (1, 0.3), "Check L for like labels."),
        ((0.2, 0.5), (1, 1), (4, 0), (0, 0.7), "Check H for like labels."),
        ((0.2, 0.5), (1, -1), (0, 4), (0.7, 1), "αⱼ itself cannot exceed C."),
        ((0.2, 0.5), (1, 1), (0, 4), (0.7, 0), "αⱼ itself cannot be negative."),
    ]
    for alpha, y, E, wanted, hint in cases:
        inputs = np.array(alpha), np.array(y), np.array(E, dtype=float), 2.0, 1.0
        trials.expect(answer, inputs, wanted, hint)

    def inputs(rng, size):
        C = rng.choice([0.5, 2.0, 7.0])
        alpha = rng.uniform(-0.2 * C, 1.2 * C, 2).clip(0, C).round(1)
        E = rng.normal(0, size, 2).round(1)
        return alpha, rng.choice([-1, 1], 2), E, rng.integers(1, 40) / 10, C

    def reference(alpha, y, E, kappa, C):
        # The same step, taken in terms of β.
        beta, lo, hi = y * alpha, np.minimum(y * C, 0), np.maximum(y * C, 0)
        least = max(lo[0] - beta[0], beta[1] - hi[1])
        most = min(hi[0] - beta[0], beta[1] - lo[1])
        delta = np.clip((E[1] - E[0]) / kappa, least, most)
        return tuple(y * (beta + delta * np.array([1, -1])))

    trials.compare(answer, reference, inputs, "Do you use the κ and C that you get?")


# %% solution pair_step
def pair_step(alpha, y, E, kappa, C):
    a_i, a_j = alpha
    if y[0] != y[1]:
        L, H = max(0, a_j - a_i), min(C, C + a_j - a_i)
    else:
        L, H = max(0, a_i + a_j - C), min(C, a_i + a_j)
    new_j = np.clip(a_j + y[1] * (E[0] - E[1]) / kappa, L, H)
    return a_i + y[0] * y[1] * (a_j - new_j), new_j


check_pair_step(pair_step)


# %% check partner
@checker
def check_partner(answer):
    answer = trials.contract(answer, returns=int)
    x = np.array([1.0, 5, 2, 1.1, 1.2, 1.5])
    errors = np.array([0, 3, 1, 2, -2, 0.3])
    allowed = np.array([True, True, True, False, True, True])
    slips = {
        "That row has the steepest slope. Divide by the curvature.": 1,
        "That row cannot fall.": 3,
        "That row's error is below Eᵢ. Squaring has hidden the sign.": 4,
        "The gain has the square of Eⱼ − Eᵢ in it.": 5,
    }
    hint = "Return the number of the row with the greatest gain."
    trials.expect(answer, (0, errors, np.outer(x, x), allowed), 2, hint, slips=slips)

    def gains(i, E, K, can_fall):
        return {
            j: (E[j] - E[i]) ** 2 / max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
            for j in range(len(E))
            if can_fall[j] and E[j] > E[i]
        }

    def inputs(rng, size):
        X, _ = trials.rows(rng, size, ties=True)
        m, i = len(X), int(rng.integers(len(X)))
        if rng.random() < 0.3:  # twins of row i have no curvature
            X[rng.integers(m, size=3)] = X[i]
        # Errors of ±1, as at the solver's first step, make ties.
        E = rng.choice([-1.0, 1], m) if rng.random() < 0.3 else rng.normal(0.5, 2, m).round(2)
        drawn = i, E, X @ X.T, rng.random(m) < 0.7
        return drawn if gains(*drawn) else None

    def holds(got, *given):
        j, gain = int(got), gains(*given)
        assert j in gain, f"You chose row {j}, but only the rows {list(gain)} qualify."
        assert gain[j] > max(gain.values()) * (1 - 1e-9), (
            f"Row {max(gain, key=gain.get)} gains more than your row {j}. "
            "Check the curvature Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ, and its least value of 1e-12."
        )

    trials.verify(answer, holds, inputs)


# %% solution partner
def partner(i, E, K, can_fall):
    kappa = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-12)
    gain = (E - E[i]) ** 2 / (2 * kappa)
    return np.where(can_fall & (E[i] < E), gain, -np.inf).argmax()


check_partner(partner)
