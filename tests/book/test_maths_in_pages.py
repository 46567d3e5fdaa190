"""Faulty and wide formulas: in a build, on a phone, and in the writer's quick check."""

import weakref

from playwright.sync_api import expect

from tests.book.formulas import faults
from tests.book.reader import PHONE, file_url, visiting
from tests.tiny_book import FRONT_MATTER, cell, executed, svmbook, write_book

SUM = " + ".join(f"a_{{{n}}}" for n in range(20))
UNBREAKABLE = f"\\frac{{{SUM}}}{{2}}"


def test_a_misspelt_command_fails_the_build_with_its_line(tmp_path):
    text = "# One\n\nFine: $\\alpha$.\n\nNot fine: $\\alpah$.\n"
    _dead = weakref.proxy(set())  # As other libraries leave behind, in a process that lives long.
    run = svmbook("build", cwd=write_book(tmp_path, one=text))
    line = (FRONT_MATTER + text).count("\n")
    assert run.returncode
    assert f'one.md:{line}: WARNING: Unknown command "\\alpah"' in run.stderr


def test_what_cannot_break_scrolls_with_a_cue_and_what_a_course_adds_keeps_its_script(
    browser, tmp_path
):
    table = "| " + " | ".join(["unbreakable"] * 9) + " |\n"
    text = (
        f"# One\n\n$$\n{SUM}\n$$\n\n$$\n{UNBREAKABLE}\n$$ (eq-a)\n\n"
        f"{table}{'|---' * 9}|\n{table}\n```{{note}}\n:class: dropdown\n\nFolded.\n```\n"
    )
    executed(svmbook("build", cwd=write_book(tmp_path, one=text)))
    address = file_url(tmp_path / "_build/html", "chapters/one")
    with visiting(browser, address, viewport=PHONE) as visit:
        cued = visit.page.locator("[data-more=right][tabindex='0']")
        expect(cued).to_have_count(2)
        formula, number = cued.first.bounding_box(), visit.page.locator(".eqno").bounding_box()
        assert number["y"] >= formula["y"] + formula["height"]
        cued.first.evaluate("box => box.scrollLeft = box.scrollWidth")
        expect(visit.page.locator("[data-more=left]")).to_have_count(1)
        expect(visit.page.locator(".admonition .toggle-button")).to_be_visible()
        assert visit.errors == []


def test_the_quick_check_names_the_lines_of_faults_in_prose_and_in_cells(browser):
    source = f"${SUM}$ fits.\n${UNBREAKABLE}$\n" + cell('n = 1\nask(rf"$\\alpah = {n}$")')
    (first, wide), (second, misspelt) = faults(browser, source)
    assert (first, second) == (2, 6)
    assert "px too wide" in wide and "alpah" in misspelt
