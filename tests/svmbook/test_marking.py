"""The page's marking, in Node."""

import re
from math import sqrt

import numpy as np

from svmbook import ask
from svmbook.questions.assets import MODULES
from tests.node import marked
from tests.typed_answers import MEANT, NO_READING, TOSS_UPS, USUALLY

WIDTH = ask.number("", 2 * sqrt(2), slips=[(sqrt(2), "half"), (-2 * sqrt(2), "sign")])
THIRDS = ask.number("", -2 / 3)
ZERO = ask.number("", 0)
LOOSE = ask.number("", 212, within=5)
COUNT = ask.count("", 1225, slips=[(2450, "twice")])
VOTES = ask.count("", [2, 0], names=["v₀", "v₁"])
SHARE = ask.share("", 0.373, within=0.01, slips=[(0.627, "other class")])
PAIR = ask.vector("", [1 / 3, 0], slips=[([0, 1 / 3], "swapped")])
ONE = ask.one("", right="b", wrong={"a": "no", "c": "no"}, order=["a", "b", "c"])
SEVERAL = ask.several("", right={"a": "in", "c": "in"}, wrong={"b": "out"}, order=["a", "b", "c"])
ROWS = ask.rows("", [[0, 0], [1, 0], [0, 1]], right=[0, 2], slips=[([1], "the other")])

# A part, what it was given, and the verdict.
MARKINGS = [
    *((WIDTH, [text], ("right", "")) for text in ("2√2", "2.83", "2,8284", "2.82")),
    (WIDTH, ["width = √2 = 1.41"], ("wrong", 0)),
    (WIDTH, ["1.41"], ("wrong", 0)),
    (WIDTH, ["−2.83"], ("wrong", 1)),
    (WIDTH, ["2.8"], ("unread", "rough")),
    (WIDTH, ["2.9"], ("wrong", "other")),
    *((THIRDS, [text], ("unread", "rough")) for text in ("-0.66", "-6.6e-1")),
    (THIRDS, ["0.66"], ("wrong", "other")),
    (WIDTH, ["2.87"], ("wrong", "other")),
    (WIDTH, ["3"], ("wrong", "other")),
    (WIDTH, ["2,828"], ("unread", "comma")),
    *((ZERO, [text], ("right", "")) for text in ("0", "-0", "0.1+0.2-0.3")),
    (ZERO, ["0.001"], ("wrong", "other")),
    (LOOSE, ["217"], ("right", "")),
    (LOOSE, ["218"], ("wrong", "other")),
    (COUNT, ["50*49/2"], ("right", "")),
    *(
        (COUNT, [text], ("right", ""))
        for text in ("1,225", "1.225", "1 225", "n = 1,225", "1,225.")
    ),
    *((COUNT, [text], ("right", "")) for text in ("12.25×10^2", "0.07*17500", "2,450/2")),
    (COUNT, ["2,450"], ("wrong", 0)),
    (COUNT, ["1.226"], ("unread", "whole")),
    *((ask.count("", 7), [text], ("right", "")) for text in ("0.07*100", "7.000", "√7*√7")),
    (ask.count("", 7), ["7,000"], ("unread", "comma")),
    (ask.count("", 7), ["7.01"], ("unread", "whole")),
    (ask.count("", 7000), ["7.000"], ("unread", "point")),
    (ask.count("", 10**12), ["10^12 + 0.5"], ("unread", "whole")),
    (ask.count("", 1), ["100"], ("wrong", "other")),
    (COUNT, ["1226"], ("wrong", "other")),
    (COUNT, ["1200"], ("wrong", "other")),
    (COUNT, ["2450"], ("wrong", 0)),
    (COUNT, ["1225.5"], ("unread", "whole")),
    (VOTES, ["2", "0"], ("right", "")),
    (VOTES, ["2", "0.5"], ("unread", "whole")),
    (VOTES, ["2", "1"], ("wrong", "partly")),
    *((SHARE, [text], ("right", "")) for text in ("37%", "37", "0.37", "212/569", "37％")),
    (SHARE, ["0.37%"], ("wrong", "other")),
    (SHARE, ["63"], ("wrong", 0)),
    (PAIR, ["0.333", "0"], ("right", "")),
    (PAIR, ["0.33", "0"], ("unread", "rough")),
    (PAIR, ["0.34", "0"], ("wrong", "partly")),
    (PAIR, ["0", "1/3"], ("wrong", 0)),
    (PAIR, ["1", "0"], ("wrong", "partly")),
    (PAIR, ["1/3", ""], ("unread", "gaps")),
    (PAIR, ["1/3", "\u200b"], ("unread", "blank")),
    (PAIR, ["w₁ = 1/3", "w₂ = 0"], ("right", "")),
    (PAIR, ["", ""], ("unread", "blank")),
    (ONE, [1], ("right", "")),
    (ONE, [2], ("wrong", 2)),
    (ONE, [], ("unread", "unpicked")),
    (SEVERAL, [0, 2], ("right", "")),
    (SEVERAL, [0], ("wrong", 2)),
    (SEVERAL, [1, 2], ("wrong", 1)),
    (ROWS, [2, 0], ("right", "")),
    (ROWS, [1], ("wrong", 0)),
    (ROWS, [0], ("wrong", "missing")),
    (ROWS, [0, 1, 2], ("wrong", "extra")),
]


