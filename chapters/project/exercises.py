"""The checks and solutions of the code exercises of the project."""

import numpy as np

from svmbook import checker, trials

# %% check rbf
@checker
def check_rbf(answer):
    from svmlib import gram_matrix

    answer = trials.contract(answer, returns=np.ndarray)
    A, Z = np.array([[0.0, 0], [3, 4]]), np.array([[0.0, 0], [3, 0], [1, 1]])
    squared = np.array([[0, 9, 2], [25, 16, 13]])
    slips = {
        "The distance should be squared.": np.exp(-0.1 * np.sqrt(squared)),
        "The kernel should fall with distance. Check the sign.": np.exp(0.1 * squared),
        "Multiply by γ, rather than dividing.": np.exp(-squared / 0.1),
    }
    hint = "Square the difference in each feature, and then add over the features."
    trials.expect(answer, (A, Z, 0.1), np.exp(-0.1 * squared), hint, slips=slips)

    def inputs(rng, size):
        X, _ = trials.rows(rng, size, ties=True)
        X = X[:, rng.integers(2) :]  # Some tables have one feature.
        A, Z = (X[: rng.integers(1, len(X) + 1)] for _ in range(2))
        return A, Z if rng.random() < 0.5 else Z[::-1] / 2, rng.integers(1, 30) / 100

    def reference(A, Z, gamma):
        return gram_matrix(A, Z, kernel="rbf", gamma=gamma)

    hint = "Allow for any number of rows and features, and for a row that is in both tables."
    trials.compare(answer, reference, inputs, hint)


# %% solution rbf
def rbf(A, Z, gamma):
    squared = ((A[:, None] - Z) ** 2).sum(axis=2)
    return np.exp(-gamma * squared)


check_rbf(rbf)


# %% check score
@checker(builds_on={"rbf": ("step 1", check_rbf)})
def check_score(answer):
    from svmlib import gram_matrix

    answer = trials.contract(answer, returns=np.ndarray)
    # The rows are so far apart that the kernel of any two is nearly zero.
    X, beta = np.array([[0.0], [10], [20]]), np.array([2.0, -3, 1])
    slips = {
        "Add the bias.": [2, -3],
        "Add the bias once, after the sum.": [3.5, -1.5],
        "The bias is added, not taken away.": [1.5, -3.5],
    }
    hint = "Weight each training row's kernel by its β, which already has its sign."
    trials.expect(answer, (X[:2], X, beta, 0.5, 1.0), [2.5, -2.5], hint, slips=slips)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        Z = np.vstack([X, X / 2])[: rng.integers(1, 2 * len(X))]
        beta = y * rng.uniform(0, 3, len(y)).round(1)
        return Z, X, beta, round(rng.normal(), 1), rng.integers(1, 30) / 100

    def reference(Z, X, beta, b, gamma):
        return b + beta @ gram_matrix(X, Z, kernel="rbf", gamma=gamma)

    trials.compare(answer, reference, inputs, hint)


# %% solution score
def score(Z, X, beta, b, gamma):
    return rbf(Z, X, gamma) @ beta + b


check_score(score)


# %% check box
@checker
def check_box(answer):
    answer = trials.contract(answer, returns=(np.ndarray, np.ndarray))
    slips = {
        "Those are the limits of α. Multiply them by the label.": ([0, 0], [2, 2]),
        "A lower bound cannot be above its upper bound.": ([0, 0], [2, -2]),
        "Return the lower bounds first.": ([2, 0], [0, -2]),
    }
    hint = "Put α = 0 and α = C into β = y α, for each label."
    trials.expect(answer, (np.array([1, -1]), 2.0), ([0, -2], [2, 0]), hint, slips=slips)

    def inputs(rng, size):
        return trials.rows(rng, size, ties=True)[1], rng.integers(1, 90) / 10

    def reference(y, C):
        return C * (y - 1) / 2, C * (y + 1) / 2

    trials.compare(answer, reference, inputs, f"{hint} C need not be a whole number.")


