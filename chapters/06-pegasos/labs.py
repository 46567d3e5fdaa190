"""The labs, figures and playgrounds of chapter 6."""

import numpy as np

from svmbook import adapt, choice, lab, once, plot, slider, steps, style
from svmlib import Pegasos

from .lesson import X_centred, X_mixed, objective, optimum, order, y_mixed

# %% four_losses
def losses(z):
    """Give the four losses of y f = z."""
    return {
        "0-1": np.where(z <= 0, 1.0, 0.0),
        "hinge": np.maximum(0, 1 - z),
        "squared hinge": np.maximum(0, 1 - z) ** 2,
        "logistic": np.log2(1 + np.exp(-z)),
    }


@lab(
    z=slider(-1, 3, step=0.25, start=1, label="y f"),
    panels=2,
    title="Four losses, and a kink",
    alt="Left, the 0-1, hinge, squared hinge and logistic losses against y f. Right, "
    "the hinge with the straight lines that touch it from below at the chosen point: "
    "one line at most points, and a whole fan at the kink.",
    caption="The green lines on the right touch the hinge at the dot and never rise "
    "above it. Only at y f = 1 is there more than one.",
)
def four_losses(axes, z):
    left, right = axes
    zs = np.arange(-600, 1601) / 500
    green = style.CLASS_COLOURS[2]
    looks = {
        "0-1": {"color": style.MUTED},
        "hinge": {"color": style.ACCENT, "lw": 3},
        "squared hinge": {"color": style.INK, "ls": ":"},
        "logistic": {"color": style.CLASS_COLOURS[4], "ls": "-."},
    }
    for ax in axes:
        ax.set(xlim=(-1.2, 3.2), ylim=(-1, 4.3), xlabel=r"$z = y\,f(x)$", ylabel="loss")
    for name, values in losses(zs).items():
        plot.curve(left, zs, values, at=z, label=name, **looks[name])
    left.legend()

    slopes = np.linspace(-1, 0, 7) if z == 1 else [-1 if z < 1 else 0]
    for slope in slopes:
        right.plot(zs, max(0, 1 - z) + slope * (zs - z), color=green, lw=1.2, zorder=3)
    right.plot(zs, losses(zs)["hinge"], color=style.tint(style.ACCENT, 0.45), lw=6)
    right.plot(z, max(0, 1 - z), "o", color=style.ACCENT, mec="white", ms=10, zorder=5)
    words = "any slope from −1 to 0" if z == 1 else "slope −1" if z < 1 else "slope 0"
    plot.label(right, 1.5, 2, words)
    return {name: float(value) for name, value in losses(z).items()}


# %% pegasos_walk
lams = [0.1, 0.2, 0.5, 1]
runs = {
    lam: Pegasos(lam, bias="none", order=order, history=True).fit(X_centred, y_mixed)
    for lam in lams
}
optima = {lam: optimum(X_centred, y_mixed, lam) for lam in lams}
ticks = np.linspace(-1.2, 4, 131)
plane = np.stack(np.meshgrid(ticks, ticks), axis=-1)
mean_hinge = np.maximum(0, 1 - y_mixed * (plane @ X_centred.T)).mean(axis=-1)


