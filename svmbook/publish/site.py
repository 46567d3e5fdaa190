"""A strict build of the HTML book, which replaces the last only if it succeeds."""

import io
import re
import shutil
import sys
from pathlib import Path

from jupyter_book.config import get_final_config
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.console import nocolor
from sphinx.util.docutils import docutils_namespace, patch_docutils

from svmbook.publish.edition import Edition
from svmbook.publish.errors import CommandError
from svmbook.publish.export.contents import reading
from svmbook.publish.outputs import locked, replace

PROGRESS = re.compile(r"Executing \d+ page|\[\d+/\d+\] |Fetching Python|Python will not run")


class _Progress(io.StringIO):
    """A status stream for Sphinx that passes on only the lines that the book itself writes."""

    def write(self, text: str) -> int:
        if PROGRESS.match(text):
            print(text, end="", flush=True)
        return len(text)


def _run_sphinx(edition: Edition, target: Path) -> str:
    """Do what `jupyter-book build -W --keep-going --all` does. Return the first page's name."""
    book = edition.book
    given = {"external_toc_path": str(book / "_toc.yml"), "latex_individualpages": False}
    with reading(book / "_config.yml"):
        settings, _ = get_final_config(
            user_yaml=book / "_config.yml", cli_config=given, sourcedir=book
        )
    nocolor()
    with patch_docutils(), docutils_namespace():
        app = Sphinx(
            srcdir=book,
            confdir=None,
            outdir=target,
            doctreedir=target.parent / ".doctrees",
            buildername="html",
            confoverrides=settings | {"svmbook_edition": (edition.chapters, edition.solutions)},
            status=_Progress(),
            warning=sys.stderr,
            # Sphinx warns about a page only while reading it, so every build reads every page.
            freshenv=True,
            warningiserror=True,
            keep_going=True,
        )
        app.connect("env-updated", lambda *_: print("Writing the pages", flush=True))
        app.build()
    if app.statuscode:
        raise CommandError("The book was not built, because of the warnings above.")
    return f"{app.config.root_doc}.html"


def build_site(edition: Edition, site: Path) -> Path:
    """Build an edition into the folder `site`, and return the page to open."""
    edition.notebooks()  # It takes a second, and names a damaged source better than Sphinx would.
    # Starting from an empty folder leaves nothing of a chapter that has been removed.
    staging = site.with_name(".staging")
    with locked(site.parent):
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        try:
            first_page = _run_sphinx(edition, staging)
        except SphinxError as error:
            raise CommandError(f"The book was not built.\n{error}") from error
        replace(site, staging)
    return site / first_page
