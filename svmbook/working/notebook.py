"""Show a working as a cell's output: the page's own markup, with pictures from matplotlib."""

import base64
import io
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from svmbook import maths, medium, style
from svmbook.coding import sketch
from svmbook.coding.picture import Picture
from svmbook.working.markup import GLYPHS, as_html
from svmbook.working.pictures import drawn


@cache
def _styles() -> str:
    own = Path(__file__).with_name("working.css").read_text(encoding="utf-8")
    return f"<style>{'' if medium.baking() else maths.style_sheet(GLYPHS)}{own}</style>"


def _figure(made: Picture) -> str:
    with mpl.rc_context(style.RC):
        figure = Figure(figsize=(4, 4))
        sketch.paint(ax := figure.add_subplot(), made)
        if key := ax.get_legend():  # In a corner it would hide a row.
            key.set_bbox_to_anchor((1, 1))
        figure.savefig(image := io.BytesIO(), format="png", dpi=160, bbox_inches="tight")
    source = f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
    return (
        f'<figure><img src="{source}" alt="{escape(made.alt)}">'
        f"<figcaption>{escape(made.note)}</figcaption></figure>"
    )


def verdict(reply: str) -> str:
    """Give the reply to an answer."""
    return f'{_styles()}<div class="svm-working">{as_html(reply)}</div>'


def working(worked: Any) -> str:
    """Give every step in a fold, so that a lecturer can open them one at a time."""
    folds = []
    for number, step in enumerate(worked.steps, start=1):
        outcome = worked.outcome if step.picture == "outcome" else None
        made = step.picture and drawn(worked.problem, outcome)
        folds.append(
            f"<details{' open' * (number == 1)}><summary>{number}. {step.title}</summary>"
            f"{as_html(step.text)}{_figure(made) if made else ''}</details>"
        )
    return f'{_styles()}<div class="svm-working">{"".join(folds)}</div>'
