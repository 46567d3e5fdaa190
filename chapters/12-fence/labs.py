"""The labs, figures and playgrounds of chapter 12."""

import numpy as np

from svmbook import adapt, lab, once, playground, plot, slider, steps, still, style, to_scale
from svmlib import OneClassSVM, datasets

from .lesson import X_village, known, others, unseen

# %% pushing_the_fence
on_the_map = datasets.village() + np.array([3.4, 3.2])


@lab(
    nu=steps([0.005, 0.015, *(n / 40 for n in range(1, 21))], start=0.005),
    title="Pushing away from the origin",
    alt="A cluster of rows away from the origin. An arrow from the origin pushes a "
    "straight boundary towards the cluster. Rows that it has passed are triangles.",
    caption="The one-class SVM in feature space. The shaded side is accepted, and the orange "
    "triangles are outliers. Rings mark free support vectors and squares bound ones.",
)
def pushing_the_fence(ax, nu):
    model = OneClassSVM(kernel="linear", nu=nu, tol=1e-8)
    adapt.require(model.kernel == "linear", "the linear kernel, whose feature space is the page")
    model.fit(on_the_map)
    w = model.dual_coef_[0] @ model.support_vectors_
    foot = model.offset_[0] * w / (w @ w)
    plot.window(ax, [[-0.3, -0.4], [6, 5.4]], pad=0.03)
    plot.fence(ax, model, on_the_map)
    arrow = {"arrowstyle": "-|>", "color": style.ACCENT, "lw": 2, "shrinkB": 0}
    ax.annotate("", foot, (0, 0), arrowprops=arrow, zorder=7)
    ax.plot(0, 0, "X", color=style.INK, ms=10)
    plot.label(ax, 0, -0.33, "origin")
    return {
        "distance from the origin": np.linalg.norm(foot),
        "outliers": int(np.sum(model.predict(on_the_map) == -1)),
        "support vectors": len(model.support_),
    }


# %% village_fence [own-table]
from matplotlib.collections import PathCollection

nus = [0.01, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5]


@once
def fences_at(X, gamma):
    """Give the fit at each ν, with its share of outliers and its share of support vectors."""
    adapt.require(len(X) <= 2000, "at most 2,000 rows, since it fits at every ν")
    fits = [OneClassSVM(kernel="rbf", nu=nu, gamma=gamma, tol=1e-8).fit(X) for nu in nus]
    outside = [np.mean(adapt.measure(fit, X).slack > 1e-6) for fit in fits]
    return fits, outside, [len(fit.support_) / len(X) for fit in fits]


@lab(
    X_village,
    nu=steps(nus, start=0.1),
    gamma=to_scale(steps([0.05, 0.1, 0.2, 0.5, 1, 3, 10], start=0.2)),
    panels=2,
    title="The one-class SVM and the bounds on ν",
    alt="Left, a closed boundary round a cluster of rows, with a few outside. Right, "
    "against nu, the share of support vectors stays on or above the diagonal and "
    "the share of outliers stays on or below it.",
    caption="On the right, the dotted diagonal is ν itself.",
)
def village_fence(ax, X, nu, gamma):
    stop, (fits, outside, holding) = nus.index(nu), fences_at(adapt.plane(X), gamma)
    plot.window(ax[0], X, pad=0.11)
    plot.fence(ax[0], fits[stop], X)
    for marks in ax[0].findobj(PathCollection):  # or they would hide a ragged boundary
        marks.set(sizes=0.55 * marks.get_sizes(), lw=0.7 * marks.get_linewidth())
    ax[1].plot([0, 0.53], [0, 0.53], color=style.MUTED, lw=1.2, ls=":")
    plot.curve(ax[1], nus, holding, at=nu, label="support vectors")
    plot.curve(ax[1], nus, outside, at=nu, color=style.POSITIVE, label="outliers")
    ax[1].legend(loc="upper left")
    ax[1].set(xlim=(0, 0.53), ylim=(-0.02, 1.02), xlabel="ν", ylabel="share of the rows")
    return {
        "share of outliers": outside[stop],
        "ν": nu,
        "share of support vectors": holding[stop],
    }


# %% playground_fence
fence_playground = playground(
    "village",
    nu=0.1,
    gamma=0.3,
    controls=["nu", "gamma"],
    name="fence",
    challenge=(
        "The farm at the far left is flagged. Leaving the sliders alone, "
        "how few neighbours must you build right beside it before the boundary "
        "lets one of them in?"
    ),
)
fence_playground


