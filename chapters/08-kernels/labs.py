"""The labs, figures and playgrounds of chapter 8."""

from itertools import product
from math import comb

import numpy as np

from svmbook import lab, plot, steps, still, style
from svmlib import SVC, datasets

from .lesson import (
    X_moons,
    blunders,
    known,
    known_labels,
    spectrum_kernel,
    unseen,
    unseen_labels,
    y_moons,
)

# %% three_places
from matplotlib.patches import Circle

SIMILARITIES = sorted([n / 20 for n in range(21) if n != 12] + [0.62])
LATITUDE = np.sqrt(0.19)


def town(s):
    return np.array([[1, 0.9, s], [0.9, 1, 0.9], [s, 0.9, 1]])


spectra = np.array([np.linalg.eigvalsh(town(s)) for s in SIMILARITIES])


@lab(
    s=steps(SIMILARITIES, start=0.8, label="bar–school similarity s"),
    panels=2,
    title="Three places that may not exist",
    alt="Left, a circle round home and a circle round the bar, with the school where "
    "they cross. Right, three eigenvalues against s. The least is negative for just "
    "those s at which the circles do not meet.",
    caption="Left: the school must be on the grey circle, to be similar to home, and on the "
    "purple one, to be the right distance from the bar. Right: the eigenvalues of K.",
)
def three_places(axes, s):
    globe, spectrum = axes
    bar, apart = np.array([-LATITUDE, 0]), np.sqrt(2 - 2 * s)
    least = round(spectra[SIMILARITIES.index(s), 0], 9)
    globe.add_patch(Circle((0, 0), LATITUDE, fc="#f3f4f6", ec=style.MUTED, lw=1.5))
    globe.add_patch(Circle(bar, apart, fill=False, ec=style.ACCENT, lw=2))
    globe.plot([bar[0], 0], [0, 0], "o-", color=style.INK, lw=1.2, ms=8)
    plot.label(globe, bar[0] - 0.05, -0.06, "bar", ha="right")
    plot.label(globe, 0, -0.09, "home")
    if least >= 0:
        turn = np.arccos(np.clip((s - 0.81) / 0.19, -1, 1))
        school = LATITUDE * np.array([-np.cos(turn), np.sin(turn)])
        globe.plot(*np.array([bar, school, [0, 0]]).T, color=style.INK, lw=1.2)
        globe.plot(*school, "o", color=style.ACCENT, mec="white", ms=11)
        spot = school * [1.45, 1.15] + [0, 0.07]
        plot.label(globe, *spot, "school", color=style.ACCENT)
    else:
        plot.label(globe, 0, 0.6, "no place for the school", color=style.ACCENT)
    globe.set(xlim=(-0.85, 1.05), ylim=(-0.85, 0.85), aspect="equal")
    globe.set_axis_off()

    spectrum.axhspan(-0.5, 0, color=style.tint(style.ACCENT, 0.12), lw=0)
    spectrum.axhline(0, color=style.MUTED, lw=0.8)
    for values, colour in zip(
        spectra.T, (style.ACCENT, style.INK, style.INK), strict=True
    ):
        plot.curve(spectrum, SIMILARITIES, values, at=s, color=colour)
    spectrum.text(1, -0.3, "impossible", color=style.ACCENT, ha="right", va="center")
    spectrum.set(xlim=(-0.03, 1.03), ylim=(-0.5, 3), xlabel="s", ylabel="eigenvalue")
    return {
        "bar to school": apart,
        "least eigenvalue": least,
        "the places exist": bool(least >= 0),
    }


# %% two_answers
X_new, y_new = datasets.moons(m=2000, seed=1)


@still(
    panels=2,
    alt="Two different ragged boundaries on the same two moons, each with "
    "patches of the wrong colour.",
    caption="The same rows, the same similarity and the same C. Only the order of the "
    "rows differs.",
)
def two_answers(axes):
    for ax, fit, title in zip(
        axes, blunders, ("Rows as given", "Rows shuffled"), strict=True
    ):
        ax.set(xlim=(-2.6, 2.6), ylim=(-2.6, 2.6), title=title)
        plot.decision(ax, fit, X_moons, y_moons, edges=False, support=False)
    first, second = (fit.predict(X_new) for fit in blunders)
    return {
        "new rows wrong, left (%)": 100 * np.mean(first != y_new),
        "new rows wrong, right (%)": 100 * np.mean(second != y_new),
        "new rows on which they differ (%)": 100 * np.mean(first != second),
    }


# %% word_lab
SHOWN = [*range(6), *range(20, 26)]


