"""Cut the folds and boxes that hold solutions out of a finished page, or a notebook's prose.

However one was written, by then it is an HTML element.
"""

import html
import re
from dataclasses import dataclass
from html.parser import HTMLParser

from svmbook.chapter import SourceError
from svmbook.publish.export.cells import Draft

MENTION = re.compile(r"\b(solution|answer)s?\b", re.IGNORECASE)
# "Model answer" and "Solution to 2", but not "Why the solution is unique".
TITLE = re.compile(
    r"\W*((?!the\b|an?\b|no\b)\w+ ){0,2}(solution|answer)s?( key)?"
    r"([\W\d]*$|\W* (to|of|for) |[*_ ]*[:.(]| \d)",
    re.IGNORECASE,
)
HINT = re.compile(r"\W*(\w+ )?hints?\b", re.IGNORECASE)
SET_WORK = re.compile(
    r"[\W\d]*(exercise|self-test|problem|question|homework)s?( ?[\d:]|\W*$)", re.I
)
FOLDS, BOXES = {"dropdown", "toggle"}, {"admonition", "alert"}
# A prediction's fold marks it, and a cell's holds code. Both have lost their solutions already.
THE_BOOKS_OWN = {"svm-outcome", "hide"}
TITLE_END = re.compile(r"</(summary|p)>|\n\n")
CODE = re.compile(r"^ *(`{3,}|~{3,}).*?^ *\1|`[^`\n]+`", re.DOTALL | re.MULTILINE)
# The class report needs the one that ends a question.
COMMENT = re.compile(r"<!--(?! end of question -->).*?-->", re.DOTALL)
# A paragraph that opens "Solution." does not say where that ends.
LABEL = r"(?:<(?:strong|em|b|i)>|[*_])*((?:worked |model )?(?:solution|answer))(?:</\w+>|[*_])*[.:]"
IN_HTML, IN_MARKDOWN = (re.compile(at + LABEL, re.I) for at in ("<p>", r"(?:\A|\n\n)[>\s]*"))
HEADING = re.compile(r"<h([1-6])\b[^>]*>(.*?)</h\1>|^(#{1,6}) (.*)", re.MULTILINE)


def words_of(markup: str) -> str:
    """Give the text of some HTML, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup)).split())


def _masked(markup: str, is_markdown: bool) -> str:
    """Blot out the code in Markdown, where a tag is only text."""
    return CODE.sub(lambda code: "~" * len(code[0]), markup) if is_markdown else markup


@dataclass
class Element:
    """A fold or a box. `end` is 0 if it is never closed."""

    start: int
    is_fold: bool
    end: int = 0


class _Finder(HTMLParser):
    def __init__(self, markup: str) -> None:
        super().__init__()
        self.markup, self.found = markup, list[Element]()
        self.starts = [0, 0, *(line.end() for line in re.finditer("\n", markup))]
        self.open: dict[str, list[Element | None]] = {"details": [], "div": [], "aside": []}
        self.feed(markup)

    def _here(self) -> int:
        line, column = self.getpos()
        return self.starts[line] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in self.open:
            classes = set((dict(attrs).get("class") or "").split())
            is_fold = tag == "details" or bool(classes & FOLDS)
            counts = (is_fold or classes & BOXES) and not classes & THE_BOOKS_OWN
            self.open[tag].append(element := Element(self._here(), is_fold) if counts else None)
            self.found += [element] if element else []

    def handle_endtag(self, tag: str) -> None:
        if self.open.get(tag) and (element := self.open[tag].pop()):
            element.end = self.markup.index(">", self._here()) + 1


class Cutter:
    """Cuts the pieces of one page, in order, and keeps what it has `removed`."""

    def __init__(self, where: object) -> None:
        self.where, self.removed = where, list[str]()
        self._headings: dict[int, str] = {}

    @property
    def is_among_exercises(self) -> bool:
        """Whether what has been passed ends under a heading that sets work."""
        return any(map(SET_WORK.match, self._headings.values()))

    def follow(self, markup: str) -> None:
        """Take note of the headings in some markup that stays."""
        for found in HEADING.finditer(markup):
            level, words = int(found[1] or len(found[3])), words_of(found[2] or found[4] or "")
            if re.fullmatch(r"[\W\d]*(worked |model )?(solution|answer)s?[\W\d]*", words, re.I):
                raise SourceError(
                    f'{self.where} has a section called "{words.strip(" #")}", which would be '
                    "published. Put it in a fold with that title."
                )
            self._headings = {at: one for at, one in self._headings.items() if at < level}
            self._headings[level] = words

    def _is_solution(self, element: Element, markup: str) -> bool:
        pieces = TITLE_END.split(markup[element.start : element.end or None])[::2]
        title = next(filter(None, map(words_of, pieces)), "")
        if not element.is_fold:
            return bool(TITLE.match(title))
        # Among the exercises, a fold is a solution in whatever language, unless it is a hint.
        is_set = self.is_among_exercises and not HINT.match(title)
        return is_set or bool(MENTION.search(title[:80]))

    def cut(self, markup: str, is_markdown: bool = False) -> str:
        """Give the markup without its solutions, or its comments, which may hide one."""
        for comment in reversed([*COMMENT.finditer(_masked(markup, is_markdown))]):
            markup = markup[: comment.start()] + markup[comment.end() :]
        masked = _masked(markup, is_markdown)
        kept, done, passed = [], 0, 0
        for element in _Finder(masked).found:
            if element.start < done:
                continue
            self.follow(masked[passed : element.start])
            passed = element.start
            if self._is_solution(element, masked):
                if not element.end:
                    raise SourceError(
                        f"{self.where} has a solution whose fold is not closed in the same cell, "
                        "so its end is not known."
                    )
                kept.append(markup[done : element.start])
                self.removed.append(markup[element.start : element.end])
                done = passed = element.end
        self.follow(masked[passed:])
        markup = "".join([*kept, markup[done:]])
        if label := (IN_MARKDOWN if is_markdown else IN_HTML).search(_masked(markup, is_markdown)):
            raise SourceError(
                f'{self.where} has a paragraph that opens with "{label[1]}", which would be '
                "published. Put it in a fold with that title."
            )
        return markup


def cut_draft(draft: Draft) -> None:
    """Cut the solutions out of a notebook's prose."""
    cutter, emptied = Cutter(draft.page.path), []
    for cell in draft.cells:
        if cell.text and not cell.is_code:
            cell.text = cutter.cut(cell.text, is_markdown=True).strip()
            emptied += [] if cell.text else [id(cell)]
    draft.cells = [cell for cell in draft.cells if id(cell) not in emptied]
    draft.withheld = cutter.removed
