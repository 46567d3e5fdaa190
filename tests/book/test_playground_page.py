"""The playground as a reader meets it, opened from file://."""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from playwright.sync_api import expect

from svmbook.play import playground
from svmbook.play.presets import preset
from svmbook.play.scene import arrays, estimator
from svmbook.play.still import still
from svmbook.style import CLASS_COLOURS
from svmlib import datasets
from tests.book.playground_driver import MODES, PHONE, Driver, links_to
from tests.tools import missing_tool

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def fitted(name):
    X, y = arrays(preset(name))
    return estimator(preset(name)).fit(X, y), X


def test_in_the_built_book_only_support_vectors_move_the_boundary(browser, site):
    with browser.new_page(viewport={"width": 1300, "height": 1000}) as page:
        page.goto((site / "chapters/playground.html").as_uri())
        play = Driver(page)
        play.root.get_by_label("Data").select_option(label="Separable")
        play.assert_only_support_vectors_move_the_boundary(*fitted("separable"))


def test_the_mouse_adds_relabels_erases_and_undoes(show):
    play = show([[-2, 0], [2, 0]], [-1, 1])
    play.choose("Add +1")
    play.click((0, 1))
    np.testing.assert_allclose(play.points()[2], (0, 1, 1), atol=0.02)
    play.choose("Relabel")
    play.click((0, 1))
    assert play.points()[:, 2].tolist() == [0, 1, 0]
    play.choose("Erase")
    play.click((-2, 0))
    assert play.points()[:, 2].tolist() == [1, 0]
    play.press("Undo")
    assert play.points()[:, 2].tolist() == [0, 1, 0]
    play.press("Reset")
    assert play.points().tolist() == [[-2, 0, 0], [2, 0, 1]]
    play.press("Undo")
    assert len(play.points()) == 3


def test_a_whole_drag_is_one_undo_and_stays_in_view(show):
    play = show([[-2, 0], [2, 0]], [-1, 1])
    play.drag((2, 0), (3.5, 1))
    assert play.points()[1, 0] == float(play.field("view").split(",")[1])
    play.press("Undo")
    assert play.points()[1].tolist() == [2, 0, 1]


def test_the_keyboard_does_all_that_the_mouse_does(show):
    play = show([[-2, 0], [2, 0]], [-1, 1])

    def type_in(*keys):
        play.canvas.focus()
        for key in keys:
            play.page.keyboard.press(key)
        play.settle()
        speech = play.root.get_by_role("status").text_content()
        return speech, play.points()

    speech, points = type_in("2", "ArrowUp", "Enter")
    assert points[2].tolist() == [0, 0.096, 1]
    assert "Cursor at 0, 0.096" in speech and "Support vectors: 3 of 3" in speech
    speech, points = type_in("p", "ArrowRight", "Shift+ArrowRight", "1")
    assert points[2].tolist() == [0.106, 0.096, 0]
    assert "Row 2, class −1" in speech
    assert type_in("s", "Delete")[1][:, 0].tolist() == [2, 0.106]
    assert len(type_in("Control+z")[1]) == 3


def test_a_finger_drags_a_row_taps_to_add_and_scrolls_elsewhere(show):
    play = show([[-2, 0], [2, 0]], [-1, 1], device=PHONE)
    play.swipe((2, 0), (1, 1.5))
    np.testing.assert_allclose(play.points()[1], (1, 1.5, 1), atol=0.03)
    play.page.touchscreen.tap(*play.pixels((0, -1))[0])
    assert len(play.points()) == 3
    play.page.evaluate("addEventListener('pointercancel', () => (window.scrolled = true))")
    play.swipe((-1, -2), (-1, 2))
    assert play.page.evaluate("window.scrolled") and len(play.points()) == 3


def test_pointing_at_a_row_shows_svmlibs_numbers(show):
    play = show("overlapping")
    model, X = fitted("overlapping")
    row = model.slack_.argmax()
    play.page.mouse.move(*play.pixels(X[row])[0])
    play.settle()
    card = play.root.locator(".pg-card").inner_text()
    slack = model.slack_[row]
    assert f"Row {row}," in card and "bound support vector" in card
    assert f"α = 1,  ξ = {slack:.3g},  y f = −{slack - 1:.3g}" in card


