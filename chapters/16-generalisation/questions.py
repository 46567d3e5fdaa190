"""The predictions, self-tests, drills and pencil exercises of chapter 16."""

import itertools

import numpy as np

from svmbook import ask
from svmlib import SVC

# %% shattering
guess_shatter = ask.prediction(
    "Lines can give the corners of a triangle all 8 labellings. Add a fourth point.",
    ask.one(
        "When can lines give the four points all 16 labellings?",
        right="never, wherever it is",
        wrong={
            "if it completes a square": "Try labelling the corners like a chessboard.",
            "if it is inside the triangle": "Try giving it a label of its own.",
            "whenever no three are in line": "That was enough for three points. Try "
            "both arrangements in the lab.",
        },
        order=[
            "if it is inside the triangle",
            "if it completes a square",
            "whenever no three are in line",
            "never, wherever it is",
        ],
        was=[
            "if it is inside the triangle",
            "never, wherever it is",
            "if it completes a square",
            "whenever no three are in line",
        ],
    ),
    name="shattering",
    solution="""
    In each arrangement two of the 16 labellings fail. In the square, the diagonals cross,
    and no line can put one wholly on each side. With a point inside the triangle, any
    half-plane that holds the three corners holds that point too.
    """,
)
guess_shatter


# %% leave-one-out
guess_loo = ask.prediction(
    "Raise $C$ from 200 to 10,000, where the machine begins to overfit the moons.",
    ask.one(
        "Which will warn us, by rising?",
        right="the leave-one-out error",
        wrong={
            "the share of support vectors": "A narrower margin tends to hold fewer rows, "
            "whether or not it is a better one.",
            "both of them": "An upper bound need not move with the thing that it bounds.",
            "neither of them": "Each left-out row is a new row to the machine that is "
            "tested on it.",
        },
        order=[
            "the leave-one-out error",
            "the share of support vectors",
            "both of them",
            "neither of them",
        ],
    ),
    name="leave-one-out",
    solution="""
    The leave-one-out error rises from 3.5% to 6.5%, as the true risk rises from 3.3% to
    4.9%. The share of support vectors goes on falling, from 10.5% to 9%. It is never below
    the leave-one-out error, as we proved, but it would choose the wrong $C$.
    """,
)
guess_loo


# %% fresh-samples
guess_variance = ask.prediction(
    r"At $C = 10$, raising $\gamma$ from 1 to 30 nearly trebles the true risk of a single fit.",
    ask.one(
        "The true risk of the eleven fits' vote will",
        right="hardly change",
        wrong={
            "nearly treble too": "That would need the fits to go wrong in the same places.",
            "fall almost to zero": "The moons overlap, so no classifier can get near zero.",
        },
    ),
    name="fresh-samples",
    solution=r"""
    It stays near 4%. At large $\gamma$ each fit follows the accidents of its own rows, and
    the vote cancels them: the fault is variance. At $\gamma = 0.01$ the fits agree on a
    nearly straight boundary, and their vote is wrong more than 13% of the time: the fault is
    bias. A single fit does best in between.
    """,
)
guess_variance


# %% beside-logistic
guess_logistic = ask.prediction(
    "The two machines are fitted to the same two overlapping clouds, with $C = 1$.",
    ask.one(
        "They will have",
        right="similar boundaries, resting on different numbers of rows",
        wrong={
            "similar boundaries, resting on exactly the same rows": "Can the coefficient in "
            "{eq}`eq-logistic-alpha` ever be zero?",
            "very different boundaries, since only one has a margin": "Both keep $w$ short, "
            "and both penalise a small $y f$.",
        },
    ),
    name="beside-logistic",
    solution=r"""
    The boundaries nearly coincide. But the SVM's coefficients drop to exactly zero beyond
    $y f = 1$, so fewer than half of the rows count, while those of logistic regression only
    fade, and all 60 count.
    """,
)
guess_logistic


