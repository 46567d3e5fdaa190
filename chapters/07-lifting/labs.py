"""The labs, figures and playgrounds of chapter 7."""

from math import comb

import numpy as np

from svmbook import adapt, choice, lab, plot, slider, steps, still, style
from svmlib import SVC, datasets

from .lesson import X_target, line, y_target

# %% no_line
@still(
    alt="A disc of blue rows inside a ring of orange rows. A straight boundary cuts "
    "off one side of the ring and leaves the rest of it with the disc.",
    caption="The linear SVM at C = 100. It can only slice off one side of the ring.",
)
def no_line(ax):
    ax.set(xlim=(-4, 4), ylim=(-3.1, 3.1))
    plot.decision(ax, line, X_target, y_target, edges=False, support=False)


# %% lifted_target
from matplotlib.collections import LineCollection, QuadMesh
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Polygon

TURN = np.radians(28)
RIGHT = np.array([np.cos(TURN), np.sin(TURN), 0])
FRONT = np.array([np.sin(TURN), -np.cos(TURN), 0])
SQUASH = np.array([1, 1, 0.62])  # heights are drawn smaller than they are
RIM, HALF, GLASS, GLASS_EDGE = 2.9, 3.1, "#7fd3dc", "#217c89"
SQUARE = HALF * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
ANGLES = np.linspace(0, 2 * np.pi, 73)
AROUND = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def camera(lift):
    """The eye, its line of sight and its up. It sinks as the rows rise."""
    tilt = np.radians(11 + 33 * (1 - lift) ** 2)
    towards = np.cos(tilt) * FRONT + [0, 0, np.sin(tilt)]
    eye = 30 * towards + [0, 0, 2.3 - 2 * (1 - lift) ** 2]
    return eye, towards, np.cross(towards, RIGHT)


def seen(ground, height, lift):
    """Where the camera sees points at these heights above the ground."""
    eye, towards, up = camera(lift)
    heights = np.broadcast_to(height, np.shape(ground)[:-1])[..., None]
    rays = np.concatenate([ground, heights], axis=-1) * SQUASH - eye
    return 30 * (rays @ np.column_stack([RIGHT, up])) / -(rays @ towards)[..., None]


def on_bowl(ground, lift):
    """Heights on the bowl, its inward normals, and whether we see its outside."""
    height = lift * (ground**2).sum(axis=-1)
    slope = 2 * lift * SQUASH[2] * ground
    normal = np.concatenate([-slope, np.ones_like(height)[..., None]], axis=-1)
    normal /= np.linalg.norm(normal, axis=-1, keepdims=True)
    place = np.concatenate([ground, height[..., None]], axis=-1) * SQUASH
    return height, normal, ((camera(lift)[0] - place) * normal).sum(axis=-1) < 0


def layer(above, outside):
    """The painting order. A line of sight runs downhill, so it meets what is above
    the glass (layer 20) first, and it meets the bowl's outside before its inside."""
    return 10 + 20 * above + 4 * outside


def patch(ax, corners, zorder, *, lw=0, **look):
    ax.add_artist(Polygon(corners, zorder=zorder, lw=lw, **look))


def draw_floor(ax, X, y, lift):
    patch(ax, seen(SQUARE, 0, lift), 1, fc="#f3f4f6", ec="#cfd3da", lw=0.8)
    rules = [[[t, -HALF], [t, HALF]] for t in range(-2, 3)]
    rules = seen(np.concatenate([rules, np.flip(rules, axis=2)]), 0, lift)
    ax.add_artist(LineCollection(rules, colors="#e0e3e8", lw=0.6, zorder=2))
    for radius in RIM * np.linspace(0.3, 0.8, 5):
        patch(ax, seen(radius * AROUND, 0, lift), 3, fc=style.INK, alpha=0.015)
    plot.points(ax, seen(X, 0, lift), y, size=9, opacity=0.35)
    ruler = seen(np.tile(SQUARE[0], (5, 1)), np.arange(0, 9, 2), lift)
    ax.plot(*ruler.T, color=style.MUTED, lw=0.9, marker=0, ms=4, zorder=5)
    small = {"color": style.MUTED, "size": 10, "va": "center"}
    for height, (x, up) in zip(range(0, 9, 2), ruler, strict=True):
        ax.text(x - 0.2, up, height, ha="right", **small)
    ax.text(*ruler[-1] + [0.2, 0.45], "height", ha="center", **small)


