"""How soon a slow phone can read a chapter: ``python -m benchmarks.reading``."""

import argparse
import statistics
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from svmbook.publish.browser import HOW_TO_GET_ONE, find_browser

ROOT = Path(__file__).parent.parent
SLOWDOWN = 4

# Readable means loaded, with the maths typeset, the fonts in, and all that painted. Blocks of the
# main thread count for two seconds more, so that putting work off gains nothing.
WATCH = """
const blocks = [0];
new PerformanceObserver(list => blocks.push(...list.getEntries().map(task => task.duration)))
    .observe({type: 'longtask', buffered: true});
window.measured = new Promise(resolve => addEventListener('load', async () => {
    await window.svmRecord?.ready;
    document.body.getBoundingClientRect();
    await document.fonts.ready;
    await new Promise(painted => requestAnimationFrame(() => setTimeout(painted)));
    const readable = performance.now();
    setTimeout(() => resolve([readable / 1000, Math.max(...blocks) / 1000]), 2000);
}));
"""


def visit(browser: Browser, file: Path) -> list[float]:
    """Give the seconds until a page is readable, and those of the main thread's longest block."""
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        page.add_init_script(WATCH)
        page.goto(file.resolve().as_uri(), timeout=120_000)
        return page.evaluate("window.measured")


def main() -> None:
    """Visit the page several times, and print the medians as a Markdown table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=ROOT / "_build" / "html")
    parser.add_argument("--page", default="chapters/04-dual.html")
    parser.add_argument("--visits", type=int, default=5)
    given = parser.parse_args()
    if not (file := given.site / given.page).is_file():
        sys.exit(f"There is no {file}. Build the site first.")
    executable = find_browser() or sys.exit(HOW_TO_GET_ONE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        visits = [visit(browser, file) for _ in range(given.visits)]
    readable, blocked = map(statistics.median, zip(*visits, strict=True))
    print("| Until readable | Longest block |\n|---|---|")
    print(f"| {readable:.2f} s | {blocked:.2f} s |")


if __name__ == "__main__":
    main()