@pytest.mark.parametrize("name", ["moons", "target", "three_classes", "village"])
def test_the_regions_have_the_colours_of_svmlibs_predictions(show, name):
    play = show(name)
    model, X = fitted(name)
    picture, (left, right, bottom, top) = play.picture(), preset(name)["view"]
    shares = np.random.default_rng(0).uniform(0.08, 0.92, (600, 2))
    places = (left, top) + shares * (right - left, bottom - top)
    clear = np.linalg.norm(places[:, None] - X, axis=2).min(axis=1) > 0.13
    columns, lines = (shares * len(picture)).astype(int).T
    shade = (255 - picture[lines, columns])[clear]
    predicted = model.predict(places[clear])
    if name == "village":
        right_colour = (shade[:, 0] > shade[:, 2] + 10) == (predicted == 1)
    else:
        hues = 1 - np.array([to_rgb(colour) for colour in CLASS_COLOURS[: len(model.classes_)]])
        hues -= hues.mean(axis=1, keepdims=True)
        nearest = (shade @ hues.T / np.linalg.norm(hues, axis=1)).argmax(axis=1)
        right_colour = model.classes_[nearest] == predicted
    assert right_colour.mean() > 0.97  # the rest fall on lines


def test_only_the_controls_that_apply_are_shown_and_each_changes_the_picture(show):
    play = show("moons")
    for choice, expected in [
        ("RBF", ["C", "gamma"]),
        ("Polynomial", ["C", "gamma", "degree"]),
        ("Many classes", ["C"]),
        ("Regression", ["C", "gamma", "epsilon"]),
        ("One class", ["gamma", "nu"]),
    ]:
        play.choose(choice)
        play.settle()
        sliders = play.root.get_by_role("slider").all()
        assert [slider.get_attribute("name") for slider in sliders] == expected
        assert play.root.get_by_label("Scheme").is_visible() == (choice == "Many classes")
        for slider in sliders:
            before = play.picture()
            slider.press("Home")
            assert (play.picture() != before).mean() > 0.005
            play.press("Undo")


def test_every_key_press_moves_a_slider_on(show):
    play = show("separable")
    slider = play.root.get_by_role("slider")
    values = []
    for _ in range(4):
        slider.press("ArrowRight")
        values.append(float(play.field("C")))
    assert (np.diff([100, *values]) > 0).all() and values[-1] < 115


def test_changing_mode_keeps_the_readers_own_points(show):
    play = show("separable")
    play.click((-2, 2))
    places = play.points()[:, :2]
    for mode in reversed(MODES):
        play.choose(mode)
        assert (play.points()[:, :2] == places).all()


def test_a_change_of_mode_loses_no_label_even_through_a_link(show):
    play = show([[0, 0], [1, 0], [2, 1]], ["setosa", "versicolor", "virginica"])
    before = play.link()
    for mode in ("Regression", "One class", "Two classes"):
        play.choose(mode)
    assert play.points()[:, 2].tolist() == [0, 1, 1]
    assert play.root.get_by_role("radio", name="Add the rest").is_visible()
    other = show("moons", fragment="#" + play.link().partition("#")[2])
    for page in (play, other):
        page.choose("Many classes")
        assert page.link() == before


def test_a_tap_on_a_mark_asks_about_it_and_a_second_adds_to_it(show):
    play = show([[-2, 0], [2, 0]], [-1, 1], device=PHONE)
    play.page.touchscreen.tap(*play.pixels((2, 0))[0])
    assert "Row 1," in play.card() and "again" in play.hint() and len(play.points()) == 2
    play.page.touchscreen.tap(*play.pixels((2, 0))[0])
    assert len(play.points()) == 3
    play.choose("Move")
    play.page.touchscreen.tap(*play.pixels((-1.85, 0))[0])
    assert "Row 0," in play.card() and len(play.points()) == 3


@pytest.mark.parametrize("tools", [["Erase", "Clear"], ["Clear", "Erase"], ["Move", "Clear"]])
def test_an_empty_playground_says_click_only_if_a_click_adds(show, tools):
    play = show("separable")
    for tool in tools:
        play.press(tool) if tool == "Clear" else play.choose(tool)
    promised = play.hint().startswith("No points yet. Click")
    play.click((0, 0))
    assert len(play.points()) == promised == (tools[1] == "Clear")


