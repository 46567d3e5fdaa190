"""`work_out`: its numbers, its words and its marking."""

import json
import re
from fractions import Fraction as F
from math import inf

import numpy as np
import pytest
from bs4 import BeautifulSoup
from scipy.optimize import linprog

from svmbook import work_out
from svmbook.maths import typeset
from svmbook.working import markup
from svmbook.working.optimum import NoKernel, Overlap
from svmbook.working.pictures import drawn
from svmlib import SVC

THREE = [[0, 0], [2, 0], [0, 1]], [-1, 1, 1]
RECTANGLE = [[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1]
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [-1, -1, 1, 1]


def seeded(count, start=0):
    """Give problems on so small a grid that many have twins, ties or overlapping classes."""
    for seed in range(start, start + count):
        rng = np.random.default_rng(seed)
        m = 12 if seed % 100 == 0 else rng.integers(1, 7)
        X = rng.integers(-2, 3, (m, rng.integers(1, 4))) / rng.choice([1, 1, 2])
        kernel = str(rng.choice(["linear", "linear", "poly", "precomputed"]))
        if kernel == "precomputed":
            X = X @ X.T - (rng.random() < 0.2) * np.diag(rng.integers(0, 2, m))
        C = [inf, inf, F(1, 10), F(1, 2), 1, 10][rng.integers(6)]
        settings = {"bias": rng.random() < 0.75, "half": rng.random() < 0.75}
        settings |= {"coef0": rng.choice([0, 1, 1, -1]), "points": X[:1]}
        yield work_out(X, rng.choice([-1, 1], m), kernel, C, **settings)


def arrays(working):
    return np.array(working.problem.K, object), np.array(working.problem.y, object)


def values(working, alpha, b):
    """Give the primal and the dual value from their definitions, or None where infeasible."""
    (K, y), problem, alpha = arrays(working), working.problem, np.array(alpha, object)
    weight = F(1, 2) if problem.half else F(1)
    beta = alpha * y / (2 * weight)
    slack = sum(max(0, 1 - margin) for margin in y * (K @ beta + b))
    primal = weight * (beta @ K @ beta) + (problem.C or 0) * slack
    in_box = min(alpha) >= 0 and max(alpha) <= (problem.C or inf)
    is_feasible = in_box and not (problem.bias and alpha @ y)
    dual = sum(alpha) - weight * (beta @ K @ beta)
    return primal if problem.C or not slack else None, dual if is_feasible else None


def test_thousands_of_problems_have_a_gap_of_exactly_zero_or_a_proof_that_they_have_no_solution():
    met = set()
    for working in seeded(2000):
        (K, y), problem, outcome = arrays(working), working.problem, working.outcome
        if isinstance(outcome, NoKernel):
            assert outcome.v @ K @ outcome.v < 0
        elif isinstance(outcome, Overlap):
            v = y * outcome.weights
            assert min(outcome.weights) >= 0 and sum(outcome.weights) == 1 + problem.bias
            assert not (problem.C or any(K @ v) or (problem.bias and sum(v)))
        else:
            assert all(type(number) is F for number in (*working.alpha, working.b))
            assert values(working, working.alpha, working.b) == (working.objective,) * 2
            for end, step in zip(working.b_range, (F(-1, 10**9), F(1, 10**9)), strict=True):
                if problem.bias and abs(end) < inf:
                    assert values(working, working.alpha, end)[0] == working.objective
                    assert values(working, working.alpha, end + step)[0] != working.objective
            kinds = {
                "α": outcome.loose,
                "b": len({*working.b_range}) > 1,
                "w": working.width == inf,
            }
            met |= {name for name, is_met in kinds.items() if is_met}
        if not isinstance(outcome, NoKernel):
            assert np.linalg.eigvalsh(K.astype(float))[0] > -1e-9
        met.add(type(outcome).__name__)
    assert met == {"Optimum", "Overlap", "NoKernel", "α", "b", "w"}


def test_the_ranges_of_the_multipliers_are_those_of_a_linear_program():
    loose = 0
    for working in (one for one in seeded(200) if one.alpha):
        K, y = (array.astype(float) for array in arrays(working))
        alpha, m, problem = np.array(working.alpha, float), len(y), working.problem
        # The same w and the same Σα give the same dual value.
        laws = np.vstack([K * y, np.ones(m), y * problem.bias])
        c = np.random.default_rng(m).normal(size=m)
        box = (0, problem.C and float(problem.C))
        goals = [*np.eye(m), *-np.eye(m)] if working.outcome.loose else [c]
        found = [linprog(goal, A_eq=laws, b_eq=laws @ alpha, bounds=box).x for goal in goals]
        expected = np.column_stack([np.min(found, axis=0), np.max(found, axis=0)])
        np.testing.assert_allclose(np.array(working.alpha_range, float), expected, atol=1e-6)
        loose += bool(working.outcome.loose)
    assert loose > 10


def test_every_working_is_typeset_as_the_book_would_and_passes_its_own_check():
    formulas = set()
    for working in seeded(90, start=5001):
        text = working.text()
        assert "✗" not in text and (working.alpha is None or "duality gap is $0$" in text)
        assert not re.search(r"[$*\\{}]", markup.as_html(text))
        formulas |= set(re.findall(r"\$\$?([^$]+)\$\$?", text))
        if made := drawn(working.problem, working.outcome):
            json.dumps(made.as_json(), allow_nan=False)

    def printed(html):
        return re.sub(r"<[^>]+>|[\s\u2061]", "", html)

    for tex in sorted(formulas)[::5]:
        ours = printed(markup.as_html(f"$${tex}$$"))
        assert ours == printed(typeset(tex, display=True))
        assert all(sign.isascii() or sign in markup.GLYPHS for sign in ours)


def test_every_equation_of_the_working_holds_at_the_solution():
    checked = 0
    for working in (one for one in seeded(250) if one.alpha):
        known = {f"a{i + 1}": a for i, a in enumerate(working.alpha)} | {"b": working.b, "F": F}
        known |= {"D": working.objective}
        text = working.text("The dual", "The equations")
        for tex in re.findall(r"\$\$?([^$]+)\$\$?", text) * ("too long" not in working.text()):
            for one in tex.split(r", \quad"):
                code = re.sub(r"\\alpha_\{(\d+)\}", r"a\1", one).replace("^", "**").strip()
                code = re.sub(r"\\tfrac\{(\d+)\}\{(\d+)\}", r"F(\1,\2)", code)
                if "=" in code and not re.search(r"[\\_]", code):
                    code = re.sub(r"(?<=[\d)]) (?=[ab])", "*", code).replace("=", "==")
                    assert eval(code, known), (one, working)
                    checked += 1
    assert checked > 1000


def test_three_points_are_worked_in_fractions_and_surds():
    working = work_out(*THREE, points=[[1, 1]])
    assert (working.alpha, working.w, working.b) == ((F(5, 2), F(1, 2), 2), (1, 2), -1)
    assert r"\frac{2}{\sqrt{5}} = \frac{2\sqrt{5}}{5} \approx 0.8944" in working.text()
    assert working.score(["1/3", 0.1]) == F(-7, 15)
    assert repr(working) == "<Working: alpha = (5/2, 1/2, 2), w = (1, 2), b = -1>"
    assert work_out(*THREE, half=False).alpha == (5, 1, 4)


def test_a_polynomial_score_is_multiplied_out():
    working = work_out(*XOR, "poly")
    assert working.alpha == (F(1, 8),) * 4 and working.w is None
    assert "f(z) = - z_{1} z_{2}\n" in working.text()
    cubic = work_out([-1, 0, 1, 2], [1, -1, 1, -1], "poly", degree=3, gamma="1/2", coef0=2)
    assert r"- \tfrac{4}{3} z^{3} + 2 z^{2} + \tfrac{4}{3} z - 1" in cubic.text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (RECTANGLE, r"0 \le \alpha_{1} \le \tfrac{1}{2}"),
        (([-1, 1], [-1, 1], "linear", 0.25), r"- \tfrac{1}{2} \le b \le \tfrac{1}{2}"),
        (([1, 2], [1, 1]), r"Every $b \ge 1$ is optimal"),
        ((*XOR, "linear", 1), "There is no boundary"),
        (XOR, r"\tfrac{1}{2} x_{1} + \tfrac{1}{2} x_{2} = (0, 0)"),
        (([[1, 2], [2, 1]], [1, -1], "precomputed"), r"v^\top K v = -3"),
        (([[0.123457, 1], [2, 0.7]], [1, -1]), "too long to read"),
    ],
)
def test_a_degenerate_problem_is_explained(arguments, said):
    assert said.replace(" ", "") in work_out(*arguments).text().replace(" ", "")


