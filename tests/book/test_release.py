"""What people made with a release, or linked to in it, still works. See tests/release."""

import json
import shutil
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
from nbclient import NotebookClient

from svmbook.coding.checks import CORRECT
from tests.book.playground_driver import Driver
from tests.book.reader import parsed
from tests.release.addresses import lost, released
from tests.release.lab_links import SETTINGS, released_links
from tests.tiny_book import executed, svmbook
from tests.tools import ROOT

RELEASE = ROOT / "tests/release"


def test_every_released_address_is_in_the_site(site):
    assert lost(site, released()) == []


def test_every_released_lab_link_names_controls_that_its_lab_has(site):
    for link in map(urlsplit, released_links()):
        lab = parsed(site / link.path).find(id=link.fragment)
        if "svm-lab" in lab.get("class", []):  # The anchor of one that has gone leads elsewhere.
            names = {control["data-name"] for control in lab.select(".svm-control")}
            assert {key.partition(".")[2] for key in parse_qs(link.query)} <= names, link


def test_a_released_lab_link_opens_at_the_same_settings(browser, site):
    links = {link: shown for link, shown in released_links().items() if "/05-slack." in link}
    assert links
    with browser.new_context() as context:
        page = context.new_page()
        for link, shown in links.items():
            page.goto(f"{site.as_uri()}/{link}")
            assert page.locator(f"#{urlsplit(link).fragment}").evaluate(SETTINGS) == shown


def test_a_released_playground_link_opens_the_same_fit(browser, site):
    then = json.loads((RELEASE / "playground.json").read_bytes())
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{site.as_uri()}/{then['link']}")
        play = Driver(page)
        assert set(play.totals().values()) >= set(then["totals"].values())
        assert play.field("points") == parse_qs(then["link"].partition("#")[2])["points"][0]


def test_a_released_course_builds_with_all_its_addresses(tmp_path):
    course = shutil.copytree(RELEASE / "course", tmp_path / "course")
    assert executed(svmbook("build", cwd=course)) == ["01-road", "02-slack"]
    site = course / "_build/html"
    assert lost(site, released("course-addresses.json")) == []
    road, slack = (parsed(site / f"chapters/{name}.html").text for name in ("01-road", "02-slack"))
    assert "width 3.00" in road and "4 fish" in road
    assert "(1.1)" in slack and CORRECT in slack


@pytest.mark.parametrize("name", ["01-road", "02-slack"])
def test_a_released_notebook_runs(name):
    folder = RELEASE / "written/f2c32b8"
    notebook = nbformat.read(folder / f"{name}.ipynb", as_version=4)
    cells = NotebookClient(notebook).execute(cwd=folder).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert outputs and not [output for output in outputs if output.get("name") == "stderr"]