# %% solution box
def box(y, C):
    return np.minimum(y * C, 0), np.maximum(y * C, 0)


check_box(box)


# %% check pick_pair
@checker
def check_pick_pair(answer):
    answer = trials.contract(answer, returns=(int, int))
    E, beta = np.array([-3.0, 4, -1, 2]), np.array([1.0, -1, 0.5, -0.5])
    lo, hi = np.array([0.0, -1, 0, -1]), np.array([1.0, 0, 1, 0])
    slips = {
        "Row 0 is at its upper bound, so it cannot rise.": (0, 3),
        "Row 1 is at its lower bound, so it cannot fall.": (2, 1),
        "Leave out the rows that cannot move the right way.": (0, 1),
        "Return i, the row that will rise, first.": (3, 2),
    }
    hint = "Count places in the whole of E, and not among the rows that you kept."
    trials.expect(answer, (E, beta, lo, hi), (2, 3), hint, slips=slips)

    def inputs(rng, size):
        y, C = trials.rows(rng, size, ties=True)[1], rng.choice([0.5, 3.0])
        beta = y * C * rng.choice([0, 0, 0.001, 0.4, 0.999, 1], len(y)) + 0.0
        lo, hi = C * (y - 1) / 2, C * (y + 1) / 2
        # Ties are common: at the first step, every error is 1 or −1.
        ranks = rng.permutation(len(y)) % rng.choice([1, 2, len(y), len(y)])
        E = (ranks + rng.integers(-12, 5)) * rng.choice([0.1, 50])
        return (E, beta, lo, hi) if any(beta < hi) and any(beta > lo) else None

    def holds(pair, E, beta, lo, hi):
        i, j = pair
        for row, way, able, cost in [(i, "rise", beta < hi, E), (j, "fall", beta > lo, -E)]:
            assert -len(E) <= row < len(E), f"There is no row {row}."
            assert able[row], (
                f"You chose row {row} to {way}, and it cannot. Such a row must never win, "
                "whatever its error, and even in a tie."
            )
            best = np.flatnonzero(able)[cost[able].argmin()]
            assert E[row] == E[best], f"You chose row {row} to {way}, but row {best} is better."

    trials.verify(answer, holds, inputs)


# %% solution pick_pair
def pick_pair(E, beta, lo, hi):
    i = np.where(beta < hi, E, np.inf).argmin()
    j = np.where(beta > lo, E, -np.inf).argmax()
    return i, j


check_pick_pair(pick_pair)


# %% check move
@checker
def check_move(answer):
    answer = trials.contract(answer, returns=(np.ndarray, np.ndarray), may_change=[3, 4])
    errors = "β is right, but E is not. Every row's error gains δ times (Kᵢₜ − Kⱼₜ)."
    E, beta, K = np.array([-1.0, 1]), np.zeros(2), np.array([[1, 0.5], [0.5, 1]])
    for upper, lower, delta, hint in [
        (9.0, -9.0, 2, "The box is far away, so go to the top of the parabola."),
        (1.0, -9.0, 1, "βᵢ must stop at its upper bound."),
        (9.0, -1.0, 1, "βⱼ must stop at its lower bound."),
    ]:
        inputs = 0, 1, K, E, beta, np.array([0, lower]), np.array([upper, 0])
        wanted = [delta, -delta], [delta / 2 - 1, 1 - delta / 2]
        slips = {
            "β is right. Now bring the errors up to date.": (wanted[0], E),
            "β is right, but E's change has the wrong sign.": (wanted[0], 2 * E - wanted[1]),
        }
        trials.expect(answer, inputs, wanted, (hint, errors), slips=slips)
    for alike in (1, 1 + 1e-15):
        K = np.array([[1.0, alike], [alike, 1]])
        inputs = 0, 1, K, E, beta, np.array([0.0, -3]), np.array([3.0, 0])
        hint = "Here κ is zero, or just below it, so go as far as the box allows."
        trials.expect(answer, inputs, ([3, -3], E), (hint, errors))

    def inputs(rng, size):
        (X, y), C = trials.rows(rng, size, ties=True), rng.choice([0.5, 3.0, 20.0])
        beta = y * C * rng.choice([0, 0.2, 0.7, 1], len(y)) + 0.0
        lo, hi = C * (y - 1) / 2, C * (y + 1) / 2
        E, K = rng.normal(size=len(y)).round(1), X @ X.T * rng.choice([0.01, 1])
        i, j = sorted(rng.permutation(len(y))[:2].tolist(), key=lambda t: E[t])
        suits = E[i] < E[j] and beta[i] < hi[i] and beta[j] > lo[j]
        return (i, j, K, E, beta, lo, hi) if suits else None

    def reference(i, j, K, E, beta, lo, hi):
        u = np.eye(len(E))[i] - np.eye(len(E))[j]
        room = np.where(u > 0, hi - beta, beta - lo)[u != 0].min()
        delta = min(room, -(u @ E) / max(u @ K @ u, 1e-12))
        return beta + delta * u, E + delta * K @ u

    trials.compare(answer, reference, inputs, ("Check κ, and the room left in the box.", errors))


