"""The labs, figures and playgrounds of chapter 11."""

import numpy as np

from svmbook import adapt, lab, playground, plot, slider, steps, still, style
from svmlib import SVR

from .lesson import X_fit, X_noisy, X_val, y_fit, y_noisy, y_val

# %% two_losses
@still(
    alt="Two losses against the residual. The squared loss is a parabola. The epsilon-"
    "insensitive loss is zero from minus epsilon to epsilon and rises in straight lines outside.",
    caption="The ε-insensitive loss with ε = 0.5. It ignores small residuals altogether, and "
    "grows only linearly with large ones.",
)
def two_losses(ax):
    r = np.linspace(-2.5, 2.5, 201)
    ax.axvspan(-0.5, 0.5, color=style.tint(style.NEGATIVE, 0.16), lw=0)
    ax.plot(r, r**2, color=style.MUTED)
    ax.plot(r, np.maximum(0, np.abs(r) - 0.5), color=style.ACCENT, lw=3)
    ax.text(0, 3.2, "inside\nthe tube", ha="center")
    ax.text(1.65, 3.3, "squared\nloss", color=style.MUTED, ha="right", va="center")
    ax.text(2.5, 0.15, "ε-insensitive\nloss", color=style.ACCENT, ha="right")
    ax.set(xlim=(-2.5, 2.5), ylim=(-0.1, 4), xlabel="residual $r$", ylabel="loss")


# %% thick_marker [own-targets]
def scales(X, y):
    """Give a round unit for the targets and a γ to suit the rows: 1 and 3 for the wave."""
    adapt.require(X.shape[1] == 1, "one feature")
    adapt.require(y.dtype.kind in "fiu", "targets that are numbers")
    tall, wide = (float(f"{size or 1:.1g}") for size in (np.ptp(y) / 2, np.ptp(X) / 6))
    return tall, 3 / wide**2


def in_targets(values, start):
    """Make a slider whose values are multiples of that unit."""

    def slider_for(X, y):
        tall, _ = scales(X, y)
        return steps([tall * value for value in values], start=tall * start)

    return slider_for


@lab(
    X_noisy,
    y_noisy,
    epsilon=in_targets([0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1.1, 1.3], start=0.3),
    C=in_targets([0.01, 0.03, 0.1, 0.3, 1, 10, 100, 1000], start=1),
    title="The ε-tube",
    alt="Rows along a wave, with a fitted curve inside a shaded tube. Rows on "
    "the tube's edges are ringed, and rows outside it are joined to it by segments.",
    caption="Each purple segment is one row's loss, or slack. Rings mark free support vectors "
    "and squares bound ones.",
)
def thick_marker(ax, X, y, epsilon, C):
    tall, gamma = scales(X, y)
    model = SVR(kernel="rbf", epsilon=epsilon, C=C, gamma=gamma, tol=1e-8).fit(X, y)
    ax.set(ylim=(y.min() - 0.9 * tall, y.max() + 0.9 * tall))
    plot.tube(ax, model, X, y)
    slack = adapt.measure(model, X, y).slack
    return {
        "support vectors": len(model.support_),
        "rows outside": int(np.sum(slack > 1e-6 * tall)),
        "total slack": round(slack.sum() / tall, 4) * tall,
        "range of the curve": round(np.ptp(model.predict(X)) / tall, 4) * tall,
    }


