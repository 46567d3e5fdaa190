"""One question on a page of its own, with no theme and no build."""

import pytest
from playwright.sync_api import expect

from svmbook import ask
from svmbook.questions import assets, widget
from tests.book.student import press


@pytest.fixture
def show(browser, tmp_path):
    """Open a question, always at one address, so that the record carries over."""
    (static := tmp_path / "_static").mkdir()
    for name, text in assets.page_files().items():
        (static / name).write_text(text, encoding="utf-8")
    scripts = "".join(
        f'<script src="_static/svm-{n}.js"></script>' for n in ("record", "questions")
    )

    def show(prompt, part):
        asked = ask.question(prompt, part, name="mine", solution="So.")
        html = widget.html_of(asked, asked.variant(0), f"page#{asked.anchor}@{asked.fingerprint}")
        (file := tmp_path / "page.html").write_text(
            f'<!doctype html><meta charset="utf-8">{html}{scripts}', encoding="utf-8"
        )
        page.goto(file.as_uri())
        page.add_style_tag(path=assets.STYLE_SHEET)
        return page

    with browser.new_context() as context:
        page = context.new_page()
        yield show


def test_a_stored_choice_names_the_same_option_after_a_move_and_a_rewording(show):
    wrong, first = {"ash": "Not ash.", "elm": "Not elm."}, ["ash", "elm", "oak"]
    page = show("Which?", ask.one("", right="oak", wrong=wrong, order=first))
    page.get_by_label("ash").check()
    press(page, "Check")
    expect(page.locator(".svm-reply")).to_contain_text("Not ash.")

    moved = ask.one("", right="an oak", wrong=wrong, order=["an oak", "ash", "elm"], was=first)
    page = show("Which?", moved)
    expect(page.get_by_label("ash")).to_be_checked()
    expect(page.locator(".svm-reply")).to_contain_text("Not ash.")
    page.get_by_label("an oak").check()
    press(page, "Check")
    expect(page.locator(".svm-reply")).to_have_attribute("data-state", "right")


def test_the_numbers_of_a_table_stand_well_apart(show):
    page = show("| a | b |\n|--:|:--|\n| $-1$ | $2$ |", ask.number("", 1))
    left, right = (one.bounding_box() for one in page.locator("td math").all())
    assert right["x"] - left["x"] - left["width"] > 2 * right["width"]
