"""`written/` is what each release's `svmbook lab` made of `course/`, with its `.svmbook.json`."""

import shutil
from pathlib import Path

import pytest

from svmbook.publish.ledger import deliver


@pytest.mark.parametrize("release", ["e09827d", "f2c32b8"])
def test_a_released_record_still_tells_edited_files_from_untouched_ones(tmp_path, release):
    folder = shutil.copytree(Path(__file__).parent / "written" / release, tmp_path / "notebooks")
    (folder / "01-road.ipynb").write_text("my notes")
    assert deliver({"index.ipynb": b"new", "01-road.ipynb": b"new"}, folder) == ["01-road.ipynb"]
    assert (folder / "index.ipynb").read_text() == "new"
    assert (folder / "01-road.ipynb").read_text() == "my notes"
