"""The labs, figures and playgrounds of chapter 5."""

import numpy as np
from sklearn.base import clone
from sklearn.preprocessing import StandardScaler

from svmbook import adapt, lab, log_slider, once, plot, slider, steps, style, to_scale
from svmlib import SVC

from .lesson import X_cancer, X_few, X_more, halves, penalties, y_cancer, y_few, y_more, y_pair

# %% price_of_slack [own-table]
def furthest_astray(X, y):
    """Find the row that is furthest from its own class's mean, compared with the rest's."""
    astray = np.empty(len(y))
    for own in (y == label for label in set(y)):
        home, away = (np.sum((X[own] - X[part].mean(axis=0)) ** 2, axis=1) for part in (own, ~own))
        astray[own] = home - away
    return astray.argmax()


@lab(
    X_few,
    y_few,
    C=to_scale(log_slider(0.02, 20, start=2, stops=19)),
    title="The price of slack",
    alt="Two overlapping classes and the margin between them. The margin is wide at "
    "small C and narrow at large C.",
    caption="Each purple segment is one row's slack, drawn back to its own edge. "
    "Rings and squares both mark support vectors; we shall soon see how they differ.",
)
def price_of_slack(ax, X, y, C):
    adapt.require(len(set(y)) <= 6, "at most six classes")
    model = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    plot.decision(ax, model, X, y, slack=True)
    found, named = adapt.measure(model, X, y), furthest_astray(X, y)
    plot.label(ax, *X[named], "ξ₁\n\n", color=style.ACCENT, size=14)
    return {
        "margin width": found.width,
        "slack ξ₁": round(found.slack[named], 6),
        "total slack": found.slack.sum(),
        "support vectors": len(model.support_),
        "training errors": int(np.sum(model.predict(X) != y)),
    }


# %% kkt_staircase [own-table]
@lab(
    X_more,
    y_more,
    C=to_scale(log_slider(0.005, 5, start=5, stops=19)),
    panels=2,
    title="The KKT staircase",
    alt="Left, the margin with its support vectors marked. Right, each row's "
    "multiplier against its label times score: all rows lie on a single step that "
    "drops from C to 0 at 1.",
    caption="The same rows twice. On the right, the height of a row is its "
    "multiplier as a share of C.",
)
def kkt_staircase(axes, X, y, C):
    left, right = axes
    adapt.require(len(set(y)) <= 6, "at most six classes")
    model = SVC(kernel="linear", C=C, tol=1e-8).fit(X, y)
    plot.decision(left, model, X, y, slack=True)

    found = adapt.measure(model, X, y)
    spots = np.column_stack([found.margins, found.alpha / C])
    low, high = adapt.limits(found.margins, [-2, 5])
    right.set(xlim=(low, high), ylim=(-0.15, 1.2), yticks=[0, 0.5, 1])
    right.set(xlabel=r"$y\,f(x)$", ylabel=r"$\alpha \,/\, C$")
    right.locator_params("x", nbins=8, integer=True)
    step = {"color": style.tint(style.ACCENT, 0.4), "lw": 5}
    right.plot([low, 1, 1, high], [1, 1, 0, 0], **step)
    plot.points(right, spots, y)
    plot.cases(right, spots, np.where(found.case == "free", "free", "zero"))
    names = [((low + 1) / 2, 1.1, "bound"), (1 + (high - low) / 8, 0.5, "free")]
    for *spot, name in [*names, ((1 + high) / 2, 0.1, "zero")]:
        plot.label(right, *spot, name, color=style.ACCENT)
    if len(model.classes_) > 2:
        plot.note(right, "A row's least margin and largest α.")
    return {case: int(np.sum(found.case == case)) for case in ("zero", "free", "bound")}


# %% stray_row
rng = np.random.default_rng(3)
y_tidy = np.repeat([-1, 1], 15)
X_tidy = rng.uniform([1, -2], [3, 2], size=(30, 2)) * y_tidy[:, None]


@lab(
    distance=slider(0, 4.2, step=0.6, start=0, label="distance strayed"),
    C=steps([0.03, 0.1, 0.3, 1, 3, 10, 100], start=100),
    title="A stray row",
    alt="Two well separated classes, and one positive row that moves across the gap. "
    "At large C the margin narrows and tilts to avoid it. At small C it hardly moves.",
    caption="The dotted line is the boundary that the same C gives without the stray.",
)
def stray_row(ax, distance, C):
    stray = (1.8 - distance, 1.2)
    rows, labels = np.vstack([X_tidy, stray]), np.append(y_tidy, 1)
    model = SVC(kernel="linear", C=C, tol=1e-8).fit(rows, labels)
    calm = clone(model).fit(X_tidy, y_tidy)

    plot.window(ax, [[-3, -2.2], [3, 2.2]], pad=0.05)
    plot.decision(ax, model, rows, labels, slack=True)
    plot.boundary(ax, calm)
    plot.label(ax, stray[0], stray[1] + 0.35, "stray", color=style.POSITIVE)
    found = adapt.measure(model, rows, labels)
    return {
        "margin width": found.width,
        "width without the stray": adapt.measure(calm, X_tidy, y_tidy).width,
        "stray's α": round(found.alpha[-1], 6),
        "stray's ξ": round(found.slack[-1], 6),
    }


# %% playground_slack
from svmbook import playground

