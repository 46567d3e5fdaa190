"""Give the pages the book's own scripts and styles."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

STATIC = Path(__file__).parent.parent / "static"


def _configure(app: Sphinx, config: Config) -> None:
    # Added here because Jupyter Book puts every script of a configured folder on every page.
    config.html_static_path = [*config.html_static_path, str(STATIC)]
    config.nb_ipywidgets_js = {}


def _keep_from_jekyll(app: Sphinx) -> None:
    # Without this file, GitHub Pages drops every folder whose name starts with an underscore.
    if app.builder.format == "html":
        Path(app.outdir, ".nojekyll").touch()


def connect(app: Sphinx) -> None:
    """Register the assets."""
    app.connect("config-inited", _configure)
    app.connect("builder-inited", _keep_from_jekyll)
    for style in ("svm-book.css", "svm-lab.css"):
        app.add_css_file(style)
    for script in (
        "svm-book.js",
        "svm-highlight.js",
        "svm-place.js",
        "svm-previews.js",
        "svm-lab.js",
    ):
        app.add_js_file(script, loading_method="defer")
