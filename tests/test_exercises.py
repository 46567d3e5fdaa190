"""Each page's checks catch wrong answers, and its editable cells run on NumPy and svmlib alone.

For one chapter: pytest tests/test_exercises.py -k 10-smo
"""

import ast
import contextlib
import signal
import time

import pytest

from svmbook.coding.scope import ALWAYS, names_in
from svmbook.needs import needs, statements
from tests.contents import CHAPTERS, source
from tests.exercise_pages import HELD, code_of, equivalents_file, in_the_page
from tests.mutants import mutants


@pytest.fixture(scope="module", params=HELD)
def page(request):
    """A page's tests run together, while `needs` still remembers its cells."""
    return request.param


class Endless(BaseException):
    pass


@contextlib.contextmanager
def at_most(seconds):
    def stop(*_):
        raise Endless

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def survivors(code, cell, listed):
    """Name the mutants of a solution that its check calls correct."""
    solved = {one.index: one.solution for one in code.editables if one.solution}
    earlier = [solved.get(at, text) for at, text in code.sources.items() if at < cell.index]
    body = ast.parse(cell.solution).body
    answer = ast.unparse(ast.Module(body[: [*map(ast.unparse, body)].index(cell.call)], []))
    namespace = {}
    exec(needs(earlier, f"{answer}\n{cell.call}"), namespace)

    def passes(function):
        exec(function, namespace)
        return not eval(cell.call.replace("(", ".fails(", 1), namespace)

    exec(f"{answer}\n{cell.call}", namespace)  # The first run may compile svmlib, so is not timed.
    start = time.process_time()
    assert passes(answer)
    patience = 0.05 + 2 * (time.process_time() - start)
    alive = set()
    for function in [node for node in ast.parse(answer).body if isinstance(node, ast.FunctionDef)]:
        for name, mutant in mutants(function):
            # One that should survive must not be taken for endless after a chance pause.
            with contextlib.suppress(Endless), at_most(patience + 10 * (name in listed)):
                if passes(mutant):
                    alive.add(name)
        exec(ast.unparse(function), namespace)
    return alive


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="Endless mutants need a Unix timer.")
@pytest.mark.filterwarnings("ignore")
def test_every_mutant_of_a_solution_is_caught_or_listed_as_equivalent(page):
    code, file = code_of(page), equivalents_file(page)
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    listed = {line for line in lines if line and not line.startswith("#")}
    alive = set().union(*(survivors(code, cell, listed) for cell in code.editables if cell.check))
    for group in "\n".join(lines).split("\n\n"):
        assert group.strip()[:1] in "#", f"Say in a comment why these are equivalent:\n{group}"
    report = [f"Catch these, or list them in {file.name}:", *sorted(alive - listed)]
    report += ["These are listed, but do not survive:", *sorted(listed - alive)]
    if alive != listed:
        pytest.fail("\n".join(report), pytrace=False)


def test_a_cell_that_the_page_cannot_run_is_kept_to_the_notebook_on_purpose(page):
    code = code_of(page)
    lacking = {cell.source: code.lacks(cell) for cell in code.editables if not cell.notebook_only}
    assert not {cell: names for cell, names in lacking.items() if names}
    assert source(page).count("@checker") == sum(bool(cell.solution) for cell in code.editables)


def test_a_check_has_a_contract_and_ties_and_reads_no_name_that_a_student_could_take(page):
    code = code_of(page)
    checks = {cell.check for cell in code.editables}
    for text in code.sources.values():
        for one in statements(text):
            if one.binds & checks:
                assert {*names_in(compile(one.text, page, "exec"))} <= ALWAYS.keys(), one.text
                assert "answer = trials.contract(answer" in one.text, one.text
                assert one.text.count("trials.rows(") == one.text.count("ties=True"), one.text


def test_a_chapters_pencil_example_can_be_run(page):
    pencil = source(page).partition("\n## By pencil\n")[2].partition("\n## ")[0]
    assert page not in CHAPTERS or any(cell.source in pencil for cell in in_the_page(page))


def test_with_numpy_alone_cells_run_solutions_pass_and_starts_do_not(page, page_python):
    code, solved = code_of(page), {}
    for cell in in_the_page(page):
        for text, state in [(cell.source, None), *[(cell.solution, "right")] * bool(cell.check)]:
            heard = page_python(text, code.sources, cell, edits=solved)
            assert not [one["text"] for one in heard if one["kind"] in {"error", "lacking"}], text
            verdicts = [one for one in heard if one["kind"] == "verdict"]
            assert [one["state"] for one in verdicts] == [state] * bool(cell.check), verdicts
        if cell.check:
            solved[cell.index] = cell.solution