@lab(
    n=steps(range(1, 7), start=2, label="substring length n"),
    panels=2,
    title="English or Italian?",
    alt="Left, the Gram matrix of sixty words, with a dark diagonal and a faint block "
    "for each language. Right, bars for the scores of twelve unseen words.",
    caption="Left: the normalised kernel on the training words; darker is more similar. "
    "Right: the scores of twelve test words, coloured by their true language.",
)
def word_lab(axes, n):
    matrix, bars = axes
    kernel = spectrum_kernel(n)
    model = SVC(kernel=kernel, C=10, tol=1e-8).fit(known, known_labels)
    f, K, K_new = model.decision_function(unseen), kernel(known, known), kernel(unseen, known)
    matrix.imshow(np.sqrt(K), cmap="Purples", vmin=0, vmax=1, interpolation="nearest")
    matrix.axhline(29.5, color=style.INK, lw=0.8)
    matrix.axvline(29.5, color=style.INK, lw=0.8)
    matrix.set_xticks([14.5, 44.5], ["English", "Italian"])
    matrix.set_yticks([14.5, 44.5], ["English", "Italian"], rotation=90, va="center")
    matrix.tick_params(length=0)
    bars.barh(range(12), f[SHOWN], color=[style.NEGATIVE] * 6 + [style.POSITIVE] * 6)
    bars.axvline(0, color=style.INK, lw=2)
    bars.set_yticks(range(12), [unseen[i] for i in SHOWN])
    bars.set(xlim=(-3.3, 3.3), ylim=(11.7, -0.7), xlabel="← English    score    Italian →")
    return {
        "features": 27**n,
        "training words right": int((model.predict(known) == known_labels).sum()),
        "test words right": int((unseen_labels * f > 0).sum()),
        "test words with no match": int((K_new.max(axis=1) == 0).sum()),
    }


# %% cover_lab
from scipy.optimize import linprog


def separable(rows, labels):
    signed = labels[:, None] * np.column_stack([rows, np.ones(len(rows))])
    nothing, ones = np.zeros(signed.shape[1]), np.ones(len(rows))
    return linprog(nothing, A_ub=-signed, b_ub=-ones, bounds=(None, None)).success


def cover(m, d):
    return 2 * sum(comb(m - 1, j) for j in range(d + 1))


def least_dimension(labels):
    powers = np.linspace(-1, 1, 8)[:, None] ** np.arange(1, 8)
    return next(d for d in range(8) if separable(powers[:, :d], labels))


# Swapping the classes does not change the answer, so half the labellings will do.
halves = np.array([(-1, *rest) for rest in product([-1, 1], repeat=7)])
needed = np.array([least_dimension(labels) for labels in halves])
counted = [2 * int((needed <= d).sum()) for d in range(8)]

# One labelling to show for each number of changes, with a polynomial that has a root at each.
ALONG = np.linspace(0.6, 8.4, 200)
EXAMPLES = []
for changes in range(8):
    roots = np.sort(np.array([4, 6, 1, 3, 7, 2, 5])[:changes]) + 0.5
    signs, curve = (-np.prod(roots - at[:, None], axis=1) for at in (np.arange(1, 9), ALONG))
    EXAMPLES.append((np.sign(signs), np.tanh(2 * curve / np.abs(signs).min())))


@lab(
    d=steps(range(8), start=2, label="dimensions d"),
    panels=2,
    title="Counting the separable labellings",
    alt="Left, eight labellings of eight points on a line, whose class changes 0 to 7 times. "
    "Those with at most d changes have a curve that passes above the triangles and below the "
    "circles. Right, the share of separable labellings against d, an S-shaped curve.",
    caption="Left: each line is one labelling of the same eight points. If it is separable, a "
    "polynomial score is drawn, squashed to fit: high at triangles and low at circles. If not, "
    "it is faint. Right: the share found by the solver, and Cover's formula.",
)
def cover_lab(axes, d):
    lines, share = axes
    lines.set(xlim=(0.3, 10.2), ylim=(-0.6, 8.5), xticks=range(1, 9), yticks=range(8))
    lines.set(xlabel="the eight points", ylabel="changes of class")
    lines.text(10.1, 8, "labellings of this sort", ha="right", va="center", color=style.MUTED)
    for changes, (labels, curve) in enumerate(EXAMPLES):
        can = changes <= d
        lines.plot([0.6, 8.4], [changes] * 2, color=style.tint(style.MUTED, 0.4), lw=0.7)
        if can:
            lines.plot(ALONG, changes + 0.33 * curve, color=style.INK, lw=1.2)
        for side, kind in ((-1, 0), (1, 1)):
            at = np.flatnonzero(labels == side) + 1
            look = {"color": style.CLASS_COLOURS[kind], "alpha": 1 if can else 0.3, "ms": 7}
            lines.plot(at, 0 * at + changes, ls="", marker=style.CLASS_MARKERS[kind], **look)
        tally = {"color": style.ACCENT, "weight": "bold"} if can else {"color": style.MUTED}
        lines.text(9.8, changes, 2 * np.sum(needed == changes), ha="right", va="center", **tally)
    formula = [cover(8, each) / 256 for each in range(8)]
    share.axhline(0.5, color=style.MUTED, lw=0.8, ls=":")
    share.plot(formula, color=style.INK, label="formula")
    share.plot(np.divide(counted, 256), "o", color=style.ACCENT, label="counted")
    share.plot(d, counted[d] / 256, "o", color=style.ACCENT, mec="white", ms=14)
    share.set(xlim=(-0.4, 7.4), ylim=(-0.05, 1.05), xticks=range(8))
    share.set(xlabel="dimensions d", ylabel="share separable")
    share.legend(loc="upper left")
    return {"counted": counted[d], "formula": cover(8, d), "share": counted[d] / 256}
