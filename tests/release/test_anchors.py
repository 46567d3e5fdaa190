"""Each page's source keeps its released anchors. tests/book looks for them in the built site."""

import pytest

from svmbook.anchors import former_names
from svmbook.chapter.code import anchors_in as in_cell
from svmbook.publish.export.blocks import PARSER
from svmbook.sphinx.anchors import heading_id
from tests.contents import source
from tests.release.addresses import released

# The reference pages get their anchors from docstrings, so only a build can tell.
WRITTEN = {
    address.removesuffix(".html"): anchors
    for address, anchors in released().items()
    if address.startswith("chapters/") and "/reference/" not in address
}


def anchors_in(text):
    previous = None
    for token in PARSER.parse(text):
        if previous == "heading_open":
            yield heading_id("".join(child.content for child in token.children))
        elif token.type == "myst_line_comment":
            yield from map(heading_id, former_names(token.content))
        elif token.type == "myst_target":
            yield heading_id(token.content)
        elif token.type == "math_block_label":
            yield heading_id(f"equation-{token.info}")
        elif token.info.startswith("{code-cell}"):
            yield from in_cell(token.content)
        elif token.info.startswith("{"):
            yield from anchors_in(token.content)
        previous = token.type


@pytest.mark.parametrize("page", WRITTEN)
def test_a_page_keeps_its_released_anchors(page):
    lost = sorted(set(WRITTEN[page]) - set(anchors_in(source(page))))
    assert not lost, "Put each before what took its place:\n% was: " + "\n% was: ".join(lost)
