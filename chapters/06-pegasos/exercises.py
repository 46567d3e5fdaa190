"""The checks and solutions of the code exercises of chapter 6."""

import numpy as np

from svmbook import checker, trials

# %% check pegasos_step
@checker
def check_pegasos_step(answer):
    answer = trials.contract(answer, may_change=[0])

    def gives(w, x, label, t, lam, wanted, hint):
        trials.expect(answer, (np.array(w, float), np.array(x, float), label, t, lam), wanted, hint)

    hint = "This row is beyond its edge, so w only shrinks. Project only if w is too long."
    gives([1, 0], [3, 0], 1, 4, 0.25, [0.75, 0], hint)
    hint = "A correct row inside the margin pushes too, with the step size 1 / (lam * t)."
    gives([1, 0], [0.5, 0], 1, 4, 0.5, [1, 0], hint)
    gives([1, 0], [2, 1], -1, 8, 0.5, [0.375, -0.25], "The label is in both the test and the push.")
    gives([1, 0], [1.2, 0], 1, 4, 0.5, [0.75, 0], "Test before you shrink.")
    gives([1, 0], [1, 0], 1, 4, 0.5, [0.75, 0], "On the edge, do not push.")
    gives([0, 0], [3, 4], 1, 1, 0.25, [1.2, 1.6], "A long w must end 1 / sqrt(lam) long.")

    def inputs(rng, size):
        w, x = rng.normal(size=(2, min(size, 4) + 1)).round(1)
        label, lam = int(rng.choice([-1, 1])), float(rng.choice([0.1, 0.3, 0.7, 2]))
        on_edge = np.isclose(label * w @ x, 1)
        return None if on_edge else (w, x, label, int(rng.integers(1, 3 * size)), lam)

    def reference(w, x, label, t, lam):
        subgradient = lam * w - label * x * (label * w @ x < 1)
        new = w - subgradient / (lam * t)
        return new if lam * new @ new <= 1 else new / (lam * new @ new) ** 0.5

    trials.compare(answer, reference, inputs, "Project after every step, with or without a push.")


# %% solution pegasos_step
def pegasos_step(w, x, label, t, lam):
    push = label / (lam * t) if label * (w @ x) < 1 else 0
    w = (1 - 1 / t) * w + push * x
    return w / max(1, np.sqrt(lam) * np.linalg.norm(w))


check_pegasos_step(pegasos_step)


# %% check violations
@checker
def check_violations(answer):
    answer = trials.contract(answer)
    X, y = np.array([[1.0, 0.0], [0.0, 1.0], [2.0, 0.0]]), np.array([1, -1, 1])
    for order, lam, wanted, hint in [
        ([0, 1, 2], 0.5, [1, 1, 0], "This is the pencil example. The first step always violates."),
        ([0, 0], 0.8, [1, 0, 0], "Step t tests the old w, which divides by lam * (t - 1)."),
        ([0, 0], 1.0, [1, 0, 0], "A row exactly on its edge does not violate."),
    ]:
        trials.expect(answer, (X @ X.T, y, np.array(order), lam), wanted, hint)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        # No margin then comes out at exactly 1, where rounding would decide.
        lam = float(rng.choice([0.317, 1.713, 5.119]))
        return (X @ X.T).round(2), y, rng.integers(len(y), size=3 * size), lam

    def reference(dots, y, order, lam):
        scores, caught = np.zeros(len(y)), []
        for t, i in enumerate(order, start=1):
            violated = y[i] * scores[i] < 1
            scores = (1 - 1 / t) * scores + violated * y[i] * dots[i] / (lam * t)
            caught += [i] * int(violated)
        return np.bincount(caught, minlength=len(y))

    hint = "Does your score include every row's count and label, and is y f compared with 1?"
    trials.compare(answer, reference, inputs, hint)


# %% solution violations
def violations(dots, y, order, lam):
    counts = np.zeros(len(y), dtype=int)
    for done, i in enumerate(order):
        score = (counts * y) @ dots[i] / (lam * done) if done else 0
        if y[i] * score < 1:
            counts[i] += 1
    return counts


check_violations(violations)
