"""Rewrite MyST's blocks as Markdown that plain Jupyter shows. Links and roles come later."""

import base64
import functools
import html
import mimetypes
import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docutils.parsers.rst.directives.misc import TestDirective
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from myst_parser.config.main import MdParserConfig
from myst_parser.mdit_to_docutils.base import default_slugify
from myst_parser.parsers.directives import parse_directive_text
from myst_parser.parsers.mdit import create_md_parser

from svmbook.anchors import former_names
from svmbook.chapter import Page
from svmbook.style import ACCENT

SYNTAX = MdParserConfig(enable_extensions={"dollarmath", "colon_fence"})
PARSER = create_md_parser(SYNTAX, RendererHTML)
FENCES = {"fence", "colon_fence"}
DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
LABELLED_END = re.compile(r"\$\$\s*\([^()]+\)\s*$")

# The kinds of box, each with the nearest colour among Jupyter's own alerts.
BOXES = {
    **dict.fromkeys(("admonition", "note", "important", "seealso"), "info"),
    **dict.fromkeys(("tip", "hint"), "success"),
    **dict.fromkeys(("warning", "caution", "attention", "danger"), "warning"),
}
FOLD_STYLE = f"border-left: 3px solid {ACCENT}; padding: 0.3em 1em; margin-bottom: 1em"
FOLD_END = "</details>"
GONE = "\n"  # in place of a line that is left out; no real line holds it
IMAGE_STYLE = "background-color: white; max-width: 680px"


@functools.lru_cache(maxsize=4096)
def parsed_blocks(text: str) -> list[SyntaxTreeNode]:
    """Give the outermost blocks of some MyST."""
    return SyntaxTreeNode(PARSER.parse(text + "\n")).children


@dataclass
class Block:
    """A paragraph, a list, a fold or the like, with the names by which links can reach it."""

    text: str
    anchors: list[str] = field(default_factory=list)
    is_fold: bool = False


