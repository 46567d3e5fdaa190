"""The pages' editable cells, read from their sources with no build."""

import json
import subprocess
import sys
from functools import cache

from svmbook.coding import carry, cells, library, runtime
from svmbook.needs import needs
from tests.contents import CHAPTERS, NOTEBOOKS, chapter, source
from tests.tools import ROOT


def equivalents_file(page):
    return ROOT / "tests" / "exercises" / f"{page.rpartition('/')[2]}.txt"


HELD = [page for page in NOTEBOOKS if page in CHAPTERS or "@checker" in source(page)]


def _carried(notebook, index):
    """Run what a cell with `to_page` needs, and then that cell, as the build would."""
    code = notebook[index]["source"]
    earlier = [one["source"] for one in notebook[:index] if one["cell_type"] == "code"]
    sent, namespace = [], {}
    exec(needs(earlier, code), namespace)
    namespace["to_page"] = lambda **values: sent.append(carry.assignments(**values))
    exec(code.replace("from svmbook import to_page", ""), namespace)
    return "\n".join(sent)


@cache
def code_of(page):
    notebook = chapter(page).as_json()["cells"]
    carried = {
        index: _carried(notebook, index)
        for index, cell in enumerate(notebook)
        if cell["cell_type"] == "code" and "to_page(" in cell["source"]
    }
    return cells.read(notebook, carried)


def in_the_page(page):
    code = code_of(page)
    return [cell for cell in code.editables if not (cell.notebook_only or code.lacks(cell))]


class PagePython(subprocess.Popen):
    """The process of tests/page_python.py."""

    def __init__(self, folder):
        for name, content in library.files().items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        command = [sys.executable, "-I", ROOT / "tests" / "page_python.py", folder]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def run(self, code, sources=None, cell=None, edits=None):
        request = {
            "code": code,
            "index": cell.index if cell else 1000,
            "check": cell.check if cell else "",
            "call": cell.call if cell else "",
            "edits": {at: {"code": text, "title": "Above"} for at, text in (edits or {}).items()},
        }
        earlier = runtime.packed(json.dumps(list((sources or {}).items())).encode())
        print(json.dumps([json.dumps(request), earlier]), file=self.stdin, flush=True)
        return json.loads(self.stdout.readline())
