"""The decks: every slide of the book on two screens, and a lecture given from a folder."""

import functools
import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from svmbook.publish.ledger import deliver
from svmbook.publish.slides import deck
from tests.book.projector import projected
from tests.book.reader import parsed, readout, settle, visiting
from tests.contents import CHAPTERS
from tests.tiny_book import append, cell, executed, svmbook, write_book

PLACE = "Reveal.getIndices().h"


@pytest.fixture(scope="module")
def written(site, tmp_path_factory):
    @functools.cache
    def write(page):
        made, folder = deck(site, page), tmp_path_factory.mktemp("slides")
        deliver(made.files, folder)
        return folder / made.name, made

    return write


@pytest.fixture
def lecture(browser, written):
    with visiting(browser, written(CHAPTERS[1])[0].as_uri()) as visit:
        visit.page.wait_for_function("Reveal.isReady()")
        yield visit.page
        assert visit.errors == []


def turn_to(page, selector):
    turn = "one => Reveal.slide(Reveal.getIndices(one.closest('section')).h)"
    (found := page.locator(selector).first).evaluate(turn)
    return found


@pytest.mark.parametrize("page", CHAPTERS)
def test_a_deck_is_whole_and_no_slide_overflows_or_is_a_wall_of_prose(browser, site, written, page):
    file, made = written(page)
    assert made.walls == []
    assert not re.search(r"\]\([^)]*\.md", file.read_text(encoding="utf-8")), "a link in a mark"
    slides = parsed(file)
    chapter = parsed(site / f"{page}.html")
    labs = [lab["id"] for lab in chapter.select(".svm-lab:not(#exercises *, details *)")]
    assert set(labs) <= {lab["id"] for lab in slides.select(".svm-lab")}
    assert "?" in slides.select_one(".svm-opening-slide > p").get_text()
    assert slides.select(".svm-result-slide") and slides.select(".svm-answer-slide")
    shown = list(projected(browser, file))
    assert [name for _, name, overflows in shown if overflows] == []
    assert shown[0][0].errors == []


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight", "ArrowDown"])
def test_a_clicker_turns_the_slide_and_leaves_a_slider_that_the_mouse_has_used(lecture, key):
    lab = turn_to(lecture, ".svm-lab")
    slider, start, place = lab.locator("[type=range]"), readout(lab), lecture.evaluate(PLACE)
    slider.click()
    settle(lab)
    assert readout(lab) != start
    stop = slider.input_value()
    lecture.keyboard.press(key)
    assert (lecture.evaluate(PLACE), slider.input_value()) == (place + 1, stop)


def test_a_slider_reached_by_tab_has_the_arrows_until_escape(lecture):
    slider = turn_to(lecture, ".svm-lab").locator("[type=range]")
    stop, place = int(slider.input_value()), lecture.evaluate(PLACE)
    for key in ("Tab", "ArrowRight"):
        lecture.keyboard.press(key)
    assert (lecture.evaluate(PLACE), int(slider.input_value())) == (place, stop + 1)
    for key in ("Escape", "ArrowRight"):
        lecture.keyboard.press(key)
    assert (lecture.evaluate(PLACE), int(slider.input_value())) == (place + 1, stop + 1)


def test_the_speakers_window_follows_the_slides_from_a_file(lecture):
    lecture.evaluate("Reveal.slide(5)")
    with lecture.expect_popup() as opened:
        lecture.keyboard.press("s")
    copy = opened.value.frame_locator("#current-slide iframe")
    expect(copy.locator(".slide-number-a")).to_have_text("6", timeout=30_000)
    assert lecture.evaluate(PLACE) == 5
    notes = opened.value.locator(".speaker-controls-notes .value")
    for selector in (".svm-opening-slide", ".svm-live-slide"):
        words = turn_to(lecture, selector).locator("aside p").first.text_content().split()
        expect(notes).to_contain_text(" ".join(words[:4]), timeout=30_000)


def test_a_deck_prints_a_slide_a_page_with_its_labs_as_strips(lecture):
    pages = PdfReader(io.BytesIO(lecture.pdf(prefer_css_page_size=True))).pages
    assert len(pages) == lecture.evaluate("Reveal.getTotalSlides()")
    turn_to(lecture, ".svm-lab")
    assert len(pages[lecture.evaluate(PLACE)].images) == 3


def test_the_command_makes_the_chosen_decks_names_walls_and_keeps_edits(tmp_path):
    wall = "# Two\n\nWhy?\n\n% slide: <i>$x$\n" + "- Five words on this line.\n" * 20
    book = write_book(tmp_path / "my #1 course", one="# One\n" + cell("1"), two=wall + cell("2"))
    run = svmbook("slides", "--chapters", "2", cwd=book)
    assert executed(run) == ["two"]
    assert 'slide 2, "<i>$x$", has 100 words' in run.stderr
    (file,) = (book / "_build/slides").glob("*.html")
    assert "<h2>&lt;i&gt;" in file.read_text(encoding="utf-8")
    assert not (book / "_build/html").exists()
    append(file, "My own slide")
    assert "Kept your changed two.html" in svmbook("slides", cwd=book).stdout
    assert file.read_text(encoding="utf-8").endswith("My own slide")
    assert file.with_name("one.html").exists()
    assert "There is no chapter 3" in svmbook("slides", "--chapters", "3", cwd=book).stderr
