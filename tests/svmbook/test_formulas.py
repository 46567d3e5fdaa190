"""What the build takes and refuses in a formula, and how paper shows one."""

import re

import numpy as np
import pytest

from svmbook import ask, medium, scripts
from svmbook.publish.sheets import paper
from svmbook.publish.sheets.catalogue import Entry
from svmbook.publish.sheets.draw import Item, Work
from svmbook.questions import assets
from svmbook.questions.markup import Markup
from tests.derivations import lagrangian, wall


def built(*parts):
    question = ask.question("Go on.", *parts, name="mine", solution="So.")
    question.variant(0).verify("mine")
    return question


def formula(key, uses, check=lambda: 0, **more):
    return ask.formula("Which?", key, uses=uses, check=check, **more)


def soft(w, b, xi, alpha, mu, C, X, y):
    return w @ w / 2 + C * xi.sum() - alpha @ (y * (X @ w + b) - 1 + xi) - mu @ xi


def tube(w, b, alpha, alpha_star, eps, X, y, phi):
    errors = y - np.array([phi(row) for row in X]) @ w - b
    return w @ w / 2 - alpha @ (eps - errors) - alpha_star @ (eps + errors)


@pytest.mark.parametrize(
    "part",
    [
        wall(),
        formula(r"C - \alpha_i - \mu_i", r"C \alpha_i \mu_i", ask.gradient(soft, "xi")),
        formula(
            r"w = \sum_i \alpha_i y_i x_i, \sum_i \alpha_i y_i = 0, \alpha_i + \mu_i = C",
            r"w C \alpha_i \mu_i y_i x_i",
            ask.gradient(soft, "w", "b", "xi"),
        ),
        formula(
            r"\sum_i \beta_i y_i - \varepsilon \sum_i (\alpha_i + \alpha_i^*)"
            r" - \tfrac12 \sum_{ij} \beta_i \beta_j K_{ij}",
            r"\alpha_i \alpha_i^* \beta_i y_i \varepsilon K_{ij}",
            ask.least(tube, "w", "b"),
            given=[r"\beta_i = \alpha_i - \alpha_i^*", r"\sum_i \beta_i = 0"],
            symbols={"y_i": "number"},
        ),
        formula(
            r"K_{ii} + K_{jj} - 2K_{ij}",
            "k i j",
            lambda X, phi, i, j: np.sum((phi(X[i]) - phi(X[j])) ** 2),
        ),
        formula(
            r"(K + \lambda I)^{-1} y",
            r"K_{ij} \lambda y_i",
            lambda K, lam, y: np.linalg.solve(K + lam * np.eye(len(y)), y),
        ),
        formula(
            r"(x \cdot z)^2",
            "x z",
            lambda x, z, phi: phi(x) @ phi(z),
            given=["d = 2", r"\phi(x) = (x_1^2, \sqrt2 x_1 x_2, x_2^2)"],
        ),
        formula(r"C_+ / C_-", "C_+ C_-", lambda C_plus, C_minus: C_plus / C_minus),
    ],
)
def test_a_true_key_agrees_with_its_check(part):
    built(part)


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (formula(r"\|w\|^2", "w", lambda w: w @ w / 2), "but its check gives"),
        (formula(r"w = -\alpha u", r"w \alpha u", ask.gradient(lagrangian, "w")), "holds, but"),
        (formula(r"\alpha_i \ge 0, \alpha_i \le C", r"\alpha_i C", lambda: 0), "does not hold"),
        (formula(r"\sum_i \alpha_i", r"\alpha_i", ask.least(soft, "w", "b", "xi")), "-inf"),
        (formula("w", "w", lambda weights: weights), "takes weights, which is no symbol"),
        (formula(r"w \cdot x", "w"), "`uses` leaves out"),
        (formula(r"w \cdot q", "w q"), "give its kind in `symbols`: q"),
        (formula("q", "q", symbols={"q": "tensor"}), "no such kind of symbol as tensor"),
        (formula(r"(w \cdot x", "w x"), "cannot be read. A bracket"),
        (formula("K_{ij}", "k", given=[r"K_{ij} = x_i \cdot x_j"]), "Define k(x, z)"),
        (formula("b", "b", given=["b^2 = -1"]), "Too few random values"),
        (formula(r"\max(0, C)", "C"), "both sides of a kink"),
        (formula("b = 1", "b", given=["2b = 2"]), "condition 1 of its key follows"),
        (formula(r"\alpha \cdot y", r"\alpha_i y_i", given=[r"\alpha^T y = 0"]), "its key 0"),
        (formula("y_i b", "y_i b", slips=[("b / y_i", "No.")]), "told from the right answer"),
        (formula("b", "b", slips=[("2b", "No."), ("b + b", "No.")]), "told from another slip"),
    ],
)
def test_the_build_refuses_a_formula_that_is_false_or_cannot_be_marked_fairly(part, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        built(part)


def test_a_drill_draws_again_when_its_numbers_make_a_slip_right(monkeypatch):
    monkeypatch.setattr("svmbook.ask.display", lambda _: None)

    @ask.drill(title="Twice")
    def twice(rng):
        n = int(rng.integers(1, 4))
        part = formula(f"{n}b", "b", lambda b: n * b, slips=[("b", "Once only?")])
        return ask.variant("Go on.", part, solution="So.")

    assert {one.parts[0].key for one in twice.variants()} == {"2b", "3b"}


def test_a_sheet_has_room_for_each_step_and_only_its_key_has_the_answers():
    item = Item(Entry(None, "question", "it", "it"), "", 3, [built(wall()).variant(0)], "")
    sheet, key = (paper.article(Work("Test", [item], 1), 1, is_key) for is_key in (False, True))
    assert sheet.count('<p class="formula"></p>') == key.count("or any equal form") == 3
    assert "Mind the sign." in key and "Mind the sign." not in sheet and "$" not in key


def test_an_edition_without_solutions_lets_a_step_be_skipped_but_does_not_show_it():
    markup = Markup()
    html = medium.chosen(markup.variant(built(wall()).variant(0), "question"), solutions=False)
    shown = " ".join(markup.texts[name] for _, name in medium.TEXT.findall(html))
    assert "Skip this step" in html and r"w = \alpha u" not in shown


@pytest.mark.parametrize("entry", ["formula/audit.js", "widget.js", "progress.js"])
def test_no_two_modules_of_a_script_share_a_name(entry):
    # A second function of one name would replace the first in silence.
    declared = r"^(?:export )?(?:const|let|class|function\*?) (\w+)"
    names = re.findall(declared, scripts.joined(assets.MODULES / entry), re.MULTILINE)
    assert len(names) == len(set(names))
