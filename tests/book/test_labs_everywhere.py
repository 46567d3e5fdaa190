"""Every lab of every page, beside the same lab running live in its exported notebook."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import numpy as np
import pytest
from PIL import Image

from tests.book import probe
from tests.book.reader import file_url, move, open_folds, readout, visiting
from tests.contents import NOTEBOOKS, ROOT

# Well above what the frames' compression alters.
VISIBLE_CHANGE = 40


@pytest.fixture(scope="module")
def live(site, request):
    """Start the notebooks that this run will need, so that kernels and browser share the cores."""
    wanted = [
        item.callspec.params["page"]
        for item in request.session.items
        if item.module is request.module
    ]
    with ThreadPoolExecutor(max(1, os.cpu_count() - 1)) as pool:
        files = {page: next(site.glob(f"notebooks/*{Path(page).name}.ipynb")) for page in wanted}
        yield {page: pool.submit(probe.run, file, ROOT) for page, file in files.items()}
        pool.shutdown(cancel_futures=True)


def inside_axes(lab, boxes):
    """Give the pixels within the axes of the frame on show, whose panels stand side by side."""
    address = lab.locator(".svm-panels img").first.evaluate("image => image.currentSrc")
    frame = Image.open(url2pathname(urlsplit(address).path)).convert("RGB").reduce(2)
    width, height, pixels = frame.width / len(boxes), frame.height, []
    for at, (left, bottom, right, top) in enumerate(boxes):
        crop = (at + left) * width, (1 - top) * height, (at + right) * width, (1 - bottom) * height
        pixels.append(np.asarray(frame.crop(crop), dtype=int).ravel())
    return np.concatenate(pixels)


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_every_control_changes_the_picture_and_reads_out_what_the_live_lab_computes(
    browser, site, live, page
):
    warnings, labs = live[page].result()
    assert warnings == []
    with visiting(browser, file_url(site, page)) as visit:
        open_folds(visit.page)
        shown = visit.page.locator(".svm-lab:not(.svm-fold *)").evaluate_all(
            "all => all.map(e => e.id)"
        )
        assert sorted(shown) == sorted(labs)
        for anchor, expected in labs.items():
            lab = visit.page.locator(f"#{anchor}")
            assert readout(lab) == expected["start"] != [], anchor
            for number, ends in enumerate(expected["ends"]):
                pixels = []
                for position, lines in ends:
                    move(lab, position)
                    assert readout(lab) == lines, (anchor, position)
                    pixels.append(inside_axes(lab, expected["axes"]))
                if (np.abs(pixels[0] - pixels[1]) > VISIBLE_CHANGE).sum() < 30:
                    pytest.fail(f"Control {number} of {anchor} changes nothing inside the axes.")
        assert visit.errors == []
