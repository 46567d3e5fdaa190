"""The labs, figures and playgrounds of chapter 3."""

import numpy as np

from svmbook import adapt, choice, lab, plot, slider, still, style
from svmlib import SVC

from .lesson import descend

# %% descent
def bowl(u):
    return u**2 / 2


def bowl_slope(u):
    return u


def bumpy(u):
    return 0.3 * u**2 + 1 - np.cos(3 * u)


def bumpy_slope(u):
    return 0.6 * u + 3 * np.sin(3 * u)


us = np.linspace(-3.1, 3.1, 300)


@lab(
    start=slider(-3, 3, step=0.3, start=2.7, label="starting point"),
    panels=2,
    title="Descent in the fog",
    alt="A walker descends a smooth bowl and a bumpy curve. In the bowl it always ends "
    "at the bottom. On the bumpy curve it ends in whichever of three dips it began.",
    caption="The hollow dot is the start, the small dots are the steps, and the star "
    "is where the walker comes to rest.",
)
def descent(axes, start):
    readout = {}
    landscapes = [("bowl", bowl, bowl_slope), ("bumpy", bumpy, bumpy_slope)]
    for ax, (name, g, slope) in zip(axes, landscapes, strict=True):
        path = descend(slope, start)
        ax.fill_between(us, -0.4, g(us), color=style.tint(style.MUTED), lw=0)
        ax.plot(us, g(us), color=style.INK, lw=1.5)
        ax.plot(path, g(path), "o", color=style.ACCENT, ms=4)
        ax.plot(start, g(start), "o", mfc="white", mec=style.ACCENT, mew=2, ms=10)
        ax.plot(path[-1], g(path[-1]), "*", color=style.ACCENT, mec="white", ms=20)
        ax.set(xlim=(-3.25, 3.25), ylim=(-0.4, 5.2), xlabel="$u$", ylabel="$g(u)$")
        ax.set_title(name)
        readout[f"{name}: ends at"] = round(path[-1], 2)
        readout[f"{name}: height"] = round(g(path[-1]), 2)
    return readout


# %% chord_test
def trough(u):
    return 2 * np.maximum(0, np.abs(u) - 1)


shapes = {"bowl": bowl, "trough": trough, "bumpy": bumpy}


@lab(
    function=choice(shapes, start="bumpy"),
    u=slider(-3, -0.5, step=0.5, start=-2, label="left end u"),
    v=slider(0.5, 3, step=0.5, start=2.5, label="right end v"),
    title="The chord test",
    alt="A curve, and a straight chord between two of its points. The bowl and the "
    "trough stay on or under every chord, but the bumpy curve rises above some.",
    caption="Purple marks wherever the graph is above the chord.",
)
def chord_test(ax, function, u, v):
    g = shapes[function]
    s = np.linspace(0, 1, 400)
    between, chord = s * u + (1 - s) * v, s * g(u) + (1 - s) * g(v)
    excess = g(between) - chord
    above = excess > 1e-9
    for where, colour in [(~above, style.tint(style.MUTED)), (above, style.ACCENT)]:
        ax.fill_between(between, chord, g(between), where, color=colour, lw=0)
    ax.plot(us, g(us), color=style.INK)
    green = style.CLASS_COLOURS[2]
    ax.plot([u, v], [g(u), g(v)], "o-", color=green, mec="white", ms=10)
    for name, end in [("$u$", u), ("$v$", v)]:
        ax.plot([end, end], [-0.35, g(end)], color=style.MUTED, lw=1, ls=":", zorder=1)
        plot.label(ax, end, -0.55, name, size=13)
    ax.set(xlim=(-3.3, 3.3), ylim=(-0.8, 5.2), ylabel="$g$")
    return {
        "this chord": "fails" if above.any() else "passes",
        "greatest rise above the chord": round(excess.max(), 2),
    }


# %% every_row_a_constraint
arrivals = np.array([-1.0, 5, 0, 6, 4, 1, -2, 3])
arrival_labels = np.array([-1, 1, -1, 1, 1, -1, -1, 1])


def hard_margin(rows, labels):
    return SVC(kernel="linear", C=np.inf, tol=1e-8).fit(rows, labels)


def weights_and_bias(model):
    return np.append(model.coef_, model.intercept_)