def draw_bowl(ax, lift, cut):
    _, towards, up = camera(lift)
    sun = 0.55 * towards - 0.75 * RIGHT + 0.37 * up
    hoops = np.r_[0, 0.4, 0.7, 1, 1.3, 1.6, np.linspace(1.9, RIM, 6)]
    for above, radii in enumerate([hoops.clip(0, cut), hoops.clip(cut, RIM)]):
        radii = np.unique(radii)
        mesh = radii[:, None, None] * AROUND
        corners = seen(mesh, lift * radii[:, None] ** 2, lift)
        _, normal, outside = on_bowl((mesh[1:, 1:] + mesh[:-1, :-1]) / 2, lift)
        paint = np.tile(to_rgb("#d9dde4"), (*outside.shape, 1))
        paint[radii[1:] <= 1.3] = to_rgb(style.tint(style.NEGATIVE, 0.42))
        paint[radii[1:] > 1.9] = to_rgb(style.tint("#e8761a", 0.4))
        lit = (np.where(outside, -1, 1) * (normal @ sun))[..., None]
        paint *= 0.95 + 0.05 * lit
        paint += (1 - paint) * 0.75 * np.clip(lit, 0, 1) ** 3
        for side, opacity in ((False, 0.72), (True, 0.42)):
            colours = np.dstack([paint, opacity * (outside == side)]).reshape(-1, 4)
            look = {"facecolors": colours, "zorder": layer(above, side)}
            ax.add_artist(QuadMesh(corners, antialiased=False, **look))
    for r in (1.3, 1.9, RIM):
        colour = style.tint(style.NEGATIVE if r < 1.5 else style.POSITIVE, 0.6)
        draw_hoop(ax, r * AROUND, lift, r > cut, color=colour, lw=0.9)


def draw_hoop(ax, ground, lift, above, **look):
    height, _, outside = on_bowl(ground, lift)
    hoop = seen(ground, height, lift)
    for side in (False, True):
        own = (outside == side) | np.roll(outside == side, 1)
        arc = np.where(own[:, None], hoop, np.nan)
        ax.add_artist(Line2D(*arc.T, zorder=layer(above, side) + 1, **look))


def draw_plate(ax, lift, cut, away):
    """The plate, `away` units short of its place, and its cut through the bowl."""
    height = lift * cut**2
    shift, solid = np.array([away, 0]), np.clip(2 - away / HALF, 0, 1)
    top, under = (seen(SQUARE + shift, height - down, lift) for down in (0, 0.12))
    patch(ax, top, 20, fc=GLASS, alpha=0.36 * solid)
    for corner, near, far in ((0, 1.1, 1.7), (0, 1.9, 2.05), (2, 1.3, 1.75)):
        inwards = -np.array([[near, 0], [far, 0], [0, far], [0, near]]) / HALF
        gleam = seen(SQUARE[corner] * (1 + inwards) + shift, height, lift)
        patch(ax, gleam, 20, fc="white", alpha=0.55 * solid)
    patch(ax, [*top[:3], *under[2::-1]], 21, fc=GLASS_EDGE, alpha=0.5 * solid)
    patch(ax, top, 21, fill=False, ec=GLASS_EDGE, alpha=0.8 * solid, lw=0.9)
    circle = cut * AROUND
    circle[circle[:, 0] < away - HALF] = np.nan
    draw_hoop(ax, circle, lift, True, color=style.INK, lw=1.7)
    shadow = seen(circle, 0, lift)
    ax.add_artist(Line2D(*shadow.T, color=style.INK, alpha=0.45, lw=1, zorder=5))


def draw_scene(ax, X, y, lift, level, *, away=0, size=40):
    """The target on its bowl, with the plate at the height lift × level."""
    cut = np.sqrt(level)
    draw_floor(ax, X, y, lift)
    draw_bowl(ax, lift, cut)
    height, _, outside = on_bowl(X, lift)
    spots, nearness = seen(X, height, lift), X @ FRONT[:2]
    order = layer((X**2).sum(axis=1) > level, outside) + 2
    for z, label in np.unique(np.column_stack([order, y]), axis=0):
        own = np.flatnonzero((order == z) & (y == label))
        own, kind = own[np.argsort(nearness[own])], int(label > 0)
        ax.scatter(
            *spots[own].T,
            s=size * (1 + 0.07 * nearness[own]),
            marker=style.CLASS_MARKERS[kind],
            color=style.CLASS_COLOURS[kind],
            edgecolors="white",
            linewidths=0.5,
            zorder=z,
        )
    if away < 2 * HALF:
        draw_plate(ax, lift, cut, away)
    ax.set(xlim=(-5.1, 4.7), ylim=(-3.75, 3.75), aspect="equal")
    ax.set_axis_off()


