"""The checks and solutions of the code exercises of chapter 13."""

import numpy as np

from svmbook import checker, trials
from svmlib import SVC

# %% check count_votes
@checker
def check_count_votes(answer):
    answer = trials.contract(answer)
    inputs = np.array([[2.0, -0.5, -3.0]]), [(0, 1), (0, 2), (1, 2)], 3
    slips = {
        "A positive score is a vote for pairs[k][1].": [[1, 0, 2]],
        "A negative score is a vote too, for pairs[k][0].": [[0, 1, 0]],
    }
    hint = "Does every classifier cast exactly one vote?"
    trials.expect(answer, inputs, [[1, 2, 0]], hint, slips=slips)

    def inputs(rng, size):
        q = int(rng.integers(2, min(size, 3) + 3))
        order = rng.permutation(q).tolist()
        pairs = [(a, b) for k, a in enumerate(order) for b in order[:k]]
        shape = size, len(pairs)
        return rng.integers(1, 25, shape) * rng.choice([-1, 1], shape) / 10, pairs, q

    def reference(scores, pairs, q):
        won = [[pair[int(f > 0)] for f, pair in zip(row, pairs, strict=True)] for row in scores]
        return [[winners.count(c) for c in range(q)] for winners in won]

    trials.compare(answer, reference, inputs, "Take the classes from `pairs` and `q`.")


# %% solution count_votes
def count_votes(scores, pairs, q):
    votes = np.zeros((len(scores), q), dtype=int)
    for k, (negative, positive) in enumerate(pairs):
        votes[:, positive] += scores[:, k] > 0
        votes[:, negative] += scores[:, k] < 0
    return votes


check_count_votes(count_votes)


# %% check knock_out
@checker
def check_knock_out(answer):
    answer = trials.contract(answer)

    def inputs(rng, size):
        q = min(size, 5) + 1
        table = np.triu(rng.integers(1, 25, (q, q)) * rng.choice([-1, 1], (q, q)), 1) / 10
        table = table - table.T

        def score(a, b):
            score.asked += 1
            return table[a, b]

        score.asked, score.table = 0, table
        score.__doc__ = f"score(a, b) is entry [a][b] of {table.tolist()}"
        return score, q

    def holds(winner, score, q):
        asked, left = score.asked, list(range(q))
        while len(left) > 1:
            del left[int(score.table[left[0], left[1]] > 0)]
        assert np.ndim(winner) == 0 and winner == left[0], (
            f"The last class standing is {left[0]}. Start with 0 against 1, check the sign, "
            "and let each winner meet the next class."
        )
        assert asked == q - 1, f"Call score once for each meeting: {q - 1} in all, not {asked}."

    trials.verify(answer, holds, inputs)


# %% solution knock_out
def knock_out(score, q):
    champion = 0
    for challenger in range(1, q):
        if score(challenger, champion) > 0:
            champion = challenger
    return champion


check_knock_out(knock_out)


# %% check unmasked
@checker
def check_unmasked(answer):
    from svmlib import SVC

    answer = trials.contract(answer)
    model = trials.attempt(answer)
    assert isinstance(model, SVC), "Return one of svmlib's SVCs."
    assert model.multiclass == "ovr", 'Set multiclass="ovr".'
    model.fit([[0.0], [2.0], [4.0]], ["A", "B", "C"])
    for x, wanted in [*((x / 20, "B") for x in range(30, 51)), (0, "A"), (4, "C")]:
        said = model.predict([[x]])[0]
        assert said == wanted, (
            f"At x = {x} your model says {said}, where {wanted} is wanted. "
            "Which kernel lets a score rise in the middle and fall at both ends? "
            "If you have it already, try moderate values of C and gamma."
        )


# %% solution unmasked
def unmasked():
    return SVC(kernel="rbf", gamma=0.5, C=10, multiclass="ovr")


check_unmasked(unmasked)
