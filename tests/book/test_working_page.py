"""The page "Work my problem", in a real browser, from file://."""

import re

import pytest
from playwright.sync_api import expect

from svmbook import playground
from svmbook.coding import assets
from tests.book.playground_driver import links_to
from tests.book.reader import PHONE, file_url, visiting

PAGE = "chapters/work-my-problem"
PATIENCE = 120_000
RECTANGLE = "#work=1&kernel=0&soft=1&C=2&bias=1&half=1&rows=0,0,-1;0,1,-1;2,0,1;2,1,1&m=4"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def titles(page):
    return page.locator(".svm-work-steps h2")


@pytest.fixture(scope="module")
def page(browser, site):
    with visiting(browser, file_url(site, PAGE) + RECTANGLE, viewport=PHONE) as visit:
        expect(titles(visit.page)).to_have_count(1, timeout=PATIENCE)
        yield visit.page
        assert visit.errors == []


def test_a_link_opens_its_problem_and_the_steps_come_one_at_a_time(page):
    expect(page.locator("[name=C]")).to_have_value("2")
    press(page, "Next step")
    expect(titles(page).last).to_have_text("Step 2. The Gram matrix")
    expect(titles(page).last).to_be_focused()
    press(page, "Show all")
    expect(page.locator(".svm-work-steps")).to_contain_text("The multipliers are not unique.")
    expect(page.locator(".svm-work-steps canvas")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_answer_is_checked_with_the_working_hidden(page):
    page.locator("[name=rows]").fill("positive: (2, 0), (0, 1)\nnegative: (0, 0)")
    page.locator("[name=soft]").select_option("Hard")
    press(page, "Check my answer")
    for alpha, said in [("1, 1, 1", "equality constraint"), ("½, 2, 2.5", "is right")]:
        page.locator("[name=alpha]").fill(alpha)
        press(page, "Check")
        expect(page.locator(".svm-work-answer [role=status]")).to_contain_text(said)
    expect(titles(page)).to_have_count(0)
    expect(page).to_have_url(re.compile("rows=2,0,1;0,1,1;0,0,-1&m=3$"))


def test_a_malformed_problem_gets_a_message_and_outlasts_a_reload(page):
    typed, status = "(0, 0) -1\n(<b>, 1) +1", page.locator(".svm-work-problem [role=status]")
    page.locator("[name=rows]").fill(typed)
    press(page, "Work it out")
    expect(status).to_contain_text("Row 2 has “<b>”")
    expect(page).to_have_url(re.compile(r"\.html$"))
    page.reload()
    expect(page.locator("[name=rows]")).to_have_value(typed)
    page.goto(page.url + RECTANGLE[:-6])
    expect(status).to_contain_text("damaged or cut short")
    expect(page.locator("[name=rows]")).to_have_value(typed)


def test_a_small_scene_of_the_playground_opens_with_one_press(browser, site):
    scene = playground([[0, 0], [2, 0.5]], [-1, 1], kernel="poly", degree=2, gamma=0.5, C=3).scene
    with visiting(browser, file_url(site, "chapters/playground")) as visit:
        opens = visit.page.get_by_role("button", name="Work it out by hand").first
        expect(visit.page.locator(".svm-playground").first).to_have_class(re.compile("pg-ready"))
        expect(opens).to_be_hidden()
        visit.page.goto(visit.page.url + links_to([scene])[0])
        with visit.page.expect_popup() as opened:
            opens.click()
        expect(opened.value.locator("[name=rows]")).to_have_value("(0, 0) -1\n(2, 0.5) +1")
        for name, value in {"kernel": "1", "degree": "2", "gamma": "0.5", "C": "3"}.items():
            expect(opened.value.locator(f"[name={name}]")).to_have_value(value)


def test_a_build_with_no_python_says_what_to_do_instead(browser, site, tmp_path):
    assets.write(tmp_path, None)
    with browser.new_context() as context:
        context.route(
            f"**/{assets.WORKING_SCRIPT}*",
            lambda route: route.fulfill(path=tmp_path / assets.WORKING_SCRIPT),
        )
        (page := context.new_page()).goto(file_url(site, PAGE))
        expect(page.locator(".svm-work-elsewhere")).to_contain_text("call work_out in a notebook")
        expect(page.locator(".svm-work-problem")).to_be_hidden()
