"""Labs as ipywidgets, in a real JupyterLab."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from svmbook.labs.text import written
from svmlib import SVC, datasets

LAB = """
from svmbook import ask, lab, playground, plot, steps
from svmlib import SVC, datasets

X, y = datasets.overlapping()

@lab(X, y, C=steps([0.01, -1, 1, 100], start=1), alt="A road.")
def road(ax, X, y, C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    plot.decision(ax, model, X, y)
    return {"rows": len(X), "width": model.margin_}
"""
REBIND = "X, y = datasets.moons()\nSVC = None"
COUNT = "import ipywidgets\nprint('widgets:', len(ipywidgets.widgets.widget._instances))"
QUESTION = """
ask.question("What is $1 + 1$?", ask.number("The sum.", 2), name="sum", solution="It is two.")
"""
TYPO = """
@lab(a=steps([1, 2]), alt="Nothing.")
def typo(ax, a):
    ax.plto(a)
"""
SAVE_AND_SHUT_DOWN = """async () => {
  const { context, sessionContext } = window.jupyterapp.shell.currentWidget;
  await context.save();
  await sessionContext.shutdown();
  return context.path;
}"""
PATIENCE = 60_000


@pytest.fixture
def page(browser, jupyterlab, request):
    name = f"{request.node.originalname}.ipynb"
    cells = [nbformat.v4.new_code_cell(cell) for cell in request.param]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), jupyterlab.root / name)
    with browser.new_context(viewport={"width": 1366, "height": 1400}) as context:
        page = context.new_page()
        jupyterlab.open(page, name)
        jupyterlab.run_all(page)
        yield page


def expect_fit(page, C):
    width = SVC(kernel="linear", C=C).fit(*datasets.overlapping()).margin_
    text = f"rows: 60 width: {written(width)}"
    expect(page.locator(".svm-live-lab .svm-live-readout")).to_have_text(text, timeout=PATIENCE)


@pytest.mark.parametrize("page", [(LAB, REBIND, COUNT)], indirect=True, ids=["lab"])
def test_a_slider_redraws_its_own_data_survives_an_error_and_leaks_no_widget(page, jupyterlab):
    handle, image = page.locator(".svm-live-lab .noUi-handle"), page.locator(".svm-live-lab img")
    expect_fit(page, 1)
    before = image.screenshot()
    handle.press("ArrowLeft")
    expect(page.locator(".svm-live-lab [role=alert]")).to_contain_text("Error", timeout=PATIENCE)
    handle.press("ArrowLeft")
    expect_fit(page, 0.01)
    expect(page.locator(".svm-live-lab [role=alert]")).to_have_count(0)
    assert image.screenshot() != before

    count = page.locator(".jp-OutputArea-output", has_text="widgets:")
    before = count.inner_text()
    jupyterlab.run_all(page)
    expect(page.locator(".jp-InputPrompt").nth(2)).to_have_text("[6]:", timeout=PATIENCE)
    assert count.inner_text() == before
    expect_fit(page, 1)


@pytest.mark.parametrize(
    "page", [(LAB, QUESTION, "playground()", TYPO)], indirect=True, ids=["all"]
)
def test_a_reopened_notebook_shows_pictures_and_text_until_it_is_run(page, jupyterlab):
    expect_fit(page, 1)
    stand_ins = page.locator(".svm-stand-in:visible")
    expect(page.locator(".svm-question")).to_be_visible(timeout=PATIENCE)
    expect(stand_ins).to_have_count(0, timeout=PATIENCE)
    mistake = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    expect(mistake).to_have_text(re.compile(r"^Line \d: ax.plto\(a\)\s*AttributeError: .*'plto'"))
    name = page.evaluate(SAVE_AND_SHUT_DOWN)
    jupyterlab.open(page, name)
    lost = page.get_by_text("model not found")
    expect(lost).to_have_count(3, timeout=PATIENCE)
    expect(lost.locator("visible=true")).to_have_count(0)
    expect(stand_ins).to_have_text([re.compile(text) for text in ("rows: 60", "The sum", "Run")])
    assert stand_ins.locator("img").evaluate_all("all => all.filter(i => i.height).length") == 2
    jupyterlab.run_all(page)
    expect_fit(page, 1)
    expect(stand_ins).to_have_count(0, timeout=PATIENCE)