@pytest.mark.parametrize("C", [1, inf])
def test_the_rbf_kernel_is_worked_in_decimals_and_agrees_with_svmlib(C):
    X = np.random.default_rng(0).normal(size=(12, 2)).round(2)
    X[11], y = X[1], np.resize([-1, 1], 12)
    working = work_out(X, y, "rbf", C, gamma=0.5, points=[[0, 0]])
    fit = SVC(kernel="rbf", C=C, gamma=0.5, tol=1e-10).fit(X, y)
    assert [working.score(x) for x in X] == pytest.approx(fit.decision_function(X), abs=1e-5)
    assert type(working.b) is float and "in decimals" in working.steps[0].text
    assert working.check(alpha=[f"{a:.4g}" for a in working.alpha])


def test_numbers_mean_what_was_written():
    rows = [[0.1, 1 / 3], [np.float32(0.7), "−2½"], [0.1 + 0.2, np.int64(2)]]
    problem = work_out(rows, ["no", "Yes", "no"], C="1/3").problem
    assert ((F(1, 10), F(1, 3)), (F(7, 10), F(-5, 2)), (F(3, 10), 2)) == problem.X
    assert (problem.y, problem.C) == ((-1, 1, -1), F(1, 3))


@pytest.mark.parametrize(
    ("arguments", "options", "said"),
    [
        ((np.zeros((10**6, 2)), np.ones(10**6)), {}, "1000000 rows"),
        (([[0, 0], [1]], [1, -1]), {}, "Row 2 has 1 number"),
        (([[0, np.nan]], [1]), {}, "Row 1 has “nan”"),
        (([0, 1], [1]), {}, "2 rows and 1 label"),
        (([0, 1, 2], [0, 1, 2]), {}, "labels read as"),
        (THREE, {"C": 0}, "C must be more than 0"),
        (THREE, {"kernel": "sigmoid"}, "one of linear"),
        (THREE, {"kernel": "poly", "degree": 2.5}, "whole number"),
        (THREE, {"kernel": "precomputed"}, "must be square"),
        (THREE, {"kernel": "rbf", "gamma": 1e-30}, "larger γ"),
        (THREE, {"points": [[1]]}, "Further point 1 has 1 number"),
        (([[1, 2], [3, 1]], [1, -1], "precomputed"), {}, "symmetric"),
        (([np.pi, np.e], [1, -1], "poly"), {"degree": 10}, "120 digits"),
    ],
)
def test_a_malformed_problem_is_refused_by_its_cause(arguments, options, said):
    with pytest.raises(ValueError, match=said):
        work_out(*arguments, **options)