def test_stepping_follows_the_pencil_example_both_ways_and_its_end_stays_put(show):
    play = show([[0, 0], [2, 0], [0, 2]], [-1, 1, 1], kernel="linear", C=10)
    first = "Step 1: row 1’s α 0 → 0.5, row 0’s α 0 → 0.5. Dual objective 0.5;"
    last = "Step 2: row 2’s α 0 → 0.5, row 0’s α 0.5 → 1. Dual objective 1; solved"
    play.press("Step through SMO")
    assert "start" in play.hint() and play.totals()["Support vectors"] == "0 of 3"
    for words in (first, last, last):
        play.page.keyboard.press("Enter")
        assert words in play.hint()
    play.press("Back")
    assert first in play.hint() and play.totals()["Support vectors"] == "2 of 3"
    play.press("Finish")
    assert play.totals()["Margin width"] == "1.41" and "Step" not in play.hint()


def test_play_can_be_paused_and_runs_to_the_answer(show):
    play = show("overlapping")
    answer = play.totals()
    play.page.clock.install()
    play.press("Step through SMO")
    play.press("Play")
    play.press("Pause")
    paused = play.hint()
    play.page.clock.run_for(2000)
    assert play.hint() == paused and "worst KKT violation" in paused
    play.press("Play")
    play.page.clock.run_for(20_000)
    assert "solved" in play.hint() and play.totals() == answer


def test_a_degenerate_scene_gets_a_still_and_a_plain_hint(show):
    cases = [
        ([], [], {"mode": "binary"}, "No points yet"),
        ([], [], {"mode": "regression"}, "No points yet"),
        ([[0, 0], [1, 1]], [1, 1], {}, "Only one class"),
        ([[1, 1], [1, 1]], [-1, 1], {}, "coincide"),
        ([[1, 1], [1, 1]], [-1, 1], {"C": np.inf}, "coincide"),
        ([[1, 1], [1, 1]], None, {}, "in one place"),
        ([[0, 0], [1, 1], [2, 2]], [1, -1, 1], {"C": np.inf, "kernel": "linear"}, "No hard margin"),
        ([[0, 0], [1, 1], [2, 2]], [1, -1, 1], {"kernel": "linear"}, "no boundary"),
        ([[0], [1]], [0, 1], {"epsilon": 0.7}, "flat"),
        ([[1, 0], [-1, 0]], None, {"kernel": "linear"}, "no boundary"),
    ]
    play = show("separable")
    scenes = [playground(X, y, **options).scene for X, y, options, _ in cases]
    for scene, link, (X, *_, words) in zip(scenes, links_to(scenes), cases, strict=True):
        play.follow(link)
        assert words in play.hint() and "NaN" not in play.root.inner_text(), link
        assert still(scene)[1].startswith(f"{len(X)} points")


def test_a_long_fit_is_sliced_says_so_and_can_be_left(show):
    play = show("separable")
    hard = playground(*datasets.moons(500, noise=0.6), kernel="poly", degree=6, gamma=1, C=1e6)
    play.follow(*links_to([hard.scene]))
    play.root.locator(".pg-doubt", has_text="Still solving").wait_for()
    play.press("Reset")
    assert play.hint().startswith("Drag a point")


def test_the_pencil_examples_w_b_alpha_and_slack_are_shown(show):
    play = show([[0, 0], [2, 0], [0, 2], [3, 3]], [-1, 1, 1, 1], kernel="linear", C=0.5)
    assert (play.totals()["w"], play.totals()["b"]) == ("(0.5, 0.5)", "0")
    play.root.get_by_text("Every support vector’s α and ξ").click()
    expect(play.root.get_by_role("row")).to_have_text(
        ["Row At Class α ξ", "0 (0, 0) −1 0.5 1", "1 (2, 0) +1 0.25 0", "2 (0, 2) +1 0.25 0"],
        use_inner_text=True,
    )
    play.choose("RBF")
    assert "w" not in play.totals()
    expect(play.root.get_by_role("row")).to_have_count(5)


def test_each_of_many_machines_has_its_own_w_b_and_support_vectors(show):
    play = show([[0, 0], [2, 0], [0, 4]], [0, 1, 2], kernel="linear", C=10)
    play.root.get_by_text("and each w and b").click()
    expect(play.root.locator("caption")).to_have_text(
        [
            "A v B: w = (1, 0), b = −1",
            "A v C: w = (0, 0.5), b = −1",
            "B v C: w = (−0.2, 0.4), b = −0.6",
        ]
    )
    assert play.root.get_by_role("rowheader").all_inner_texts() == list("010212")


def test_the_limit_on_points_is_stated(show):
    play = show(*datasets.separable(500))
    play.click((0, 0))
    assert "at most 500 points" in play.hint()
    assert len(play.points()) == 500


