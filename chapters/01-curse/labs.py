"""The labs, figures and playgrounds of chapter 1."""

import numpy as np

from svmbook import adapt, lab, once, plot, slider, steps, still, style
from svmlib import SVC, Perceptron, datasets

from .lesson import X_train, margin_bound, y_train

# %% empty_cells
def share_visited(m, d):
    """The expected share of 10**d cells that hold at least one of m random rows."""
    return -np.expm1(m * np.log1p(-(10.0**-d)))


@still(
    panels=2,
    alt="Left: 100 dots on a ten by ten grid, with about a third of the cells empty. "
    "Right: the share of cells visited falls from all to none as features are added, "
    "and more rows only delay the fall.",
    caption="Left: 100 rows in two dimensions, with the cells that they visit shaded. "
    "Right: the expected share visited. A hundred times as many rows buy just two "
    "more features.",
)
def empty_cells(axes):
    left, right = axes
    rows = np.random.default_rng(1).random((100, 2))
    cuts = np.linspace(0, 1, 11)
    visited = np.histogram2d(*rows.T, bins=[cuts, cuts])[0].T > 0
    left.pcolormesh(cuts, cuts, visited, cmap="Greys", vmax=4, ec="silver", lw=0.5)
    left.scatter(*rows.T, s=14, color=style.INK)
    left.set(aspect="equal", xlabel="first feature", ylabel="second feature")
    ds = np.arange(1, 11)
    for power, colour in [(2, style.MUTED), (4, style.INK), (6, style.ACCENT)]:
        right.plot(ds, 100 * share_visited(10**power, ds), "o-", color=colour, ms=4)
        name = f"{10**power:,} rows"
        plot.label(right, power + 0.95, 39, name, color=colour, size=10, rotation=-79)
    right.set(xlabel="number of features d", ylabel="cells visited (%)", xticks=ds)


# %% skin_of_a_ball
bell = np.random.default_rng(2).normal(size=(1000, 102))
bearing = np.random.default_rng(3).uniform(0, 2 * np.pi, 1000)
ball_dimensions = [*range(2, 11), 12, 15, 20, 25, 30, 40, 50, 60, 80, 100]


@lab(
    d=steps(ball_dimensions, label="dimensions d"),
    panels=2,
    title="The skin of a ball",
    alt="Points drawn at their distance from the centre of a ball, and a histogram of "
    "those distances. As the dimension grows, the points crowd into a thin ring.",
    caption="Each dot is drawn at its true distance from the centre, in an arbitrary "
    "direction. Purple dots are in the skin.",
)
def skin_of_a_ball(axes, d):
    left, right = axes
    # A point spread evenly over a sphere in d + 2 dimensions, with two of its
    # coordinates dropped, is spread evenly through the ball in d dimensions.
    r = np.linalg.norm(bell[:, :d], axis=1) / np.linalg.norm(bell[:, : d + 2], axis=1)
    turn = np.linspace(0, 2 * np.pi, 200)
    left.fill(np.cos(turn), np.sin(turn), fc=style.tint(style.ACCENT), ec=style.INK)
    left.fill(0.9 * np.cos(turn), 0.9 * np.sin(turn), fc="white", ec=style.MUTED, lw=1)
    colours = np.where(r > 0.9, style.ACCENT, style.MUTED)
    left.scatter(r * np.cos(bearing), r * np.sin(bearing), s=7, c=colours, lw=0)
    left.set(xlim=(-1.04, 1.04), ylim=(-1.04, 1.04), aspect="equal")
    left.set_axis_off()
    counts, cuts = np.histogram(r, bins=10, range=(0, 1))
    bars = [style.MUTED] * 9 + [style.ACCENT]
    right.bar(cuts[:-1] + 0.05, counts / 10, width=0.09, color=bars)
    right.set(xlim=(0, 1), ylim=(0, 104), xlabel="distance from the centre")
    right.set_ylabel("share of the points (%)")
    return {
        "in the skin, counted": f"{np.mean(r > 0.9):.1%}",
        "by formula": f"{1 - 0.9**d:.1%}",
    }


