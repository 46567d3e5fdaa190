"""The form of "Work my problem". See docs/working.md."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from svmbook.coding import assets
from svmbook.medium import escape
from svmbook.working import markup

PLAYGROUND = 'role="group" aria-label="Playground"'


class Form(SphinxDirective):
    """``{work-my-problem}`` stands for the form, which working/js/page.js brings to life."""

    def run(self) -> list[nodes.Node]:
        file = Path(markup.__file__).with_name("form.html")
        self.env.note_dependency(str(file))
        self.env.metadata[self.env.docname]["svm_working"] = True
        form = file.read_text(encoding="utf-8").replace("{{glyphs}}", markup.GLYPHS)
        return [nodes.raw("", form, format="html")]


def _point_playgrounds(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Tell each playground where the form is, if this book has one."""
    homes = sorted(page for page, facts in app.env.metadata.items() if "svm_working" in facts)
    if app.builder.name != "html" or not homes:
        return
    address = escape(app.builder.get_relative_uri(docname, homes[0]))
    for node in doctree.findall(nodes.raw):
        if "svm_inlined" in node:
            node[:] = [
                nodes.Text(node.astext().replace(PLAYGROUND, f'{PLAYGROUND} data-work="{address}"'))
            ]


def _link(app: Sphinx, page: str, *_: Any) -> None:
    if "svm_working" in app.env.metadata.get(page, {}):
        app.add_css_file(assets.WORKING_STYLE)
        app.add_js_file(assets.WORKING_SCRIPT, priority=900, loading_method="defer")


def connect(app: Sphinx) -> None:
    """Register the directive. python.py supplies the page's Python."""
    app.add_directive("work-my-problem", Form)
    # Before embeds.py copies the playgrounds, at 600.
    app.connect("doctree-resolved", _point_playgrounds, priority=550)
    app.connect("html-page-context", _link)
