"""The labs, figures and playgrounds of chapter 9."""

import numpy as np

from svmbook import adapt, lab, playground, plot, steps, still, style
from svmlib import SVC, datasets, gram_matrix

from .lesson import (
    X,
    X_new,
    X_train,
    X_val,
    distances,
    lamps,
    light,
    model,
    strengths,
    y,
    y_new,
    y_train,
    y_val,
)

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


# %% lit_square
posts = np.array(
    [
        [[1.6, 7.4], [2.5, 8.5], [3.2, 7.1], [2.2, 6.2]],
        [[7.0, 7.7], [8.3, 7.3], [7.9, 5.9], [6.7, 6.4]],
        [[4.1, 2.8], [5.4, 3.1], [6.0, 1.8], [4.6, 1.4]],
    ]
).reshape(-1, 2)
paces = np.linspace(0, 10, 240)
paving = np.stack(np.meshgrid(paces, paces), axis=-1).reshape(-1, 2)
to_posts = ((paving[:, None] - posts) ** 2).sum(axis=2)
groups = np.repeat([0, 1, 2], 4)
same_group = groups[:, None] == groups
SQUARE_GAMMAS = [n / per for per in (1000, 100, 10, 1) for n in (1, 2, 3, 5, 7)] + [10]


@lab(
    gamma=steps(SQUARE_GAMMAS, start=0.5),
    panels=2,
    title="The lit square and its Gram matrix",
    alt="Left, a dark square seen from above, lit by three groups of four lamps. "
    "Right, their Gram matrix, with a bright diagonal and three dimmer blocks.",
    caption="Left: the total light, relative to the brightest spot. The circle, "
    "when it fits, is the reach of lamp 3. Right: the light from each lamp on each "
    "other. The readout gives its mean over pairs of different lamps.",
)
def lit_square(axes, gamma):
    square, matrix = axes
    light = np.exp(-gamma * to_posts).sum(axis=1).reshape(len(paces), -1)
    shades = {"cmap": NIGHT, "vmin": 0, "vmax": 1}
    square.imshow(light / light.max(), extent=(0, 10, 0, 10), origin="lower", **shades)
    square.scatter(*posts.T, s=14, color="white", edgecolors=style.INK, linewidths=0.8)
    for colour, width in ((style.INK, 2.4), ("white", 1.1)):
        square.add_patch(Circle(posts[2], gamma**-0.5, fill=False, ec=colour, lw=width))
    tag = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": "none", "alpha": 0.85}
    for x, y, text in ((1.0, 9.3, "1–4"), (8.8, 8.8, "5–8"), (7.6, 0.8, "9–12")):
        square.text(x, y, text, ha="center", va="center", size=10, bbox=tag)
    square.set(xlim=(0, 10), ylim=(0, 10), xlabel="metres", title="The square")

    K = gram_matrix(posts, kernel="rbf", gamma=gamma)
    cells = np.arange(13) + 0.5
    matrix.pcolormesh(cells, cells, K, ec=style.MUTED, lw=0.3, **shades)
    strip = np.linspace(1, 0, 60)[:, None]
    matrix.pcolormesh([13, 13.5], np.linspace(0.5, 12.5, 61), strip, **shades)
    matrix.text(13.7, 0.5, "1", va="top", size=10)
    matrix.text(13.7, 12.5, "0", va="bottom", size=10)
    matrix.set(xlim=(0.5, 14.2), ylim=(12.5, 0.5), aspect="equal", xlabel="lamp")
    matrix.set(xticks=[1, 4, 8, 12], yticks=[1, 4, 8, 12], title="The Gram matrix")
    matrix.spines[:].set_visible(False)
    return {
        "reach (m)": gamma**-0.5,
        "light within a group": K[same_group & ~np.eye(12, dtype=bool)].mean(),
        "light between groups": K[~same_group].mean(),
    }


# %% sum_of_lamps
adapt.require(X.shape == (60, 2), "the 60 moon rows of the cell above")
ranked = np.argsort(-strengths)
turns = np.column_stack([ranked[:6], ranked[::-1][:6]]).ravel()
TWO_COLOURS = LinearSegmentedColormap.from_list(
    "two", [style.tint(style.NEGATIVE, 0.6), "white", style.tint(style.POSITIVE, 0.6)]
)
along = np.linspace(-2.8, 2.8, 141)
ground = np.stack(np.meshgrid(along, along), axis=-1)
beams = strengths * np.exp(-((ground[:, :, None] - lamps) ** 2).sum(axis=3))