# %% nearest_and_farthest
cube = np.random.default_rng(4).random((501, 1000))
# Column d - 1 holds the distances that the first d features give.
distances = np.sqrt(np.cumsum((cube[1:] - cube[0]) ** 2, axis=1))
dimensions = np.array(
    [2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
)
nearness = (distances.min(axis=0) / distances.max(axis=0))[dimensions - 1]


@lab(
    d=steps(dimensions.tolist(), label="dimensions d"),
    panels=2,
    title="Nearest and farthest",
    alt="A histogram of the distances from one point to 500 others narrows to a spike "
    "as the dimension grows, while the ratio of nearest to farthest climbs towards 1.",
    caption="Left: the distances from one point to 500 rows, each divided by the "
    "largest. Right: the nearest distance divided by the farthest.",
)
def nearest_and_farthest(axes, d):
    left, right = axes
    gaps = distances[:, d - 1]
    near, far = gaps.min(), gaps.max()
    counts, cuts = np.histogram(gaps / far, bins=40, range=(0, 1))
    left.stairs(counts, cuts, fill=True, color=style.tint(style.INK, 0.45))
    left.plot([near / far] * 2, [0, 262], color=style.ACCENT)
    left.plot([1, 1], [0, 284], color=style.INK)
    plot.label(left, max(near / far, 0.1), 273, "nearest", color=style.ACCENT, size=10)
    plot.label(left, 1, 295, "farthest", size=10)
    left.set(xlim=(-0.02, 1.13), ylim=(0, 310), ylabel="rows")
    left.set_xlabel("distance ÷ farthest distance")
    plot.curve(right, dimensions, nearness, at=d, color=style.ACCENT)
    right.axhline(1, color=style.MUTED, lw=1, ls=":")
    right.set(xscale="log", ylim=(0, 1.05), xlabel="dimensions d")
    right.set_xticks([2, 10, 100, 1000], ["2", "10", "100", "1,000"])
    right.set_ylabel("nearest ÷ farthest")
    return {"nearest": near, "farthest": far, "nearest ÷ farthest": near / far}


# %% first_and_widest [own-table]
X_test, y_test = datasets.separable(m=4000, seed=1)
noise_counts = [0, 5, 10, 20, 50, 100, 200, 500]
orders = range(1, 13)


def with_noise(rows, count, seed):
    noise = np.random.default_rng(seed).normal(size=(count, len(rows))).T
    return np.hstack([rows, noise])


def shuffled(order, m):
    return np.random.default_rng(order).permutation(m)


def widest_of(X, y):
    model = SVC(kernel="linear", C=np.inf, tol=1e-8)
    adapt.require(model.kernel == "linear", "the linear kernel, to compare two lines")
    return model.fit(X, y)


@once
def noise_trial(X, y, X_new, y_new):
    """Give the test errors (%) at each noise count: the SVM's, then each order's."""
    adapt.require(len(X) <= 1000, "at most 1,000 rows, since it makes 104 fits")
    adapt.separable(X, y)
    wide, wide_new = with_noise(X, 500, seed=5), with_noise(X_new, 500, seed=6)
    errors = []
    for count in noise_counts:
        rows, new_rows = wide[:, : 2 + count], wide_new[:, : 2 + count]
        firsts = [Perceptron(order=shuffled(n, len(y))).fit(rows, y) for n in orders]
        errors.append([1 - one.score(new_rows, y_new) for one in [widest_of(rows, y), *firsts]])
    return 100 * np.transpose(errors)


def tilt(w):
    """Give the direction of w, in degrees."""
    return np.degrees(np.arctan2(w[1], w[0]))


@lab(
    X_train,
    y_train,
    X_test,
    y_test,
    order=steps(orders, label="row order", play=True),
    panels=2,
    title="The first separator and the widest",
    alt="Left: two classes, the SVM's fixed margin, and a perceptron's line that jumps "
    "with the row order. Right: both test errors rise with the number of noise "
    "features, the perceptron's above the SVM's.",
    caption="Circles are negative rows and triangles positive. Purple is the "
    "perceptron and black the SVM, whose margin lies between the dashed lines. The "
    "faint curves are the perceptron's other orders. Every model here has a training "
    "error of zero. The readout gives the direction of w, and the test error with 100 "
    "noise features.",
)
def first_and_widest(axes, X, y, X_new, y_new, order):
    left, right = axes
    centre, spread = adapt.plane(X).mean(axis=0), X.std(axis=0)
    if np.any((abs(centre) > 1) | (spread < 0.5) | (spread > 2)):
        # In awkward units a perceptron is very slow.
        X, X_new = ((rows - centre) / np.where(spread, spread, 1) for rows in (X, X_new))
        plot.note(left, "The rows are standardised.")
    errors = noise_trial(X, y, X_new, y_new)
    first, widest = Perceptron(order=shuffled(order, len(y))).fit(X, y), widest_of(X, y)
    plot.window(left, X)
    plot.decision(left, widest, X, y, support=False)
    w, b = first.coef_[0], first.intercept_[0]
    foot = -b * w / (w @ w)
    left.axline(foot, foot + np.array([-w[1], w[0]]), color=style.ACCENT, lw=2.5)
    right.plot(errors[1:].T, color=style.tint(style.ACCENT, 0.22), lw=1)
    right.plot(errors[order], "o-", color=style.ACCENT, label="perceptron")
    right.plot(errors[0], "s-", color=style.INK, label="SVM")
    right.set_xticks(range(len(noise_counts)), noise_counts)
    right.set(xlabel="noise features added", ylabel="test error (%)")
    right.set_ylim(-1, max(30, errors.max() + 1))
    right.legend(loc="upper left")
    at = noise_counts.index(100)
    return {
        "perceptron's angle": f"{tilt(w):.0f}°",
        "SVM's angle": f"{tilt(widest.coef_[0]):.0f}°",
        "perceptron's error": f"{errors[order, at]:.1f}%",
        "SVM's error": f"{errors[0, at]:.1f}%",
    }


# %% fit_against_capacity
crowd, crowd_labels = datasets.overlapping(m=20_000)
fresh, fresh_labels = datasets.overlapping(m=20_000, seed=1)
across = np.array([0.8, 0.6])
radius = 3.15  # This source never gives a longer row.
half_widths = np.arange(1, 21) / 10
clearance = crowd_labels * (crowd @ across)
close = np.mean(clearance[:, None] < half_widths, axis=0)
capacity = 2 * radius / half_widths / np.sqrt(len(crowd))
bounds = margin_bound(close, radius / half_widths, len(crowd), delta=0.05 / 20)
test_error = np.mean(fresh_labels * (fresh @ across) <= 0)


@lab(
    M=slider(0.1, 2, step=0.1, start=1, label="half-width M"),
    panels=2,
    title="Fit against capacity",
    alt="Left: a margin of adjustable width over two overlapping classes. Right: as it "
    "widens, the share of close rows rises and the capacity term falls, so the bound "
    "has a lowest point. The test error lies well below it.",
    caption="Left: 200 of the 20,000 rows; those that clear the margin are faded. "
    "Right: the bound, and its first two terms.",
)
def fit_against_capacity(axes, M):
    left, right = axes
    plot.window(left, [[-3, -3], [3, 3]], pad=0)
    plot.road(left, across / M, 0)
    rows, labels, near = crowd[:200], crowd_labels[:200], clearance[:200] < M
    plot.points(left, rows[~near], labels[~near], size=26, opacity=0.3)
    plot.points(left, rows[near], labels[near], size=26)
    green = style.CLASS_COLOURS[2]
    plot.curve(right, half_widths, 100 * close, at=M, lw=1.5)
    plot.curve(right, half_widths, 100 * capacity, at=M, color=green, lw=1.5)
    plot.curve(right, half_widths, 100 * bounds, at=M, color=style.ACCENT, lw=3)
    right.axhline(100 * test_error, color=style.MUTED, lw=1, ls=":")
    plot.label(right, 0.95, 77, "the bound", color=style.ACCENT)
    plot.label(right, 1.62, 54, "close rows")
    plot.label(right, 0.33, 4, "capacity", color=green)
    plot.label(right, 1.7, 100 * test_error + 4, "test error", color=style.MUTED)
    right.set(xlim=(0, 2.1), ylim=(0, 100), xlabel="half-width M", ylabel="per cent")
    at = np.argmin(abs(half_widths - M))
    return {
        "close rows": f"{close[at]:.1%}",
        "capacity term": f"{capacity[at]:.1%}",
        "bound": f"{bounds[at]:.1%}",
        "test error": f"{test_error:.1%}",
    }
