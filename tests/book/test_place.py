"""The reader keeps their place: Back, reload, full screen, previews and the drawers."""

import pytest
from playwright.sync_api import expect

from tests.book.reader import PHONE, file_url, move, open_folds, readout, settle, visiting

PAGE = "chapters/08-kernels"
TOUCH = {"viewport": PHONE, "has_touch": True}
OPEN = "[...document.querySelectorAll('.bd-article details')].map(fold => fold.open)"
ELSEWHERE = ".bd-article a[href*='.html#equation-']:visible"
NO_FULL_SCREEN = """() => {
    delete Element.prototype.requestFullscreen;
    Object.defineProperty(document, "fullscreenEnabled", {value: false});
}"""
IS_CENTRED = """button => {
    const {top, bottom} = button.getBoundingClientRect();
    return Math.abs((top + bottom) / 2 - innerHeight / 2) < 60;
}"""
CUT_WITH_NO_CUE = """[...document.querySelectorAll(".bd-article .cell *")]
    .filter(box => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
    .filter(box => getComputedStyle(box).overflowX === "auto" && !box.dataset.more)
    .map(box => box.textContent.slice(0, 40))"""


def top(locator):
    return locator.bounding_box()["y"]


def centre(locator):
    locator.evaluate("one => one.scrollIntoView({block: 'center', behavior: 'instant'})")


@pytest.mark.parametrize("way", ["back", "reload"])
def test_folds_sliders_and_the_place_come_back(browser, site, way):
    with visiting(browser, file_url(site, PAGE), viewport=PHONE) as visit:
        page = visit.page
        lab = page.locator(".svm-lab:has([type=range])").first
        before = readout(lab)
        move(lab, [0] * lab.locator(".svm-control").count())
        moved = readout(lab)
        page.evaluate("document.querySelectorAll('.svm-fold').forEach((d, n) => d.open = n != 1)")
        link = page.locator(ELSEWHERE).last
        centre(link)
        folds, place = page.evaluate(OPEN), top(link)
        if way == "back":
            link.click()
            page.wait_for_url(lambda url: PAGE not in url)
            page.go_back()
        else:
            page.reload()
        settle(lab)
        assert readout(lab) == moved != before
        assert page.evaluate(OPEN) == folds
        page.wait_for_function(
            "([link, was]) => Math.abs(link.getBoundingClientRect().y - was) < 3",
            arg=[link.element_handle(), place],
        )
        assert visit.errors == []


@pytest.mark.parametrize(
    ("has_api", "before", "during", "after"),
    [(True, (800, 700), (1600, 900), (800, 700)), (False, (375, 667), (667, 375), (667, 375))],
    ids=["a window that shrinks back late", "a turned iPhone"],
)
def test_the_place_outlasts_full_screen(browser, site, has_api, before, during, after):
    with visiting(browser, file_url(site, "chapters/05-slack")) as visit:
        page, session = visit.page, visit.page.context.new_cdp_session(visit.page)
        if not has_api:
            page.evaluate(NO_FULL_SCREEN)

        def resize(width, height):
            size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            session.send("Emulation.setDeviceMetricsOverride", size)
            page.wait_for_function("width => innerWidth === width", arg=width)

        for selector in (".svm-full", ".pg-screen"):
            button = page.locator(f"{selector}:visible").last
            resize(*before)
            centre(button)
            button.press("Enter")
            expect(button).to_have_text("Leave full screen")
            resize(*during)
            button.press("Enter")
            expect(button).to_have_text("Full screen")
            resize(*after)
            page.wait_for_function(IS_CENTRED, arg=button.element_handle())
        assert visit.errors == []


def test_code_and_output_that_are_cut_off_say_so(browser, site):
    with visiting(browser, file_url(site, "chapters/18-scale"), viewport=PHONE) as visit:
        for kind in (".cell_input", ".cell_output"):
            expect(visit.page.locator(f"{kind} [data-more=right]").first).to_be_visible()
        assert visit.page.evaluate(CUT_WITH_NO_CUE) == []


def test_a_fresh_visit_starts_with_the_answers_folded(browser, site):
    with visiting(browser, file_url(site, PAGE)) as visit:
        open_folds(visit.page)
        visit.page.locator(".right-next").click()
        visit.page.locator(".left-prev[href^='08']").click()
        visit.page.wait_for_url(f"**/{PAGE}.html")
        assert not any(visit.page.evaluate(OPEN))


@pytest.mark.parametrize("way", ["hover", "focus"])
def test_a_cited_equation_shows_where_the_reader_is(browser, site, way):
    with visiting(browser, file_url(site, PAGE)) as visit:
        link, card = visit.page.locator(ELSEWHERE).first, visit.page.locator(".svm-preview")
        centre(link)
        getattr(link, way)()
        expect(card.locator(".eqno")).to_have_text(link.text_content())
        expect(card.locator("math").first).to_be_in_viewport()
        visit.page.keyboard.press("Escape")
        expect(card).to_be_hidden()


def test_a_first_tap_shows_a_term_even_in_a_later_link_and_a_second_follows_it(browser, site):
    with visiting(browser, file_url(site, PAGE), **TOUCH) as visit:
        page = visit.page
        late = '<p><a href="05-slack.html#term-slack-variable">late</a></p>'
        page.locator(".bd-article h1").evaluate(
            "(h, p) => h.insertAdjacentHTML('afterend', p)", late
        )
        link, card = page.get_by_role("link", name="late", exact=True), page.locator(".svm-preview")
        link.tap()
        expect(card).to_contain_text("Slack variable")
        expect(card).to_be_in_viewport(ratio=1)
        page.locator(".bd-article h1").tap(position={"x": 5, "y": 5})
        expect(card).to_be_hidden()
        link.tap()
        expect(card).to_be_visible()
        link.tap()
        expect(page.locator("#term-slack-variable")).to_be_in_viewport()


def test_the_contents_drawer_shuts_after_a_choice_and_the_way_up_covers_nothing(browser, site):
    with visiting(browser, file_url(site, PAGE), **TOUCH) as visit:
        page = visit.page
        page.locator(".secondary-toggle").tap()
        page.locator("dialog[open] a[href='#summary']").tap()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("#summary > h2")).to_be_in_viewport()
        page.locator(".bd-header-article").get_by_role("link", name="Back to top").tap()
        expect(page.locator(".bd-article h1")).to_be_in_viewport()
        expect(page.locator("#pst-back-to-top")).to_have_count(0)