# %% who_pulls [own-targets]
@lab(
    X_noisy,
    y_noisy,
    epsilon=in_targets([n / 20 for n in range(1, 21)], start=0.3),
    panels=2,
    title="Coefficients against residuals",
    alt="Left, the wave and its tube. Right, each row's coefficient against its "
    "residual: all rows lie on a staircase with levels minus C, zero and C, whose "
    "two risers stand at minus and plus epsilon.",
    caption="The same rows in both panels. On the right, every row lies on one staircase.",
)
def who_pulls(ax, X, y, epsilon):
    tall, gamma = scales(X, y)
    penalty = tall / 2
    model = SVR(kernel="rbf", epsilon=epsilon, C=penalty, gamma=gamma, tol=1e-8).fit(X, y)
    ax[0].set(ylim=(y.min() - 0.9 * tall, y.max() + 0.9 * tall))
    plot.tube(ax[0], model, X, y)
    found = adapt.measure(model, X, y)
    spots = np.column_stack([found.margins, np.sign(found.margins) * found.alpha / penalty])
    far = max(2 * tall, 0.9 * np.ptp(y))
    corners = [-far, -epsilon, -epsilon, epsilon, epsilon, far]
    ax[1].axvspan(-epsilon, epsilon, color=style.tint(style.NEGATIVE, 0.16), lw=0)
    ax[1].plot(corners, [-1, -1, 0, 0, 1, 1], color=style.MUTED, lw=1.5)
    plot.points(ax[1], spots)
    plot.cases(ax[1], spots, found.case)
    plot.key(ax[1])
    ax[1].set(xlim=(-far, far), ylim=(-1.24, 1.24))
    ax[1].set(xlabel="residual $r$", ylabel=r"coefficient $\beta$")
    ax[1].set_yticks([-1, 0, 1], ["$-C$", "0", "$C$"])
    counts = {case: int(np.sum(found.case == case)) for case in ("zero", "free", "bound")}
    return counts | {"C": penalty}


# %% one_stray
x_line = np.linspace(0, 4, 15)
y_line = 1 + 0.5 * x_line + np.random.default_rng(1).normal(0, 0.25, 15)
heights = np.linspace(3, 8, 21)


def both_fits(height):
    lifted = y_line.copy()
    lifted[13] = height
    svr = SVR(kernel="linear", epsilon=0.3, C=1, tol=1e-8)
    adapt.require(svr.kernel == "linear", "the linear kernel, since it compares slopes")
    return lifted, svr.fit(x_line[:, None], lifted), np.polyfit(x_line, lifted, 1)


fits = [both_fits(height) for height in heights]
svr_slopes = np.array([svr.coef_[0, 0] for _, svr, _ in fits])
square_slopes = np.array([line[0] for _, _, line in fits])


@lab(
    height=slider(3, 8, step=0.25, start=5, label="outlier's target"),
    panels=2,
    title="One outlier",
    alt="Left, rows along a line with one far above it. The least squares line tilts "
    "towards the outlier and the SVR tube does not. Right, the least squares slope "
    "rises steadily with the outlier's target, while the SVR slope levels off as soon "
    "as the outlier leaves the tube.",
    caption="Linear SVR with ε = 0.3 and C = 1, beside least squares on the same rows.",
)
def one_stray(ax, height):
    lifted, svr, line = both_fits(height)
    green, ends = style.CLASS_COLOURS[2], np.array([-0.2, 4.2])
    ax[0].set(xlim=ends, ylim=(0.2, 8.4))
    plot.tube(ax[0], svr, x_line[:, None], lifted)
    ax[0].plot(ends, np.polyval(line, ends), color=green, label="least squares")
    ax[0].plot([], [], color=style.INK, label="SVR")
    ax[0].legend(loc="upper left")
    plot.curve(ax[1], heights, square_slopes, at=height, color=green)
    plot.curve(ax[1], heights, svr_slopes, at=height)
    ax[1].text(6.4, 0.82, "least squares", color=green, ha="right")
    ax[1].text(7, svr_slopes[-1] - 0.06, "SVR", ha="center")
    ax[1].set(xlabel="outlier's target", ylabel="fitted slope", ylim=(0.3, 1.0))
    return {
        "least squares slope": line[0],
        "SVR slope": svr.coef_[0, 0],
        "outlier's β": round(svr.dual_coef_[0] @ (svr.support_ == 13), 6),
    }


