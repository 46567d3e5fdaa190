"""Where the optimum is not unique, the page, its link, its stepper and its script still agree."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.datasets import load_iris

from svmbook.play import playground
from svmlib import datasets
from tests.book.playground_driver import links_to

IRIS = load_iris()


def surrounded(seed):
    """Three classes round a fourth, whose one-vs-rest machine has w = 0."""
    X, y = datasets.three_classes(45, seed)
    middle = np.random.default_rng(seed).uniform(-0.2, 0.2, (5, 2))
    return np.vstack([X, middle]).round(3), [*y, *[3] * 5]


def repeated(seed):
    X, y = datasets.overlapping(40, seed)
    return X.round(), y


@pytest.mark.parametrize(
    ("rows", "settings"),
    [
        ((IRIS.data[:, 2:], IRIS.target), {"kernel": "linear", "multiclass": "ovr", "C": 0.316}),
        (surrounded(0), {"kernel": "linear", "multiclass": "ovr"}),
        (repeated(1), {"kernel": "rbf", "C": 10}),
    ],
    ids=["iris", "surrounded", "repeated"],
)
def test_after_a_drag_page_link_stepper_and_script_agree(show, rows, settings, monkeypatch, capsys):
    play = show(*rows, **settings)
    play.drag(rows[0][0], rows[0][0] + (0.3, 0.2))
    assert (play.points()[:, :2] != rows[0]).any()
    totals, picture = play.totals(), play.picture()
    assert "α is not unique" in play.root.locator(".pg-tie").inner_text()

    linked = show("separable", fragment="#" + play.link().partition("#")[2])
    assert linked.totals() == totals
    assert (np.abs(linked.picture() - picture) > 30).mean() < 1e-4

    linked.page.clock.install()
    linked.press("Step through SMO")
    linked.press("Play")
    for _ in range(4):
        linked.page.clock.run_for(7000)
    assert "olved" in linked.hint() and linked.totals() == totals

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", plt.close)
    exec(play.copy("Copy as Python"), {})
    printed = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    assert printed == {
        name: totals[name].split()[0] for name in ("Support vectors", "Training errors")
    }


def test_the_page_says_what_is_not_unique_and_only_then(show):
    cases = [
        ([[0, 0], [2, 0], [0, 2]], [-1, 1, 1], 10, ""),
        ([[0, 0], [2, 0], [2, 1]], [-1, 1, 1], 10, ""),  # a third row on the margin, but α is fixed
        ([[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1], 10, "α is not unique"),
        ([[0, 0], [2, 0]], [-1, 1], 0.1, "b is not unique"),
    ]
    play = show("separable")
    links = links_to(playground(X, y, kernel="linear", C=C).scene for X, y, C, _ in cases)
    for link, (*_, words) in zip(links, cases, strict=True):
        play.follow(link)
        play.settle()
        assert play.root.locator(".pg-tie").inner_text().partition(":")[0] == words, link
