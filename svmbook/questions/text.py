"""A question's MyST as HTML, where there is no Sphinx to do it."""

import functools
import re
from collections.abc import Callable
from html import escape

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from svmbook.maths import typeset

# What follows the words of a reference, as in {ref}`the dual <sec-dual>`.
TARGET = re.compile(r"\s+<[^<>]*>\Z")


def _role(token: Token, maths: Callable[[str, bool], str]) -> str:
    if token.meta["name"] == "math":
        return maths(token.content, False)
    words = TARGET.sub("", token.content)
    return escape(f"({words})" if token.meta["name"] == "eq" else words)


@functools.cache
def _parser(maths: Callable[[str, bool], str]) -> MarkdownIt:
    parser = (
        MarkdownIt("commonmark", {"typographer": True, "html": False})
        .enable(["table", "smartquotes"])
        .use(dollarmath_plugin, renderer=lambda tex, options: maths(tex, options["display_mode"]))
        .use(myst_role_plugin)
    )
    parser.add_render_rule("myst_role", lambda _, tokens, at, *__: _role(tokens[at], maths))
    # Away from the book's pages a link would lead nowhere, so only its words are kept.
    for rule in ("link_open", "link_close"):
        parser.add_render_rule(rule, lambda *_: "")
    return parser


def as_html(text: str, inline: bool = False, maths: Callable[[str, bool], str] = typeset) -> str:
    """Give paragraphs, or with `inline` a run of words. What looks like a tag stays text.

    `maths` writes a formula, given its TeX and whether it is displayed. The default's markup needs
    `maths.style_sheet`.
    """
    parser = _parser(maths)
    return str(parser.renderInline(text) if inline else parser.render(text))
