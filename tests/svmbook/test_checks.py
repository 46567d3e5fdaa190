"""A check in a notebook, where it shares one namespace with the student."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell

from svmbook import checker, trials
from svmbook.coding.seal import marking_cell, sealed

SETUP = "import numpy as np\nfrom svmbook import checker, trials\nROW = [1, 2]"
CHECK = """
def total(row):
    return sum(row) + max(0, -1)

@checker
def check_add(answer):
    trials.expect(answer, (np.array(ROW),), total(ROW), "Add them.")
"""
RIGHT = "def add(row):\n    return row.sum()"
ON_TOP = """
@checker(builds_on={"add": ("step 1", check_add)})
def check_mean(answer):
    trials.expect(answer, (np.array([2, 6]),), 4, "Halve it.")
"""


def run(*cells, namespace=None):
    namespace = {"__name__": "__main__"} if namespace is None else namespace
    for number, cell in enumerate(cells):
        exec(compile(cell, f"<cell {number}>", "exec"), namespace)
    return namespace


@pytest.mark.parametrize("pack", [str, sealed])
@pytest.mark.parametrize("names", ["from numpy import *", "sum = max = print = np = trials = 0"])
def test_names_taken_before_or_after_a_check_is_defined_do_not_reach_it(capsys, pack, names):
    run(SETUP, names, pack(CHECK), f"{names}\n{RIGHT}\nROW = total = None", "check_add(add)")
    assert capsys.readouterr().out == "Correct.\n"


def test_a_check_sees_a_later_name_and_an_earlier_answer_as_mended(capsys):
    check = "@checker\ndef check(answer):\n    assert answer == add(later)"
    run(SETUP, "add = lambda row: 0", check, f"{RIGHT}\nlater = np.ones(2)", "check(2)")
    assert capsys.readouterr().out == "Correct.\n"


def test_nbgraders_test_neither_reads_nor_changes_the_students_names(capsys):
    names = "sum = print = exec = np = checker = ROW = total = trials = 1"
    cell = marking_cell(SETUP + CHECK, "check_add", "(add)")
    after = run(names, "def add(row):\n    return trials * row.sum()", cell)
    assert capsys.readouterr().out == "Correct.\n" and after["np"] == after["total"] == 1
    assert "Add them" not in cell
    with pytest.raises(NotImplementedError):
        run("def add(row):\n    raise NotImplementedError", cell)


def test_a_sealed_check_cannot_be_read_and_other_cells_are_left_alone():
    assert "Add them" not in sealed(CHECK) and "check_mean" in sealed(ON_TOP).split("\n")[0]
    assert sealed("x = 1") == "x = 1"


@pytest.mark.parametrize(
    ("add", "mean", "said"),
    [
        ("row[0]", "add(row) / 2", "Go back to step 1"),
        ("row[0]", "through(row) / 2", "Go back to step 1"),
        ("row[0]", "row.sum()", "Halve it"),
        ("row.sum()", "add(row)", "Halve it"),
        ("row.sum()", "add(list(row))", "`add` passes its check, so look at what it is given"),
    ],
)
def test_a_failure_names_an_earlier_step_only_if_that_is_called_and_wrong(add, mean, said):
    answers = f"add = lambda row: {add}\nthrough = lambda row: add(row)\nmean = lambda row: {mean}"
    with pytest.raises((AssertionError, AttributeError), match=said):
        run(SETUP, CHECK, ON_TOP, answers, "check_mean(mean)")


def test_the_reminder_names_an_unfinished_function_that_the_answer_calls(capsys):
    def kernel():
        raise NotImplementedError

    def score():
        return kernel()

    checker(trials.attempt)(score)
    assert capsys.readouterr().out.endswith("The line is in `kernel`.\n")


def test_jupyter_shows_the_hint_or_the_students_own_line_and_no_traceback(monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it.
    shell, shown = InteractiveShell(), []
    shell._showtraceback = lambda kind, error, lines: shown.append(lines)
    shell.run_cell(SETUP + CHECK)
    for code in ("row[0]", "row[5]", "max(row[0], 0)"):
        shell.run_cell("from numpy import *")
        assert not shell.run_cell(f"def add(row):\n    return {code}\ncheck_add(add)").success
    hint, own, shadow = shown
    assert hint[:4] == ["Not yet.", "Add them.", "  expected: 3", "  returned: 1"]
    assert own[1] == "Line 2, in add: return row[5]" and own[2].startswith("IndexError")
    assert hint[4:] == own[3:] == ["The input was", "  row = [1, 2]"]
    assert shadow[-1].startswith("Your `max` is not Python's own")
