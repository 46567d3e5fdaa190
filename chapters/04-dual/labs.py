"""The labs, figures and playgrounds of chapter 4."""

import numpy as np

from svmbook import adapt, lab, plot, slider, still, style
from svmlib import SVC

from .lesson import X_three, X_touch, three, y_three, y_touch

# %% ball_and_wall
def arrow(ax, start, step, colour):
    """Draw a vector from a point, unless it has no length."""
    if np.linalg.norm(step) > 1e-9:
        look = {"arrowstyle": "-|>", "color": colour, "lw": 2}
        look |= {"shrinkA": 0, "shrinkB": 0}
        ax.annotate("", np.add(start, step), start, arrowprops=look, zorder=3)


@lab(
    c=slider(-1.5, 3, step=0.25, start=1.5, label="wall position c"),
    panels=2,
    title="A ball against a wall",
    alt="Left, circular contours of a bowl, a straight wall, and a ball held between "
    "two opposite arrows. Right, the multiplier is zero until the wall reaches the "
    "bottom of the bowl, and then rises in a straight line.",
    caption="The grey side of the wall is forbidden. The ball is at the lowest point "
    "that is allowed.",
)
def ball_and_wall(axes, c):
    left, right = axes
    a = np.array([1.0, 1.0])
    alpha = max(0, c / 2)
    w = alpha * a

    plot.window(left, [[-1.4, -1.4], [3.5, 3.5]], pad=0.02)
    left.set(xlabel="$w_1$", ylabel="$w_2$")
    turn, span = np.linspace(0, 2 * np.pi, 120), np.array([-5, 5])
    for radius in np.arange(1, 9) / np.sqrt(2):
        circle = radius * np.cos(turn), radius * np.sin(turn)
        left.plot(*circle, color=style.tint(style.MUTED, 0.5), lw=0.8)
    left.fill_between(span, c - span, -9, color=style.tint(style.MUTED, 0.15), zorder=0)
    left.plot(span, c - span, color=style.INK)
    arrow(left, w, -w, style.MUTED)
    arrow(left, w, alpha * a, style.ACCENT)
    left.plot(*w, "o", color=style.INK, mec="white", ms=11, zorder=5)
    if alpha > 0:
        plot.label(left, -0.3, -0.3, "slope $-w$", color=style.MUTED)
        plot.label(left, c, c + 0.3, r"push $\alpha a$", color=style.ACCENT)

    walls = np.linspace(-1.5, 3, 91)
    right.set(xlabel="wall position $c$", ylim=(-0.15, 2.4))
    plot.curve(right, walls, np.maximum(0, walls) ** 2 / 4, at=c)
    plot.curve(right, walls, np.maximum(0, walls) / 2, at=c, color=style.ACCENT)
    plot.label(right, 0.1, 0.6, r"multiplier $\alpha$", color=style.ACCENT)
    plot.label(right, 2, 1.9, "least value")
    return {"α": alpha, "room to spare, a·w − c": a @ w - c, "least value": w @ w / 2}


