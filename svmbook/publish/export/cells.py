"""Lay one page out as the cells of a notebook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from svmbook.chapter import Chapter, Page
from svmbook.chapter.code import anchors_in
from svmbook.publish.export.blocks import FOLD_END, Block, Rewriter


@dataclass
class Cell(Block):
    """A cell to be. JupyterLab's links reach whole cells, so each anchor starts one."""

    is_code: bool = False
    is_collapsed: bool = False


@dataclass
class Draft:
    """A page as cells, whose links have yet to be pointed at the other notebooks."""

    page: Page
    title: str = ""
    cells: list[Cell] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)  # the folds that an edition has cut

    @property
    def file_name(self) -> str:
        """The notebook's name. All of a book's notebooks share one folder."""
        return self.page.name.removeprefix("chapters/").replace("/", "-") + ".ipynb"

    @property
    def anchors(self) -> set[str]:
        """The names by which links can reach into the page."""
        return {anchor for cell in self.cells for anchor in cell.anchors}

    def add_prose(self, block: Block) -> None:
        """Put a block at the end of the last cell, or in a new one."""
        last = self.cells[-1] if self.cells else None
        if last and not last.text and not last.is_code:
            # A target on its own names the block after it.
            self.cells[-1] = Cell(block.text, last.anchors + block.anchors, block.is_fold)
        elif not (block.text or block.anchors):
            return
        elif not last or last.is_code or last.is_fold or block.is_fold or block.anchors:
            self.cells.append(Cell(block.text, block.anchors, block.is_fold))
        else:
            last.text += f"\n\n{block.text}"

    def add_code(self, source: str, tags: set[str]) -> None:
        """Add a code cell as its tags ask."""
        if "remove-cell" in tags:
            return
        anchors = anchors_in(source)
        if "solution" not in tags:
            if self.cells and not (self.cells[-1].text or self.cells[-1].is_code):
                anchors += self.cells.pop().anchors
            collapsed = bool(tags & {"hide-input", "remove-input", "hide-cell"})
            self.cells.append(Cell(source, anchors, is_code=True, is_collapsed=collapsed))
        elif self.cells and (fold := self.cells[-1]).is_fold:
            # As text, so that running the notebook never replaces the student's own answer.
            listing = f"````python\n{source}\n````"
            fold.text = f"{fold.text.removesuffix(FOLD_END)}{listing}\n\n{FOLD_END}"
            fold.anchors += anchors


def _with_attachments(text: str, attachments: Mapping[str, Mapping[str, str]]) -> str:
    for name, forms in attachments.items():
        for kind, content in forms.items():
            text = text.replace(f"attachment:{name}", f"data:{kind};base64,{content.strip()}")
    return text


def draft(chapter: Chapter, number: Callable[[str], str]) -> Draft:
    """Lay a page out. `number` gives each equation's label its number, in order."""
    made, rewriter = Draft(chapter.page), Rewriter(chapter.page, number)
    for cell in chapter.cells:
        if cell.kind == "code":
            made.add_code(cell.source.strip("\n"), cell.tags)
        elif cell.kind == "markdown":
            text = _with_attachments(cell.source, cell.stored.get("attachments", {}))
            for block in rewriter.blocks(text):
                made.add_prose(block)
    made.title = rewriter.title
    return made