@lab(
    lamps_on=steps(range(13), start=2, play=True),
    panels=2,
    title="Switching on the lamps",
    alt="Left, two moons of rows under pools of orange and blue light from the "
    "support vectors. Right, each lamp's bump along one street, and their sum.",
    caption="Left: the score so far, with a ring round each lamp that is on. Right: "
    "a walk along the dotted street. Thin curves are single lamps, and the thick "
    "curve is their sum plus b.",
)
def sum_of_lamps(axes, lamps_on):
    above, street = axes
    on, b = turns[:lamps_on], model.intercept_[0]
    f = b + beams[:, :, on].sum(axis=2)
    shade = np.tanh(f / 2)
    above.imshow(
        shade,
        extent=(-2.8, 2.8, -2.8, 2.8),
        origin="lower",
        cmap=TWO_COLOURS,
        vmin=-1,
        vmax=1,
        interpolation="bilinear",
    )
    if f.min() < 0 < f.max():
        above.contour(along, along, f, [0], colors=style.INK, linewidths=2)
    above.axhline(0, color=style.INK, lw=1, ls=":")
    plot.points(above, X, y, size=30)
    plot.cases(above, lamps[on], model.kkt_case_[model.support_][on])
    above.set(xlim=(-2.8, 2.8), ylim=(-2.8, 2.8), xlabel="$x_1$", ylabel="$x_2$")

    middle = len(along) // 2
    street.axhline(0, color=style.MUTED, lw=0.8)
    for lamp in on:
        colour = style.POSITIVE if strengths[lamp] > 0 else style.NEGATIVE
        street.fill_between(
            along, beams[middle, :, lamp], color=colour, alpha=0.1, lw=0
        )
        street.plot(along, beams[middle, :, lamp], color=colour, lw=1)
    street.plot(along, f[middle], color=style.INK, lw=2.5)
    street.set(xlim=(-2.8, 2.8), ylim=(-7, 7), ylabel="score")
    street.set_xlabel("$x_1$, along the street")
    so_far = b + light[:, on] @ strengths[on]
    return {"rows on the wrong side": int((y * so_far <= 0).sum()), "b": b}


# %% moons_lab
adapt.require(X.shape == (200, 2), "the 200 moon rows, to match X_new")
GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100]
PENALTIES = [0.1, 0.3, 1, 3, 10, 30, 100, 300]


def percent_wrong(fitted, rows, labels):
    return 100 * np.mean(fitted.predict(rows) != labels)


def error_curves(ax, gammas, training, validation, *, at, top):
    plot.curve(ax, gammas, validation, at=at, color=style.ACCENT, label="validation")
    plot.curve(ax, gammas, training, at=at, label="training")
    ax.set(
        xscale="log", xlim=(gammas[0] / 1.5, gammas[-1] * 1.5), ylim=(-top / 40, top)
    )
    ax.set(xlabel="γ", ylabel="error (%)", yticks=range(0, top + 1, 5))
    ax.minorticks_off()
    ax.legend(loc="upper center")


fits = {(C, g): SVC(C=C, gamma=g, tol=1e-8).fit(X, y) for C in PENALTIES for g in GAMMAS}
trained = {pair: percent_wrong(fit, X, y) for pair, fit in fits.items()}
validated = {pair: percent_wrong(fit, X_new, y_new) for pair, fit in fits.items()}


