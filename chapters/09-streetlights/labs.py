"""The labs, figures and playgrounds of chapter 9."""

import numpy as np
from scipy.spatial.distance import pdist
from sklearn.base import clone

from svmbook import adapt, lab, once, playground, plot, steps, still, style, to_scale
from svmlib import SVC, datasets

from .lesson import X_few, X_moons, X_new, X_train, X_val, y_few, y_moons, y_new, y_train, y_val

# %% one_lamp
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Circle

AMBER = style.CLASS_COLOURS[4]
NIGHT = LinearSegmentedColormap.from_list(
    "night", [(0, style.INK), (0.3, "#6b5530"), (0.7, AMBER), (1, "#fff6d5")]
)
LAMP_GAMMAS = [4 / 9 * 2 ** (half / 2) for half in range(-6, 13)]


@lab(
    gamma=steps(LAMP_GAMMAS, start=4 / 9),
    title="The reach of one lamp",
    alt="A bell-shaped curve of light against position along a street, with a lamp "
    "at its peak. A purple dot marks the reach, where the light has fallen to 0.37.",
    caption="Two stops of the slider double γ. The dotted curve stays at γ = 4/9.",
)
def one_lamp(ax, gamma):
    reach, street = gamma**-0.5, np.linspace(-6, 6, 601)
    light = np.exp(-gamma * street**2)
    ax.fill_between(street, light, color=style.tint(AMBER, 0.3), lw=0)
    ax.plot(street, np.exp(-4 / 9 * street**2), ":", color=style.MUTED, lw=1.2)
    ax.plot(street, light, color=style.INK)
    ax.axhline(1 / np.e, color=style.MUTED, lw=0.7)
    ax.plot([0, 0], [0, 1], color=style.MUTED, lw=2.5)
    ax.plot(0, 1, "o", ms=26, color=AMBER, alpha=0.25, mew=0)
    ax.plot(0, 1, "o", ms=12, color=AMBER, mec=style.INK)
    ax.plot([0, reach, reach], [1 / np.e, 1 / np.e, 0], color=style.ACCENT)
    ax.plot(reach, 1 / np.e, "o", color=style.ACCENT, mec="white", ms=9)
    plot.label(ax, reach + 0.2, 0.42, "reach", color=style.ACCENT, ha="left")
    ax.set(xlim=(-6, 6), ylim=(0, 1.1), xlabel="position (m)", ylabel="light, k")
    ax.set_yticks([0, 1 / np.e, 1], ["0", "0.37", "1"])
    return {
        "reach (m)": reach,
        "light at 1.5 m": np.exp(-gamma * 1.5**2),
        "light at 3 m": np.exp(-gamma * 3**2),
    }


# %% lit_square [own-table]
posts = np.array(
    [
        [[1.6, 7.4], [2.5, 8.5], [3.2, 7.1], [2.2, 6.2]],
        [[7.0, 7.7], [8.3, 7.3], [7.9, 5.9], [6.7, 6.4]],
        [[4.1, 2.8], [5.4, 3.1], [6.0, 1.8], [4.6, 1.4]],
    ]
).reshape(-1, 2)
groups = np.repeat([0, 1, 2], 4)
SQUARE_GAMMAS = [n / per for per in (1000, 100, 10, 1) for n in (1, 2, 3, 5, 7)] + [10]


def glow(these, those, gamma):
    """Give the kernel along one feature. In the plane it is the product of two of these."""
    return np.exp(-gamma * np.subtract.outer(these, those) ** 2)


