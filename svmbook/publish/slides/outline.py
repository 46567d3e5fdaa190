"""Decide what goes on each slide of a chapter, and what the speaker is told."""

import copy
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bs4 import NavigableString, Tag

from svmbook.publish.slides import answers, prose
from svmbook.publish.slides.blocks import Block

LIVE = ".svm-lab, .svm-playground"
FOLD = "details.svm-fold"
# What stands for the key results in a chapter that marks none.
RESULTS = ".svm-equation:has(.eqno), figure:not(.svm-lab), .admonition"
SPOKEN = "p, ul, ol, .svm-equation, .admonition, details.svm-fold"
# A class answers aloud, and a drill keeps to the variant whose solution is on the next slide.
FOR_ONE_READER = ".svm-heading, .svm-draft, .svm-other, [data-does=another], .svm-solution"
CLASS_QUESTION = "A question for the class"


@dataclass
class Slide:
    """One slide. Its title and its own lines are plain text, with maths between dollar signs."""

    kind: str
    title: str
    body: list[Tag]
    lines: list[str] = field(default_factory=list)
    notes: list[Tag] = field(default_factory=list)


def _is_question(block: Block, after: Block | None) -> bool:
    """Recognise one that is set with `ask`, or as a paragraph above a folded answer."""
    in_prose = block.is_a("p") and after is not None and after.is_a(f"{FOLD}:not(.svm-outcome)")
    return in_prose or block.is_a(".svm-question:not(.svm-prediction)")


def _with_default_marks(page: Sequence[Block]) -> list[Block]:
    """Mark the results of a chapter that marks none, and a question if it marks no question."""
    marked = list(page)
    if not any(block.mark for block in page):
        for place, block in enumerate(page):
            if block.is_a(RESULTS) and not block.is_under("Exercises"):
                marked[place] = replace(block, mark="slide")
                if block.is_a(".svm-equation") and page[place - 1].is_a("p"):
                    lead_in = prose.ending(prose.sentences(page[place - 1].tag)[-1:])
                    marked[place - 1] = Block(lead_in, block.headings, "slide")
                    marked[place] = replace(block, mark="slide+")
    questions = [
        place
        for place, (block, after) in enumerate(zip(page, [*page[1:], None], strict=True))
        if _is_question(block, after) and (block.mark or block.is_under("Self-test"))
    ]
    if questions and not any(page[place].mark for place in questions):
        place = max(questions, key=lambda place: page[place].is_a(":has(.svm-part)"))
        marked[place] = replace(page[place], mark="slide")
    return marked


def _shown(tag: Tag) -> Tag:
    """Copy a block as a slide has it."""
    tag = copy.copy(tag)
    if (number := tag.strong) and re.fullmatch(r"\d+\.", number.get_text()):
        number.extract()  # a question's place in the self-test
    if tag.name == "p":
        return prose.gist(tag)
    if tag.css.match(".svm-lab, .svm-still"):
        tag["class"] = " ".join([*tag.get_attribute_list("class"), "svm-large"])
    for part in tag.select(f"{FOR_ONE_READER}, .svm-large > figcaption"):
        part.extract()
    # The comma after a display belongs to a sentence that the slide leaves behind.
    leaves = tag.select(".svm-display :is(mo, mi, mn, mtext)")
    if leaves and leaves[-1].get_text() in {",", ".", ";"} and tag.css.match(".svm-equation"):
        leaves[-1].extract()
    for image in tag.select(".svm-strip img"):
        image.wrap(Tag(name="span"))  # deck.css sizes each to the room that its wrapper gets.
    del tag["data-bare"], tag["data-work"]
    return tag


def _pictures(lab: Tag | None, selector: str) -> list[Tag]:
    """Copy a lab's start or its strip, keeping the first panel: a second often plots the answer."""
    if not (lab and (found := _shown(lab).select_one(selector))):
        return []
    figure = Tag(name="figure", attrs={"class": "svm-still svm-large", "style": str(lab["style"])})
    figure.append(found)
    for panel in figure.select("img + img, span + span"):
        panel.extract()
    found["style"] = "--panels: 1"
    return [figure]