slack_playground = playground(
    "separable",
    C=10,
    controls=["C"],
    name="slack",
    tool="move",
    challenge=(
        "Drag the rightmost triangle slowly through the origin and into the circles. "
        "Stop once in each KKT case. Where is the margin narrowest?"
    ),
)
slack_playground


# %% cancer_price [own-table]
def on_one_split(X, y, train, Cs):
    """Standardise by the training half. Give the rows, and a fit to that half at each C."""
    rows = StandardScaler().fit(X[train]).transform(X)
    return rows, [SVC(kernel="linear", C=C, tol=1e-8).fit(rows[train], y[train]) for C in Cs]


@once
def mean_errors(X, y):
    """Give the training error and the validation error at each C."""
    adapt.require(len(X) <= 1000, "at most 1,000 rows, since it makes 210 fits")
    adapt.require(min(np.sum(y > 0), np.sum(y < 0)) >= 2, "two rows of each class")
    errors = []
    for train, valid in halves.split(X, y):
        rows, fits = on_one_split(X, y, train, penalties)
        wrong = np.array([fit.predict(rows) != y for fit in fits])
        errors.append([wrong[:, half].mean(axis=1) for half in (train, valid)])
    return np.mean(errors, axis=0)


@lab(
    X_cancer,
    y_cancer,
    C=steps(penalties, start=0.1),
    panels=2,
    title="Choosing C for the breast cancer data",
    alt="Left, training error falls to zero as C grows, while validation error falls "
    "and then rises. Right, the rows' distances from the boundary, with a margin that "
    "narrows as C grows.",
    caption="Left: the errors, as means of ten splits. Right: one split, looking "
    "along the boundary, with the rows spread out vertically so that you can see them. "
    "Triangles are positive. Errors above 5% and distances above 2 are compressed.",
)
def cancer_price(axes, X, y, C):
    left, right = axes
    signs = adapt.signs(y)
    training, validation = mean_errors(X, signs)
    top = max(40, 105 * validation.max())
    left.set(xscale="log", xlabel="$C$", ylabel="error (%)", ylim=(-0.5, top))
    left.set_yscale("symlog", linthresh=5, linscale=1.5)
    left.set_yticks([0, 1, 2, 3, 4, 5, 10, 20, 40])
    left.yaxis.set_major_formatter("{x:g}")
    plot.curve(left, penalties, 100 * validation, at=C, color=style.ACCENT, label="validation")
    plot.curve(left, penalties, 100 * training, at=C, color=style.MUTED, label="training")
    left.legend(loc="upper right" if validation[-1] < 0.1 else "lower left")

    train, _ = next(halves.split(X, signs))
    rows, [model] = on_one_split(X, signs, train, [C])
    half = adapt.measure(model, rows[train], signs[train]).width / 2
    distances = half * model.decision_function(rows)
    jitter = np.random.default_rng(0).uniform(-0.33, 0.33, len(X))
    lanes = np.isin(np.arange(len(X)), train) + jitter
    far = max(25, 1.1 * np.abs(distances).max())
    right.set_xscale("symlog", linthresh=2)
    right.set(xlim=(-far, far), ylim=(-0.5, 1.5), xlabel="distance from the boundary")
    right.set_xticks([-20, -5, -2, 0, 2, 5, 20])
    right.xaxis.set_major_formatter("{x:g}")
    right.set_yticks([0, 1], ["validation", "training"], rotation=90, va="center")
    plot.road(right, [1 / half, 0], 0)
    plot.points(right, np.column_stack([distances, lanes]), signs)
    return {
        "training error": f"{training[penalties.index(C)]:.1%}",
        "validation error": f"{validation[penalties.index(C)]:.1%}",
        "margin width (this split)": 2 * half,
        "support vectors (this split)": len(model.support_),
    }


# %% loose_bias
def pair_objective(b):
    """Give the primal objective of the two rows at C = 1/4 and w = 1/2."""
    return 1 / 8 + (np.maximum(0, 0.5 + b) + np.maximum(0, 0.5 - b)) / 4


@lab(
    b=slider(-1, 1, step=0.1, start=0),
    panels=2,
    title="A margin with nothing to hold it",
    alt="Left, two rows inside a margin that slides sideways. Right, the "
    "objective against b, which is flat from minus a half to a half.",
    caption="The pencil example at C = ¼ and w = ½. The rows are drawn at different "
    "heights only to keep their slacks apart.",
)
def loose_bias(axes, b):
    left, right = axes
    left.set(xlim=(-4.4, 4.4), ylim=(-1, 1), yticks=[], xlabel="$x$")
    plot.road(left, [0.5, 0], b)
    rows = np.array([[-1, 0.2], [1, -0.2]])
    slack = np.maximum(0, 1 - y_pair * (0.5 * rows[:, 0] + b))
    ends = rows[:, 0] + 2 * y_pair * slack
    left.hlines(rows[:, 1], rows[:, 0], ends, color=style.ACCENT, zorder=3)
    plot.points(left, rows, y_pair, size=110)

    biases = np.linspace(-1.1, 1.1, 45)
    right.set(xlabel="$b$", ylabel="objective", ylim=(0.3, 0.55))
    plot.curve(right, biases, pair_objective(biases), at=b)
    return {"ξ₁": slack[0], "ξ₂": slack[1], "objective": pair_objective(b)}
