"""The page's marking, in Node."""

import numpy as np

from svmbook import ask
from tests.node import marked
from tests.typed_answers import MARKINGS, READINGS


def test_a_typed_number_is_read_or_gets_its_reason():
    parts = [ask.number("", 0 if isinstance(value, str) else value) for _, value in READINGS]
    assert marked((part, [text]) for part, (text, _) in zip(parts, READINGS, strict=True)) == [
        ("unread", value) if isinstance(value, str) else ("right", "") for _, value in READINGS
    ]


def test_an_answer_gets_its_verdict():
    assert marked(row[:2] for row in MARKINGS) == [verdict for *_, verdict in MARKINGS]


def test_any_answer_rounded_to_three_figures_is_right():
    rng = np.random.default_rng(0)
    values = [1.005, 0.09995, *rng.normal(size=300) * 10.0 ** rng.integers(-6, 7, 300)]
    assert set(marked((ask.number("", one), [f"{one:.3g}"]) for one in values)) == {("right", "")}
