"""The labs, figures and playgrounds of chapter 17."""

import re
import textwrap

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from svmbook import adapt, lab, plot, steps, style
from svmlib import SVC

from .lesson import (
    X_all,
    X_train,
    X_valid,
    d,
    frequency,
    labels,
    m,
    model,
    texts,
    train,
    valid,
    words,
    y_train,
    y_valid,
)

# %% growing_vocabulary
commonest = np.argsort(-frequency, kind="stable")
sizes = [size for size in (10, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000) if size < d]
sizes.append(d)
shuffled = np.random.default_rng(1).permutation(labels)


def growth(truth):
    """Give the training accuracy, validation accuracy and margin width at each size."""
    results = []
    for size in sizes:
        rows = normalize(X_all[:, commonest[:size]])
        fit = SVC(kernel="linear", C=30).fit(rows[train], truth[train])
        adapt.require(fit.kernel == "linear", "the linear kernel")
        width = 2 / np.linalg.norm(sparse.csr_array(fit.coef_).data)
        results.append([fit.score(rows[part], truth[part]) for part in (train, valid)] + [width])
    return np.array(results).T


grown = {"true labels": growth(labels), "shuffled labels": growth(shuffled)}


@lab(
    size=steps(sizes, start=100, label="words kept"),
    panels=2,
    title="A growing vocabulary",
    alt="Accuracy against the number of words. Training accuracy reaches 100% for true and "
    "for shuffled labels. Validation accuracy rises only for the true ones.",
    caption="A linear SVM with C = 30, on the commonest words. At the dotted line there are "
    "as many features as training rows.",
)
def growing_vocabulary(axes, size):
    shown = {}
    for ax, (name, (seen, unseen, widths)) in zip(axes, grown.items(), strict=True):
        ax.set(xscale="log", xlabel="words kept, $d$", ylim=(30, 103), title=name)
        ax.set(ylabel="accuracy (%)")
        ax.axvline(m, color=style.MUTED, ls=":", lw=1.2)
        plot.curve(ax, sizes, 100 * seen, at=size, color=style.MUTED, label="training")
        plot.curve(ax, sizes, 100 * unseen, at=size, color=style.ACCENT, label="validation")
        ax.legend(loc="lower left", ncols=2)
        shown[f"margin width, {name}"] = widths[sizes.index(size)]
    return shown


# %% heaviest_words
def word_machine(C):
    fit = SVC(kernel="linear", C=C, tol=1e-6).fit(X_train, y_train)
    adapt.require(fit.kernel == "linear", "the linear kernel, which has a weight for each word")
    return fit, sparse.csr_array(fit.coef_).toarray()[0]


# A short validation paragraph that the machine gets right, although some words disagree.
usual, weights = word_machine(1)
fitting = (np.char.str_len(texts[valid]) < 280) & (y_valid * usual.decision_function(X_valid) > 0.3)
against = (-y_valid[:, None] * X_valid.toarray() * weights).clip(0).sum(axis=1)
example = valid[np.argmax(fitting * against)]


@lab(
    C=steps([0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 5, 20, 100], start=1),
    panels=2,
    title="The heaviest words",
    alt="Left, bars for the six most positive and six most negative weights. Right, the words "
    "of one paragraph, each tinted by its vote.",
    caption="Bars to the right vote for statistics, and bars to the left for signal processing. "
    "In the paragraph, from SciPy's documentation, a deeper tint is a larger vote, and words "
    "that vote for signal processing are in italics.",
)
def heaviest_words(axes, C):
    bars, page = axes
    fit, w = word_machine(C)
    heavy = np.argsort(w)[np.r_[:6, -6:0]]
    colours = np.where(w > 0, style.POSITIVE, style.NEGATIVE)
    bars.barh(range(12), w[heavy] / np.abs(w).max(), color=colours[heavy])
    bars.set(xlim=(-1.05, 1.05), yticks=[], xlabel="weight, as a share of the largest")
    for place, j in enumerate(heavy):
        side = "right" if w[j] > 0 else "left"
        bars.text(-0.04 * np.sign(w[j]), place, words[j], ha=side, va="center")

    votes = dict(zip(words, w * X_all[[example]].toarray()[0], strict=True))
    largest = max(map(abs, votes.values()))
    page.set(xlim=(0, 32), ylim=(11.5, -1))
    page.axis("off")
    for line, text in enumerate(textwrap.wrap(texts[example], 31)):
        for word in re.finditer(r"\w+", text):
            vote = votes.get(word[0], 0) / largest
            tint = style.tint(style.POSITIVE if vote > 0 else style.NEGATIVE, 0.7 * abs(vote))
            page.barh(line, len(word[0]) + 0.4, left=word.start() - 0.2, color=tint)
            look = {"family": "monospace", "size": 10, "ha": "center", "va": "center"}
            slant = "italic" if vote < 0 else "normal"
            page.text(sum(word.span()) / 2, line, word[0], style=slant, **look)
    return {
        "largest |w|": np.abs(w).max(),
        "paragraph's score": fit.decision_function(X_all[[example]])[0],
        "support vectors": f"{len(fit.support_)} of {m}",
        "validation accuracy": f"{fit.score(X_valid, y_valid):.1%}",
    }


# %% vanishing_weights
from sklearn.svm import LinearSVC

penalties = [0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10]
lean = [
    LinearSVC(penalty="l1", C=C, tol=1e-3, max_iter=100_000, random_state=0).fit(X_train, y_train)
    for C in penalties
]
paths = np.array([fit.coef_[0] for fit in lean])
lean_accuracy = np.array([fit.score(X_valid, y_valid) for fit in lean])
earliest = np.argsort(-np.count_nonzero(paths, axis=0), kind="stable")[:30]


@lab(
    C=steps(penalties, start=0.5),
    panels=2,
    title="Weights that vanish",
    alt="Left, thirty weights against C: each is exactly zero until C passes its own "
    "threshold. Right, validation accuracy rises from a guess as C lets words in.",
    caption="Left: the 30 words that last longest as C falls. Right: the dotted line is "
    "the ordinary SVM, with its L2 penalty and C = 1.",
)
def vanishing_weights(axes, C):
    left, right = axes
    w = paths[penalties.index(C)]
    for path in paths[:, earliest].T:
        left.plot(penalties, path, lw=1, color=style.POSITIVE if path.sum() > 0 else style.NEGATIVE)
    left.axvline(C, color=style.INK, lw=1.5)
    left.set(xscale="log", xlabel="$C$", ylabel="weight")
    right.set(xscale="log", xlabel="$C$", ylabel="validation accuracy (%)", ylim=(30, 100))
    right.axhline(100 * model.score(X_valid, y_valid), color=style.MUTED, ls=":")
    plot.curve(right, penalties, 100 * lean_accuracy, at=C, color=style.ACCENT)
    heaviest = [words[j] for j in np.argsort(-np.abs(w))[:3] if w[j]]
    return {
        "words in use": f"{np.count_nonzero(w)} of {d}",
        "heaviest": ", ".join(heaviest) or "none",
        "validation accuracy": f"{lean_accuracy[penalties.index(C)]:.1%}",
    }
