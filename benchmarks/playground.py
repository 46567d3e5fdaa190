"""How much of a 60 Hz frame one move of a drag takes: ``python -m benchmarks.playground``.

A support vector is dragged round a circle in headless Chromium. Each move is timed from the
start of the frame's work (refit, contours, readout, painting) until the page is laid out and the
canvas's pixels can be read back. Beside that stands the processor time of all that the page's
thread did for the move, which other programs on the machine disturb far less.
"""

import os
import platform
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, CDPSession, sync_playwright

from svmbook import playground
from svmbook.medium import BAKING_VARIABLE, MIME_TYPE
from svmbook.play import assets
from svmbook.publish.browser import HOW_TO_GET_ONE, find_browser
from svmlib import datasets

FRAME = 1000 / 60
MOVES = 132

# One move a frame. A move that needs several frames is charged for them all, waits included.
DRAG = """async ([x, y, moves]) => {
    const root = document.querySelector(".svm-playground");
    const canvas = root.querySelector("canvas");
    const times = [];
    for (let move = 1; move <= moves; move++) {
        let start;
        requestAnimationFrame(() => (start = performance.now()));
        canvas.dispatchEvent(new PointerEvent("pointermove", {
            pointerId: 1,
            clientX: x + 40 * Math.sin(move / 7),
            clientY: y + 40 * (1 - Math.cos(move / 7)),
        }));
        do await new Promise(requestAnimationFrame);
        while (root.dataset.state === "solving");
        canvas.getContext("2d").getImageData(0, 0, 1, 1);
        root.getBoundingClientRect();
        times.push(performance.now() - start);
        if (root.dataset.state !== "solved" || root.dataset.sharp !== "false") {
            throw new Error(`Move ${move} did not end in a new fit.`);
        }
    }
    return times;
}"""


def scenes() -> dict[str, Any]:
    """Return the playgrounds to time, by name."""
    return {
        "Two classes, RBF, 200 points": playground("moons"),
        "Two classes, linear, 200 points": playground("moons", kernel="linear"),
        "Two classes, cubic, 200 points": playground("moons", kernel="poly"),
        "Three classes, RBF, 200 points": playground(*datasets.three_classes(200), gamma=0.5),
        "Regression, RBF, 200 points": playground(*datasets.wave(200), gamma=0.5, epsilon=0.25),
        "One class, RBF, 200 points": playground(datasets.village(200), gamma=0.3),
        "Two classes, RBF, 500 points": playground(*datasets.moons(500), C=10, gamma=0.5),
    }


def thread_seconds(session: CDPSession) -> float:
    """Return the processor time that the page's thread has used."""
    metrics = session.send("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")


def time_drag(browser: Browser, play: Any, folder: Path) -> tuple[float, float]:
    """Return a move's median elapsed time and mean processor time, in milliseconds."""
    piece = play._repr_mimebundle_()[MIME_TYPE]
    file = folder / "page.html"
    file.write_text(
        f'<!doctype html><meta charset="utf-8"><style>{assets.stylesheet()}</style>'
        f'<script type="module">{assets.script("page")}</script>{piece["html"]}',
        encoding="utf-8",
    )
    with browser.new_page(viewport={"width": 800, "height": 800}, device_scale_factor=2) as page:
        page.goto(file.as_uri())
        page.wait_for_selector("[data-sharp=true]")
        box: Any = page.locator("canvas").bounding_box()
        left, right, bottom, top = play.scene["view"]
        x, y, _ = play.scene["points"][play.model().support_[0]]
        across = box["x"] + box["width"] * (x - left) / (right - left)
        down = box["y"] + box["height"] * (top - y) / (top - bottom)
        page.mouse.move(across, down)
        page.mouse.down()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        before = thread_seconds(session)
        times = page.evaluate(DRAG, [across, down, MOVES])
        return float(np.median(times)), 1000 * (thread_seconds(session) - before) / MOVES


def main() -> None:
    """Print the table."""
    os.environ[BAKING_VARIABLE] = "1"
    path = find_browser() or sys.exit(HOW_TO_GET_ONE)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=path)
        print(f"Chromium {browser.version}, {platform.machine()}, {os.cpu_count()} cores\n")
        print("| Scene | Median elapsed, in frames | Mean processor time |\n|---|---|---|")
        for name, play in scenes().items():
            elapsed, busy = (time / FRAME for time in time_drag(browser, play, Path(folder)))
            print(f"| {name} | {elapsed:.2f} | {busy:.2f} |", flush=True)


if __name__ == "__main__":
    main()