# %% is_it_an_eight
@lab(
    nu=steps([0.02, 0.05, 0.075, *(n / 20 for n in range(2, 17))], start=0.1),
    panels=2,
    title="Is it an eight?",
    alt="Two sheets of small handwritten digits. On the left, eights, a few of them "
    "framed as flagged. On the right, other digits, nearly all of them framed.",
    caption="A frame is an alarm. The kernel is an RBF with γ = 0.0002, on pixels "
    "that run from 0 to 16. The right panel shows 54 of the other digits; the "
    "readout counts them all.",
)
def is_it_an_eight(ax, nu):
    detector = OneClassSVM(kernel="rbf", nu=nu, gamma=0.0002, tol=1e-8).fit(known)
    alarms = [detector.predict(rows) == -1 for rows in (unseen, others)]
    titles = ["eights that it has not seen", "other digits"]
    groups = zip(ax, (unseen, others), alarms, titles, strict=True)
    for panel, rows, flags, title in groups:
        frames = [style.POSITIVE if flag else None for flag in flags[:54]]
        plot.images(panel, rows[:54], columns=8, rows=7, frames=frames)
        panel.set_title(title)
    return {
        "eights flagged, %": round(100 * alarms[0].mean(), 1),
        "other digits flagged, %": round(100 * alarms[1].mean(), 1),
    }


# %% drift
def built_in(year, m, seed):
    return datasets.village(m, seed=seed) * [1 + 0.03 * year, 1] + [0.13 * year, 0]


def alarm_rate(fence, year):
    return 100 * np.mean(fence.predict(built_in(year, 2000, seed=1)) == -1)


years = range(13)
yearly = [
    OneClassSVM(kernel="rbf", nu=0.1, gamma=0.2, tol=1e-8).fit(built_in(year, 100, seed=0))
    for year in years
]
old_rates = [alarm_rate(yearly[0], year) for year in years]
new_rates = [alarm_rate(yearly[year], year) for year in years]


@lab(
    year=slider(0, 12, step=1, play=True),
    panels=2,
    title="Drift",
    alt="Left, new rows move east out of a fixed boundary and turn into alarms. Right, "
    "the old detector's false alarms climb year by year, while those of one that "
    "is refitted each year stay level.",
    caption="Left, the boundary of year 0 (ν = 0.1, γ = 0.2), its training rows in grey, "
    "and 80 rows from the chosen year. The rates come from 2,000 new rows.",
)
def drift(ax, year):
    plot.window(ax[0], [[-2.8, -3], [4.8, 3]], pad=0.02)
    ax[0].scatter(*built_in(0, 100, seed=0).T, s=12, color=style.MUTED, alpha=0.4, lw=0, zorder=1)
    plot.fence(ax[0], yearly[0], built_in(year, 80, seed=2), support=False)
    plot.curve(ax[1], years, old_rates, at=year, color=style.POSITIVE)
    plot.curve(ax[1], years, new_rates, at=year)
    ax[1].text(8, 50, "never refitted", color=style.POSITIVE, ha="right")
    ax[1].text(12, 3, "refitted each year", ha="right")
    ax[1].set(xlabel="year", ylabel="false alarms, %", ylim=(0, max(80, *old_rates)))
    return {
        "false alarms, %": old_rates[year],
        "after refitting, %": new_rates[year],
    }


# %% relatives
from sklearn.ensemble import IsolationForest
from sklearn.neighbors import LocalOutlierFactor

rng = np.random.default_rng(4)
town = rng.normal([-1.6, -1.2], 0.25, (90, 2))
hamlet = rng.normal([1.2, 0.9], 0.8, (60, 2))
county = np.vstack([town, hamlet])
detectors = {
    "one-class SVM": OneClassSVM(nu=0.1, gamma=0.3, tol=1e-8),
    "Isolation Forest": IsolationForest(contamination=0.1, random_state=0),
    "Local Outlier Factor": LocalOutlierFactor(contamination=0.1, novelty=True),
}
for detector in detectors.values():
    detector.fit(county)


@still(
    panels=2,
    alt="A dense town and a scattered hamlet, twice. The Isolation Forest's region is "
    "blocky and roomy round the town. The Local Outlier Factor's is tight round the "
    "town and roomy round the hamlet. The SVM's smooth boundary is drawn on both.",
    caption="Each shaded region is what that detector accepts, and triangles are the rows "
    "that it flags. The purple line is the one-class SVM's boundary (ν = 0.1, γ = 0.3).",
)
def relatives(ax):
    xs = np.linspace(-3.4, 3.8, 120)
    nodes = np.column_stack([np.tile(xs, 120), np.repeat(xs, 120)])
    ours = detectors["one-class SVM"].decision_function(nodes).reshape(120, 120)
    for panel, name in zip(ax, ["Isolation Forest", "Local Outlier Factor"], strict=True):
        panel.set(xlim=(-3.2, 3.6), ylim=(-3, 3.6), title=name)
        plot.fence(panel, detectors[name], county, support=False)
        panel.contour(xs, xs, ours, [0], colors=style.ACCENT, linewidths=1.6)
        panel.plot([], [], color=style.ACCENT, lw=1.6, label="one-class SVM")
        panel.legend(loc="lower right")