# %% solution move
def move(i, j, K, E, beta, lo, hi):
    kappa = K[i, i] + K[j, j] - 2 * K[i, j]
    top = (E[j] - E[i]) / kappa if kappa > 0 else np.inf
    delta = min(top, hi[i] - beta[i], beta[j] - lo[j])
    beta = beta.copy()
    beta[i] += delta
    beta[j] -= delta
    return beta, E + delta * (K[i] - K[j])


check_move(move)


# %% check train
@checker(
    builds_on={
        "box": ("step 3", check_box),
        "pick_pair": ("step 4", check_pick_pair),
        "move": ("step 5", check_move),
    }
)
def check_train(answer):
    from svmlib import gram_matrix

    answer = trials.contract(answer, returns=(np.ndarray, float))
    X, y = np.array([[0.0, 0], [2, 0], [0, 2]]), np.array([-1, 1, 1])
    beta = [-1, 0.5, 0.5]
    slips = {
        "β is right. Check the sign of the bias.": (beta, 1),
        "β is right. The bias is minus half of Eᵢ + Eⱼ.": (beta, -2),
        "One move is not enough. Pick again.": ([-0.5, 0.5, 0], 0),
    }
    hint = "This is the pencil example of chapter 10. Are your β and E arrays of floats?"
    inputs = X @ X.T, y, 10.0, 1e-9
    trials.expect(answer, inputs, (beta, -1), hint, slips=slips, tol=1e-6)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        K = gram_matrix(X, kernel="rbf", gamma=0.1)
        return K, y, rng.choice([0.3, 2.0, 10.0]), rng.choice([1e-6, 0.01, 0.5])

    def optimal(got, K, y, C, tol):
        beta, b = got
        assert beta.shape == y.shape, f"β should have the shape {y.shape}, not {beta.shape}."
        alpha, E = y * beta, K @ beta + b - y
        assert np.all((alpha > -1e-9) & (alpha < C + 1e-9)), "Your β is outside the box."
        assert abs(beta.sum()) < 1e-9, "Your coefficients do not add up to zero."
        least = E[beta < C * (y > 0) - 1e-9].min()
        most = E[beta > -C * (y < 0) + 1e-9].max()
        assert most - least < tol + 1e-9, f"You stopped at a gap of {most - least:.3g}."
        assert max(most, -least) < tol / 2 + 1e-9, "β is right, but the bias is not."

    trials.verify(answer, optimal, inputs, tries=12)


# %% solution train
def train(K, y, C, tol):
    lo, hi = box(y, C)
    beta, E = np.zeros(len(y)), -y.astype(float)
    for _ in range(100_000):
        i, j = pick_pair(E, beta, lo, hi)
        if E[j] - E[i] <= tol:
            return beta, -(E[i] + E[j]) / 2
        beta, E = move(i, j, K, E, beta, lo, hi)
    raise RuntimeError("There is still a gap after 100,000 steps.")


check_train(train)
