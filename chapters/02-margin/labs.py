"""The labs, figures and playgrounds of chapter 2."""

import numpy as np

from svmbook import adapt, lab, log_slider, once, playground, plot, slider, steps, style
from svmlib import SVC

from .lesson import X_twelve, hard_margin, y_twelve

# %% turning_road [own-table]
def rulers(X, signs, angle):
    """Give the unit vector at this angle, and where the two classes stop along it."""
    u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    return u, (X[signs < 0] @ u).max(), (X[signs > 0] @ u).min()


def ring(ax, rows):
    plot.cases(ax, rows, ["free"] * len(rows))


@once
def survey(X, y):
    """Give the two angles at which the road closes, some round the best, and the width at each."""
    adapt.require(len(X) <= 2000, "at most 2,000 rows, since it compares every pair")
    signs = adapt.separable(adapt.plane(X), y)
    model = SVC(kernel="linear", C=np.inf, tol=1e-10)
    adapt.require(model.kernel == "linear", "a straight boundary, so the linear kernel")
    w = model.fit(X, y).coef_[0] @ [1, 1j]  # as complex numbers, directions are easily compared
    across = (X[signs > 0] @ [1, 1j])[:, None] - X[signs < 0] @ [1, 1j]
    best, turns = np.angle(w, deg=True).round(7), np.angle(across / w, deg=True)
    first, last = best + turns.max() - 90, best + turns.min() + 90
    angles = best + float(f"{(last - first) / 18:.1g}") * np.arange(-360, 361) / 12
    gaps = np.array([high - low for _, low, high in (rulers(X, signs, a) for a in angles)])
    return first, last, angles, gaps