# %% playground_tube
tube_playground = playground(
    "wave",
    C=1,
    gamma=0.5,
    epsilon=0.25,
    controls=["C", "epsilon"],
    name="tube",
    tool="move",
    challenge="Find a support vector that you can drag a long way "
    "without moving the curve at all.",
)
tube_playground


# %% fewer_support_vectors
thicknesses = list(range(0, 171, 10))
tubes = {
    e: SVR(kernel="rbf", epsilon=e, C=50, gamma=0.02, tol=1e-8).fit(X_fit, y_fit)
    for e in thicknesses
}
kept = np.array([len(tube.support_) for tube in tubes.values()])
errors = np.array([abs(y_val - tube.predict(X_val)).mean() for tube in tubes.values()])


@lab(
    epsilon=steps(thicknesses, start=20),
    panels=2,
    title="Fewer support vectors",
    alt="Left, training targets against predictions, with a diagonal band; rows "
    "inside the band are faint. Right, validation error against the number of "
    "support vectors: level from 309 down to about 100, then rising steeply.",
    caption="The diabetes data, with an RBF kernel, γ = 0.02 and C = 50. Faint rows "
    "have β = 0, and the model does not keep them.",
)
def fewer_support_vectors(ax, epsilon):
    tube, stop = tubes[epsilon], thicknesses.index(epsilon)
    rows, ends = np.column_stack([tube.predict(X_fit), y_fit]), np.array([20, 320])
    band = style.tint(style.NEGATIVE, 0.16)
    ax[0].fill_between(ends, ends - epsilon, ends + epsilon, color=band, lw=0)
    ax[0].plot(ends, ends, color=style.INK)
    for edge in (ends - epsilon, ends + epsilon):
        ax[0].plot(ends, edge, color=style.INK, lw=1.1, ls=plot.EDGE_DASHES)
    support = np.isin(np.arange(len(rows)), tube.support_)
    plot.points(ax[0], rows[~support], size=14, opacity=0.3)
    plot.points(ax[0], rows[support], size=26)
    ax[0].set(xlim=ends, ylim=(0, 370), xlabel="prediction $f(x)$", ylabel="target $y$")
    baseline = abs(y_val - y_fit.mean()).mean()
    ax[1].axhline(baseline, color=style.MUTED, lw=1, ls=":")
    ax[1].text(315, baseline + 0.6, "guessing the mean", color=style.MUTED, ha="right")
    plot.curve(ax[1], kept[::-1], errors[::-1], at=kept[stop], color=style.ACCENT)
    ax[1].set(xlim=(-10, 320), ylim=(40, 70))
    ax[1].set(xlabel="support vectors", ylabel="validation error")
    return {"support vectors": kept[stop], "validation error": errors[stop]}


# %% pinched_tube
@still(
    alt="A tube round a steep S-shaped curve. It looks thin on the steep part, but "
    "five vertical bars across it all have the same length.",
    caption="Every bar is 2ε = 0.6 tall. Only the distance across the tube shrinks "
    "on the slope.",
)
def pinched_tube(ax):
    x = np.linspace(-3, 3, 121)[:, None]
    cliff = SVR(epsilon=0.3, C=100, gamma=0.5).fit(x, 2 * np.tanh(1.5 * x[:, 0]))
    f, band = cliff.predict(x), style.tint(style.NEGATIVE, 0.16)
    ax.fill_between(x[:, 0], f - 0.3, f + 0.3, color=band, lw=0)
    ax.plot(x, f, color=style.INK)
    ax.plot(x, f - 0.3, x, f + 0.3, color=style.INK, lw=1.1, ls=plot.EDGE_DASHES)
    for at in (10, 35, 60, 85, 110):
        ax.plot(x[[at, at], 0], f[at] + [-0.3, 0.3], "_-", color=style.ACCENT, lw=3)
        ax.text(x[at, 0] + 0.12, f[at] - 0.6, r"$2\varepsilon$", color=style.ACCENT)
    ax.set(xlim=(-3, 3), ylim=(-2.8, 2.6), aspect="equal", xlabel="$x$", ylabel="$y$")