class Rewriter:
    """Rewrites the prose of one page, in order. `number` gives a label its equation number."""

    def __init__(self, page: Page, number: Callable[[str], str]) -> None:
        self.page, self.number = page, number
        self.title = ""
        self.slugs: list[str] = []

    def blocks(self, text: str) -> Iterator[Block]:
        """Split MyST into its outermost blocks, and rewrite each."""
        lines = text.split("\n")
        for node in parsed_blocks(text):
            if node.type == "front_matter" or not node.map:
                continue
            if node.type == "myst_line_comment":
                yield Block("", [default_slugify(old) for old in former_names(node.content)])
            elif node.type == "myst_target":
                yield Block("", [node.content])
            elif node.type == "heading":
                yield self._heading(node)
            elif node.type in FENCES and (directive := DIRECTIVE.match(node.info)):
                yield self._directive(directive[1], directive[2], node.content)
            else:
                yield self._plain(node, lines.copy())

    def _plain(self, block: SyntaxTreeNode, lines: list[str]) -> Block:
        """Give a block as it is written, but for its equations and any directive inside it."""
        tokens = block.to_tokens()
        labels = self._tag_equations(tokens, lines)
        for token in tokens:
            if token.type in FENCES and token.map and (found := DIRECTIVE.match(token.info)):
                inner = self._directive(found[1], found[2], token.content)
                first, end = token.map
                opening = lines[first].partition(token.markup)[0]
                margin = re.sub(r"[^>]", " ", opening)
                text = textwrap.indent(f"{inner.text}\n", margin, lambda _: True)
                lines[first:end] = [opening + text[len(margin) :], *[GONE] * (end - first - 1)]
                labels += inner.anchors
        kept = [line for line in lines[slice(*block.map or (0,))] if line != GONE]
        return Block("\n".join(kept).rstrip(), labels)

    def _tag_equations(self, tokens: list[Token], lines: list[str]) -> list[str]:
        labels = []
        for token in tokens:
            if token.type == "math_block_label" and token.map:
                last = token.map[1] - 1
                start = LABELLED_END.sub("", lines[last])
                gap = "\n" + start if start.isspace() or not start else " "
                lines[last] = rf"{start}\tag{{{self.number(token.info)}}}{gap}$$"
                labels.append(token.info)
        return labels

    def _heading(self, node: SyntaxTreeNode) -> Block:
        inline = node.children[0]
        words = [one.content for one in inline.walk() if one.type in {"text", "code_inline"}]
        slug = default_slugify("".join(words))
        repeats = self.slugs.count(slug)
        self.slugs.append(slug)
        text = inline.content
        if not self.title:
            self.title = text
            if self.page.chapter and not self.page.is_section:
                text = f"{self.page.chapter}. {text}"
        return Block(f"{'#' * int(node.tag[1])} {text}", [f"{slug}-{repeats}" if repeats else slug])

    def _directive(self, name: str, argument: str, content: str) -> Block:
        options, body = options_and_body(content)
        if name in {"index", "tableofcontents"}:
            return Block("")
        if name == "math":
            label = f" ({options['label']})" if "label" in options else ""
            return self._joined(f"$$\n{argument}{body.strip()}\n$${label}")
        if name == "glossary":
            entries = re.sub(r"^(\S.*)", r"\n**\1**\n", body, flags=re.MULTILINE)
            return self._joined(re.sub(r"^[ \t]+", "", entries, flags=re.MULTILINE))
        if name in {"figure", "image"}:
            inner = self._joined(body)
            image = embedded(self.page.path.parent / argument, options)
            caption = f'\n\n<div style="font-style: italic">\n\n{inner.text}\n\n</div>'
            named = [options["name"]] if "name" in options else []
            return Block(image + caption if inner.text else image, named + inner.anchors)
        if name == "admonition":
            return _box(argument, options.get("class", "").split(), self._joined(body))
        if name in {"dropdown", "toggle"}:
            return _box(argument, ["dropdown"], self._joined(body))
        if name in BOXES:
            classes = [name, *options.get("class", "").split()]
            return _box(name.capitalize(), classes, self._joined(f"{argument}\n{body}"))
        return Block(f"*This `{name}` shows only in the HTML book.*")

    def _joined(self, text: str) -> Block:
        blocks = list(self.blocks(text))
        return Block(
            "\n\n".join(block.text for block in blocks if block.text),
            [anchor for block in blocks for anchor in block.anchors],
        )


def options_and_body(content: str) -> tuple[dict[str, Any], str]:
    """Split what a directive holds, as MyST does."""
    # MyST lets docutils' stand-in for a directive take any option.
    parsed = parse_directive_text(TestDirective, "", content)
    return parsed.options, "\n".join(parsed.body)


def embedded(path: Path, options: dict[str, str]) -> str:
    """Embed a picture, so that the notebook needs no file beside it."""
    if not path.is_file():
        return f"*{html.escape(options.get('alt', path.name))}*"
    content = base64.b64encode(path.read_bytes()).decode("ascii")
    source = f"data:{mimetypes.guess_type(path)[0]};base64,{content}"
    # Jupyter would take a pair of dollars for maths, even in an attribute.
    alt = html.escape(options.get("alt", "")).replace("$", "&#36;")
    width = html.escape(options.get("width", "").removesuffix("px"))
    size = f' width="{width}"' if width else ""
    return f'<img alt="{alt}"{size} style="{IMAGE_STYLE}" src="{source}">'


def _box(title: str, classes: list[str], inner: Block) -> Block:
    # Not a quotation, whose ">" Jupyter would read as part of any displayed equation inside.
    heading = re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(title, quote=False))
    if {"dropdown", "toggle"} & set(classes):
        top = f'<details style="{FOLD_STYLE}">\n<summary><b>{heading}</b></summary>'
        return Block(f"{top}\n\n{inner.text}\n\n{FOLD_END}", inner.anchors, is_fold=True)
    colour = next((BOXES[name] for name in classes if name in BOXES), "info")
    top = f'<div class="alert alert-{colour}">\n<b>{heading}</b>'
    return Block(f"{top}\n\n{inner.text}\n\n</div>", inner.anchors)