def angle_slider(X, y):
    first, last, angles, gaps = survey(X, y)
    stops = [a for a in angles[::12].round(7).tolist() if first + 1e-6 < a < last - 1e-6]
    printed = [stops[0], min(stops, key=lambda a: abs(a - angles[gaps.argmax()])), stops[-1]]
    return steps(stops, start=stops[len(stops) * 2 // 3], label="angle (degrees)", paper=printed)


@lab(
    X_twelve,
    y_twelve,
    angle=angle_slider,
    panels=2,
    title="The widest road in each direction",
    alt="Left: a road between two classes turns with the slider. Right: its width "
    "against the angle rises to a sharp peak at 45 degrees and falls again.",
    caption="The purple arrow crosses the road at the chosen angle to the horizontal. "
    "Rings mark the rows that the road touches.",
)
def turning_road(axes, X, y, angle):
    left, right = axes
    signs, (first, last, angles, gaps) = adapt.signs(y), survey(X, y)
    u, low, high = rulers(X, signs, angle)
    plot.window(left, X)
    plot.road(left, 2 * u / (high - low), -(high + low) / (high - low))
    plot.points(left, X, y)
    touched = np.abs(X @ u - np.where(signs < 0, low, high)) < 1e-6 * (high - low)
    ring(left, X[touched])
    if left.get_aspect() != 1:
        plot.note(left, "Unlike scales distort the angles.")
    start = X.mean(axis=0) + (low - u @ X.mean(axis=0)) * u
    look = {"arrowstyle": "-|>", "color": style.ACCENT, "lw": 2}
    look |= {"shrinkA": 0, "shrinkB": 0}
    left.annotate("", start + (high - low) * u, start, arrowprops=look)
    plot.curve(right, angles, np.maximum(gaps, 0), at=angle, color=style.ACCENT)
    top, beside = gaps.max(), (last - first) / 6
    plot.label(right, angles[gaps.argmax()], 1.07 * top, "the SVM")
    for x in (first - beside, last + beside):
        plot.label(right, x, 0.09 * top, "no\nmargin", color=style.MUTED, size=10)
    right.set_xlim(first - 2 * beside, last + 2 * beside)
    right.set_ylim(-0.015 * top, 1.17 * top)
    right.set(xlabel="angle (degrees)", ylabel="margin width")
    return {"margin width": high - low, "rows touched": int(touched.sum())}


# %% rescaling [own-table]
@once
def widest_of(X, y):
    signs = adapt.separable(adapt.plane(X), y)
    model = SVC(kernel="linear", C=np.inf, tol=1e-10).fit(X, signs)
    return model, adapt.measure(model, X, signs)


@lab(
    X_twelve,
    y_twelve,
    s=log_slider(0.25, 4, start=2, stops=17, label="scale s", paper=[0.5, 1, 2]),
    panels=2,
    title="Rescaling w and b",
    alt="Left: the boundary stays still while the dashed lines of score plus and minus "
    "one close in on it. Right: the functional margin grows in proportion to the "
    "scale, and the geometric margin is constant.",
    caption="The score is s times the SVM's, which for the chapter's own rows "
    "is x₁ + x₂ − 5. The dashed lines are where it equals +1 and −1. The margins are "
    "those of the nearest rows, which are ringed.",
)
def rescaling(axes, X, y, s):
    left, right = axes
    widest, measured = widest_of(X, y)
    margins, length = s * measured.margins, s * 2 / measured.width
    functional, geometric = margins.min(), margins.min() / length
    plot.window(left, X)
    plot.scores(left, lambda rows: s * widest.decision_function(rows))
    plot.points(left, X, y)
    ring(left, X[np.isclose(margins, functional, rtol=1e-4)])
    ends, top = np.array([0, 4.2]), max(4.2, 1.25 * geometric)
    plot.curve(right, ends, ends * functional / s, at=s, color=style.ACCENT)
    plot.curve(right, ends, [geometric] * 2, at=s)
    plot.label(right, 1.55, 2.9, "functional\nmargin", color=style.ACCENT)
    plot.label(right, 3, geometric + 0.05 * top, "geometric margin")
    right.set(xlim=ends, ylim=(0, top), xlabel="scale s", ylabel="least margin")
    return {
        "‖w‖": length,
        "functional margin": functional,
        "geometric margin": geometric,
    }


# %% moving_row
def moved(X, position):
    return np.vstack([X[:-1], [position, 2]])


positions = np.linspace(2.4, 5.6, 65)
tracks = [moved(X_twelve, position) for position in positions]
widths = [adapt.measure(hard_margin(rows, y_twelve), rows, y_twelve).width for rows in tracks]


@lab(
    position=slider(
        2.4, 5.6, step=0.2, start=5, label="position of the row", paper=[5, 4, 3]
    ),
    panels=2,
    title="Moving one row",
    alt="Left: one positive row slides along a horizontal track towards the margin. "
    "Right: the margin's width is constant until the row reaches the edge, at position "
    "4, and shrinks as the row goes further left.",
    caption="The moving row follows the purple track. Rings mark the rows on an edge.",
)
def moving_row(axes, position):
    left, right = axes
    rows = moved(X_twelve, position)
    model = hard_margin(rows, y_twelve)
    margins = y_twelve * model.decision_function(rows)
    left.set(xlim=(-0.35, 6.1), ylim=(-0.3, 5.7))
    plot.decision(left, model, rows, y_twelve, support=False)
    left.plot([2.4, 5.6], [2, 2], color=style.ACCENT, lw=5, alpha=0.3, zorder=1)
    ring(left, rows[margins < 1 + 1e-6])
    right.axvline(4, color=style.MUTED, lw=1, ls=":")
    plot.curve(right, positions, widths, at=position, color=style.ACCENT)
    plot.label(right, 4.85, 1.54, "outside", color=style.MUTED)
    plot.label(right, 3.15, 1.54, "on the edge", color=style.MUTED)
    right.set(xlim=(2.3, 5.7), ylim=(0, 1.65))
    right.set(xlabel="position of the row", ylabel="margin width")
    width = adapt.measure(model, rows, y_twelve).width
    return {"margin width": width, "the row's functional margin": margins[-1]}


# %% playground_road
road_playground = playground(
    "separable",
    C=np.inf,
    controls=[],
    name="road",
    tool="move",
    challenge="The margin is 1.49 wide. Move one point so that its width halves.",
)
road_playground
