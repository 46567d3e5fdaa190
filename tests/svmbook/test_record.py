"""The record's logic, whose tests are in JavaScript, in the folder `record`."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.tools import missing_tool

FILES = sorted(Path(__file__).with_name("record").glob("*.test.js"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_in_node(file):
    node = shutil.which("node") or missing_tool("Install Node.js.")
    run = subprocess.run([node, file], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
