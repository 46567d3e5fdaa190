"""Across the book, a student who guesses by an option's place or length does only as chance does.

Mend a failure with `order`, or by rewording an option, and keep students' choices with `was`.
"""

import ast
import contextlib
import re
from collections import defaultdict

import pytest

from svmbook import ask
from tests.contents import PAGES, cells

# A guess may score this many standard deviations above or below chance.
LEEWAY = 2


@pytest.fixture(scope="module")
def choices():
    """Each choice that is written out in full. One that is computed changes with its numbers."""
    found = []
    for cell in (cell for page in PAGES for cell in cells(page) if "ask." in cell):
        for node in ast.walk(ast.parse(cell)):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("ask.one", "ask.several"):
                with contextlib.suppress(NameError):
                    found.append(eval(ast.unparse(node), {"ask": ask}))
    assert found
    return found


def lengths(choice):
    return [len(re.sub(r"\\[a-z]+", "x", re.sub(r"[${}^_`*]", "", text))) for text in choice.texts]


def places(choice):
    return list(range(len(choice.texts)))


@pytest.mark.parametrize("measure", [places, lengths])
def test_no_rank_is_right_more_or_less_often_than_chance(choices, measure):
    gains, variances = defaultdict(float), defaultdict(float)
    for choice in choices:
        sizes, right = measure(choice), choice.rule["right"]
        chance = len(right) / len(sizes)
        for rank, size in enumerate(sorted(sizes), start=1):
            tied = [at for at, other in enumerate(sizes) if other == size]
            guess = f"number {rank} of {len(sizes)}, in ask.{choice.form}"
            gains[guess] += sum(at in right for at in tied) / len(tied) - chance
            variances[guess] += chance * (1 - chance)
    tells = {guess: gain for guess, gain in gains.items() if gain**2 > LEEWAY**2 * variances[guess]}
    assert tells == {}, "Each of these is right so many more times than by chance."


def test_no_right_option_stands_out_by_its_length(choices):
    for choice in (one for one in choices if one.form == "one"):
        others = lengths(choice)
        assert others.pop(choice.rule["right"][0]) <= 1.25 * max(others) + 4, choice.texts
