"""The form of "Work my problem". See docs/working.md."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from svmbook.coding import assets
from svmbook.working import markup


class Form(SphinxDirective):
    """``{work-my-problem}`` stands for the form, which working/js/page.js brings to life."""

    def run(self) -> list[nodes.Node]:
        file = Path(markup.__file__).with_name("form.html")
        self.env.note_dependency(str(file))
        self.env.metadata[self.env.docname]["svm_working"] = True
        form = file.read_text(encoding="utf-8").replace("{{glyphs}}", markup.GLYPHS)
        return [nodes.raw("", form, format="html")]


def _link(app: Sphinx, page: str, *_: Any) -> None:
    if "svm_working" in app.env.metadata.get(page, {}):
        app.add_css_file(assets.WORKING_STYLE)
        app.add_js_file(assets.WORKING_SCRIPT, priority=900, loading_method="defer")


def connect(app: Sphinx) -> None:
    """Register the directive. python.py supplies the page's Python."""
    app.add_directive("work-my-problem", Form)
    app.connect("html-page-context", _link)
