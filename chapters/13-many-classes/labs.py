"""The labs, figures and playgrounds of chapter 13."""

import numpy as np

from svmbook import adapt, choice, lab, plot, slider, steps, still, style, to_scale
from svmlib import SVC

from .lesson import X_three, tasters, valid, y_three, y_train, y_valid

# %% disputes [own-table]
from contourpy import contour_generator
from matplotlib.patches import Patch, Polygon

SCHEMES = {"one-vs-rest": "ovr", "one-vs-one": "ovo"}
HATCHES = {"overlap": "xxx", "gap": "...", "tie": "////"}


def regions(model, f):
    """Map each class's number and each kind of dispute to a function positive just there."""
    if model.pairs_[0][0] is None:
        _, second, first = np.sort(f, axis=0)
        alone = {c: np.minimum(f[c], -second) for c in range(3)}
        return alone | {"overlap": second, "gap": -first}
    worst = [-f[0], f[0]]  # each class's lowest score against a rival
    if len(f) == 3:
        worst = np.minimum([-f[0], f[0], f[1]], [-f[1], -f[2], f[2]])
    return dict(enumerate(worst)) | {"tie": -np.max(worst, axis=0)}


def draw_models(ax, model, rows, labels):
    """Draw each binary model's boundary, and tint or hatch the regions between them."""
    plot.window(ax, rows, pad=0.15)
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    grid = np.meshgrid(*np.linspace(low, high, 161).T)
    spots = np.reshape(grid, (2, -1)).T
    f = np.array([one.decision_function(spots).reshape(161, -1) for one in model.estimators_])
    found = regions(model, f)
    for name, depth in found.items():
        colour = "white" if name in HATCHES else style.tint(style.CLASS_COLOURS[name])
        look = {"fc": colour, "ec": style.tint(style.ACCENT, 0.55), "lw": 0}
        for corners in contour_generator(*grid, depth).filled(0, 1e9)[0]:
            ax.add_artist(Polygon(corners, hatch=HATCHES.get(name), zorder=0, **look))
    for k, (negative, positive) in enumerate(model.pairs_):
        colour = style.CLASS_COLOURS[k] if negative is None else style.INK
        lines = contour_generator(*grid, f[k]).lines(0)
        for line in lines:
            ax.plot(*line.T, color=colour, lw=1.6)
        inner = np.vstack([low, *lines])
        inner = inner[(abs((inner - low) / (high - low) - 0.5) < 0.4).all(axis=1)]
        if negative is not None and len(f) == 3 and len(inner):  # name it, far from the third class
            third = rows[(labels != negative) & (labels != positive)].mean(axis=0)
            end = inner[np.linalg.norm(inner - third, axis=1).argmax()]
            box = {"fc": "white", "ec": style.MUTED, "lw": 0.5, "pad": 2}
            plot.label(ax, *end, f"{positive} v {negative}", size=10, bbox=box)
    for name, colour in zip(model.classes_, style.CLASS_COLOURS, strict=False):
        away = (rows[labels == name].mean(axis=0) - (low + high) / 2) / (high - low)
        spot = (low + high) / 2 + 0.45 * away / max(*abs(away), 1e-9) * (high - low)
        plot.label(ax, *spot, str(name), color=colour, weight="bold")
    plot.points(ax, rows, labels, size=34)
    return {name: np.mean(found.get(name, 0) > 0) for name in HATCHES}


penalties = [round(first * 10.0**k, 3) for k in (-2, -1, 0) for first in (1, 1.5, 2, 3, 5, 7)]


@lab(
    X_three,
    y_three,
    scheme=choice(SCHEMES),
    C=to_scale(steps([*penalties, 10, 30], start=30)),
    panels=2,
    title="Disputed ground",
    alt="Three classes and three straight boundaries. In the first panel the regions "
    "where the models disagree are hatched. In the second, every point has been given "
    "to one class.",
    caption="Under one-vs-rest each line has the colour of its own class. The readout "
    "gives each kind of dispute as a share of the area shown.",
)
def disputes(axes, X, y, scheme, C):
    before, after = axes
    adapt.plane(X)
    adapt.require(len(set(y)) <= 3, "two or three classes")
    model = SVC(kernel="linear", C=C, multiclass=SCHEMES[scheme], tol=1e-8).fit(X, y)
    shares = draw_models(before, model, X, y)
    kinds = ["tie"] if scheme == "one-vs-one" else ["overlap", "gap"]
    keys = [Patch(fc="w", ec=style.ACCENT, hatch=HATCHES[k], label=k) for k in kinds]
    before.legend(handles=keys, loc="upper right", framealpha=1, borderaxespad=0.1)
    before.set_title("What the models say")
    plot.window(after, X, pad=0.15)
    plot.decision(after, model, X, y, support=False)
    after.set_title("Settled by scores")
    if len(model.classes_) == 2:
        plot.note(after, "Two classes need only one model.")
    readout = {f"{name} (%)": round(100 * share, 1) for name, share in shares.items()}
    return readout | {"training errors": int(np.sum(model.predict(X) != y))}


# %% star
fitted = {
    scheme: SVC(kernel="linear", C=30, multiclass=code, tol=1e-8).fit(X_three, y_three)
    for scheme, code in SCHEMES.items()
}


def on_track(position):
    return np.array([position, 0.625 * position - 0.25])


def listed(values, form=""):
    return ", ".join(format(value, form) for value in values).replace("-", "−")