# %% vc-meaning
ask.question(
    "A family of classifiers has VC dimension 3.",
    ask.several(
        "Which of these must be true?",
        right={
            "Some set of 3 points is shattered.": "What must be shown to prove that the "
            "dimension is at least 3?",
            "No set of 4 points is shattered.": "What must be shown to prove that the "
            "dimension is no more than 3?",
        },
        wrong={
            "Every set of 3 points is shattered.": "Try lines in the plane, on three points "
            "that are in line.",
            "No set of 4 rows can be fitted perfectly.": "A line can separate a thousand rows, "
            "if their labels suit it.",
            "The classifiers have 3 parameters.": "That is so for lines in the plane, but the "
            "definition counts points.",
        },
    ),
    name="vc-meaning",
    level=1,
    hints=["The VC dimension is the size of the *largest* set that can take every labelling."],
    solution="""
    Some set of 3 points takes all 8 labellings, and every set of 4 has at least one labelling
    that the family cannot produce. Other sets of 3 may fail: lines cannot label three points
    in line $+, -, +$. And any number of rows may be fitted when their labels happen to suit.
    Parameters do not enter the definition.
    """,
)


# %% test-set-bound
ask.question(
    r"""
    A classifier, trained beforehand, is wrong on 8% of 600 i.i.d. test rows. Use
    Hoeffding's inequality for one side, with $\ln(1/\delta) = 3$, so that $\delta$ is about 0.05.
    """,
    ask.share(
        "What upper bound do you get for its true risk?",
        0.13,
        slips=[
            (0.05, "That is the allowance for luck. What is it added to?"),
            (0.0825, "Take the square root."),
            (0.08 + np.sqrt(3 / 600), "The denominator is $2m$."),
        ],
    ),
    ask.count(
        "How many test rows would halve the distance from the test error to the bound?",
        2400,
        slips=[(1200, "The number of rows is under a square root.")],
    ),
    name="test-set-bound",
    hints=["Use {eq}`eq-test-bound`."],
    check=lambda: [
        0.08 + next(t for t in np.arange(1, 100) / 1000 if 2 * 600 * t**2 > 3 - 1e-9),
        round(3 / (2 * 0.025**2)),
    ],
    solution=r"""
    The allowance is $\sqrt{3/1200} = 0.05$, so the bound is 13%. It falls like $1/\sqrt m$, so
    halving it takes four times the rows, which is 2,400.
    """,
)


# %% count-the-svs
ask.question(
    r"""
    A soft-margin SVM is trained on 500 rows, and has $w \ne 0$. It has 15 free and 25
    bound support vectors, and makes 10 training errors.
    """,
    ask.share(
        "What does the leave-one-out bound give, as a share of the rows?",
        0.08,
        slips=[
            (0.03, "A bound support vector can fail too."),
            (0.05, "A free support vector can fail too."),
            (0.02, "That is the training error. A row that is right now may fail when left out."),
            (0.1, "The misclassified rows are already among the support vectors."),
        ],
    ),
    ask.one(
        "What is certain to be at most that?",
        right="the leave-one-out error on these 500 rows",
        wrong={
            "the true risk of this fitted classifier": "The link to the true risk holds in "
            "expectation, over all training sets.",
            "the error on any test set of 500 rows": "A test set is random, and may be unlucky.",
        },
        was=[
            "the true risk of this fitted classifier",
            "the leave-one-out error on these rows",
            "the error on any test set of 500 rows",
        ],
    ),
    name="count-the-svs",
    level=1,
    hints=["Which rows can change the fit by leaving?"],
    check=lambda: [np.mean(np.repeat([0, 0.5, 1], [460, 15, 25]) > 0), None],
    solution=r"""
    Only the 40 support vectors can fail, so the leave-one-out error is at most $40/500$, or 8%.
    That is a fact about these rows. It says something about the true risk only in expectation,
    and for training on 499 rows.
    """,
)


# %% halve-the-capacity
ask.question(
    r"""
    The soft margin's bound on the true risk has the capacity term $2BR/\sqrt m$, where
    $\|w\| \le B$ and $\|x\| \le R$. Take $B$ and $R$ to be as small as that allows.
    """,
    ask.several(
        "Which of these halve that term?",
        right={
            "four times the rows, with $B$ and $R$ unchanged": "How does $m$ enter?",
            "a margin twice as wide, with $R$ and $m$ unchanged": r"The width is $2/\|w\|$. What "
            "does that allow for $B$?",
        },
        wrong={
            "half the features, with $B$, $R$ and $m$ unchanged": "Look for $d$ in the term.",
            "halving every feature, and keeping the same scores": "That halves $R$. What must "
            "happen to $w$?",
        },
    ),
    name="halve-the-capacity",
    hints=["The term depends only on the radius in units of the margin, and on $m$."],
    solution=r"""
    Four times the rows double $\sqrt m$, and twice the width halves $\|w\|$. The number of
    features does not enter. Halving every feature halves $R$, but the same scores then need
    weights twice as large, so $BR$ stays as it was.
    """,
)


