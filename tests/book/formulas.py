"""List a chapter's formulas that are faulty or too wide for a phone, without building the book.

python -m tests.book.formulas chapters/04-dual.md
"""

import ast
import re
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from svmbook.maths import MathsError, Typesetter, style_sheet
from svmbook.publish.browser import HOW_TO_GET_ONE, find_browser

# What a 390 px phone leaves in the running text, and in a fold, a box or a question.
TEXT_WIDTH, BOX_WIDTH = 358, 310

FENCE = re.compile(r"^(`{3,})(.*)\n((?:.*\n)*?)\1$", re.M)
CODE = re.compile(r"`[^`\n]*`")
FORMULA = re.compile(r"(?<!\\)(\$\$?)(.+?)(?<!\\)\1", re.S)
# What an f-string puts in is not known without running it.
STAND_IN = "-0.25"


def strings(tree):
    if isinstance(tree, ast.JoinedStr):
        parts = (part.value if isinstance(part, ast.Constant) else STAND_IN for part in tree.values)
        yield tree.lineno, "".join(parts)
    elif isinstance(tree, ast.Constant) and isinstance(tree.value, str):
        yield tree.lineno, tree.value
    else:
        for child in ast.iter_child_nodes(tree):
            yield from strings(child)


def passages(source):
    """Yield each stretch of Markdown, with its first line and the width that it will have."""
    done = 0
    for fence in FENCE.finditer(source):
        yield source.count("\n", 0, done) + 1, source[done : fence.start()], TEXT_WIDTH
        done, line = fence.end(), source.count("\n", 0, fence.start()) + 1
        if fence[2].startswith("{code-cell}"):
            for within, text in strings(ast.parse(re.sub(r"(?m)^[:%].*", "", fence[3]))):
                yield line + within, text, BOX_WIDTH
        elif fence[2].startswith("{"):
            yield line + 1, fence[3], BOX_WIDTH
    yield source.count("\n", 0, done) + 1, source[done:], TEXT_WIDTH


def faults(browser, source):
    """List the line and the fault of each formula that will not do."""
    typesetter, found, boxes = Typesetter(), [], []
    for first, text, width in passages(source):
        for formula in FORMULA.finditer(text := CODE.sub("", text)):
            line, tex = first + text.count("\n", 0, formula.start()), formula[2].strip()
            try:
                markup = typesetter.typeset(tex, display=formula[1] == "$$")
            except MathsError as error:
                found.append((line, str(error)))
            else:
                boxes.append((line, tex, f'<div style="width: {width}px">{markup}</div>'))
    body = "".join(box for *_, box in boxes)
    with browser.new_context(viewport={"width": 390, "height": 720}) as context:
        page = context.new_page()
        page.set_content(f"<!doctype html><style>{style_sheet(body)}</style>{body}")
        excess = page.evaluate("""async () => {
            await Promise.all([...document.fonts].map(font => font.load()));
            return [...document.querySelectorAll('div')].map(
                box => Math.max(box.scrollWidth, box.firstChild.scrollWidth) - box.clientWidth);
        }""")
    for (line, tex, _), pixels in zip(boxes, excess, strict=True):
        if pixels > 1:
            found.append((line, f"{pixels} px too wide: {' '.join(tex.split())}"))
    return sorted(found)


def as_myst(file):
    text = file.read_text(encoding="utf-8")
    # The fence takes the place of the docstring, so that lines keep their numbers.
    return f"```{{code-cell}}\n{text.partition(chr(10))[2]}```" if file.suffix == ".py" else text


if __name__ == "__main__":
    with sync_playwright() as playwright:
        path = find_browser() or sys.exit(HOW_TO_GET_ONE)
        chromium = playwright.chromium.launch(executable_path=path)
        report = [
            f"{file}:{line}: {fault}"
            for page in map(Path, sys.argv[1:] or sys.exit(__doc__))
            for file in [page, *page.with_suffix("").glob("*.*")]
            for line, fault in faults(chromium, as_myst(file))
        ]
    sys.exit("\n".join(report) or print("Every formula is sound, and fits a phone."))
