"""Small books with the real book's settings, and the command that builds them."""

import contextlib
import io
import re
import shutil
import subprocess
import sys

from svmbook.cli import main
from tests.tools import ROOT

FRONT_MATTER = """---
file_format: mystnb
kernelspec: {name: python3, display_name: Python 3, language: python}
---

"""


def cell(code, tag=None):
    tags = f":tags: [{tag}]\n\n" if tag else ""
    return f"\n```{{code-cell}} python\n{tags}{code}\n```\n"


def write_book(folder, **chapters):
    """Write a welcome page and these numbered chapters, each given by its name and its text."""
    (folder / "chapters").mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "_config.yml", folder)
    (folder / "chapters/index.md").write_text("# Welcome\n")
    for name, text in chapters.items():
        (folder / f"chapters/{name}.md").write_text(FRONT_MATTER + text, encoding="utf-8")
    entries = "".join(f"      - file: chapters/{name}\n" for name in chapters)
    part = f"  - caption: A part\n    numbered: 1\n    chapters:\n{entries}"
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: chapters/index\nparts:\n{part}")
    return folder


def append(file, text):
    file.write_text(file.read_text(encoding="utf-8") + text, encoding="utf-8")


def svmbook(*arguments, cwd, env=None):
    """Run the command in this process, which has done its imports, unless it needs another."""
    if env:
        command = [sys.executable, "-m", "svmbook", *arguments]
        return subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    out, errors = io.StringIO(), io.StringIO()
    with contextlib.chdir(cwd), contextlib.redirect_stdout(out), contextlib.redirect_stderr(errors):
        try:
            status = main([str(one) for one in arguments])
        except SystemExit as stop:
            status = stop.code
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), errors.getvalue())


def executed(run):
    """List the pages that a successful build ran."""
    assert run.returncode == 0, run.stdout + run.stderr
    return sorted(re.findall(r"executed (\S+)\.(?:md|ipynb)", run.stdout))
