"""One lab anywhere: by its link, in an iframe, as a picture and on paper."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.book.reader import file_url, move, parsed, readout, settle, visiting
from tests.contents import CHAPTERS, NOTEBOOKS, TOC

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
PASTE = "navigator.clipboard.readText()"


@pytest.fixture
def welcome(site):
    return file_url(site, TOC["root"])


def test_a_link_opens_the_page_at_its_lab_with_its_settings(browser, site):
    which = ".svm-lab:has([type=radio]):has([type=range])"
    with visiting(browser, file_url(site, CHAPTERS[2]), **CLIPBOARD) as visit:
        lab = visit.page.locator(which).first
        start = readout(lab)
        move(lab, [0, 1, 3])
        lab.get_by_role("link", name="Link").click()
        expect(lab.locator(".svm-link")).to_have_text("Copied")
        url, shown = visit.page.evaluate(PASTE), readout(lab)
        assert url == visit.page.url and shown != start
    with visiting(browser, url) as visit:
        settle(lab := visit.page.locator(which).first)
        assert readout(lab) == shown
        expect(lab.locator(".svm-panels")).to_be_in_viewport(ratio=0.99)
        expect(lab.locator(".svm-caveat")).to_have_count(0)


@pytest.mark.parametrize(
    ("asked", "shown", "caveats"),
    [("100.0", "100", 0), ("60", "63", 1), ("1e9", "100", 1), ("<b>", "1", 1), ("", "1", 1)],
)
def test_a_link_to_a_setting_that_is_no_stop_says_what_it_shows(
    browser, welcome, asked, shown, caveats
):
    with visiting(browser, f"{welcome}?first-look.gamma={asked}#lab-first-look") as visit:
        expect(visit.page.locator(".svm-value")).to_have_text(shown)
        expect(visit.page.locator(".svm-caveat", has_text=asked[:2])).to_have_count(caveats)
        assert visit.errors == []


def test_the_copied_tag_shows_the_whole_lab_alive_in_another_page(browser, welcome, tmp_path):
    with visiting(browser, welcome, **CLIPBOARD) as visit:
        move(lab := visit.page.locator(".svm-lab"), [20])
        lab.get_by_role("button", name="Embed").click()
        expect(lab.get_by_role("dialog")).to_contain_text("a file on this computer")
        (tmp_path / "course.html").write_text(visit.page.evaluate(PASTE), encoding="utf-8")
        values = lab.locator("dd").all_text_contents()
    with visiting(browser, (tmp_path / "course.html").as_uri()) as visit:
        frame = visit.page.frame_locator("iframe")
        expect(frame.locator("dd")).to_have_text(values)
        frame.get_by_role("slider").press("Home")
        expect(frame.locator("dd").first).not_to_have_text(values[0])
        expect(frame.locator("figcaption")).to_be_in_viewport(ratio=0.99)
        assert visit.errors == []


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_each_lab_and_playground_has_a_bare_page_of_its_own(site, page):
    file = site / f"{page}.html"
    pieces = ".svm-lab, .svm-playground"
    for piece in parsed(file).select(pieces):
        bare = parsed(file.with_name(piece["data-bare"]))
        assert [one["id"] for one in bare.select(pieces)] == [piece["id"]]


def test_a_playgrounds_bare_page_is_alive(browser, site):
    with visiting(browser, file_url(site, f"{CHAPTERS[1]}.playground-road")) as visit:
        expect(visit.page.locator("canvas").first).to_be_visible()
        assert visit.errors == []


def test_a_served_frame_downloads_as_a_picture_named_for_its_settings(browser, served):
    with visiting(browser, f"{served}{TOC['root']}.html") as visit:
        move(lab := visit.page.locator(".svm-lab"), [20])
        with visit.page.expect_download() as saved:
            lab.get_by_role("button", name="Save picture").click()
        assert saved.value.suggested_filename == "first-look gamma=100.png"
        picture = Image.open(saved.value.path()).convert("L")
        assert picture.width == 1040
        assert picture.crop((0, 800, *picture.size)).getextrema() == (0, 255)  # the readout


def test_from_a_file_the_picture_is_offered_to_the_browsers_own_menu(browser, welcome):
    with visiting(browser, welcome) as visit:
        move(lab := visit.page.locator(".svm-lab"), [20])
        lab.get_by_role("button", name="Save picture").click()
        expect(lab.locator("dialog canvas")).to_be_visible()
        frame = lab.get_attribute("data-frames").split()[20].lstrip(".")
        assert lab.locator("dialog a").get_attribute("href").endswith(frame)
        assert visit.errors == []


def test_the_browser_prints_three_settings_with_their_readouts(browser, welcome):
    with visiting(browser, welcome) as visit:
        sheet = PdfReader(io.BytesIO(visit.page.pdf(page_ranges="1"))).pages[0]
        text = " ".join(sheet.extract_text().split())
        assert len(sheet.images) == 3 and "Full screen" not in text
        for stop, gamma in ((0, "0.01"), (10, "1"), (20, "100")):
            move(lab := visit.page.locator(".svm-lab"), [stop])
            lines = " ".join(f"{name}: {value}" for name, value in readout(lab))
            assert f"γ = {gamma} {lines}" in text
