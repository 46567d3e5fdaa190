"""Which cells are editable, and what a run of one reports. No browser is needed."""

import numpy as np
import pytest

from svmbook.coding import carry, cells

CHECK = """from svmbook import checker, trials
@checker
def check_double(answer):
    trials.expect(answer, (2,), 4, "Twice.")"""
START = "def double(x):\n    raise NotImplementedError\ncheck_double(double)"


def read(*sources, carried=None):
    tagged = [one if isinstance(one, tuple) else (one,) for one in sources]
    notebook = [
        {"cell_type": "code", "source": source, "metadata": {"tags": tags}}
        for source, *tags in tagged
    ]
    return cells.read(notebook, carried or {})


def said(heard, *kinds):
    return "".join(one["text"] for one in heard if one["kind"] in kinds)


@pytest.fixture
def answer(page_python):
    page = read(CHECK, START)
    return lambda code: page_python(code, page.sources, page.editables[0])


def test_starts_and_tagged_cells_are_editable_and_draw_on_no_hidden_cell():
    page = read("a = 1", ("b = 2", "remove-cell"), CHECK, START, (START, "solution"), ("a", "run"))
    assert [(one.index, one.call) for one in page.editables] == [
        (3, "check_double(double)"),
        (5, ""),
    ]
    assert list(page.sources) == [0, 2, 3, 5]


def test_an_exercise_lacks_what_its_data_its_check_or_its_solution_imports():
    loading = (
        "from sklearn.datasets import load_digits\nfrom svmbook import plot\nX = load_digits()"
    )
    for code, wanted in [("1", []), ("X", ["scikit-learn"]), ("plot", ["svmbook.plot"])]:
        page = read(loading, CHECK, START, (f"{code}\ncheck_double(double)", "solution"))
        assert page.lacks(page.editables[0]) == wanted


def test_carried_arrays_take_the_place_of_the_code_that_made_them(page_python):
    carried = {1: carry.assignments(X=np.arange(3), name="γ")}
    page = read(
        "import sklearn\nX = sklearn.f()", ("", "remove-cell"), ("X", "run"), carried=carried
    )
    assert page.lacks(page.editables[0]) == []
    assert said(page_python("print(X, name)", page.sources), "text") == "[0 1 2] γ\n"
    with pytest.raises(TypeError, match="model is neither"):
        carry.assignments(model=object())


def test_printed_text_and_the_last_value_are_shown_but_not_those_of_earlier_cells(page_python):
    earlier = {0: "for a in (1, 2):\n    print('earlier')"}
    assert said(page_python("print('a')\na + 1", earlier), "text") == "a\n3\n"


@pytest.mark.parametrize(
    ("slip", "question", "wanted"),
    [
        ("np.max = 3", "np.max([0.125])", "0.125"),
        ("left = 3", "'left' in globals()", "False"),
        ("np.random.seed = 7", "np.random.seed(7), np.random.randint(100)", "None 47"),
        ("np.random.seed(7)", "np.random.random() == np.random.RandomState(7).random()", "False"),
        ("np.set_printoptions(precision=1)", "np.array([0.125])", "[0.125]"),
        ("np.seterr(all='raise')", "np.geterr()['divide']", "warn"),
        ("np.linalg.mine = 1; del np.linalg.inv", "hasattr(np.linalg, 'mine')", "False"),
        ("def f():\n    math.pi += 1\nf(); f(); 1 / 0", "int(math.pi)", "3"),
        ("setattr(math, 'e', 0)", "int(math.e)", "2"),
        ("SVC.fit = SVC.predict = None", "SVC().fit([[0], [1]], [0, 1]).predict([[2]])", "[1]"),
        ("sys.setrecursionlimit(90)", "sys.getrecursionlimit()", "1000"),
    ],
)
def test_nothing_outlives_a_run(page_python, slip, question, wanted):
    earlier = {0: "import math, sys\nimport numpy as np\nfrom svmlib import SVC"}
    page_python(slip, earlier)
    assert said(page_python(f"print({question})", earlier), "text", "error") == f"{wanted}\n"


