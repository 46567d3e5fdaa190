"""How long a formula takes to mark, in Chromium: ``python -m benchmarks.formulas``."""

import statistics

from playwright.sync_api import sync_playwright

from svmbook import scripts
from svmbook.publish.browser import find_browser
from svmbook.questions.assets import MODULES
from tests.formula_cases import FILES, cases_in

# A part draws its worlds when its box is first entered, so that is timed apart from the marking.
TIMED = """(cases) => cases.map(([rule, text]) => {
    const start = performance.now();
    problemOf(rule);
    const ready = performance.now();
    markFormula(rule, text);
    return [ready - start, performance.now() - ready];
})"""


def main() -> None:
    """Mark each answer of tests/formulas once, in a new page, and print a Markdown table."""
    cases = [(case.rule, case.text) for file in FILES for case in cases_in(file)]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_browser()).new_page()
        script = scripts.joined(MODULES / "formula" / "mark.js")
        page.add_script_tag(content=scripts.EXPORT.sub("", script))
        times = page.evaluate(TIMED, cases)
    firsts = [at for at, (rule, _) in enumerate(cases) if not at or rule != cases[at - 1][0]]
    print("| What | Count | Median | Slowest |\n|---|---|---|---|")
    for name, some in (
        ("Drawing a part's worlds", [times[at][0] for at in firsts]),
        ("Marking an answer", [marking for _, marking in times]),
    ):
        print(f"| {name} | {len(some)} | {statistics.median(some):.1f} ms | {max(some):.0f} ms |")


if __name__ == "__main__":
    main()
