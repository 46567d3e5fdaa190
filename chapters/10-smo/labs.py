"""The labs, figures and playgrounds of chapter 10."""

import numpy as np

from svmbook import adapt, choice, lab, once, plot, slider, steps, style
from svmlib import SVC

from .lesson import X_few, smo, y_few

# %% smo_run [own-table]
def replay(machine, X, y):
    """Fit a machine that keeps its history. Give it, with every row's error at every step."""
    adapt.require(len(X) <= 1000, "at most 1,000 rows, since it keeps every step")
    signs = adapt.signs(y)
    history, K = machine.fit(X, signs).history_, adapt.similarity(machine, X, X)
    scores = np.array([now.beta for now in history]) @ K + [[now.b] for now in history]
    return machine, scores - signs


def step_slider(run, start):
    """Stop at each step or, if there are many, at 60 from the first to the last."""
    shown = np.unique(np.linspace(0, len(run[1]) - 1, 60).round().astype(int)).tolist()
    return steps(shown, start=shown[: start + 1][-1], play=True)


@once
def recorded_run(X, y):
    gamma = 0.5 / adapt.unit(X) ** 2  # 0.5 for standardised rows
    return replay(SVC(kernel="rbf", C=3, gamma=gamma, history=True), X, y)


@once
def objectives(X, y):
    """Give the dual and the primal objective at each step."""
    model, errors = recorded_run(X, y)
    duals = np.array([now.dual for now in model.history_])
    half_w_squared = np.array([now.alpha.sum() for now in model.history_]) - duals
    return duals, half_w_squared + model.C * np.maximum(0, -adapt.signs(y) * errors).sum(axis=1)


@lab(
    X_few,
    y_few,
    step=lambda X, y: step_slider(recorded_run(X, y), start=1),
    panels=2,
    title="SMO, step by step",
    alt="Left, two moons with the boundary so far, and a line joining the two rows "
    "that have just moved. Right, the dual objective rises step by step to meet the "
    "primal objective, which comes down from above.",
    caption="A real run. Purple marks the pair that has just moved. A ring is a free "
    "multiplier, and a square is one at C.",
)
def smo_run(ax, X, y, step):
    model, (duals, primals) = recorded_run(X, y)[0], objectives(X, y)
    now, numbers = model.history_[step], range(len(duals))

    def score(rows):
        moved = now.beta != 0
        return adapt.similarity(model, rows, X[moved]) @ now.beta[moved] + now.b

    plot.window(ax[0], X, pad=0.14)
    if step > 0:
        plot.scores(ax[0], score)
    if now.pair:
        ax[0].plot(*X[[now.i, now.j]].T, "o-", color=style.ACCENT, ms=21, alpha=0.5)
    plot.points(ax[0], X, y)
    case = np.select([now.alpha == 0, now.alpha < model.C], ["zero", "free"], "bound")
    plot.cases(ax[0], X, case)
    plot.curve(ax[1], numbers, primals, at=step, color=style.MUTED, label="primal")
    plot.curve(ax[1], numbers, duals, at=step, color=style.ACCENT, label="dual")
    ax[1].legend()
    ax[1].set(xlabel="step", ylabel="objective", ylim=(0, None))
    return {
        "dual": f"{duals[step]:.3f}",
        "primal": f"{primals[step]:.3f}",
        "support vectors": int(np.sum(now.alpha > 0)),
    }


# %% box_and_clip
@lab(
    top=slider(-0.3, 1.3, step=0.1, start=1.2, label="top of the parabola"),
    labels=choice(["unlike", "like"]),
    panels=2,
    title="The box and the clip",
    alt="Left, a square crossed by a diagonal line, with the starting pair, the "
    "unclipped optimum and the clipped one on it. Right, the gain along that line is "
    "a parabola, and only the part between L and H is allowed.",
    caption="The pair may use only the thick part of its line. It starts at the hollow "
    "dot, heads for the star, and ends at the purple dot. Here κ = 2.",
)
def box_and_clip(ax, top, labels):
    sign, L, H = (-1, 0.3, 1.0) if labels == "unlike" else (1, 0.0, 0.7)
    new = float(np.clip(top, L, H))

    def partner(a):
        return 0.2 + sign * (0.5 - a)

    def gain(a):
        return (top - 0.5) ** 2 - (a - top) ** 2

    shade, line = style.tint(style.NEGATIVE, 0.12), np.linspace(-0.45, 1.45, 96)
    allowed = np.linspace(L, H, 30)
    ax[0].fill([0, 1, 1, 0], [0, 0, 1, 1], fc=shade, ec=style.MUTED)
    ax[1].axvspan(L, H, color=shade, lw=0)
    for panel, height, floor in zip(ax, (partner, gain), (-0.72, -0.6), strict=True):
        panel.plot(line, height(line), color=style.MUTED, lw=1)
        panel.plot(allowed, height(allowed), color=style.INK, lw=3)
        panel.plot(0.5, height(0.5), "o", mfc="white", mec=style.INK, mew=1.5, ms=9)
        panel.plot(top, height(top), "*", color=style.MUTED, ms=19)
        panel.plot(new, height(new), "o", color=style.ACCENT, mec="white", ms=10)
        for end, name in ((L, "$L$"), (H, "$H$")):
            panel.plot([end, end], [floor, height(end)], ":", color=style.MUTED, lw=1)
            plot.label(panel, end + 0.07, floor + 0.08, name, size=13)
        panel.set(xlim=(-0.45, 1.45), xlabel=r"$\alpha_j$")
        panel.set_xticks([0, 0.5, 1], ["0", "0.5", "$C$"])
    ax[0].set(ylim=(-0.72, 1.15), aspect="equal", ylabel=r"$\alpha_i$")
    ax[0].set_yticks([0, 0.5, 1], ["0", "0.5", "$C$"])
    ax[1].set(ylim=(-0.6, 0.75), ylabel="gain in the dual")
    return {
        "new αⱼ": round(new, 6),
        "new αᵢ": round(partner(new), 6),
        "clipped": not L <= top <= H,
        "gain": round(gain(new), 6),
    }


