"""A step of the project passes exactly if the later steps can use it, and a failure says where."""

import pytest

from tests.exercise_pages import code_of

SOLVED = {cell.check.removeprefix("check_"): cell for cell in code_of("chapters/project").editables}
ENDING = SOLVED.pop("")
PAIR = "return i, j"
MASKED = "np.where(beta < hi, E, np.inf).argmin()"
BY_VALUE = "np.where(E == E[beta < hi].min())[0][0]"
KERNEL = "np.exp(-gamma * squared)"
SQUARED = "((A[:, None] - Z) ** 2).sum(axis=2)"
EXPANDED = "(A**2).sum(1)[:, None] + (Z**2).sum(1) - 2 * A @ Z.T"
ERRORS = "E + delta * (K[i] - K[j])"


def edited(step, old, new):
    assert SOLVED[step].solution.count(old) == 1
    return SOLVED[step].solution.replace(old, new)


@pytest.fixture
def press_run(page_python):
    """Run a cell of the solved project, with some steps written another way."""

    def press(cell, **written):
        code = {one.index: written.get(step, one.solution) for step, one in SOLVED.items()}
        sources = code_of("chapters/project").sources
        heard = page_python(code.get(cell.index, cell.source), sources, cell, edits=code)
        return [one for one in heard if one["kind"] != "note"]

    return press


@pytest.mark.parametrize(
    ("step", "old", "new", "said"),
    [
        ("rbf", KERNEL, f"{KERNEL}.tolist()", "should be a NumPy array"),
        ("rbf", SQUARED, f"np.sqrt({EXPANDED}) ** 2", "in both tables"),
        ("score", "@ beta + b", "@ beta[:, None] + b", "shape (2,)"),
        ("box", "np.maximum(y * C, 0)", "list(np.maximum(y * C, 0))", "Value 2"),
        ("pick_pair", PAIR, "return np.array([i]), np.array([j])", "one integer"),
        ("pick_pair", PAIR, "return (i,), (j,)", "one integer"),
        ("pick_pair", PAIR, "return float(i), float(j)", "one integer"),
        ("pick_pair", PAIR, f"E[beta >= hi] = np.inf\n    {PAIR}", "changes `E`"),
        ("pick_pair", MASKED, BY_VALUE, "even in a tie"),
        ("move", ERRORS, ERRORS.replace("+", "-"), "wrong sign"),
        ("move", ERRORS, "E + delta * K[i]", "β is right, but E is not"),
        ("move", "beta = beta.copy()", "hi[i] += 1", "changes `hi`"),
        ("train", "np.zeros(len(y))", "np.zeros_like(y)", "arrays of floats"),
        ("train", "return beta,", "return list(beta),", "should be a NumPy array"),
    ],
)
def test_a_step_that_would_break_a_later_one_fails_with_its_cause(press_run, step, old, new, said):
    (verdict,) = press_run(SOLVED[step], **{step: edited(step, old, new)})
    assert verdict["state"] == "wrong" and said in verdict["text"]


def test_right_code_is_not_blamed_for_an_earlier_step(press_run):
    (verdict,) = press_run(SOLVED["train"], pick_pair=edited("pick_pair", MASKED, BY_VALUE))
    assert verdict["state"] is None and verdict["text"].startswith("Go back to step 4")


def test_steps_in_another_style_pass_and_make_the_same_machine(press_run):
    last_of_a_tie = "len(E) - 1 - np.where(beta < hi, E, np.inf)[::-1].argmin()"
    written = {
        "rbf": "from numpy import *\ngram_matrix = 0\n" + edited("rbf", SQUARED, EXPANDED),
        "score": "trials = sum = 0\n" + SOLVED["score"].solution,
        "box": "def box(y, C):\n    return np.sort([0 * y, C * y], axis=0)",
        "pick_pair": edited("pick_pair", MASKED, last_of_a_tie).replace(PAIR, "return [i, int(j)]"),
        "move": edited("move", "    beta = beta.copy()\n", "").replace(
            ERRORS, "np.add(E, delta * (K[i] - K[j]), out=E)"
        ),
    }
    for cell in SOLVED.values():
        assert [one.get("state") for one in press_run(cell, **written)] == ["right"], cell.check
    heard = press_run(ENDING, **written)
    assert "five decimals: True" in "".join(one.get("text", "") for one in heard)
    assert [one["kind"] for one in heard].count("picture") == 2