@lab(
    posts,
    groups,
    gamma=to_scale(steps(SQUARE_GAMMAS, start=0.5)),
    panels=2,
    title="The lit square and its Gram matrix",
    alt="Left, a dark square seen from above, lit by three groups of four lamps. "
    "Right, their Gram matrix, with a bright diagonal and three dimmer blocks.",
    caption="Left: the total light, relative to the brightest spot. The circle, "
    "when it fits, is the reach of lamp 3. Right: the light from each lamp on each "
    "other. The readout gives its mean over pairs of different lamps.",
)
def lit_square(axes, X, y, gamma):
    square, matrix = axes
    adapt.require(3 <= len(X) <= 1000, "from 3 to 1,000 rows, since it draws every pair")
    adapt.require(2 <= len(set(y)) <= min(8, len(y) - 1), "two to eight groups of rows in y")
    by_group = np.argsort(y, kind="stable")
    X, y, m = adapt.plane(X)[by_group], y[by_group], len(y)
    ends = np.array([adapt.limits(feature, pad=0.17) for feature in X.T])
    across, up = np.linspace(*ends.T, 240).T
    light = glow(up, X[:, 1], gamma) @ glow(X[:, 0], across, gamma)
    plot.window(square, X)
    shades = {"cmap": NIGHT, "vmin": 0, "vmax": 1}
    place = {"extent": ends.ravel(), "origin": "lower", "aspect": square.get_aspect()}
    square.imshow(light / (light.max() or 1), **place, **shades)
    square.scatter(*X.T, s=14, color="white", edgecolors=style.INK, linewidths=0.8)
    for colour, width in ((style.INK, 2.4), ("white", 1.1)):
        square.add_patch(Circle(X[2], gamma**-0.5, fill=False, ec=colour, lw=width))
    tag = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": "none", "alpha": 0.85}
    for own in (np.flatnonzero(y == group) for group in np.unique(y)):
        away = (X[own].mean(axis=0) - X.mean(axis=0)) / np.ptp(ends, axis=1)
        spot = 0.5 + 0.44 * away / max(*abs(away), 1e-9)
        look = {"ha": "center", "va": "center", "size": 10, "transform": square.transAxes}
        square.text(*spot, f"{own[0] + 1}–{own[-1] + 1}", bbox=tag, **look)
    square.set(xlim=ends[0], ylim=ends[1], title="The square")

    K = glow(X[:, 0], X[:, 0], gamma) * glow(X[:, 1], X[:, 1], gamma)
    matrix.imshow(K, extent=(0.5, m + 0.5, m + 0.5, 0.5), interpolation="nearest", **shades)
    for rule in (matrix.hlines, matrix.vlines) if m <= 30 else ():
        rule(np.arange(m + 1) + 0.5, 0.5, m + 0.5, color=style.MUTED, lw=0.3)
    strip = np.linspace(1, 0, 60)[:, None]
    matrix.imshow(strip, extent=(1.04 * m + 0.5, 1.08 * m + 0.5, m + 0.5, 0.5), **shades)
    matrix.text(1.1 * m + 0.5, 0.5, "1", va="top", size=10)
    matrix.text(1.1 * m + 0.5, m + 0.5, "0", va="bottom", size=10)
    ticks = [1, m // 3, 2 * m // 3, m]
    matrix.set(xlim=(0.5, 1.14 * m + 0.5), ylim=(m + 0.5, 0.5), aspect="equal", xlabel="lamp")
    matrix.set(xticks=ticks, yticks=ticks, title="The Gram matrix")
    matrix.spines[:].set_visible(False)
    same_group = y[:, None] == y
    return {
        "reach": gamma**-0.5,
        "light within a group": K[same_group & ~np.eye(m, dtype=bool)].mean(),
        "light between groups": K[~same_group].mean(),
    }


# %% sum_of_lamps [own-table]
from matplotlib.collections import PolyCollection

TWO_COLOURS = LinearSegmentedColormap.from_list(
    "two", [style.tint(style.NEGATIVE, 0.6), "white", style.tint(style.POSITIVE, 0.6)]
)


@once
def lamps_in_turn(X, y):
    """Fit, and order the support vectors: the classes by turns, and the strongest first."""
    adapt.require(len(X) <= 1000, "at most 1,000 rows, since it draws every lamp")
    model = SVC(kernel="rbf", gamma=1 / adapt.unit(X) ** 2, C=10, tol=1e-8)
    strengths = model.fit(adapt.plane(X), adapt.signs(y)).dual_coef_[0]
    ranked = np.argsort(-np.abs(strengths), kind="stable")
    positive = strengths[ranked] > 0
    turn = np.where(positive, np.cumsum(positive), np.cumsum(~positive) + 0.5)
    return model, ranked[np.argsort(turn)]


def lamp_slider(X, y):
    """Stop at each number of lamps or, if there are many, at 41 from none to all."""
    stops = np.unique(np.linspace(0, len(lamps_in_turn(X, y)[1]), 41).round().astype(int))
    return steps(stops.tolist(), start=stops[2], play=True)


@lab(
    X_few,
    y_few,
    lamps_on=lamp_slider,
    panels=2,
    title="Switching on the lamps",
    alt="Left, two moons of rows under pools of orange and blue light from the "
    "support vectors. Right, each lamp's bump along one street, and their sum.",
    caption="Left: the score so far, with a ring round each lamp that is on. Right: "
    "a walk along the dotted street. Thin curves are single lamps, and the thick "
    "curve is their sum plus b.",
)
def sum_of_lamps(axes, X, y, lamps_on):
    above, street = axes
    model, turns = lamps_in_turn(X, y)
    lamps, strengths, b = model.support_vectors_, model.dual_coef_[0], model.intercept_[0]
    on, signs = turns[:lamps_on], adapt.signs(y)

    def beams(rows, which):
        """Give each of these lamps' term in each row's score."""
        if not len(which):
            return np.zeros((len(rows), 0))
        return strengths[which] * adapt.similarity(model, rows, lamps[which])

    plot.window(above, X, pad=0.22)
    ends = np.array([above.get_xlim(), above.get_ylim()])
    along, up = np.linspace(*ends.T, 141).T
    ground = np.stack(np.meshgrid(along, up), axis=-1).reshape(-1, 2)
    f = b + beams(ground, on).sum(axis=1).reshape(141, 141)
    place = {"extent": ends.ravel(), "origin": "lower", "aspect": above.get_aspect()}
    shades = {"cmap": TWO_COLOURS, "vmin": -1, "vmax": 1, "interpolation": "bilinear"}
    above.imshow(np.tanh(f / 2), **place, **shades)
    if f.min() < 0 < f.max():
        above.contour(along, up, f, [0], colors=style.INK, linewidths=2)
    above.axhline(X[:, 1].mean(), color=style.INK, lw=1, ls=":")
    plot.points(above, X, signs, size=30)
    plot.cases(above, lamps[on], adapt.measure(model, X, signs).case[model.support_[on]])

    walked = beams(np.column_stack([along, np.full(141, X[:, 1].mean())]), turns)
    street.axhline(0, color=style.MUTED, lw=0.8)
    for side, colour in ((-1, style.NEGATIVE), (1, style.POSITIVE)):
        own = walked[:, :lamps_on].T[side * strengths[on] > 0]
        pools = [np.column_stack([along[[0, *range(141), -1]], [0, *beam, 0]]) for beam in own]
        street.add_collection(PolyCollection(pools, fc=(colour, 0.1), ec=colour, lw=1))
    street.plot(along, b + walked[:, :lamps_on].sum(axis=1), color=style.INK, lw=2.5)
    top = 1.1 * np.abs([walked, b + walked.cumsum(axis=1)]).max()
    street.set(xlim=ends[0], ylim=(-top, top), ylabel="score")
    street.set_xlabel("$x_1$, along the street")
    so_far = b + beams(X, on).sum(axis=1)
    return {
        "lamps on": f"{lamps_on} of {len(turns)}",
        "rows on the wrong side": int((signs * so_far <= 0).sum()),
        "b": b,
    }


# %% moons_lab [own-table]
GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
PENALTIES = [0.1, 0.3, 1, 3, 10, 30, 100, 300]


def percent_wrong(fitted, rows, labels):
    return 100 * np.mean(fitted.predict(rows) != labels)


def gamma_trial(machine, gammas, X, y, X_new, y_new):
    """For each γ, on the rows' scale, give a fit with its training and validation errors."""
    adapt.require(len(X) <= 2000, "at most 2,000 rows, since it fits at every γ")
    scaled = [gamma / adapt.unit(X) ** 2 for gamma in gammas]
    fits = {gamma: clone(machine).set_params(gamma=gamma).fit(X, y) for gamma in scaled}
    return {
        gamma: (fit, percent_wrong(fit, X, y), percent_wrong(fit, X_new, y_new))
        for gamma, fit in fits.items()
    }


def error_curves(ax, trial, *, at, top):
    gammas, (_, training, validation) = list(trial), zip(*trial.values(), strict=True)
    plot.curve(ax, gammas, validation, at=at, color=style.ACCENT, label="validation")
    plot.curve(ax, gammas, training, at=at, label="training")
    top = max(top, 5 * np.ceil(max(*training, *validation) / 5 + 0.01))
    ax.set(xscale="log", xlim=(gammas[0] / 1.5, gammas[-1] * 1.5), ylim=(-top / 40, top))
    ax.set(xlabel="γ", ylabel="error (%)", yticks=np.arange(0, top + 1, 5 if top < 50 else 10))
    ax.minorticks_off()
    ax.legend(loc="upper center")


@once
def plane_trial(C, X, y, X_new, y_new):
    return gamma_trial(SVC(kernel="rbf", C=C, tol=1e-8), GAMMAS, X, y, X_new, y_new)


@lab(
    X_moons,
    y_moons,
    X_new,
    y_new,
    gamma=to_scale(steps(GAMMAS, start=1)),
    C=steps(PENALTIES, start=10),
    panels=2,
    title="γ and C on the moons",
    alt="Left, two noisy moons and the curved boundary between them. Right, against γ, "
    "a training error that falls and a validation error that falls and rises again.",
    caption="Left: support vectors are drawn solid and other rows faint. The purple "
    "bar is one reach long, unless it runs out of the frame. Right: both errors for "
    "every γ at the chosen C.",
)
def moons_lab(axes, X, y, X_new, y_new, gamma, C):
    plane, curves = axes
    signs = adapt.signs(y)
    trial = plane_trial(C, adapt.plane(X), y, X_new, y_new)
    fit, training, validation = trial[gamma]
    case = adapt.measure(fit, X, y).case
    on, bound = case != "zero", int((case == "bound").sum())
    plot.window(plane, X, pad=0.14)
    plot.scores(plane, fit.decision_function, edges=False)
    plot.points(plane, X[~on], signs[~on], size=16, opacity=0.4)
    plot.points(plane, X[on], signs[on], size=30)
    reach = gamma**-0.5 if fit.kernel == "rbf" else "none"
    if fit.kernel == "rbf":
        left, low = plane.viewLim.p0 + 0.04 * plane.viewLim.size
        bar = {"color": style.ACCENT, "lw": 4, "zorder": 6, "solid_capstyle": "butt"}
        plane.plot([left, left + reach], [low, low], **bar)
        plot.label(plane, left, low, "reach\n\n", color=style.ACCENT, ha="left", linespacing=0.8)
    error_curves(curves, trial, at=gamma, top=20)
    return {
        "reach": reach,
        "training error (%)": training,
        "validation error (%)": validation,
        "support vectors": f"{on.sum()} ({bound} bound)",
    }


# %% six_boundaries
draws = [datasets.moons(seed=seed) for seed in range(2, 8)]


@still(
    panels=2,
    alt="Six boundaries fitted to six training sets. At γ = 1 they nearly coincide "
    "between the moons. At γ = 100 they form a tangle.",
    caption="Six training sets of 200 rows, C = 10. The faint rows are new ones.",
)
def six_boundaries(axes):
    ticks = np.linspace(-2.7, 2.7, 170)
    nodes = np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2)
    disputed = {}
    for ax, gamma in zip(axes, (1, 100), strict=True):
        six = [SVC(kernel="rbf", C=10, gamma=gamma).fit(*draw) for draw in draws]
        plot.points(ax, X_new[:600], y_new[:600], size=14, opacity=0.35)
        for fit in six:
            f = fit.decision_function(nodes).reshape(len(ticks), -1)
            ax.contour(ticks, ticks, f, [0], colors=style.INK, linewidths=0.9, zorder=5)
        ax.set(aspect="equal", title=f"γ = {gamma}", xlabel="$x_1$", ylabel="$x_2$")
        ax.set(xlim=(-2.7, 2.7), ylim=(-2.7, 2.7))
        split = np.ptp([fit.predict(X_new) for fit in six], axis=0) > 0
        disputed[f"new rows disputed at γ = {gamma} (%)"] = 100 * split.mean()
    return disputed


