"""Turn the working's MyST into HTML and MathML.

The book's typesetter is compiled code, which the page's Python cannot load. This knows only what
pen.py and the steps write, and leaves the breaking of lines to the book's own module.
"""

import re
from html import escape
from xml.etree.ElementTree import Element

from svmbook.maths import lines

LETTERS = {"alpha": "α", "xi": "ξ", "phi": "ϕ", "top": "⊤"}
OPERATORS = {
    "-": "−",
    r"\cdot": "⋅",
    r"\times": "×",
    r"\le": "≤",
    r"\ge": "≥",
    r"\approx": "≈",
    r"\sum": "∑",
    r"\lVert": "‖",
    r"\rVert": "‖",
} | {sign: sign for sign in "+=<>(),"}
SPACES = {r"\,": "0.1667em", r"\quad": "1em"}
# The build cuts the maths font down to the characters that it finds in the pages.
GLYPHS = "".join([*LETTERS.values(), *OPERATORS.values(), "0123456789.maxexp"])

TOKEN = re.compile(r"\\[A-Za-z]+|\\,|\d+(?:\.\d+)?|\S")


def _node(tag: str, *children: Element, text: str | None = None, **attributes: str) -> Element:
    made = Element(tag, attributes)
    made.extend(children)
    made.text = text
    return made


def _atom(tokens: list[str], before: Element | None = None) -> Element:
    token = tokens.pop()
    if token == "{":
        return _node("mrow", *_run(tokens))
    if token in (r"\frac", r"\tfrac"):
        style = {"displaystyle": "false"} if token == r"\tfrac" else {}
        return _node("mfrac", _atom(tokens), _atom(tokens), text=None, **style)
    if token == r"\sqrt":
        return _node("msqrt", _atom(tokens))
    if token in SPACES:
        return _node("mspace", width=SPACES[token])
    if token[0].isdigit():
        return _node("mn", text=token)
    if token not in OPERATORS:
        name = token.removeprefix("\\")
        if not (token.isalpha() or name in ("max", "exp", *LETTERS)):
            raise ValueError(f"The working cannot typeset {token}.")
        return _node("mi", text=LETTERS.get(name, name))
    made = _node("mo", text=OPERATORS[token])
    follows_value = before is not None and (before.tag != "mo" or before.text in (")", "‖"))
    if token in ("(", ")", r"\lVert", r"\rVert"):
        made.attrib = {"stretchy": "false", "lspace": "0", "rspace": "0"}
    elif token in "+-" and not follows_value:
        made.attrib = {"lspace": "0", "rspace": "0"}
    return made


def _run(tokens: list[str]) -> list[Element]:
    """Take tokens from the end of the list, up to a closing brace."""
    parts: list[Element] = []
    while tokens and tokens[-1] != "}":
        if tokens[-1] not in "_^":
            parts.append(_atom(tokens, parts[-1] if parts else None))
            continue
        tag, base = "msub" if tokens.pop() == "_" else "msup", parts.pop()
        bases = list(base) if base.tag == "msub" else [base]
        parts.append(_node("msubsup" if bases[1:] else tag, *bases, _atom(tokens)))
    del tokens[-1:]
    return parts


def _parts(tex: str) -> list[Element]:
    return _run(TOKEN.findall(tex)[::-1])


def _line(text: str) -> str:
    def written(found: re.Match[str]) -> str:
        if found["tex"]:
            # Tied, so that no line begins with the comma after a formula.
            formula = lines.inline(_parts(found["tex"]))
            return f'<span class="svm-bound">{found["open"]}{formula}{found["close"]}</span>'
        return f"<strong>{escape(found['bold'])}</strong>" if found["bold"] else escape(found[0])

    pieces = r"(?P<open>\(?)\$(?P<tex>[^$]+)\$(?P<close>[.,:;)]*)|\*\*(?P<bold>.+?)\*\*|[<>&]"
    return re.sub(pieces, written, text)


def _block(text: str) -> str:
    if text.startswith("$$"):
        return lines.displayed(_parts(text.strip("$")))
    if text.startswith("- "):
        return f"<ul>{''.join(f'<li>{_line(item[2:])}</li>' for item in text.splitlines())}</ul>"
    if not text.startswith("|"):
        return f"<p>{_line(text)}</p>"
    head, _, *body = (row[2:-2].split(" | ") for row in text.splitlines())
    rows = ["".join(f'<th scope="col">{_line(cell)}</th>' for cell in head)]
    rows += ["".join(f"<td>{_line(cell)}</td>" for cell in row) for row in body]
    inside = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<div class="pst-scrollable-table-container"><table>{inside}</table></div>'


def as_html(text: str) -> str:
    """Give paragraphs, lists, tables and formulas as HTML that needs the book's maths styles."""
    return "".join(map(_block, text.split("\n\n")))
