"""Work through a built site as a student would, and keep what the browser stored and saved.

The files in this folder were made from release f2c32b8's site, with
`python -m tests.release.record.make SITE`. `seen.json` has what its pages then showed.
"""

import json
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from svmbook.publish.browser import find_browser
from tests.book import test_python_cells as python
from tests.book.reader import file_url
from tests.book.student import PROGRESS, UNITS, WORK, answer, fill_in_rightly, press, set_exam

HERE = Path(__file__).parent


def slack(page):
    guess, slacks = (
        page.locator("#prediction-price-of-slack"),
        page.locator("#question-four-slacks"),
    )
    guess.get_by_label("narrow").check()
    guess.get_by_label("rise").check()
    press(guess, "Commit")
    fill_in_rightly(slacks)
    press(slacks, "Check")
    answer(page.locator(UNITS), "100")
    press(page.locator(UNITS), "Hint")
    answer(page.locator(UNITS), "1e-4")
    page.locator("#question-how-many-free input").fill("1 + ")
    drill = page.locator("#drill-w-and-b")
    press(drill, "Another one")
    press(drill, "Another one")
    drill.locator("input").first.fill("2/3")
    _, gap, bias = page.locator(".svm-python").all()
    python.write(gap, "def duality_gap(model, X, y):\n    # Half written: ξ comes next.")
    assert "Correct" in python.run(bias, bias.locator(python.SOLUTION).first.text_content())


def convexity(page):
    page.locator(".svm-draft textarea").fill(
        "A chord lies above the graph,\nso <b> cannot be lower."
    )


def smo(page):
    for number in (0, 2):
        cell = page.locator(".svm-python").nth(number)
        python.editor(cell).click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text(f"\n# My note in example {number}.")


def exam(page):
    for task in set_exam(page, 10).all()[:-2]:
        fill_in_rightly(task)


def main(site):
    visits = {
        "chapters/05-slack": slack,
        "chapters/03-convexity": convexity,
        "chapters/10-smo": smo,
        PROGRESS: exam,
    }
    with sync_playwright() as playwright:
        page, seen = playwright.chromium.launch(executable_path=find_browser()).new_page(), {}
        for name, work in visits.items():
            page.goto(file_url(site, name))
            page.evaluate("svmRecord.ready")
            work(page)
            seen[name] = page.evaluate(WORK)
        with page.expect_download() as download:
            press(page, "Save to a file")
        download.value.save_as(HERE / "svm-record.json")
        stored = {
            key.replace(f"{site}/", "/book/"): text
            for key, text in sorted(page.evaluate("Object.entries(localStorage)"))
            if key.startswith("svmbook")
        }
    for name, content in {"storage": stored, "seen": seen}.items():
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (HERE / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