# %% rising_floor
@lab(
    alpha=slider(0, 1, step=0.05, start=0.2),
    panels=2,
    title="The dual value and the primal optimum",
    alt="Left, the objective and Lagrangian as parabolas in w, with the Lagrangian's "
    "lowest point marked. Right, the height of that point against the multiplier: an "
    "arch whose top just touches the primal optimum.",
    caption="The purple dot has the same height in both panels. Values of w in the "
    "grey region break the constraints.",
)
def rising_floor(axes, alpha):
    left, right = axes
    ws = np.linspace(-0.5, 2.5, 121)
    left.set(xlim=(-0.5, 2.5), ylim=(-0.15, 1.3), xlabel="$w$")
    left.axvspan(-0.5, 1, color=style.tint(style.MUTED, 0.15), zorder=0)
    left.plot(ws, ws**2 / 2, color=style.INK, label="objective")
    lagrangian = ws**2 / 2 - 2 * alpha * (ws - 1)
    plot.curve(left, ws, lagrangian, at=2 * alpha, color=style.ACCENT, label="$L$")
    left.plot(1, 0.5, "o", color=style.INK, ms=6)
    left.legend()

    rates = np.linspace(0, 1, 101)
    right.set(xlim=(-0.05, 1.05), ylim=(-0.15, 1.3), xlabel=r"$\alpha$")
    right.axhline(0.5, color=style.INK, lw=1.2)
    plot.curve(right, rates, 2 * rates - 2 * rates**2, at=alpha, color=style.ACCENT)
    plot.label(right, 0.5, 0.6, "primal optimum")
    plot.label(right, 0.5, 0.25, r"dual value $D(\alpha)$", color=style.ACCENT)
    dual = round(lagrangian.min(), 9)
    return {"best w": 2 * alpha, "dual value": dual, "short of ½ by": 0.5 - dual}


# %% shortest_bridge
X_left = np.array(
    [[0, 0.9], [0, -1.3], [-1, -1.9], [-1.9, -0.6], [-1.3, 1.4], [-1.1, 0.4]]
)
X_right = np.array(
    [[0, 0.2], [0.7, -1.3], [1.8, -0.9], [1.9, 0.9], [0.9, 1.6], [1.2, -0.4]]
)
y_hulls = np.repeat([-1, 1], 6)
tilt = np.array([[0.96, 0.28], [-0.28, 0.96]])


def hull(rows):
    """List the outermost row in each direction, going once round the compass."""
    turn = np.linspace(0, 2 * np.pi, 360)
    return rows[np.argmax(rows @ [np.cos(turn), np.sin(turn)], axis=0)]


@lab(
    gap=slider(1, 3, step=0.1, start=2, label="gap between the classes"),
    title="The shortest bridge",
    alt="Two classes, each wrapped in its convex hull. The shortest segment between "
    "the hulls crosses the margin at right angles. The support vectors swell as the gap "
    "closes.",
    caption="The area of the disc behind a row is proportional to its multiplier. The "
    "two ends of the purple bridge are computed from the multipliers alone.",
)
def shortest_bridge(ax, gap):
    shift = np.array([gap / 2, 0])
    rows = np.vstack([X_left - shift, X_right + shift]) @ tilt
    model = SVC(kernel="linear", C=np.inf, tol=1e-8).fit(rows, y_hulls)
    adapt.require(model.kernel == "linear", "the linear kernel, to draw the hulls")
    found = adapt.measure(model, rows, y_hulls)
    plot.window(ax, [[-3.5, -2.6], [3.5, 2.6]], pad=0.04)
    plot.decision(ax, model, rows, y_hulls, support=False)

    ends = []
    for sign, colour in ((-1, style.NEGATIVE), (1, style.POSITIVE)):
        own, alpha = rows[y_hulls == sign], found.alpha[y_hulls == sign]
        ax.fill(*hull(own).T, fc=style.tint(colour, 0.3), ec=colour, lw=1.2, zorder=1)
        ax.scatter(*own.T, s=1600 * alpha, color=colour, alpha=0.4, lw=0, zorder=3)
        ends.append(alpha @ own / alpha.sum())
    ax.plot(*np.transpose(ends), "o-", color=style.ACCENT, lw=3, ms=5, zorder=5)
    plot.label(ax, *(ends[0] - 0.4 * tilt[0] - 0.15 * tilt[1]), "$u_-$", size=13)
    plot.label(ax, *(ends[1] + 0.55 * tilt[0]), "$u_+$", size=13)
    return {
        "bridge length δ": np.linalg.norm(ends[1] - ends[0]),
        "margin width": found.width,
        "each class's total α": round(found.alpha.sum() / 2, 6),
    }