@lab(
    t=steps([*range(1, 11), 12, 15, 20, 30, 50, 100, 300, 1000], start=2, play=True),
    lam=steps(lams, start=0.1),
    panels=2,
    title="Pegasos, step by step",
    alt="Left, the rows and the margin after t steps, with the row just visited marked. "
    "Right, the path of the weights over the contours of the objective: long zigzags "
    "at first, then smaller and smaller moves near the optimum.",
    caption="The purple diamond marks the row just visited. On the right the dot is w "
    "and the star is the exact optimum. After step 10 the slider skips ahead.",
)
def pegasos_walk(axes, t, lam):
    left, right = axes
    step, best = runs[lam].history_[t], optima[lam]
    plot.window(left, X_centred)
    plot.road(left, step.w, 0)
    plot.points(left, X_centred, y_mixed)
    visited = X_centred[step.row]
    left.plot(*visited, "D", ms=14, mfc="none", mec=style.ACCENT, mew=2.5, zorder=6)

    least = objective(best, 0, X_centred, y_mixed, lam)
    heights = lam / 2 * np.sum(plane**2, axis=-1) + mean_hinge
    levels = least + 0.015 * np.arange(1, 30) ** 2
    pale = style.tint(style.MUTED, 0.5)
    plot.window(right, [[-0.8, -0.6], [3.6, 3.2]], pad=0.02)
    right.set(xlabel="$w_1$", ylabel="$w_2$")
    right.contour(ticks, ticks, heights, levels, colors=pale, linewidths=0.8)
    path = np.array([one.w for one in runs[lam].history_[: t + 1]])
    right.plot(*path.T, ".-", color=style.tint(style.ACCENT, 0.6), lw=1.2, ms=4)
    right.plot(*best, "*", color=style.INK, mec="white", ms=21, zorder=4)
    right.plot(*step.w, "o", color=style.ACCENT, mec="white", ms=7, zorder=5)
    return {
        "last step": "shrink and push" if step.violated else "shrink only",
        "objective": objective(step.w, 0, X_centred, y_mixed, lam),
        "least possible": least,
    }


# %% closing_in [own-table]
times = np.unique(np.geomspace(2, 100_000, 10).round().astype(int))
rate_lams = [float(f"{lam:.2g}") for lam in np.geomspace(0.001, 1, 19)]
ways = ["drawn at random", "in shuffled passes"]


@once
def misses(X, signs, lam, way):
    """Give the squared distance to the optimum at each time, for ten runs."""
    best, found = optimum(X, signs, lam), np.empty((10, len(times), X.shape[1]))
    for seed, run in enumerate(found):
        draws = np.random.default_rng(seed).integers(len(X), size=times[-1])
        for k, t in enumerate(times):
            order = draws[:t] if way == "drawn at random" else None
            fit = Pegasos(lam, n_steps=t, bias="none", order=order, random_state=seed)
            run[k] = fit.fit(X, signs).coef_[0]
    return np.sum((found - best) ** 2, axis=-1)


@lab(
    X_mixed,
    y_mixed,
    lam=steps(rate_lams, start=0.1),
    rows=choice(ways),
    title="Closing in on the optimum",
    alt="On logarithmic axes, the squared distance to the optimum falls along a "
    "roughly straight line as the steps go by, below a straight line that marks the "
    "guarantee.",
    caption="The pale curves are ten runs, and the bold one is their mean. The "
    "guarantee is for rows drawn at random.",
)
def closing_in(ax, X, y, lam, rows):
    ax.set(xscale="log", yscale="log", xlim=(2, 1e5), ylim=(1e-11, 1))
    ax.set(xlabel="step $t$", ylabel=r"squared distance $\div\ 4R^2/\lambda^2$")
    ax.set_yticks(10.0 ** np.arange(-10, 1, 2))
    ax.grid(True)
    # In a unit near their standard deviation, any rows suit the same range of λ.
    centred = (X - X.mean(axis=0)) / adapt.unit(X)
    R = np.linalg.norm(centred, axis=1).max()
    missed = misses(centred, adapt.signs(y), lam, rows)
    unit, mean = 4 * R**2 / lam**2, missed.mean(axis=0)
    ax.plot(times, missed.T / unit, color=style.tint(style.ACCENT, 0.25), lw=1)
    ax.plot(times, 1 / times, color=style.INK, lw=1.5, label="guarantee, $1/t$")
    ax.plot(times, mean / unit, color=style.ACCENT, lw=3, label="Pegasos")
    ax.legend()
    return {"last squared distance": mean[-1], "guarantee there": unit / times[-1]}
