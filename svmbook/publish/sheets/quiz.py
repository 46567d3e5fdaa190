"""What the quiz files of Moodle and Canvas share."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from svmbook.publish.sheets import wording
from svmbook.publish.sheets.files import image_tag, png
from svmbook.questions.model import Variant
from svmbook.questions.parts import Choice, Part, Rows, Typed
from svmbook.questions.pictures import Picture
from svmbook.questions.text import as_html


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """Add nested elements, such as "name/text". The innermost gets the text and attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = None if text is None else str(text)
    parent.attrib.update(attributes)
    return parent


def as_xml(root: Element) -> bytes:
    """Write a whole file."""
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True)) + b"\n"


def accepted(part: Typed, box: int) -> list[tuple[float, float]]:
    """List the right numbers for a box, each with its tolerance. A share may be a percentage."""
    value, within = part.values[box], part.tolerances(part.values)[box]
    return [(value, within), *[(100 * value, 100 * within)] * part.takes_percentage]


def note(part: Part) -> str:
    """Say what to give. Neither system reads a fraction, a root or a per cent sign."""
    if not isinstance(part, Typed):
        return "" if part.form == "one" else "Choose all that apply."
    if part.form == "count":
        return part.note
    if part.form == "share":
        near = f"within {part.within:g}" if part.within else "3 significant figures"
        return f"Type a decimal from 0 to 1, to {near}."
    return f"{part.note} Type a decimal, not a fraction."


@dataclass
class Writer:
    """Writes a variant's texts as one system's HTML, and gathers the pictures that they show."""

    maths: Callable[[str, bool], str]
    folder: str  # what comes before the name of a picture's file
    pictures: dict[str, bytes] = field(default_factory=dict)

    def words(self, text: str) -> str:
        """Write MyST with no paragraph round it."""
        return as_html(text, inline=True, maths=self.maths)

    def picture(self, picture: Picture | None) -> str:
        """Show a picture, if there is one."""
        if not picture:
            return ""
        name = f"{hashlib.sha256(png(picture)).hexdigest()[:16]}.png"
        self.pictures[name] = png(picture)
        return f"<p>{image_tag(picture, self.folder + name)}</p>"

    def prompt(self, variant: Variant) -> str:
        """Write what comes before the parts."""
        text = as_html(variant.prompt, maths=self.maths) + self.picture(variant.picture)
        # Neither system gives a table's cells any room, or takes a style sheet.
        return text.replace("<table>", '<table border="1" cellpadding="6">')

    def label(self, part: Part, letter: str, advice: str = "") -> str:
        """Write what a part asks."""
        text = f"<p>{letter} {self.words(part.label)}{f' <em>{advice}</em>' * bool(advice)}</p>"
        return text + self.picture(part.picture if isinstance(part, Rows) else None)

    def options(self, part: Choice | Rows) -> list[tuple[str, bool, str]]:
        """List each option's text, whether it is right, and the reply to picking it."""
        if isinstance(part, Rows):
            return [(escape(text), at in part.right, "") for at, text in enumerate(part.texts)]
        return [
            (self.words(one.text), one.is_right, "" if one.is_right else self.words(one.reply))
            for one in part.options
        ]

    def afterword(self, variant: Variant, parts: Iterable[tuple[Part, str]]) -> str:
        """Write the solution, and the replies of these parts that belong to no one option."""
        lines = []
        for part, letter in parts:
            cases = [(f"gave {given}", reply) for given, reply in wording.slips(part)]
            if isinstance(part, Choice):
                missed = [one for one in part.options if one.is_right and one.reply]
                cases = [(f"left out “{self.words(one.text)}”", one.reply) for one in missed]
            lines += [
                f"<li>{letter} If you {did}: {self.words(reply)}</li>" for did, reply in cases
            ]
        solution = as_html(variant.solution or "", maths=self.maths)
        return solution + f"<ul>{''.join(lines)}</ul>" * bool(lines)