# %% shadow
@lab(
    angle=slider(0, 180, step=10, start=50, label="angle in degrees"),
    title="The dot product as a shadow",
    alt="A fixed arrow, and a second arrow that swings round and casts a shadow on "
    "the line of the first. The shadow shrinks to nothing at a right angle and then "
    "falls backwards.",
    caption="The fixed row has length 3, and x has length 2.",
)
def shadow(ax, angle):
    row = np.array([3.0, 0.0])
    x = 2 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    plot.window(ax, [[-2.3, -0.9], [3.2, 2.6]], pad=0.02)
    ax.set_axis_off()
    ax.axhline(0, color=style.MUTED, lw=0.8)
    ax.fill([0, x[0], x[0]], [0, 0, x[1]], color=style.tint(style.ACCENT, 0.1))
    ax.plot([x[0], x[0]], [x[1], 0], ":", color=style.MUTED, lw=1.5)
    ax.fill_between([0, x[0]], 0, -0.14, color=style.ACCENT, lw=0)
    arrow(ax, (0, 0), row, style.INK)
    arrow(ax, (0, 0), x, style.INK)
    ax.plot(0, 0, "o", color=style.INK, ms=5)
    plot.label(ax, 3.1, 0.25, "$x_i$", size=14)
    plot.label(ax, 1.1 * x[0], 1.05 * x[1] + 0.2, "$x$", size=14)
    plot.label(ax, x[0] / 2, -0.4, "shadow", color=style.ACCENT)
    return {"shadow": round(x[0], 9), "dot product": round(row @ x, 9)}


# %% three_pushes
@still(
    alt="Three rows on the edges of a diagonal margin. The negative row pushes on its "
    "edge with an arrow twice as long as those of the two positive rows.",
    caption="Each support vector pushes on its edge with a force α. One push of 1 "
    "cancels two pushes of ½, and the margin neither slides nor turns.",
)
def three_pushes(ax):
    plot.window(ax, X_three, pad=0.25)
    plot.decision(ax, three, X_three, y_three)
    for row, label, alpha in zip(X_three, y_three, three.alpha_, strict=True):
        arrow(ax, row, -0.45 * label * alpha * three.coef_[0], style.ACCENT)
        spot = row + label * np.array([0.3, 0.2])
        plot.label(ax, *spot, rf"$\alpha = {alpha:.2g}$", color=style.ACCENT)


# %% four_legs
X_four, y_four = np.vstack([X_touch, [0, 1]]), np.append(y_touch, -1)


@lab(
    upper=slider(0, 0.5, step=0.025, start=0, label="α of each upper row"),
    title="Shifting the multipliers",
    alt="Four rows at the corners of a rectangle, on the edges of an upright margin. "
    "The multipliers shift from the lower rows to the upper, and the bridge rises, "
    "but the margin stays still.",
    caption="The margin and the purple bridge are both computed from the multipliers "
    "shown.",
)
def four_legs(ax, upper):
    alpha = np.array([0.5 - upper, 0.5 - upper, upper, upper])
    w = (alpha * y_four) @ X_four
    s = np.argmax(alpha)
    plot.window(ax, X_four, pad=0.4)
    plot.road(ax, w, y_four[s] - w @ X_four[s])
    ax.scatter(*X_four.T, s=1500 * alpha, color=style.ACCENT, alpha=0.3, lw=0, zorder=3)
    plot.points(ax, X_four, y_four)
    ends = [2 * alpha[y_four == sign] @ X_four[y_four == sign] for sign in (-1, 1)]
    ax.plot(*np.transpose(ends), color=style.ACCENT, lw=3, zorder=3)
    for (across, up), sign, one in zip(X_four, y_four, alpha, strict=True):
        plot.label(ax, across + 0.42 * sign, up, f"{one:.3f}", color=style.ACCENT)
    return {
        "w": "({:g}, {:g})".format(*w.round(9) + 0.0),
        "dual value": alpha.sum() - w @ w / 2,
        "rows with α > 0": int(np.sum(alpha > 0)),
    }
