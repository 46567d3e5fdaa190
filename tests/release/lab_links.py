"""Each lab's link, as its Link button gives it with every control at its last stop.

Given the release's site, ``python -m tests.release.lab_links SITE`` prints `lab-links.json`.
"""

import json
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from svmbook.publish.browser import find_browser

LINKS = """labs => labs.map(lab => {
    for (const control of lab.querySelectorAll('.svm-control')) {
        const input = [...control.querySelectorAll('input')].at(-1);
        if (input.type === 'range') input.value = input.max;
        else input.checked = true;
        input.dispatchEvent(new Event('input', {bubbles: true}));
    }
    lab.querySelector('.svm-link').click();
    return location.href;
})"""
SETTINGS = """lab => [...lab.querySelectorAll('.svm-control')].map(control => {
    const stop = control.querySelector('[type=range], :checked').value;
    return JSON.parse(control.dataset.texts)[stop];
})"""


def released_links():
    """Give each link, with the settings that its lab showed."""
    return json.loads(Path(__file__).with_name("lab-links.json").read_bytes())


def links_of(page, site):
    for file in sorted(site.glob("chapters/*.html")):
        if "." not in file.stem:  # A lab's bare page has a dot.
            page.goto(file.as_uri(), timeout=120_000)
            labs = page.locator(".svm-lab:has(.svm-control)")
            for link, lab in zip(labs.evaluate_all(LINKS), labs.all(), strict=True):
                yield link.removeprefix(f"{site.as_uri()}/"), lab.evaluate(SETTINGS)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_browser()).new_page()
        found = links_of(tab, Path(sys.argv[1]).resolve())
        lines = [f" {json.dumps(link)}: {json.dumps(shown)}" for link, shown in found]
    print("{\n" + ",\n".join(lines) + "\n}")
