"""Put a playground on a bare page, and work it as a reader would."""

import base64
import functools
import io
import os
import pickle
from unittest import mock
from urllib.parse import parse_qs

import numpy as np
from PIL import Image

from svmbook.medium import BAKING_VARIABLE, MIME_TYPE
from svmbook.play import assets, playground
from tests.node import called

# The clipboard is stood in for, since all tests on a machine would share it.
COPY = """(root, name) => {
    let copied;
    navigator.clipboard.writeText = async (text) => { copied = text; };
    [...root.querySelectorAll("button")].find((one) => one.textContent === name).click();
    return copied;
}"""
SETTLE = """async (canvas) => {
    const {dataset} = canvas.closest(".svm-playground");
    if (!dataset.state) canvas.scrollIntoView({block: "center", behavior: "instant"});
    const deadline = Date.now() + 120_000;
    for (let frames = 0; frames < 2 || dataset.sharp !== "true"; frames++) {
        if (Date.now() > deadline) throw new Error("The playground does not come to rest.");
        await new Promise(requestAnimationFrame);
    }
}"""
TOTALS = """root => Object.fromEntries(
    [...root.querySelectorAll("dt")].map((name) => [name.innerText, name.nextSibling.innerText])
)"""
MODES = ["Two classes", "Many classes", "Regression", "One class"]
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}


def links_to(scenes):
    return called("svmbook/play/js/link.js", "encodeLink", [(scene, "main") for scene in scenes])


@functools.cache
def _baked(pickled):
    arguments, options = pickle.loads(pickled)
    with mock.patch.dict(os.environ, {BAKING_VARIABLE: "1"}):
        return playground(*arguments, **options)._repr_mimebundle_()[MIME_TYPE]


def write_page(folder, *arguments, before="", after="", **options):
    """Write a page that holds `playground(...)` as the build would, and return its address.

    `before` and `after` are the markup round it.
    """
    piece = _baked(pickle.dumps((arguments, options)))
    (folder / "still.webp").write_bytes(base64.b64decode(piece["files"]["still"][1]))
    file = folder / "playground.html"
    file.write_text(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Playground</title>'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<style>{assets.stylesheet()}</style>"
        f'<script type="module">{assets.script("page")}</script>'
        + before
        + piece["html"].replace("{{file:still}}", "still.webp")
        + after,
        encoding="utf-8",
    )
    return file.as_uri()


def load_twin(page, source):
    """Give a blank page the exports of a script, as `twin`."""
    load = """async (source) => {
        const blob = new Blob([source], {type: "text/javascript"});
        window.twin = await import(URL.createObjectURL(blob));
    }"""
    page.evaluate(load, source)


class Driver:
    """The first playground on a page."""

    def __init__(self, page):
        self.page = page
        self.root = page.locator(".svm-playground").first
        self.canvas = self.root.locator("canvas")

    def settle(self):
        self.canvas.evaluate(SETTLE)

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.root.get_by_role("radio", name=name, exact=True).check()

    def hint(self):
        self.settle()
        return " ".join(self.root.locator(".pg-doubt, .pg-hint").all_inner_texts()).strip()

    def totals(self):
        self.settle()
        return self.root.evaluate(TOTALS)

    def copy(self, button):
        self.canvas.wait_for()
        return self.root.evaluate(COPY, button)

    def follow(self, fragment):
        """Open a link with no new page."""
        changed = """(fragment) => new Promise((done) => {
            addEventListener("hashchange", () => done(), {once: true});
            location.hash = fragment;
        })"""
        self.page.evaluate(changed, fragment)

    def link(self):
        return self.copy("Copy link")

    def card(self):
        self.settle()
        return self.root.locator(".pg-card").inner_text()

    def field(self, name):
        return parse_qs(self.link().partition("#")[2], keep_blank_values=True)[name][0]

    def view(self):
        return [float(side) for side in self.field("view").split(",")]

    def points(self):
        rows = [row.split(",") for row in self.field("points").split(";") if row]
        return np.array(rows, dtype=float).reshape(-1, 3)

    def pixels(self, *places):
        """Where these places of the data's plane are on the screen."""
        left, right, bottom, top = self.view()
        self.canvas.scroll_into_view_if_needed()
        box = self.canvas.bounding_box()
        return [
            (
                box["x"] + box["width"] * (x - left) / (right - left),
                box["y"] + box["height"] * (top - y) / (top - bottom),
            )
            for x, y in places
        ]

    def click(self, place):
        self.page.mouse.click(*self.pixels(place)[0])

    def drag(self, start, end):
        first, last = self.pixels(start, end)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        self.page.mouse.move(*last, steps=5)
        self.page.mouse.up()
        self.page.mouse.move(0, 0)

    def swipe(self, start, end):
        session = self.page.context.new_cdp_session(self.page)
        for step, (x, y) in enumerate(np.linspace(*self.pixels(start, end), 8)):
            touch = {"type": "touchMove" if step else "touchStart"}
            session.send("Input.dispatchTouchEvent", touch | {"touchPoints": [{"x": x, "y": y}]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def picture(self):
        self.settle()
        data = self.canvas.evaluate("(canvas) => canvas.toDataURL()").partition(",")[2]
        return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")).astype(int)

    def ink(self):
        """Which pixels show the boundary, the edges or a support vector's mark."""
        return self.picture().max(axis=2) < 70

    def assert_only_support_vectors_move_the_boundary(self, model, X):
        """Drag a far row, then a support vector, of a linear margin that runs top to bottom."""
        far = X[model.decision_function(X).argmax()]
        support = X[model.support_[0]]
        before, width = self.ink(), self.totals()["Margin width"]
        assert width == f"{model.margin_:.3g}"

        self.drag(far, far + np.array([0, 0.8]))
        assert np.abs(self.points()[:, :2] - X).max() > 0.7
        assert (self.ink() != before).sum() < 0.01 * before.sum()
        assert self.totals()["Margin width"] == width

        self.drag(support, support + 0.4 * model.coef_[0])
        assert (self.ink() & before).sum() < 0.5 * before.sum()
        moved = self.points()
        model.fit(moved[:, :2], moved[:, 2])
        assert self.totals()["Margin width"] == f"{model.margin_:.3g}" != width