def test_an_answer_is_right_exactly_when_it_is_optimal():
    rng = np.random.default_rng(0)
    for working in (one for one in seeded(250, start=1) if one.alpha):
        problem = working.problem
        assert working.check(working.alpha, working.w, working.b)
        assert working.check([f"{float(a):#.3g}".rstrip(".") for a in working.alpha]) or (
            max(working.alpha) > 99
        )
        alpha, (i, j) = list(working.alpha), rng.integers(len(problem.y), size=2)
        alpha[i] += F(1, 20)
        alpha[j] -= F(1, 20) * problem.y[i] * problem.y[j]
        verdict = working.check(alpha)
        assert verdict.is_right == (values(working, alpha, 0)[1] == working.objective)
        assert "rounding" not in verdict.reply
        b = working.b + F(int(rng.integers(-2, 3)), 4)
        is_optimal = values(working, working.alpha, b)[0] == working.objective
        assert working.check(b=b).is_right == (is_optimal and (problem.bias or not b))
        if working.w:
            verdict = working.check(w=[working.w[0] + 1, *working.w[1:]], b=b)
            assert not verdict and markup.as_html(verdict.reply)


@pytest.mark.parametrize(
    ("C", "answer", "said"),
    [
        (inf, {"alpha": [-2.5, 0.5, 2]}, r"\alpha_{1}$ is negative"),
        (inf, {"alpha": [1, 1, 1]}, "equality constraint"),
        (inf, {"alpha": [5, 1, 4]}, "factor of 2"),
        (inf, {"alpha": [2, 1, 1]}, "**Complementary slackness** fails at row 2"),
        (inf, {"alpha": [2, 0, 2]}, "**Primal feasibility** fails at row 2"),
        (inf, {"w": [-1, -2], "b": 1}, "wrong way"),
        (inf, {"w": [0.5, 1], "b": -0.5}, "check the scale"),
        (inf, {"w": [2, 4], "b": -2}, "no row is on its edge"),
        (inf, {"w": [2, 2], "b": -1}, "a wider margin exists"),
        (inf, {"w": [1, 2], "b": 1}, "sign of $b$"),
        (1, {"alpha": [2.5, 0.5, 2]}, "more than $C$"),
        (1, {"alpha": [1, 1, 0]}, "rows 1 and 2"),
        (1, {"w": [1, 2], "b": -1}, "objective can be made lower"),
    ],
)
def test_a_wrong_answer_is_told_the_condition_that_it_fails(C, answer, said):
    verdict = work_out(*THREE, C=C).check(**answer)
    assert not verdict and said in verdict.reply


def test_a_rounded_answer_is_right_to_its_own_figures():
    working = work_out([0, 3], [-1, 1])
    for w in ("2/3", 2 / 3, "0.67", "0.666", 0.667, 0.66666671234567):
        assert working.check(w=w, b=-1)
    for w in ("0.7", "0.66", "0.668", "67/100", 1):
        assert not working.check(w=w, b=-1)
    fit = SVC(kernel="linear", C=inf, tol=1e-9).fit(*RECTANGLE)
    assert work_out(*RECTANGLE).check(fit.alpha_, fit.coef_, fit.intercept_)


def test_a_notebook_shows_each_step_in_a_fold_with_two_pictures():
    shown = BeautifulSoup(work_out(*THREE)._repr_html_(), "html.parser")
    assert [fold.has_attr("open") for fold in shown("details")] == [True] + [False] * 6
    assert len(shown("img")) == 2 and "Book Maths" in shown.style.string