@lab(
    lift=slider(0, 1, step=0.04, start=1, play=True),
    title="Lifting the target",
    alt="A target seen in three dimensions, lifted into a bowl. The blue rows lie at "
    "the bottom, the orange rows high on the wall, and a level glass plate passes "
    "between them, cutting the bowl in a circle.",
    caption="Each row rises straight up from its faint mark on the floor, while we "
    "crouch to look from the side. The plate slides in once there is room to see it. "
    "It meets the bowl in the black circle. The circle below that is the decision boundary.",
)
def lifted_target(ax, lift):
    to_go = np.clip((0.92 - lift) / 0.44, 0, 1)
    draw_scene(ax, X_target, y_target, lift, 2.8, away=2 * HALF * to_go**1.5)
    if to_go == 0:
        spot = seen(SQUARE[2], lift * 2.8, lift) + np.array([-0.4, 0.35])
        ax.text(*spot, "glass plate", color=GLASS_EDGE, ha="center", zorder=40)
    heights = lift * (X_target**2).sum(axis=1)
    top, bottom = heights[y_target < 0].max(), heights[y_target > 0].min()
    return {"highest negative": top, "lowest positive": bottom, "gap": bottom - top}


# %% plate
@lab(
    height=slider(0.5, 8, step=0.25, start=3, label="plate height"),
    panels=2,
    title="The plate and its circle",
    alt="Left, the flat target with a circular boundary between disc and ring. Right, "
    "the lifted target with the glass plate that cuts that circle.",
    caption="Rows above the glass are called positive, and rows below it negative. "
    "On the left, a purple cross marks each row that this gets wrong.",
)
def plate(axes, height):
    before, after = axes
    before.set(xlim=(-3.1, 3.1), ylim=(-3.1, 3.1), aspect="equal")
    before.set(xlabel="$x_1$", ylabel="$x_2$", title="Before: a circle")
    before.set_facecolor(style.tint(style.POSITIVE, 0.16))
    inside = style.tint(style.NEGATIVE, 0.16)
    before.add_artist(Circle((0, 0), height**0.5, fc=inside, ec=style.INK, lw=2))
    plot.points(before, X_target, y_target)
    wrong = y_target * ((X_target**2).sum(axis=1) - height) <= 0
    before.scatter(*X_target[wrong].T, s=80, marker="x", color=style.ACCENT, lw=1, zorder=5)
    draw_scene(after, X_target, y_target, 1, height, size=28)
    after.set(title="After: a plane", xlim=(-4.9, 4.4), ylim=(-4.1, 3.9))
    return {
        "radius of the circle": height**0.5,
        "rows on the wrong side": int(wrong.sum()),
    }


# %% polynomial [own-table]
SHAPES = {"moons": datasets.moons(), "target": datasets.target()}
DEGREES = np.arange(1, 9)


def shapes(X, y):
    """Offer the moons and the target; and first any other table, scaled to fit."""
    if np.array_equal(X, SHAPES["target"][0]):
        return SHAPES
    adapt.require(len(set(y)) <= 6, "at most six classes")
    centred = adapt.plane(X) - X.mean(axis=0)
    reach = np.abs(centred).max(axis=0)
    return {"your rows": (2.8 * centred / np.where(reach, reach, 1), y), **SHAPES}


