"""Paint a picture of `draw` with matplotlib, for Jupyter and for a cell's output in the build."""

import itertools

import numpy as np
from matplotlib.axes import Axes

from svmbook import plot, style
from svmbook.coding.picture import CASES, Picture, nodes
from svmbook.labs import still
from svmbook.plot.marks import name_classes

# The same order as in js/picture.js.
PENS = ((style.INK, "-"), (style.ACCENT, "--"), (style.CLASS_COLOURS[2], "-"), (style.MUTED, ":"))

_count = itertools.count(1)


def paint(ax: Axes, made: Picture) -> None:
    """Paint the grounds, the curves and the rows."""
    ax.set(xlim=made.view[:2], ylim=made.view[2:])
    xs, ys = nodes(made.view)
    for colour, ground in zip(style.CLASS_COLOURS, made.grounds, strict=False):
        tints = [style.tint(colour, 0.07 if made.has_road else 0.17), style.tint(colour, 0.17)]
        ax.contourf(xs, ys, ground, [0, 1, 1e300], colors=tints, zorder=0)
        for level, width, dashes in [(0, 2, "-"), *[(1, 1.1, "--")] * made.has_road]:
            if ground.min() < level < ground.max():
                ax.contour(
                    xs, ys, ground, [level], colors=style.INK, linewidths=width, linestyles=dashes
                )
    for (colour, dashes), (name, line) in zip(PENS, made.curves.items(), strict=False):
        ax.plot(*line.T, color=colour, ls=dashes, label=name)
    if any(made.curves):
        ax.legend(loc="best")
    if len(made.marks):
        rows, (labels, cases) = made.marks[:, :2], made.marks[:, 2:].T.astype(int)
        plot.points(ax, rows, labels, classes=range(max(len(made.grounds), 2)))
        plot.cases(ax, rows, np.array(CASES)[cases])
    for x, y, words in made.tags:
        ax.annotate(words, (x, y), (7, 7), textcoords="offset points", weight="bold", zorder=6)
    if made.classes:
        name_classes(ax, made.classes)
    ax.set(xlabel=made.axes[0], ylabel=made.axes[1], aspect="equal" if made.grounds else "auto")


def show(made: Picture) -> None:
    """Show it as the book shows any figure."""

    def drawing(ax: Axes) -> None:
        paint(ax, made)

    # A figure's anchor comes from its function's name, and a page may have several of these.
    drawing.__name__ = f"drawing_{next(_count)}"
    caption = ". ".join(part for part in (made.title.rstrip("."), made.note) if part)
    still(alt=made.alt, caption=caption)(drawing)