def exactly(value):
    return ask.number("", value, within=1e-9)


def not_marked_as(state, cases):
    """List the pairs of a text and an answer that earn anything else."""
    cases = list(cases)
    verdicts = marked((exactly(value), [text]) for text, value in cases)
    words = (MODULES / "words.js").read_text(encoding="utf-8")
    assert {reply for _, reply in verdicts} <= {"", *re.findall(r"^  (\w+):", words, re.MULTILINE)}
    return [(*case, got) for case, got in zip(cases, verdicts, strict=True) if got[0] != state]


def test_what_a_student_would_type_or_paste_is_right():
    assert not_marked_as("right", ((one, value) for value, texts in MEANT for one in texts)) == []


def test_none_of_it_is_right_for_another_value():
    cases = [(text, 3 * value + 0.37) for value, texts in MEANT for text in texts]
    # Beside a formula or a noun, a number need not be the one that was asked for.
    assert {got for *_, got in not_marked_as("wrong", cases)} == {("unread", "alone")}


def test_text_with_two_readings_costs_no_try():
    assert not_marked_as("unread", ((text, one) for text, *both in TOSS_UPS for one in both)) == []
    assert not_marked_as("unread", ((text, rarer) for text, _, rarer in USUALLY)) == []
    assert not_marked_as("right", ((text, usual) for text, usual, _ in USUALLY)) == []


def test_text_that_is_not_one_number_is_not_marked():
    assert not_marked_as("unread", ((text, value) for text in NO_READING for value in (1, 2))) == []


def test_an_answer_gets_its_verdict():
    assert marked(row[:2] for row in MARKINGS) == [verdict for *_, verdict in MARKINGS]


def test_any_answer_rounded_to_three_figures_is_right():
    rng = np.random.default_rng(0)
    values = [1.005, 0.09995, *rng.normal(size=300) * 10.0 ** rng.integers(-6, 7, 300)]
    assert set(marked((ask.number("", one), [f"{one:.3g}"]) for one in values)) == {("right", "")}


def test_any_jumble_of_keys_gets_a_verdict():
    rng = np.random.default_rng(0)
    keys = [*"0123456789" * 2, *" .,+-*/^()=e%!·½²√π|x", "ln", "log", "frac"]
    texts = ["".join(rng.choice(keys, rng.integers(1, 9))) for _ in range(3000)]
    states = {state for state, _ in marked((ask.count("", 7), [text]) for text in texts)}
    assert states == {"right", "wrong", "unread"}
