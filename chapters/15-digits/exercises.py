"""The checks and solutions of the code exercises of chapter 15."""

import numpy as np

from svmbook import checker, trials

from .lesson import moved

# %% check worst_pair
@checker
def check_worst_pair(answer):
    answer = trials.contract(answer)
    cases = [(0, 0)] * 5 + [(1, 7)] * 3 + [(3, 8)] * 2 + [(8, 3)] * 2 + [(9, 4)]
    slips = {
        "Leave out the correct answers, on the diagonal.": (0, 0),
        "A 3 read as 8 and an 8 read as 3 count for the same pair.": (1, 7),
        "Put the smaller digit first.": (8, 3),
    }
    hint = "Return the digits themselves, even if some digits never occur."
    trials.expect(answer, tuple(np.transpose(cases)), (3, 8), hint, slips=slips)

    def ranked(truth, said):
        pairs = [(min(two), max(two)) for two in zip(truth, said, strict=True) if two[0] != two[1]]
        return sorted(((pairs.count(pair), pair) for pair in set(pairs)), reverse=True)

    def inputs(rng, size):
        truth, said = rng.choice(rng.choice(10, size=4, replace=False), size=(2, 3 * size))
        counts = [count for count, _ in ranked(truth, said)] + [0, 0]
        return (truth, said) if counts[0] > counts[1] else None

    hint = "Add the mistakes in the two directions, for every pair of different digits."
    trials.compare(answer, lambda truth, said: ranked(truth, said)[0][1], inputs, hint)


# %% solution worst_pair
def worst_pair(truth, said):
    counts = np.zeros((10, 10))
    for true, read in zip(truth, said, strict=True):
        counts[true, read] += 1
    both_ways = np.triu(counts + counts.T, k=1)
    return np.unravel_index(both_ways.argmax(), both_ways.shape)


check_worst_pair(worst_pair)


# %% check with_moves
@checker
def check_with_moves(answer):
    answer = trials.contract(answer)

    def inputs(rng, size):  # ink right up to the edges, and labels in no order
        return rng.integers(1, 17, size=(size, 64)).astype(float), rng.integers(10, size=size)

    def holds(got, rows, labels):
        two = isinstance(got, tuple | list) and len(got) == 2
        assert two, "Return two things: the rows, and then their labels."
        more, names = map(np.asarray, got)
        shape = (3 * len(rows), 64)
        assert more.shape == shape, f"With two copies of each, the rows should have shape {shape}."
        assert names.shape == shape[:1], "Return one label for each row that you return."
        for by, which in [(0, "original"), (-1, "copy moved left"), (1, "copy moved right")]:
            for row, label in zip(rows, labels, strict=True):
                copy = (row.reshape(8, 8) @ np.eye(8, k=by)).ravel()
                found = np.all(more == copy, axis=1)
                advice = " Ink must not wrap round: the column left behind is blank." * abs(by)
                assert found.any(), f"A row's {which} is missing.{advice}"
                assert np.all(names[found] == label), "Do the labels follow the rows?"

    trials.verify(answer, holds, inputs, tries=3)


# %% solution with_moves
def with_moves(rows, labels):
    copies = [moved(rows, by) for by in (-1, 0, 1)]
    return np.vstack(copies), np.tile(labels, 3)


check_with_moves(with_moves)