# %% diagnose-variance
ask.question(
    """
    You train an RBF SVM on several independent training sets. Each fit has no training
    error and a high test error, and the fits disagree with each other on many test rows.
    """,
    ask.one(
        "What does that show?",
        right="high variance",
        wrong={
            "high bias": "Bias is the error that the fits share. These go their own ways.",
            "a solver that stopped early": "The fits are perfect on their own rows.",
        },
    ),
    ask.several(
        "Which are worth trying?",
        right={
            r"a smaller $\gamma$": "Which way makes the boundary smoother?",
            "more training rows": "What makes two training sets more alike?",
        },
        wrong={
            r"a larger $\gamma$": "That lets the boundary follow single rows more closely.",
            "a larger $C$": "That regularises less, and lets each row push harder.",
        },
    ),
    name="diagnose-variance",
    level=1,
    hints=["Do the fits make the same mistakes, or different ones?"],
    solution=r"""
    Each fit follows the accidents of its own rows, which is high variance. A smaller $\gamma$
    or more rows will usually lower it, and so may a smaller $C$.
    """,
)


# %% impossible-labelling
@ask.drill(title="The labelling that no line can give", level=1)
def impossible_labelling(rng):
    spots = rng.choice(25, size=4, replace=False)
    X = np.column_stack([spots // 5, spots % 5])
    ones = np.column_stack([X, np.ones(4)])
    a = np.array([(-1) ** i * round(np.linalg.det(np.delete(ones, i, 0))) for i in range(4)])
    if np.abs(a).min() < 3:  # three points are in line, or nearly so
        return None
    a = a * np.sign(a[0]) // np.gcd.reduce(a)
    positive, negative = np.flatnonzero(a > 0), np.flatnonzero(a < 0)
    few, many = sorted([positive + 1, negative + 1], key=len)
    why = (
        f"Row {few[0]} is inside the triangle of the other three"
        if len(few) == 1
        else f"The segment from row {few[0]} to row {few[1]} crosses the one from row "
        f"{many[0]} to row {many[1]}"
    )

    def by_turning_a_line():
        turn = np.linspace(0, 2 * np.pi, 720)
        orders = np.argsort(np.column_stack([np.cos(turn), np.sin(turn)]) @ X.T)
        made = {cut for n in (1, 2, 3, 4) for cut in (2 ** orders[:, :n]).sum(axis=1)}
        (missing,) = set(range(1, 16, 2)) - made
        return [[i for i in range(4) if missing >> i & 1]]

    return ask.variant(
        "Just one labelling of these four points makes row 1 positive and is not linearly "
        "separable.",
        ask.rows(
            "Pick all its positive rows, including row 1.",
            X,
            right=positive,
            slips=[
                (negative, "That split is right, but row 1 must be on the positive side."),
                ([0, 1, 2, 3], "A line that passes to one side of them all gives that."),
            ],
        ),
        hints=["Is one point inside the triangle of the others? If not, draw the diagonals."],
        check=by_turning_a_line,
        solution=rf"""
        {why}, so no line can part those two groups. In {{eq}}`eq-dependence` the numbers are
        $a = {ask.tex(a)}$, and their signs are the labels.
        """,
    )


# %% loo-on-a-line
@ask.drill(title="Leave one out, on a line", marks=3)
def loo_on_a_line(rng):
    x = np.sort(rng.choice(21, size=6, replace=False))
    y = np.repeat([-1, 1], 3)
    cuts = np.array([x[1] + x[3], x[2] + x[4]]) / 2
    if cuts[0] == x[2] or cuts[1] == x[3]:
        return None
    fails = np.array([x[2] > cuts[0], x[3] < cuts[1]])
    errors, t = int(fails.sum()), ask.tex
    verdicts = np.where(fails, "wrongly", "correctly")

    def by_training():
        fits = [SVC(kernel="linear", C=np.inf).fit(np.delete(x, i)[:, None], np.delete(y, i))
                for i in range(6)]
        return [
            [-fit.intercept_[0] / fit.coef_[0, 0] for fit in fits[2:4]],
            sum(int(fit.predict([[x[i]]])[0] != y[i]) for i, fit in enumerate(fits)),
        ]

    replies = {
        2: "That is the bound. Does each support vector really fail?",
        1: "Compare each support vector with the boundary that is found without it.",
        0: "That is the training error. Test each row on the fit that has not seen it.",
    }
    return ask.variant(
        f"""
        A hard-margin linear SVM is trained on negatives at $x = {x[0]}$, ${x[1]}$ and ${x[2]}$,
        and positives at $x = {x[3]}$, ${x[4]}$ and ${x[5]}$.
        """,
        ask.vector(
            "Where is the boundary without the negative support vector? And without the "
            "positive one?",
            cuts,
            names=["without −", "without +"],
            slips=[
                ([(x[2] + x[3]) / 2] * 2, "That is the boundary with all six rows."),
                (cuts[::-1], "Those are the wrong way round."),
            ],
        ),
        ask.count(
            "How many of the six rows are leave-one-out errors?",
            errors,
            slips=[(count, reply) for count, reply in replies.items() if count != errors],
        ),
        hints=["On a line, the boundary is midway between the nearest rows of the two classes."],
        check=by_training,
        solution=f"""
        The support vectors are ${x[2]}$ and ${x[3]}$, and no other row can fail. Without ${x[2]}$,
        the boundary is midway between ${x[1]}$ and ${x[3]}$, at ${t(cuts[0])}$, so ${x[2]}$ is
        classified {verdicts[0]}. Without ${x[3]}$, it is midway between ${x[2]}$ and ${x[4]}$, at
        ${t(cuts[1])}$, so ${x[3]}$ is classified {verdicts[1]}. The count is {errors}.
        """,
    )


# %% bound-terms
@ask.drill(title="The terms of the soft margin's bound", marks=2)
def bound_terms(rng):
    root, B, R = rng.choice([50, 100, 200]), rng.choice([2, 3, 4, 5]), rng.choice([0.5, 1.5, 2])
    m, (small, large) = root**2, rng.integers(1, 7, size=2) * root**2 // 100
    little, much = rng.choice([0.2, 0.4, 0.6]), rng.choice([2, 3, 4])
    ramp, capacity, t = (small * little + large) / m, 2 * B * R / root, ask.tex
    margins = np.repeat([1 - little, 1 - much, 2], [small, large, m - small - large])
    return ask.variant(
        rf"""
        There are {m:,} training rows, from a distribution with $\|x\| \le {t(R)}$. We allow scores
        $w \cdot x$ with $\|w\| \le {B}$. Under one of them, {small} rows have slack ${t(little)}$,
        {large} have slack ${much}$, and the rest have none.
        """,
        ask.number(
            "Find the mean ramp loss.",
            ramp,
            slips=[
                ((small * little + large * much) / m, "That is the hinge loss. Cut it at 1."),
                (large / m, "That is the training error. Rows inside the margin count in part."),
                ((small + large) / m, "A row with a slack below 1 counts for less than 1."),
            ],
        ),
        ask.number(
            "Find the capacity term, the second in {eq}`eq-soft-margin-bound`.",
            capacity,
            slips=[
                (capacity / 2, "That bounds the Rademacher complexity. A factor is missing."),
                (capacity / root, r"Divide by $\sqrt m$, not by $m$."),
            ],
        ),
        hints=[r"A row's ramp loss is $\min(1, \xi)$."],
        check=lambda: [np.interp(margins, [0, 1], [1, 0]).mean(), np.sqrt(4 * (B * R) ** 2 / m)],
        solution=rf"""
        A slack of ${much}$ is cut to 1, so the mean ramp loss is
        $({small} \cdot {t(little)} + {large})/{m} = {ramp:g}$. The capacity term is
        $2BR/\sqrt m = 2 \cdot {B} \cdot {t(R)}/{root} = {capacity:g}$.
        """,
    )


# %% three-families
def most_shattered(rules, points):
    """Give the size of the largest subset of the points that the rules shatter."""
    said = np.array([[rule(point) for point in points] for rule in rules])
    subsets = (s for n in range(1, 6) for s in itertools.combinations(range(len(points)), n))
    return max(len(s) for s in subsets if len(np.unique(said[:, s], axis=0)) == 2 ** len(s))


spans = list(itertools.combinations_with_replacement(np.arange(-2.5, 3), 2))
diamond = [(0, 2), (2, 0), (0, -2), (-2, 0), (0, 0), (1, 1)]

ask.question(
    """
    **Pencil.** Find the VC dimension of each family. For each, find a set that is shattered, and
    a labelling that defeats any larger set.
    """,
    ask.count(
        "On a line: positive when $x > a$, for any $a$.",
        1,
        slips=[(2, "This family cannot turn round. Can the left point alone be positive?")],
    ),
    ask.count(
        "On a line: positive when $a < x < c$, for any $a$ and $c$.",
        2,
        slips=[(3, "Try to leave out only the middle point."), (1, "Try two points again.")],
    ),
    ask.count(
        "In the plane: positive inside a rectangle whose sides are parallel to the axes.",
        4,
        slips=[
            (3, "The corners of an upright square fail, but one shattered set is enough."),
            (5, "Put a rectangle round the leftmost, rightmost, highest and lowest points."),
        ],
    ),
    name="three-families",
    hints=["For rectangles, try points at north, south, east and west."],
    check=lambda: [
        most_shattered([lambda x, a=a: x > a for a, _ in spans], range(-2, 3)),
        most_shattered([lambda x, s=s: s[0] < x < s[1] for s in spans], range(-2, 3)),
        most_shattered(
            [lambda x, s=s, t=t: s[0] < x[0] < s[1] and t[0] < x[1] < t[1]
             for s in spans for t in spans],
            diamond,
        ),
    ],
    solution=r"""
    A threshold gives one point either label, but cannot label two points $+, -$ from left to
    right, so $h = 1$. An interval can hold either of two points, both or neither, but cannot
    label three points $+, -, +$, so $h = 2$.

    A rectangle can hold any subset of $(\pm 1, 0)$ and $(0, \pm 1)$. Among any five points,
    pick a leftmost, a rightmost, a highest and a lowest. At least one point is not picked,
    and every rectangle that holds the picked ones holds it too. So it cannot be the only
    negative, and $h = 4$.
    """,
)


# %% limit-reached
def widest_through_origin(m):
    labels = np.random.default_rng(m).choice([-1, 1], size=m)
    mirrored = np.vstack([np.eye(m), -np.eye(m)]), np.concatenate([labels, -labels])
    return SVC(kernel="linear", C=np.inf, tol=1e-8).fit(*mirrored).margin_ / 2


ask.question(
    r"""
    **Pencil.** Take the $m$ points $e_1, \dots, e_m$ in $m$ dimensions, where $e_j$ has a 1 in
    place $j$ and zeros elsewhere. Give them any labels, and find the hyperplane through the origin
    with the largest geometric margin $M$.
    """,
    ask.number(
        "What is $M$ when $m = 25$?",
        0.2,
        slips=[
            (1, "That is the functional margin of $w = y$. Divide by its length."),
            (0.04, r"Divide by $\|w\|$, not by its square."),
            (0.4, "That is the width, from edge to edge."),
        ],
    ),
    ask.count(
        r"How many points with $\|x\| \le 1$ can be shattered with $M = \tfrac18$, at most, by "
        "hyperplanes through the origin in 1,000 dimensions?",
        64,
        slips=[
            (8, "The ratio $R/M$ is squared."),
            (1000, "That many can be shattered, but with what margin?"),
            (1001, "That is the VC dimension, which asks for no margin."),
        ],
    ),
    name="limit-reached",
    hints=[r"The constraint of point $j$ is $y_j w_j \ge 1$. Make $w$ as short as you can."],
    check=lambda: [widest_through_origin(25), round(widest_through_origin(64) ** -2)],
    solution=r"""
    Each weight must have $y_j w_j \ge 1$, so the shortest $w$ is the vector of labels. Its
    length is $\sqrt m$, and so $M = 1/\sqrt m$, whatever the labels are. For $m = 25$ that
    is 0.2.

    Here $R = 1$, so $m = (R/M)^2$ exactly: the limit that we proved cannot be improved.
    With $M = \tfrac18$ it is 64, and 64 of these points reach it. An RBF kernel with a huge
    $\gamma$ maps distinct rows to nearly this arrangement, which is why it fits any labels,
    and why the bound is then no comfort: $R\|w\|/\sqrt m$ is about 1 for balanced classes,
    however many rows there are.
    """,
)


# %% what-losses-estimate
def best_score(loss):
    scores = np.linspace(-3, 3, 6001)
    return scores[np.argmin(0.8 * loss(scores) + 0.2 * loss(-scores))]


ask.question(
    r"""
    **Pencil.** At some point $x$, the label is $+1$ with probability 0.8. You may choose
    the score $f$ there freely, with no regularisation. Find the score with the least
    expected loss.
    """,
    ask.number(
        r"For the hinge loss, $\max(0, 1 - y f)$:",
        1,
        slips=[
            (0.6, "That is the expected label, which minimises the *squared* error."),
            (0.8, "That is the probability. Does the expected loss stop falling there?"),
            (0.4, "That is the least expected loss. At which score is it reached?"),
        ],
    ),
    ask.number(
        r"For the logistic loss, $\ln(1 + e^{-y f})$:",
        np.log(4),
        slips=[
            (4, "That is $e^f$."),
            (0.8, "That is the probability, which is a function of the score."),
            (-np.log(4), "Check the sign. Which label is more likely?"),
        ],
    ),
    name="what-losses-estimate",
    level=3,
    hints=[
        r"The expected loss is $0.8\,\ell(f) + 0.2\,\ell(-f)$.",
        "The first is made of straight pieces, so find their slopes. Differentiate the second.",
    ],
    check=lambda: [
        best_score(lambda z: np.maximum(0, 1 - z)),
        best_score(lambda z: np.logaddexp(0, -z)),
    ],
    solution=r"""
    Write $p = 0.8$. Between $-1$ and $1$ the expected hinge loss is
    $p(1 - f) + (1 - p)(1 + f)$, with the slope $1 - 2p$, which is negative. Below $-1$ the slope is
    $-p$, and above 1 it is $1 - p$. So the best score is 1, and it would be for any $p$ between
    $\tfrac12$ and 1.

    The expected logistic loss has the derivative $-p/(1 + e^f) + (1 - p)e^f/(1 + e^f)$,
    which is zero at $e^f = p/(1 - p)$. So $f = \ln 4 \approx 1.39$.

    Both scores have the sign of the likelier label, so both losses aim at the classifier
    with the Bayes error. But only the logistic score lets us recover $p$, as
    $1/(1 + e^{-f})$. That is why an SVM's scores must be [calibrated](14-practice.md)
    before they are read as probabilities.
    """,
)


# %% penalty-stops-mattering
ask.question(
    r"""
    **Predict, then slide.** In [the lab of fresh samples](#lab-fresh-samples), set
    $\gamma = 30$ and $C = 30$. Then raise $C$ to 100.
    """,
    ask.one(
        "The disagreement between the fits will",
        right="stay as it is",
        wrong={
            "rise clearly": "That is the usual trend. But is any multiplier at its upper bound?",
            "fall clearly": "A larger $C$ regularises less, if it does anything.",
        },
        order=["fall clearly", "stay as it is", "rise clearly"],
    ),
    ask.one(
        r"At this $\gamma$, the share of rows that are support vectors is",
        right="over three quarters",
        wrong={
            "under a quarter": "Each row's kernel now reaches hardly any other row. What else "
            "could give it a score of 1?",
            "about a half": "Think of the limit in which the Gram matrix is the identity.",
        },
        order=["under a quarter", "about a half", "over three quarters"],
    ),
    name="penalty-stops-mattering",
    hints=[
        r"A large $\gamma$ makes the rows nearly orthogonal, as in exercise "
        "{{exercise: The limit is reached}}."
    ],
    solution=r"""
    Nothing changes. Most rows are nearly orthogonal in feature space, so each must supply
    its own score, with a multiplier of about 1. None reaches 30, so these fits are already
    hard-margin fits, and a looser box makes no difference. For the same reason most rows
    are support vectors, and the leave-one-out bound is nearly useless. Here it is $\gamma$
    that must come down.
    """,
)
