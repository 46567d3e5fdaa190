"""The checks and solutions of the code exercises of chapter 3."""

import numpy as np

from svmbook import checker, trials

# %% check chord
@checker
def check_chord(answer):
    answer = trials.contract(answer)
    u, v = np.array([-2.0, 0.3]), np.array([2.0, 1.9])

    def described(g, words):
        g.__doc__ = words
        return g

    bowl = described(lambda z: z @ z, "z @ z")
    hint = "A bowl must pass. Which side is larger? Does u have the share s on both?"
    trials.expect(answer, (bowl, u, v), True, hint)
    dome = described(lambda z: -(z @ z), "-(z @ z)")
    trials.expect(answer, (dome, u, v), False, "An upturned bowl must fail.")
    flat = described(lambda z: 7.3 * z[0] - z[1] / 3 + 0.1, "7.3 z[0] - z[1] / 3 + 0.1")
    trials.expect(answer, (flat, u, v), True, "A straight graph passes. Allow for rounding.")
    wave = described(lambda z: 1 - np.cos(np.pi * z[0]), "1 - cos(pi z[0])")
    hint = "This one passes at the midpoint but fails elsewhere. Every s must pass."
    trials.expect(answer, (wave, u, v), False, hint)

    # A straight graph with one narrow bump, at each of the values of s in turn.
    for at in np.arange(1, 100) / 100:
        spot = at * u + (1 - at) * v
        for height, passes in ((1e-8, False), (1e-10, True), (-1.0, True)):

            def bumped(z, spot=spot, height=height):
                return flat(z) + height * (np.linalg.norm(z - spot) < 1e-3)

            words = f"a straight graph, with a narrow bump of height {height:g} at s = {at:g}"
            hint = "Try s = 0, 0.01, ..., 1, and allow exactly 1e-9 above the chord."
            trials.expect(answer, (described(bumped, words), u, v), passes, hint)


# %% solution chord
def chord_passes(g, u, v):
    return all(
        g(s * u + (1 - s) * v) <= s * g(u) + (1 - s) * g(v) + 1e-9
        for s in np.linspace(0, 1, 101)
    )


check_chord(chord_passes)


# %% check room_for_b
@checker
def check_room_for_b(answer):
    answer = trials.contract(answer)
    X, y = np.array([[0.0, 0], [1, 0], [3, 1], [4, 4]]), np.array([-1, -1, 1, 1])
    slips = {"Rows must score ±1, not just 0.": (-7, -2)}
    hint = "Take the highest of the positive rows' bounds, and the lowest of the negative's."
    trials.expect(answer, (X, y, np.array([2.0, 1])), (-6, -3), hint, slips=slips)
    hint = "This w is too short for any b. Do not sort the two ends."
    trials.expect(answer, (X, y, np.array([0.5, 0])), (-0.5, -1.5), hint)

    def inputs(rng, size):
        X, y = trials.rows(rng, size, ties=True)
        return X, y, rng.normal(size=X.shape[1]).round(1)

    def reference(X, y, w):
        return 1 - min(row @ w for row in X[y == 1]), -1 - max(row @ w for row in X[y == -1])

    trials.compare(answer, reference, inputs, "The rows may come in any order.")


# %% solution room_for_b
def room_for_b(X, y, w):
    limits = y - X @ w
    return limits[y > 0].max(), limits[y < 0].min()


check_room_for_b(room_for_b)