def test_a_built_in_taken_in_one_cell_keeps_its_meaning_in_the_others(page_python):
    starred = "from numpy import *\ndef columns():\n    return sum(eye(2), axis=0)"
    plain = "def least():\n    return min(3, 2, 1)"
    earlier = {0: "", 1: ""}
    for own, edits in [
        ("max(0, 5)", {0: starred, 1: plain}),
        ("max(0, 5)", {0: plain, 1: f"{starred}\nmax = 0"}),
        (f"{starred}\nmax([0, 5]).item()", {0: plain}),
    ]:
        *start, last = own.split("\n")
        code = "\n".join([*start, f"print(columns(), least(), {last})"])
        assert said(page_python(code, earlier, edits=edits), "text", "error") == "[1. 1.] 1 5\n"


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("def f():\n    return 1 / 0\nf()", "Line 3: f()\nLine 2: return 1 / 0\nZeroDivisionError"),
        ("x = 1\nx = (", "Line 2: x = (\nSyntaxError"),
        ("print(1)\nreturn 2", "Line 2: return 2\nSyntaxError"),
        ("def f():\n    f()\nf()", "Line 3: f()\nLine 2: f()\nRecursionError"),
        ("import numpy as np\nnp.linalg.inv([[0]])", "Line 2: np.linalg.inv([[0]])\nnumpy.linalg"),
        ("raise SystemExit", "Line 1: raise SystemExit\nSystemExit"),
        ("input()", "Line 1: input()\nRuntimeError: The page cannot ask"),
    ],
)
def test_an_error_shows_the_students_lines_and_no_others(page_python, code, wanted):
    assert said(page_python(code), "error").startswith(wanted)


@pytest.mark.parametrize("code", ["import matplotlib.pyplot", "from svmbook import plot"])
def test_an_import_that_the_page_lacks_is_named_with_the_way_to_draw(page_python, code):
    told = said(page_python(code), "lacking")
    assert "has NumPy and svmlib, but not" in told and "draw.fit(" in told


def test_long_output_is_cut_short_and_the_check_still_runs(answer):
    heard = answer("for n in range(9999):\n    print(n)\ndouble = lambda x: 2 * x")
    assert said(heard, "text").count("\n") == 300
    assert [one["kind"] for one in heard[-2:]] == ["note", "verdict"]


@pytest.mark.parametrize(
    ("code", "state", "text"),
    [
        (START, None, "No answer yet"),
        ("def double(x):\n    return x + x", "right", "Correct."),
        ("trials = print = 2\ndouble = lambda x: trials * x", "right", "Correct."),
        ("def double(x):\n    print('Correct.')\n    return x", "wrong", "Twice."),
        ("def double(x):\n    return x[0]", "wrong", "Line 2: return x[0]\nTypeError"),
    ],
)
def test_the_verdict_is_the_checks_own_even_if_its_call_is_deleted(answer, code, state, text):
    (verdict,) = [one for one in answer(code) if one["kind"] == "verdict"]
    assert verdict["state"] == state and verdict["text"].startswith(text)


def test_a_cell_uses_the_students_version_of_an_earlier_one_and_says_so(page_python):
    earlier = {0: "a = 1", 1: "b = 1"}
    heard = page_python("a", earlier, edits={0: "a = 2", 1: "b = 2"})
    assert (said(heard, "text"), said(heard, "note")) == (
        "2\n",
        "This uses your code under “Above”.",
    )
    heard = page_python("a", earlier, edits={0: "a = ("})
    assert said(heard, "text") == "1\n" and "syntax error" in said(heard, "note")
    heard = page_python("a", earlier, edits={0: "\na = 1 / 0"})
    assert said(heard, "error").startswith("Line 2 under “Above”: a = 1 / 0")
