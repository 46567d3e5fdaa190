"""Take out of a digest, such as the summary, what it says of the chapters that are missing."""

import itertools
from collections.abc import Callable, Iterator, Sequence

from markdown_it.tree import SyntaxTreeNode

from svmbook.publish.export.blocks import parsed_blocks


def _lines_of(node: SyntaxTreeNode) -> range:
    return range(*(node.map or (0, 0)))


def without_absent(
    text: str, page_is_absent: Callable[[str], bool], equation_is_absent: Callable[[str], bool]
) -> str:
    """Remove each section, paragraph, list item and table row that cites only absent chapters."""

    def cited(nodes: Sequence[SyntaxTreeNode]) -> Iterator[bool]:
        for one in itertools.chain.from_iterable(node.walk() for node in nodes):
            if one.type == "link" and ".md" in (address := str(one.attrs["href"])):
                yield page_is_absent(address)
            elif one.type == "myst_role" and one.meta["name"] == "eq":
                yield equation_is_absent(one.content)

    def is_absent(nodes: Sequence[SyntaxTreeNode]) -> bool:
        return set(cited(nodes)) == {True}

    blocks = parsed_blocks(text)
    gone: list[SyntaxTreeNode] = []
    for place, block in enumerate(blocks):
        if block.type == "table" or block.type.endswith("_list"):
            items = block.children
            if block.type == "table":
                items = [row for part in items[1:] for row in part.children]
            absent = [item for item in items if is_absent([item])]
            gone += [block] if absent and absent == items else absent
        elif is_absent(passage := [block, *_belonging_to(block, blocks[place + 1 :])]):
            gone += passage
    numbers = {number for node in gone for number in _lines_of(node)}
    return "\n".join(line for number, line in enumerate(text.split("\n")) if number not in numbers)


def _belonging_to(
    block: SyntaxTreeNode, later: Sequence[SyntaxTreeNode]
) -> Iterator[SyntaxTreeNode]:
    """Give the rest of a heading's section, or the displayed maths that follows a paragraph."""
    if block.type == "heading" and block.tag != "h1":
        return itertools.takewhile(lambda one: one.type != "heading" or one.tag > block.tag, later)
    return itertools.takewhile(lambda one: one.type.startswith("math_block"), later)