# %% playground_streetlights
lamp_playground = playground(
    "moons",
    C=10,
    gamma=0.5,
    controls=["C", "gamma"],
    name="streetlights",
    challenge=(
        "Add one circle among the triangles, near (1, −1.2). "
        "Then, with γ alone, win it an island of its own. What does the island cost?"
    ),
)
lamp_playground


# %% cancer_lab [own-table]
CANCER_GAMMAS = [
    float(f"{digit}e{power}") for power in range(-5, 1) for digit in (1, 2, 5)
] + [10.0]


@once
def spacing_trial(X, y, X_new, y_new):
    """Give a histogram of the distances between rows, and the fit and the errors at each γ."""
    machine = SVC(kernel="rbf", C=10, tol=1e-8)
    adapt.require(machine.kernel == "rbf", "the RBF kernel, which is a function of distance")
    trial, apart = gamma_trial(machine, CANCER_GAMMAS, X, y, X_new, y_new), pdist(X)
    far = adapt.limits(0, 2.7 * apart.mean())[1]
    return np.histogram(apart, bins=np.linspace(0, far, 51)), trial


@lab(
    X_train,
    y_train,
    X_val,
    y_val,
    gamma=to_scale(steps(CANCER_GAMMAS, start=0.01)),
    panels=2,
    title="A γ for the breast cancer data",
    alt="Left, a histogram of the distances between rows, under the curve of the "
    "kernel. Right, training and validation error against γ: the validation "
    "error is low in a broad valley and high at both ends.",
    caption="Left: the grey bars show how common each distance between two training "
    "rows is, and the curve is the kernel at that distance. Right: the errors at "
    "C = 10.",
)
def cancer_lab(axes, X, y, X_new, y_new, gamma):
    spacing, curves = axes
    adapt.signs(y)
    (counts, bins), trial = spacing_trial(X, y, X_new, y_new)
    fit, training, validation = trial[gamma]
    reach, far = gamma**-0.5, bins[-1]
    r = np.linspace(0, far, 400)
    spacing.fill_between(r, np.exp(-gamma * r**2), color=AMBER, alpha=0.25, lw=0)
    spacing.stairs(0.8 * counts / counts.max(), bins, fill=True, color="#b9bec7")
    spacing.plot(r, np.exp(-gamma * r**2), color=style.INK)
    spacing.plot(reach, 1 / np.e, "o", color=style.ACCENT, mec="white", ms=9)
    if reach < 0.8 * far:
        plot.label(spacing, reach + far / 40, 0.42, "reach", color=style.ACCENT, ha="left")
    spacing.set(xlim=(0, far), ylim=(0, 1.05), ylabel="similarity, k")
    spacing.set_xlabel("distance between two rows")
    error_curves(curves, trial, at=gamma, top=42)
    return {
        "reach": reach,
        "training error (%)": training,
        "validation error (%)": validation,
        "support vectors": len(fit.support_),
        "validation rows called positive": int((fit.predict(X_new) == fit.classes_[1]).sum()),
    }


# %% the_dark
@still(
    panels=2,
    alt="The moons from far away. With C = 10 a blue island lies in an orange sea. "
    "With C = 100 an orange island lies in a blue sea.",
    caption="Both fits have γ = 1. The star is at (−6, 6), far from every row.",
)
def the_dark(axes):
    found = {}
    for ax, C in zip(axes, (10, 100), strict=True):
        fit = SVC(kernel="rbf", gamma=1, C=C, tol=1e-8).fit(X_moons, y_moons)
        ax.set(xlim=(-7.5, 7.5), ylim=(-7.5, 7.5), aspect="equal", title=f"C = {C}")
        ax.set(xlabel="$x_1$", ylabel="$x_2$", xticks=range(-6, 7, 2))
        plot.scores(ax, fit.decision_function, edges=False)
        plot.points(ax, X_moons, y_moons, size=12)
        ax.plot(-6, 6, "*", ms=16, color=style.ACCENT, mec="white")
        found[f"b at C = {C}"] = fit.intercept_[0]
        found[f"star's score at C = {C}"] = fit.decision_function([[-6, 6]])[0]
    return found
