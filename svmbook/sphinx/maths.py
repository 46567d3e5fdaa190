"""Typeset the formulas while the book is built."""

import re
from pathlib import Path
from weakref import WeakKeyDictionary

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.locale import _
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from svmbook.maths import MathsError, Typesetter, style_sheet

logger = logging.getLogger(__name__)

STYLE_SHEET = "svm-maths.css"

_typesetters: WeakKeyDictionary[HTML5Translator, Typesetter] = WeakKeyDictionary()


def _typeset(writer: HTML5Translator, node: nodes.Element, display: bool) -> str:
    if writer not in _typesetters:
        _typesetters[writer] = Typesetter()
    try:
        return _typesetters[writer].typeset(node.astext(), display)
    except MathsError as error:
        logger.warning("%s", error, location=node)
        return f"<code>{writer.encode(node.astext())}</code>"


def _inline(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(_typeset(writer, node, display=False))
    raise nodes.SkipNode


def _displayed(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", "", CLASS="svm-equation notranslate"))
    writer.body.append(_typeset(writer, node, display=True))
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})')
        writer.add_permalink_ref(node, _("Link to this equation"))
        writer.body.append("</span>")
    writer.body.append("</div>\n")
    raise nodes.SkipNode


def _bind(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Tie a formula to what touches it, or a line could begin with the comma that follows it."""
    if app.builder.format != "html":
        return
    for formula in list(doctree.findall(nodes.math)):
        parent, place = formula.parent, formula.parent.index(formula)
        bound = nodes.inline(classes=["svm-bound"])
        before, after = (
            parent[side] if 0 <= side < len(parent) else None for side in (place - 1, place + 1)
        )
        if isinstance(before, nodes.Text) and (touching := re.search(r"[(\[“‘]+\Z", before)):
            parent[place - 1] = nodes.Text(before[: touching.start()])
            bound += nodes.Text(touching[0])
        tail = []
        if isinstance(after, nodes.Text) and (touching := re.match(r"\S{1,12}(?!\w)", after)):
            parent[place + 1] = nodes.Text(after[touching.end() :])
            tail = [nodes.Text(touching[0])]
        if bound.children or tail:
            parent[place] = bound
            bound.extend([formula, *tail])


def _configure(app: Sphinx, config: Config) -> None:
    config.html_math_renderer = "svmbook"


def _write_assets(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    pages = "".join(page.read_text(encoding="utf-8") for page in Path(app.outdir).rglob("*.html"))
    Path(app.outdir, "_static", STYLE_SHEET).write_text(style_sheet(pages), encoding="utf-8")


def connect(app: Sphinx) -> None:
    """Take the place of Sphinx's own renderer."""
    app.add_html_math_renderer("svmbook", (_inline, None), (_displayed, None))
    # Nothing reads it, but courses have it in their _config.yml, where Sphinx would warn of it.
    app.add_config_value("svmbook_mathjax", False, "", bool)
    app.connect("config-inited", _configure)
    app.connect("doctree-resolved", _bind, priority=900)
    app.connect("build-finished", _write_assets)
    app.add_css_file(STYLE_SHEET)
