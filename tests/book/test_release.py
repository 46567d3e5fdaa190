"""What people made with release 0.1.0, or linked to in it, still works. See tests/release."""

import json
import shutil
from urllib.parse import parse_qs

import nbformat
from nbclient import NotebookClient

from svmbook.coding.checks import CORRECT
from tests.book.playground_driver import Driver
from tests.release.addresses import anchors, released
from tests.tiny_book import executed, svmbook
from tests.tools import ROOT

RELEASE = ROOT / "tests/release"


def test_every_released_address_is_in_the_site(site):
    assert [name for name in released() if not (site / name).is_file()] == []
    lost = {name: set(ids) - set(anchors(site / name)) for name, ids in released().items() if ids}
    assert {name: ids for name, ids in lost.items() if ids} == {}


def test_a_released_playground_link_opens_the_same_fit(browser, site):
    then = json.loads((RELEASE / "playground.json").read_bytes())
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.as_uri()}/{then['link']}")
        play = Driver(page)
        assert set(play.totals().values()) >= set(then["totals"].values())
        assert play.field("points") == parse_qs(then["link"].partition("#")[2])["points"][0]


def test_a_released_course_builds(tmp_path):
    course = shutil.copytree(RELEASE / "course", tmp_path / "course")
    assert executed(svmbook("build", cwd=course)) == ["01-road", "02-slack"]
    road, slack = (course / f"_build/html/chapters/{name}.html" for name in ("01-road", "02-slack"))
    assert {"by-pencil", "equation-eq-primal", "lab-every-control"} <= set(anchors(road))
    assert "width 3.00" in road.read_text(encoding="utf-8")
    assert {"playground-mine", "exercise-2-1-the-least-slack"} <= set(anchors(slack))
    assert all(words in slack.read_text(encoding="utf-8") for words in ("(1.1)", CORRECT))


def test_released_notebooks_run():
    for name in ("01-road", "02-slack"):
        notebook = nbformat.read(RELEASE / f"written/{name}.ipynb", as_version=4)
        cells = NotebookClient(notebook).execute().cells
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        assert outputs and not [output for output in outputs if output.get("name") == "stderr"]