@lab(
    gamma=steps(GAMMAS, start=1),
    C=steps(PENALTIES, start=10),
    panels=2,
    title="γ and C on the moons",
    alt="Left, two noisy moons and the curved boundary between them. Right, against γ, "
    "a training error that falls and a validation error that falls and rises again.",
    caption="Left: support vectors are drawn solid and other rows faint. The purple "
    "bar is one reach long, unless it runs out of the frame. Right: both errors for "
    "every γ at the chosen C.",
)
def moons_lab(axes, gamma, C):
    plane, curves = axes
    fit = fits[C, gamma]
    case = adapt.measure(fit, X, y).case
    on, bound = case != "zero", int((case == "bound").sum())
    plane.set(xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), aspect="equal")
    plane.set(xlabel="$x_1$", ylabel="$x_2$")
    plot.scores(plane, fit.decision_function, edges=False)
    plot.points(plane, X[~on], y[~on], size=16, opacity=0.4)
    plot.points(plane, X[on], y[on], size=30)
    reach = gamma**-0.5
    plane.plot([-2.5, reach - 2.5], [-2.5, -2.5], color=style.ACCENT, lw=4, zorder=6)
    plane.lines[-1].set_solid_capstyle("butt")
    plot.label(plane, -2.5, -2.25, "reach", color=style.ACCENT, ha="left")
    training = [trained[C, g] for g in GAMMAS]
    validation = [validated[C, g] for g in GAMMAS]
    error_curves(curves, GAMMAS, training, validation, at=gamma, top=20)
    return {
        "reach": reach,
        "training error (%)": trained[C, gamma],
        "validation error (%)": validated[C, gamma],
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
        six = [SVC(C=10, gamma=gamma).fit(*draw) for draw in draws]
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


# %% cancer_lab
CANCER_GAMMAS = [
    float(f"{digit}e{power}") for power in range(-5, 1) for digit in (1, 2, 5)
] + [10.0]
cancer_fits = [
    SVC(C=10, gamma=g, tol=1e-8).fit(X_train, y_train) for g in CANCER_GAMMAS
]
cancer_training = [percent_wrong(fit, X_train, y_train) for fit in cancer_fits]
cancer_validation = [percent_wrong(fit, X_val, y_val) for fit in cancer_fits]
counts, bins = np.histogram(distances, bins=np.linspace(0, 20, 51))


@lab(
    gamma=steps(CANCER_GAMMAS, start=0.01),
    panels=2,
    title="A γ for the breast cancer data",
    alt="Left, a histogram of the distances between rows, under the curve of the "
    "kernel. Right, training and validation error against γ: the validation "
    "error is low in a broad valley and high at both ends.",
    caption="Left: the grey bars show how common each distance between two training "
    "rows is, and the curve is the kernel at that distance. Right: the errors at "
    "C = 10.",
)
def cancer_lab(axes, gamma):
    spacing, curves = axes
    r = np.linspace(0, 20, 400)
    spacing.fill_between(r, np.exp(-gamma * r**2), color=AMBER, alpha=0.25, lw=0)
    spacing.stairs(0.8 * counts / counts.max(), bins, fill=True, color="#b9bec7")
    spacing.plot(r, np.exp(-gamma * r**2), color=style.INK)
    spacing.plot(gamma**-0.5, 1 / np.e, "o", color=style.ACCENT, mec="white", ms=9)
    if gamma**-0.5 < 16:
        plot.label(
            spacing, gamma**-0.5 + 0.5, 0.42, "reach", color=style.ACCENT, ha="left"
        )
    spacing.set(xlim=(0, 20), ylim=(0, 1.05), ylabel="similarity, k")
    spacing.set_xlabel("distance between two rows")
    error_curves(
        curves, CANCER_GAMMAS, cancer_training, cancer_validation, at=gamma, top=42
    )
    stop = CANCER_GAMMAS.index(gamma)
    return {
        "reach": gamma**-0.5,
        "training error (%)": cancer_training[stop],
        "validation error (%)": cancer_validation[stop],
        "support vectors": len(cancer_fits[stop].support_),
        "validation rows called malignant": int(
            (cancer_fits[stop].predict(X_val) == 1).sum()
        ),
    }


# %% the_dark
adapt.require(X.shape == (200, 2), "the 200 moon rows")


@still(
    panels=2,
    alt="The moons from far away. With C = 10 a blue island lies in an orange sea. "
    "With C = 100 an orange island lies in a blue sea.",
    caption="Both fits have γ = 1. The star is at (−6, 6), far from every row.",
)
def the_dark(axes):
    found = {}
    for ax, C in zip(axes, (10, 100), strict=True):
        fit = fits[C, 1]
        ax.set(xlim=(-7.5, 7.5), ylim=(-7.5, 7.5), aspect="equal", title=f"C = {C}")
        ax.set(xlabel="$x_1$", ylabel="$x_2$", xticks=range(-6, 7, 2))
        plot.scores(ax, fit.decision_function, edges=False)
        plot.points(ax, X, y, size=12)
        ax.plot(-6, 6, "*", ms=16, color=style.ACCENT, mec="white")
        found[f"b at C = {C}"] = fit.intercept_[0]
        found[f"star's score at C = {C}"] = fit.decision_function([[-6, 6]])[0]
    return found