def draw_constraints(ax, xs, labels, ws):
    """Draw each row's line in the (w, b) plane; return the two bounds on b."""
    lines = labels[:, None] - np.outer(xs, ws)
    for line, label in zip(lines, labels, strict=True):
        ax.plot(ws, line, color=style.POSITIVE if label > 0 else style.NEGATIVE, lw=1.2)
    ax.set(xlim=(ws[0], ws[-1]), xlabel="weight $w$", ylabel="bias $b$")
    return lines[labels > 0].max(axis=0), lines[labels < 0].min(axis=0)


@lab(
    m=slider(2, 8, step=1, label="number of constraints", play=True),
    panels=2,
    title="Every row is a constraint",
    alt="Left: rows on a line, with the best score drawn through them. Right: the "
    "plane of w and b, where each row is a line. The wedge of feasible points shrinks "
    "as rows are added, and the optimum is at its left tip.",
    caption="Left: the rows, at the heights of their labels, and the best score. "
    "Right: a blue upper bound for each negative row, an orange lower one for each positive "
    "row, and a star at the optimum. The newest row has a halo and a thick line.",
)
def every_row_a_constraint(axes, m):
    left, right = axes
    xs, labels = arrivals[:m], arrival_labels[:m]
    model = hard_margin(xs[:, None], labels)
    adapt.require(model.kernel == "linear", "the linear kernel, to draw w and b")
    w, b = weights_and_bias(model)
    edges = (np.array([-1, 1]) - b) / w
    left.axvspan(*edges, color=style.tint(style.MUTED, 0.1), lw=0)
    left.vlines(edges, -3, 3, color=style.INK, lw=1.1, ls=(0, (4, 3)))
    left.axhline(0, color=style.MUTED, lw=0.8)
    left.axline((0, b), slope=w, color=style.ACCENT)
    plot.points(left, np.column_stack([xs, labels]), labels, size=90)
    plot.label(left, edges.mean(), -2.6, "margin", color=style.MUTED)
    left.plot(xs[-1], labels[-1], "o", color=style.ACCENT, alpha=0.25, ms=24, mew=0)
    left.set(xlim=(-3, 7), ylim=(-3, 3), xlabel="$x$", ylabel="score $f(x)$")
    ws = np.linspace(0, 2, 601)
    lower, upper = draw_constraints(right, xs, labels, ws)
    right.lines[-1].set_linewidth(3)
    shade = style.tint(style.ACCENT, 0.2)
    right.fill_between(ws, lower, upper, lower <= upper, color=shade, lw=0)
    right.plot(w, b, "*", color=style.ACCENT, mec="white", ms=20)
    plot.label(right, 1.72, -3.4, "feasible", color=style.ACCENT)
    right.set(ylim=(-5, 1.5), xticks=[0, 0.5, 1, 1.5, 2])
    return {"w": w, "b": b, "½w²": w**2 / 2, "margin width": 2 / w}


# %% no_road
@still(
    alt="Three constraint lines in the plane of w and b. One pair allows only a wedge "
    "on the right, from w equal to 1, and another pair only a wedge on the left, up to "
    "w equal to minus 2. The wedges do not meet.",
    caption="A feasible point must be above the orange line and below both blue lines, "
    "so it would have to lie in both wedges at once.",
)
def no_road(ax):
    ws = np.linspace(-4.5, 3.5, 801)
    lower, _ = draw_constraints(ax, np.array([1, 3, 4]), np.array([-1, 1, -1]), ws)
    for x in (1, 4):
        upper = -1 - x * ws
        shade = style.tint(style.ACCENT, 0.3)
        ax.fill_between(ws, lower, upper, lower <= upper, color=shade, lw=0)
    ax.plot([1, -2], [-2, 7], "o", color=style.ACCENT, ms=6)
    pointer = {"arrowstyle": "-", "color": style.ACCENT}
    note = {"color": style.ACCENT, "arrowprops": pointer}
    ax.annotate("rows at 1 and 3\nneed $w \\geq 1$", (2.8, -5.5), (1, 3), **note)
    ax.annotate("rows at 3 and 4\nneed $w \\leq {-2}$", (-3.9, 13.6), (-2, 13), **note)
    plot.label(ax, -3.4, 0.2, "row at 1", color=style.NEGATIVE)
    plot.label(ax, 1.5, -11, "row at 4", color=style.NEGATIVE)
    plot.label(ax, -3.85, 8.8, "row at 3", color=style.POSITIVE)
    ax.set_ylim(-14, 18)