@lab(
    scheme=choice(SCHEMES),
    position=slider(-2.5, 2.5, step=0.25, start=-1.75, label="the star's x₁"),
    panels=2,
    title="A star asks every model",
    alt="A star on a track across three classes, joined to each of three boundaries by "
    "a perpendicular. Beside it, a bar for each model gives the star's signed distance "
    "and the model's vote.",
    caption="Each purple segment is as long as one of the bars. A bar takes the colour "
    "of the class that its model votes for, and is grey for “not mine”.",
)
def star(axes, scheme, position):
    ax, bars = axes
    model, x = fitted[scheme], on_track(position)
    adapt.require(hasattr(model.estimators_[0], "coef_"), "the linear kernel")
    draw_models(ax, model, X_three, y_three)
    ax.plot(*np.column_stack([on_track(-2.5), on_track(2.5)]), ":", c=style.MUTED)
    f = [one.decision_function([x])[0] for one in model.estimators_]
    distances = [f[k] / np.linalg.norm(one.coef_) for k, one in enumerate(model.estimators_)]
    for k, (negative, positive) in enumerate(model.pairs_):
        w = model.estimators_[k].coef_[0]
        ax.plot(*np.column_stack([x, x - f[k] * w / (w @ w)]), c=style.ACCENT, zorder=5)
        winner = positive if f[k] > 0 else negative
        colour = style.MUTED if winner is None else style.CLASS_COLOURS[winner]
        bars.barh(-k, distances[k], height=0.34, color=colour)
        bars.plot([0, 0], [-k - 0.24, -k + 0.24], color=style.INK, lw=1.2)
        if negative is None:
            text = f"{positive} against the rest: {'mine' if f[k] > 0 else 'not mine'}"
        else:
            text = f"{positive} against {negative}: vote for {winner}"
        bars.text(0, 0.38 - k, text, ha="center", va="center")
    ax.plot(*x, "*", ms=21, mfc="gold", mec=style.INK, zorder=7)
    bars.set(xlim=(-4, 4), ylim=(-2.45, 0.65), yticks=[], xlabel="signed distance")
    bars.spines["left"].set_visible(False)
    return {
        "scores, top to bottom": listed(f, ".1f"),
        "distances": listed(distances, ".2f"),
        "votes for 0, 1, 2": listed(model.votes([x])[0]),
        "predicted class": model.predict([x])[0],
    }


# %% wine_cost
from matplotlib.patches import Rectangle


@still(
    alt="Three large squares for the one-vs-rest models above three smaller squares "
    "for the one-vs-one models. A coloured strip on each shows which classes it uses.",
    caption="The Gram matrices of the six wine models, to scale. The strip along the "
    "top of each shows the classes that its rows come from.",
)
def wine_cost(ax):
    sizes, entries = np.bincount(y_train), {}
    for top, (name, model) in zip((0, -118), tasters.items(), strict=True):
        entries[f"Gram entries, {name}"] = 0
        ax.text(0, top + 5, name, weight="bold")
        for left, pair in zip((0, 98, 196), model.pairs_, strict=True):
            members = [0, 1, 2] if pair[0] is None else list(pair)
            side = sizes[members].sum()
            entries[f"Gram entries, {name}"] += side**2
            shade = style.tint(style.MUTED)
            ax.add_patch(Rectangle((left, top), side, -side, fc=shade, ec=style.MUTED))
            text = f"{pair[1]} against {'the rest' if pair[0] is None else pair[0]}"
            middle = left + side / 2, top - side / 2 - 3
            ax.text(*middle, f"{text}\n{side} rows", ha="center", va="center", size=10)
            for c in members:
                colour = style.CLASS_COLOURS[c]
                ax.add_patch(Rectangle((left, top), sizes[c], -7, fc=colour, ec="w"))
                left += sizes[c]
    ax.set(xlim=(-2, 288), ylim=(-188, 18), aspect="equal")
    ax.set_axis_off()
    return entries


# %% wine_confusion
from sklearn.metrics import confusion_matrix


@still(
    panels=2,
    alt="Two confusion matrices of three lines and three columns, one for each scheme. "
    "In both, nearly all of the 89 validation wines lie on the diagonal.",
    caption="The validation wines under each scheme. Mistakes are purple.",
)
def wine_confusion(axes):
    errors = {}
    for ax, (name, model) in zip(axes, tasters.items(), strict=True):
        counts = confusion_matrix(y_valid, model.predict(valid))
        for (true, said), count in np.ndenumerate(counts):
            colour = style.MUTED if true == said else style.ACCENT
            shade = style.tint(colour, 0.3 if count else 0.03)
            ax.add_patch(Rectangle((said - 0.48, true - 0.48), 0.96, 0.96, fc=shade))
            ax.text(said, true, count, ha="center", va="center", size=15)
        ax.set(xlim=(-0.5, 2.5), ylim=(2.5, -0.5), xticks=range(3), yticks=range(3))
        ax.set(xlabel="predicted class", ylabel="true class", title=name, aspect=1)
        errors[f"errors, {name}"] = counts.sum() - counts.trace()
    return errors


# %% playground_classes
from svmbook import playground

classes_playground = playground(
    "three_classes",
    kernel="linear",
    multiclass="ovo",
    C=1,
    controls=["multiclass", "kernel", "C"],
    name="classes",
    challenge=(
        "Pick class D and add five points close together near (0, −0.2), between the "
        "other three. Now switch to one-vs-rest. What goes wrong, and can you mend it "
        "without switching back?"
    ),
)
classes_playground
