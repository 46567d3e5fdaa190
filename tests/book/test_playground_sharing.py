"""Taking a playground's scene elsewhere, and coming back to it."""

from html import unescape
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image

from tests.book.playground_driver import MODES, PHONE, Driver

# Links like this one are stored in people's slides. Never edit it to make a test pass.
VERSION_1 = (
    "#svm=1&id=main&mode=binary&kernel=linear&multiclass=ovo&hard=1&C=1&gamma=1&degree=3"
    "&epsilon=0.1&nu=0.1&view=-1,4,-1,4&name=no&name=yes&points=0,0,0;2,2,1;3,3,1&rows=3"
)
VERSION_2 = VERSION_1.replace("svm=1", "svm=2").replace("&name=no", "&scaling=1,2,1,4&name=no")


def test_a_version_2_link_opens(show):
    totals = show("moons", fragment=VERSION_2).totals()
    assert (totals["Margin width"], totals["w"], totals["b"]) == ("1.12", "(0.8, 0.2)", "−1")


def test_a_version_1_link_opens(show):
    play = show("moons", fragment=VERSION_1)
    assert play.totals()["Margin width"] == "2.83"
    assert play.points().tolist() == [[0, 0, 0], [2, 2, 1], [3, 3, 1]]
    assert play.root.get_by_role("radio", name="Add yes").count() == 1


def test_a_copied_link_restores_the_scene(show):
    play, other = show("moons"), show("separable")
    for mode in MODES:
        play.root.get_by_label("Data").select_option(label="Moons")
        play.choose(mode)
        play.choose("Polynomial")
        play.click((-1.8, 1.9))
        link = play.link()
        other.follow("#" + link.partition("#")[2])
        assert other.link() == link
        play.page.mouse.move(0, 0)
        assert (np.abs(other.picture() - play.picture()) > 30).mean() < 1e-4, mode


def test_a_damaged_link_gives_a_message_and_the_usual_scene(show):
    play = show("separable")
    for old, new in [
        ("svm=1", "svm=3"),
        ("svm=1", "svm=2"),
        ("svm=1", "svm=2&scaling=0,1,0,0"),
        ("&rows=3", ""),
        ("C=1", "C=-1"),
        ("gamma=1", "gamma=1e999"),
        ("degree=3", "degree=2.5"),
        ("kernel=linear", "kernel=<b>bold</b>"),
        ("view=-1,4", "view=4,4"),
        ("3,3,1", "3,3,2"),
        ("3,3,1", "3,,1"),
        ("3,3,1", "9,9,1"),
        ("name=no", "name=" + "o" * 25),
        ("3,3,1&rows=3", "3,3,1;" * 498 + "3,3,1&rows=501"),
        ("&rows", "&" + "x" * 50_000 + "&rows"),
    ]:
        play.follow(VERSION_1)
        play.follow(VERSION_1.replace(old, new))
        hint = play.hint()
        assert "cannot be opened" in hint and "bold" not in hint, new
        assert play.totals()["Support vectors"] == "2 of 40"


def test_text_from_a_link_or_a_caller_stays_text(show):
    fragment = VERSION_1.replace("name=no", "name=%3Cu%3Eno%3C/u%3E")
    play = show("moons", challenge='"><u>{{file:still}}</u>', fragment=fragment)
    play.settle()
    assert "<u>no</u>" in play.root.inner_text()
    assert '"><u>{{file:still}}</u>' in play.root.inner_text()
    assert play.page.locator("u").count() == 0


def test_without_a_clipboard_the_text_is_offered_for_copying(show):
    play = show("separable")
    play.page.evaluate("Object.defineProperty(navigator, 'clipboard', {value: undefined})")
    play.press("Copy as Python")
    assert 'SVC(kernel="linear", C=100' in play.root.get_by_label("The copied text").input_value()


def test_a_link_opens_as_mail_and_chat_leave_it(show):
    play = show("separable")
    for fragment in [
        *(VERSION_1 + after for after in (".", ").", "%22%3E")),
        "#" + quote(VERSION_1[1:], safe=""),
        "#" + quote(VERSION_1[1:], safe="=&"),
        "#" + quote(quote(VERSION_1[1:], safe=""), safe="") + ")",
        VERSION_1.replace("&", "&amp;"),
    ]:
        play.follow(VERSION_2)
        play.follow(fragment)
        assert play.link().endswith(VERSION_1), fragment


def test_a_link_cut_to_its_first_letters_says_so(show):
    play = show("separable")
    for fragment in ["#svm", "#svm=", "#svm%3D1%26id%3"]:
        play.follow(VERSION_1)
        play.follow(fragment)
        assert "cut short" in play.hint(), fragment


@pytest.mark.parametrize("fragment", ["", VERSION_1], ids=["plain", "linked"])
def test_edits_outlast_back_and_reload_and_can_be_undone(show, tmp_path, fragment):
    play = show([[0, 0], [3, 3]], [-1, 1], fragment=fragment)
    page, opening = play.page, play.link()
    play.click((1, 3))
    play.settle()
    edited = play.link()
    (tmp_path / "other.html").write_text("<p>Another page")
    for away in (page.url.partition("#")[0] + "#section", (tmp_path / "other.html").as_uri()):
        page.goto(away)
        page.go_back()
        assert play.link() == edited != opening
    page.reload()
    assert play.link() == edited
    play.press("Undo")
    play.settle()
    page.reload()
    assert play.link() == opening


def test_a_link_followed_afresh_opens_as_it_was_written(show):
    play = show("moons", fragment=VERSION_1)
    address = play.page.url
    play.click((1, 3))
    play.settle()
    play.page.goto("about:blank")
    play.page.goto(address)
    assert play.link() == address


def test_on_a_phone_the_confirmation_is_at_the_button(show):
    play = show("separable", device=PHONE)
    play.link()
    play.press("Copy link")
    note = play.root.get_by_text("Link copied").bounding_box()
    pressed = play.root.get_by_role("button", name="Copy link").bounding_box()
    assert 0 < note["y"] < pressed["y"] < note["y"] + note["height"] + 10 < 700


def test_the_saved_picture_is_the_one_on_show_but_larger(show):
    play = show("overlapping")
    shown = Image.fromarray(play.picture().astype(np.uint8))
    with play.page.expect_download() as download:
        play.press("Save picture")
    saved = Image.open(download.value.path()).convert("RGB")
    assert saved.size == (1600, 1600)
    small = [np.asarray(picture.resize((40, 40)), dtype=float) for picture in (shown, saved)]
    assert np.abs(small[0] - small[1]).mean() < 2


def test_the_copied_tag_embeds_the_scene_in_another_page(browser, site, tmp_path):
    with browser.new_page() as page:
        page.goto((site / "chapters/playground.html").as_uri() + VERSION_1)
        tag = Driver(page).copy("Embed")
        assert VERSION_1 in unescape(tag)
        (tmp_path / "course.html").write_text(tag)
        page.goto((tmp_path / "course.html").as_uri())
        page.frame_locator("iframe").locator("dd", has_text="2.83").wait_for()