# %% closing_the_gap [own-table]
@once
def gap_run(X, y):
    return replay(SVC(kernel="rbf", C=3, gamma=0.5 / adapt.unit(X) ** 2, history=True), X, y)


@lab(
    X_few,
    y_few,
    step=lambda X, y: step_slider(gap_run(X, y), start=4),
    title="Closing the gap",
    alt="Rows placed by their error in three lanes: those that can only rise, those "
    "that can move either way, and those that can only fall. A shaded band between "
    "the two extreme errors narrows to a line at zero as the steps go on.",
    caption="The band runs from the least error that can rise to the greatest that "
    "can fall. The errors include the bias so far, which centres the band on zero.",
)
def closing_the_gap(ax, X, y, step):
    (model, errors), signs = gap_run(X, y), adapt.signs(y)
    beta, E = model.history_[step].beta, errors[step]
    rise, fall = beta < model.C * (signs > 0), beta > -model.C * (signs < 0)
    lane = 1.0 * rise - fall + np.linspace(-0.3, 0.3, len(signs))
    low, high = E[rise].min(), E[fall].max()
    ax.axvspan(low, high, color=style.tint(style.ACCENT, 0.18), lw=0)
    ax.vlines([low, high], -1.5, 1.5, color=style.ACCENT, lw=1.2)
    for height in (-0.5, 0.5):
        ax.axhline(height, color=style.MUTED, lw=0.6)
    plot.points(ax, np.column_stack([E, lane]), signs)
    reach = 1.1 * np.abs(errors).max()
    ax.set(xlim=(-reach, reach), ylim=(-1.5, 1.5), xlabel="error $E$")
    ax.set_yticks([1, 0, -1], ["can only\nrise", "can do\neither", "can only\nfall"])
    return {"KKT gap": round(high - low, 6), "free rows": int(np.sum(rise & fall))}


# %% zigzag
@lab(
    C=steps([*range(4, 20, 2), *range(20, 60, 5), 60, 80, 120, 200], start=20),
    title="Zigzag up a ridge",
    alt="A triangle of allowed multipliers, with contours of the dual forming a ridge "
    "along the diagonal. The solver's path zigzags up the ridge, in steps that get "
    "smaller and more numerous as C grows.",
    caption="Darker is a higher dual. The axes are in units of C, so the optimum, "
    "marked by the star, stays in one place.",
)
def zigzag(ax, C):
    x = np.arange(3.0)
    _, _, moves = smo(np.outer(x, x), np.array([-1, 1, -1]), C)
    changes = [delta * (np.eye(3)[i] - np.eye(3)[j]) for i, j, delta in moves]
    path = -np.cumsum([np.zeros(3), *changes], axis=0)[:, [0, 2]] / C
    first, third = np.meshgrid(*[np.linspace(0, 0.8, 160)] * 2)
    height = 2 * (first + third) - C * (first - third) ** 2 / 2
    shades = [style.tint(style.NEGATIVE, s) for s in np.linspace(0.04, 0.55, 9)]
    ax.contourf(first, third, height, [-1e3, *np.linspace(0, 2, 9)], colors=shades)
    ax.fill([0.2, 0.81, 0.81], [0.8, 0.81, 0.19], color="white")
    ax.plot([0.2, 0.8], [0.8, 0.2], color=style.INK, lw=1.2)
    ax.text(0.63, 0.63, "outside the box:\n" r"$\alpha_2 > C$", ha="center")
    ax.plot(*path.T, color=style.ACCENT, lw=1.4, clip_on=False, zorder=4)
    ax.plot(0.5, 0.5, "*", color=style.INK, mec="white", ms=18, zorder=5)
    ax.set(xlim=(0, 0.8), ylim=(0, 0.8), aspect="equal")
    ax.set(xlabel=r"$\alpha_1 / C$", ylabel=r"$\alpha_3 / C$")
    return {"steps": len(moves)}