def _answer(fold: Tag, lab: Tag | None = None) -> Slide:
    """Show how an answer opens, and tell the speaker all of it."""
    body = [*answers.brief(fold), *_pictures(lab, ".svm-strip")]
    return Slide("answer", "Answer", body, notes=answers.explanation(fold))


def _summary(points: Tag) -> list[Slide]:
    slides: list[Slide] = []
    for point in points.select(":scope > li"):
        if not slides or prose.words([*slides[-1].body, point]) > 1.2 * prose.BRIEF:
            slides.append(Slide("result", "Summary", [Tag(name="ul")]))
        slides[-1].body[0].append(copy.copy(point))
    return slides


def _live(block: Block, after: Block | None) -> list[Slide]:
    caption = block.tag.figcaption
    notes = [prose.joined([[NavigableString(caption.get_text())]])] if caption else []
    name = block.tag.select_one(".svm-title")
    slides = [Slide("live", name.get_text() if name else "Try it", [_shown(block.tag)], [], notes)]
    for title in slides[0].body[0].select(".svm-title"):
        title.extract()
    return [*slides, _answer(after.tag, block.tag)] if after and after.is_a(FOLD) else slides


def _slides_of(block: Block, before: Block | None, later: Sequence[Block]) -> list[Slide]:
    """Give the slides that a block starts, if any."""
    after, second, *_ = [*later[:2], None, None]
    if block.is_under("Exercises") and not block.mark:
        return []
    if block.is_a(LIVE):
        return _live(block, after)
    if block.is_a(".svm-prediction"):
        lab = next((one.tag for one in later if one.is_a(LIVE) and not block.mark), None)
        return [Slide("question", "Predict", [_shown(block.tag), *_pictures(lab, ".svm-panels")])]
    if block.is_a(".svm-outcome"):
        return [] if before and before.is_a(LIVE) else [_answer(block.tag)]
    if block.mark and _is_question(block, after):
        solution = after.tag if after and block.is_a("p") else block.tag.select_one(FOLD)
        asked = Slide("question", CLASS_QUESTION, [_shown(block.tag)])
        return [asked, _answer(solution)] if solution else [asked]
    if block.is_a("ul") and block.is_under("Summary"):
        return _summary(block.tag)
    if block.mark:
        return [Slide("result", block.headings[-1], [_shown(block.tag)])]
    is_answered = second and second.is_a(f"{FOLD}:not(.svm-outcome)")
    if block.is_a("p") and after and after.is_a(".svm-lab") and is_answered:
        asked_in_prose = prose.ending(prose.sentences(block.tag))
        return [
            Slide("question", "Predict", [asked_in_prose, *_pictures(after.tag, ".svm-panels")])
        ]
    return []


def outline(page: Sequence[Block]) -> list[Slide]:
    """Lay a chapter out. A section's prose becomes the notes of its next slide, or its last."""
    if not page:
        return []
    opening = [one.tag for one in page if len(one.headings) == 1 and one.is_a("p")]
    slides = [Slide("opening", page[0].headings[0], prose.question(opening))]
    marked = _with_default_marks(page)
    last_section = page[0].headings[:1]
    unspoken: list[Tag] = []
    for place, block in enumerate(marked):
        if page[place].is_a(SPOKEN) and not block.is_a(FOLD):
            unspoken.append(copy.copy(page[place].tag))
        first, *lines = [line.strip() for line in block.mark.split("\n")]
        made = _slides_of(block, marked[place - 1] if place else None, marked[place + 1 :])
        is_result = [one.kind for one in made] == ["result"]
        if first == "slide+" and is_result and slides[-1].kind == "result":
            slides[-1].body += made.pop().body
            slides[-1].lines += lines
            slides[-1].notes += unspoken
            unspoken, last_section = [], block.headings
        elif made:
            made[0].title = first.partition(":")[2].strip() or made[0].title
            made[0].lines, made[0].notes = lines, unspoken + made[0].notes
            slides += made
            unspoken, last_section = [], block.headings
        if place + 1 == len(page) or page[place + 1].headings != block.headings:
            is_its_section = last_section[:2] == block.headings[:2]
            if is_its_section and not block.is_under("Self-test"):
                slides[-1].notes += unspoken
            unspoken = []
    return slides
