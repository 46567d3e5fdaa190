"""Point a notebook's links and roles at the cells of the other notebooks."""

import re
from urllib.parse import quote, unquote, urlsplit

from svmbook.chapter.contents import linked_page
from svmbook.publish.export.blocks import embedded
from svmbook.publish.export.outline import Outline, absent_equation

# Code, maths and <img> are matched only so that nothing inside them is taken for a link.
INLINE = re.compile(
    r"""
      ^[ ]*(?P<fence>`{3,}|~{3,}).*?^[ ]*(?P=fence)
    | \{(?P<role>[\w:-]+)\}`(?P<content>[^`]+)`
    | (?P<ticks>`+).+?(?P=ticks)
    | \\. | \$\$.+?\$\$ | \$[^$]+\$ | <img[ ][^>]*>
    | (?P<image>!)?\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<target>[^()\s]+)\)
    """,
    flags=re.VERBOSE | re.DOTALL | re.MULTILINE,
)
TITLED = re.compile(r"(?P<text>.*?)\s*<(?P<target>[^<>]+)>", flags=re.DOTALL)
CODE_ROLES = {"func", "class", "meth", "attr", "mod", "obj", "data", "code"}


def cell_id(index: int) -> str:
    """Name a cell by its place, so that the same page always gives the same file."""
    return f"cell-{index}"


class Linker:
    """Knows which cell of which notebook holds each anchor, and each equation's number."""

    def __init__(self, kept: Outline, whole: Outline) -> None:
        self.kept, self.whole, self.drafts = kept, whole, kept.drafts
        self.cells = {
            (name, anchor): cell_id(index)
            for name, draft in kept.drafts.items()
            for index, cell in enumerate(draft.cells)
            for anchor in cell.anchors
        }

    def linked(self, text: str, here: str) -> str:
        """Rewrite the Markdown of a cell of the page named `here`."""

        def rewrite(match: re.Match[str]) -> str:
            if match["role"]:
                return self._role(match["role"].removeprefix("py:"), match["content"], here)
            if not match["target"] or urlsplit(match["target"]).scheme:
                return match[0]
            target = unquote(match["target"])
            if match["image"]:
                return embedded(self.drafts[here].page.path.parent / target, {"alt": match["text"]})
            return self._link(self.linked(match["text"], here), target, here)

        return INLINE.sub(rewrite, text)

    def _role(self, role: str, content: str, here: str) -> str:
        titled = TITLED.fullmatch(content)
        text, target = titled.groups() if titled else ("", content)
        if role == "eq":
            number = self.whole.numbers.get(content, content)
            if content in self.whole.numbers and content not in self.kept.numbers:
                return absent_equation(number)
            return self._link(f"({number})", f"#{content}", here)
        if role == "math":
            return f"${content}$"
        if role in {"doc", "ref"}:
            return self._link(text, target if role == "doc" else f"#{target}", here)
        if role in CODE_ROLES:
            return f"`{text or re.sub(r'^~.*[.]', '', target)}`"
        return text or target

    def _link(self, text: str, target: str, here: str) -> str:
        """Write a link, or only its text if what it points at has no notebook."""
        path, _, anchor = target.partition("#")
        if path:
            name = linked_page(path, here)
        else:
            name = here if (here, anchor) in self.cells else self.kept.homes.get(anchor, "")
        if name not in self.drafts:
            absent = self.whole.drafts.get(name or self.whole.homes.get(anchor, ""))
            return text or (absent.title if absent else anchor or path)
        cell = self.cells.get((name, anchor))
        address = quote(self.drafts[name].file_name) + (f"#cell-id={cell}" if cell else "")
        return f"[{text or self.drafts[name].title}]({address})"