@lab(
    X_target,
    y_target,
    data=lambda X, y: choice(shapes(X, y)),
    degree=steps(range(1, 9), start=1, label="degree p"),
    panels=2,
    title="The degree of a polynomial kernel",
    alt="Left, two classes and the margin of a polynomial kernel. Right, on a log "
    "scale, the number of features that the kernel spares us, rising with the degree.",
    caption="Left: c = 1 and C = 10, with the rows halved to keep high powers modest. "
    "Right: how many features φ has for these rows (d = 2), and for images of 64 and "
    "784 pixels.",
)
def polynomial(axes, X, y, data, degree):
    plane, cost = axes
    rows, labels = shapes(X, y)[data]
    rows = rows / 2
    model = SVC(kernel="poly", degree=degree, gamma=1, coef0=1, C=10).fit(rows, labels)
    plane.set(xlim=(-1.5, 1.5), ylim=(-1.5, 1.5), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    plot.decision(plane, model, rows, labels, support=False)
    cost.set(yscale="log", xlim=(0.6, 8.4), ylim=(1, 1e20), xticks=DEGREES)
    for d, colour in ((2, style.ACCENT), (64, style.MUTED), (784, style.INK)):
        lengths = [float(comb(d + p, p)) for p in range(1, 9)]
        plot.curve(cost, DEGREES, lengths, at=degree, color=colour)
        plot.label(cost, 7, 25 * lengths[6], f"d = {d}", color=colour, ha="right")
    cost.set(xlabel="degree p", ylabel="features", yticks=10.0 ** np.arange(0, 19, 3))
    readout = {"training error (%)": 100 * (1 - model.score(rows, labels))}
    if model.kernel != "poly":
        plot.note(cost, "These are the polynomial kernel's.")
        return readout
    return readout | {
        "features, d = 2": comb(2 + degree, degree),
        "features, d = 64": comb(64 + degree, degree),
    }


# %% template_lab
matcher = SVC(kernel="rbf", gamma=0.15, C=1000, tol=1e-8).fit(X_target, y_target)
cases = adapt.measure(matcher, X_target, y_target).case[matcher.support_]
templates, weights = matcher.support_vectors_, matcher.dual_coef_[0]
LETTERS = "ABCDEFGHIJKLMNOP"[: len(templates)]
HEADING = np.array([np.cos(-1.15), np.sin(-1.15)])


@lab(
    distance=slider(
        0, 2.8, step=0.1, start=0.6, label="star's distance from the centre"
    ),
    panels=2,
    title="Asking the templates",
    alt="Left, the target with its support vectors lettered, each joined to a star by "
    "a line. Right, a bar for each one's part of the star's score, and their total.",
    caption="Left: the thicker the line, the more similar the star is to that template. "
    "Right: each template's weight times its similarity. With b, they add up to f.",
)
def template_lab(axes, distance):
    adapt.require(len(matcher.support_) <= 16, "a fit with at most 16 support vectors")
    plane, bars = axes
    star = distance * HEADING
    similarity = adapt.similarity(matcher, templates, [star])[:, 0]
    parts, bias = weights * similarity, matcher.intercept_[0]
    colours = [style.POSITIVE if weight > 0 else style.NEGATIVE for weight in weights]
    plane.set(xlim=(-3.1, 3.1), ylim=(-3.1, 3.1), aspect="equal")
    plane.set(xlabel="$x_1$", ylabel="$x_2$")
    plot.scores(plane, matcher.decision_function, edges=False)
    plot.points(plane, X_target, y_target, size=16, opacity=0.3)
    spokes = [[star, template] for template in templates]
    plane.add_collection(
        LineCollection(spokes, colors=colours, lw=4 * similarity.clip(0, 1), alpha=0.6)
    )
    plot.points(plane, templates, np.sign(weights), size=50)
    plot.cases(plane, templates, cases)
    for letter, template in zip(LETTERS, templates, strict=True):
        outwards = template / np.linalg.norm(template)
        side = [-outwards[1], outwards[0]] if letter < "E" else outwards
        plot.label(plane, *template + 0.42 * np.array(side), letter, size=10)
    plane.plot(*star, "*", ms=19, color=style.ACCENT, mec="white", zorder=7)

    places = [*range(len(parts) + 1), len(parts) + 1.6]
    heights = [*parts, bias, parts.sum() + bias]
    bars.bar(places, heights, color=[*colours, style.MUTED, style.ACCENT])
    bars.axhline(0, color=style.INK, lw=0.8)
    bars.set(ylim=(-9, 4.5), ylabel="part of the score", xlabel="template")
    bars.set_xticks(places, [*LETTERS, "$b$", "$f$"])
    return {
        "negative templates": parts[weights < 0].sum(),
        "positive templates": parts[weights > 0].sum(),
        "b": bias,
        "score f": heights[-1],
    }