def test_full_screen_has_large_type_and_shows_everything(show):
    hall = {"viewport": {"width": 1920, "height": 1080}}
    play = show("three_classes", kernel="poly", device=hall)
    play.press("Full screen")
    play.settle()
    assert play.root.evaluate("(root) => document.fullscreenElement === root")
    assert play.root.evaluate("(root) => parseFloat(getComputedStyle(root).fontSize)") >= 26
    assert play.root.evaluate("(root) => root.scrollHeight <= root.clientHeight")
    assert play.canvas.bounding_box()["height"] > 900
    play.press("Leave full screen")
    play.settle()
    assert play.canvas.bounding_box()["height"] < 750


def test_without_the_browsers_full_screen_it_fills_the_window(show):
    # The transform would trap anything that is merely fixed, and the bar would lie over it.
    before = (
        '<div style="position: fixed; inset: 0 0 80%; z-index: 99999; pointer-events: auto"></div>'
        '<div style="margin-top: 2000px; transform: scale(1)">'
    )
    play = show("moons", before=before, after="</div>", device=PHONE)
    play.page.evaluate("delete Element.prototype.requestFullscreen")
    play.press("Full screen")
    assert play.root.bounding_box() == {"x": 0, "y": 0, "width": 375, "height": 700}
    assert play.root.evaluate("(root) => root.contains(document.elementFromPoint(9, 9))")
    play.press("Leave full screen")
    expect(play.root.get_by_role("button", name="Full screen", exact=True)).to_be_in_viewport()


@pytest.mark.parametrize("size", [(1000, 660), (1024, 768), (1920, 1080)])
def test_on_its_bare_page_it_is_large_and_needs_no_scrolling(show, size):
    window = {"viewport": dict(zip(("width", "height"), size, strict=True))}
    play = show("moons", before='<body class="svm-bare" style="margin: 0">', device=window)
    play.settle()
    assert play.page.evaluate("document.documentElement.scrollHeight") == size[1]
    assert play.canvas.bounding_box()["height"] > 0.75 * size[1]


def test_the_picture_fits_a_phone_turned_sideways(show):
    play = show("moons", device=PHONE | {"viewport": {"width": 844, "height": 390}})
    assert 250 < play.canvas.bounding_box()["height"] <= 390 - 56  # under the book's header


@pytest.mark.parametrize("width", [375, 700, 900])
def test_nothing_is_solved_until_it_nears_the_screen_and_then_nothing_shifts(show, width):
    X, y = [[0, 0], [0, 0], [1, 1], [2, 2]], [1, 1, -1, 1]  # a fit with much to say
    device = {"viewport": {"width": width, "height": 700}}
    play = show(X, y, kernel="linear", before='<div style="height: 3000px"></div>', device=device)
    play.page.evaluate(
        "async () => { for (let k = 0; k < 4; k++) await new Promise(requestAnimationFrame); }"
    )
    height = play.root.bounding_box()["height"]
    assert play.root.get_attribute("data-state") is None
    assert play.totals()["Support vectors"] != ""
    assert play.root.bounding_box()["height"] == height


def test_a_playground_has_a_link_of_its_own(show):
    play = show("wave", name="tube")
    play.root.get_by_role("link").click()
    assert play.page.locator(":target").get_attribute("id") == "playground-tube"


def test_print_and_readers_without_javascript_get_the_still(show):
    scripted, plain = show("wave"), show("wave", device={"java_script_enabled": False})
    scripted.settle()
    assert not scripted.root.locator("img").is_visible()
    scripted.page.emulate_media(media="print")
    for play in (scripted, plain):
        assert play.root.locator("img").is_visible() and not play.canvas.is_visible()
        assert "tube" in play.root.locator("img").get_attribute("alt")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_mode_fits_a_phone_follows_the_theme_and_passes_axe(show, theme):
    if not AXE.exists():
        missing_tool("axe-core is not installed. Run `npm ci`.")
    play = show("moons", challenge="Try it.", device=PHONE)
    play.page.evaluate("(theme) => { document.documentElement.dataset.theme = theme; }", theme)
    play.page.add_script_tag(path=AXE)
    play.root.get_by_text("Keyboard").click()
    play.root.get_by_text("Every support vector").click()
    for mode in MODES:
        play.choose(mode)
        play.canvas.press("s")
        assert (play.picture().mean() < 100) == (theme == "dark")
        assert play.page.evaluate("document.documentElement.scrollWidth") <= 375
        found = play.page.evaluate("axe.run('.svm-playground')")["violations"]
        assert [(fault["id"], fault["nodes"][0]["html"]) for fault in found] == []
