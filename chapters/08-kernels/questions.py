"""The predictions, self-tests, drills and pencil exercises of chapter 8."""

import numpy as np
from sklearn import svm

from svmbook import ask
from svmlib import check_psd

from .labs import SIMILARITIES, counted, cover, town

# %% lowest-similarity
guess_school = ask.prediction(
    "Bar and home have similarity 0.9, and so have home and school. Each has 1 with itself.",
    ask.one(
        "The similarity $s$ of bar and school can go down to",
        right="about 0.6",
        wrong={
            "0": "That would put them at right angles, though each is close to home.",
            "0.81": r"That is $0.9 \times 0.9$, with the school a quarter of the way round its "
            "circle. It can go further.",
            "0.9": "Two places near home need not be as near to each other.",
        },
        order=["0", "about 0.6", "0.81", "0.9"],
    ),
    name="lowest-similarity",
    solution=r"""
    Only down to 0.62. The school is furthest from the bar when it is straight across the circle,
    at distance $2\sqrt{0.19}$. So we need $2 - 2s \le 4 \times 0.19$, which is $s \ge 0.62$. Two
    things that are each very similar to home must be fairly similar to each other.

    At that very value the least eigenvalue of $K$ passes through zero. The places exist exactly
    when no eigenvalue is negative.
    """,
)
guess_school


# %% substring-length
guess_length = ask.prediction(
    "Longer substrings are more telling: `ght` says more than `g`. Let $n$ grow from 1 to 6.",
    ask.one(
        "The number of test words that are right will",
        right="rise, then fall to about a guess",
        wrong={
            "keep rising, as features are added": "A long substring tells nothing unless a "
            "training word has it too.",
            "rise, then stay at its best level": "The features of length 6 replace the shorter "
            "ones. How often will they match?",
        },
    ),
    name="substring-length",
    solution="""
    It does best at $n = 2$, with 34 of the 40 test words right. Single letters carry less
    information, and at $n = 1$ the Gram matrix is dark all over. Long substrings are more telling
    when they match, but they hardly ever do. At $n = 6$ the Gram matrix is almost the identity,
    and 38 of the test words share no substring with any training word. Their score is just $b$.
    The machine still gets all 60 training words right, and on new words it does about as well as
    a guess.
    """,
)
guess_length


# %% half-and-all
guess_cover = ask.prediction(
    "Eight points on a line are mapped to their first $d$ powers. They have 256 labellings.",
    ask.one(
        "The least $d$ at which half of the labellings are separable is",
        right="3",
        wrong={
            "4": "Nearly. The bias is one more unknown, and it helps too.",
            "6": "The count does not double with each dimension: it is an S-shaped curve.",
        },
        order=["3", "4", "6"],
    ),
    ask.one(
        "The least $d$ at which all of them are separable is",
        right="7",
        wrong={
            "6": "How often must the score change sign if the labels alternate?",
            "8": "Count the unknowns, with the bias, against the eight points.",
        },
        order=["6", "7", "8"],
    ),
    name="half-and-all",
    solution="""
    Three dimensions separate exactly half, and seven separate them all. On the bare line, $d = 1$,
    only 16 labellings can be separated. Each new dimension brings in one more line of the
    picture: the labellings whose class changes exactly $d$ times.
    """,
)
guess_cover


# %% mercer-condition
ask.question(
    "You have written down a function $k(x, z)$.",
    ask.several(
        "Which of these must hold if it is to be a kernel?",
        right={
            "It is symmetric in $x$ and $z$.": "Does a dot product depend on the order of its "
            "two vectors?",
            "No Gram matrix has a negative eigenvalue.": r"What would $v^\top K v$ be along that "
            "eigenvector, and what does it measure?",
        },
        wrong={
            "None of its values is negative.": "Try the linear kernel on $x = 1$ and $z = -1$.",
            "No Gram matrix has a zero eigenvalue.": "Repeat a row, and any kernel gives one.",
            "It has $k(x, x) = 1$ for every row.": "That is a normalised kernel. Is the linear "
            "kernel one?",
        },
    ),
    ask.one(
        "To be sure that it is a kernel, you need it to pass on",
        right="every finite set of rows",
        wrong={
            "the rows of the training set": "That gives a map for those rows. New rows need a "
            "place in the same space.",
            "every set of three rows": "Four rows can fail when every three of them pass.",
        },
    ),
    name="mercer-condition",
    level=1,
    hints=["The linear kernel is a kernel. Which of these does it break?"],
    solution="""
    It must be symmetric, and its Gram matrix must be positive semidefinite. This must hold on
    every finite set of rows, and not only on the training set. Negative entries and zero
    eigenvalues are both allowed.
    """,
)


# %% too-similar
ask.question(
    "A colleague's similarity has $k(x, x) = k(z, z) = 1$ and $k(x, z) = 1.2$.",
    ask.number(
        r"If it had a feature map, what would $\|\phi(x) - \phi(z)\|^2$ be?",
        -0.4,
        slips=[
            (0.8, "The cross term appears twice when you expand the square."),
            (4.4, "That is for the sum of the two vectors, not their difference."),
            (0.4, "Keep the sign that the formula gives, however odd it looks."),
        ],
    ),
    ask.one(
        "Can it be a kernel?",
        right="No, whatever its values on other rows may be.",
        wrong={
            "Yes, since it is symmetric and positive.": "Positive entries do not make a matrix "
            "PSD. What does your first answer say?",
            "That depends on its values on other rows.": "It takes all sets of rows to prove a "
            "kernel. How many does it take to refute one?",
        },
        was=[
            "That depends on its values on other rows.",
            "Yes, since it is symmetric and positive.",
            "No, whatever its other values are.",
        ],
    ),
    name="too-similar",
    level=1,
    hints=["Use {eq}`eq-kernel-distance`."],
    check=lambda: [2 * check_psd([[1, 1.2], [1.2, 1]]).min_eigenvalue, None],
    solution="""
    It cannot. By {eq}`eq-kernel-distance`, the squared distance between the mapped rows would be
    $1 - 2.4 + 1 = -0.4$. The witness is $v = (1, -1)$.
    """,
)


# %% silent-solver
ask.question(
    """
    You fit scikit-learn's `SVC` with a similarity of your own. It finishes with no warning,
    and has a fair test accuracy.
    """,
    ask.one(
        "What does that prove about the similarity?",
        right="Nothing: it may or may not be a kernel.",
        wrong={
            "It is a kernel, or the solver would not stop.": "The box keeps the dual bounded, "
            "whether or not it is concave.",
            "It is PSD on the training rows, at least.": "The solver never finds the "
            "eigenvalues of the whole matrix.",
            "It is a kernel, or it could not generalise.": r"The function $x \cdot z - 1$ "
            "classifies as well as the linear kernel does.",
        },
    ),
    name="silent-solver",
    level=1,
    hints=["When does a solver stop?"],
    solution="""
    Nothing. The solver stops wherever no small step improves the dual, and such places exist
    whether or not the dual is concave. Test the Gram matrix, and if it passes, look for a proof.
    """,
)


# %% twenty-points
ask.question(
    "Twenty points are in general position, and the hyperplane has a bias.",
    ask.count(
        "In how many dimensions are exactly half of their labellings separable?",
        9,
        slips=[(10, "That would be so with no bias. The bias is one more unknown.")],
    ),
    ask.count(
        "What is the least number of dimensions in which all are?",
        19,
        slips=[
            (20, "That is enough, but the bias lets you do with fewer."),
            (18, "Twice the dimension for half is not quite enough."),
        ],
    ),
    name="twenty-points",
    level=1,
    hints=["When does the sum in {eq}`eq-cover` take half of the coefficients, and when all?"],
    check=lambda: [[cover(20, d) for d in range(30)].index(2**n) for n in (19, 20)],
    solution=r"""
    Half are separable when $20 = 2(d + 1)$, so at $d = 9$. All are separable once
    $20 \le d + 1$, so from $d = 19$.
    """,
)


# %% no-regulariser
ask.question(
    r"""
    The proof of the representer theorem splits $w$ into $w_\parallel$, in the span of the
    mapped rows, and $w_\perp$. Suppose that the objective is the loss alone, with no $\|w\|^2$.
    """,
    ask.one(
        "Which step now fails?",
        right=r"Dropping $w_\perp$ strictly lowers the objective.",
        wrong={
            r"Dropping $w_\perp$ changes no training score.": "That needs only a right angle "
            "with every mapped row.",
            r"Every $w$ can be split into two such parts.": "That is geometry, and owes nothing "
            "to the objective.",
            r"The squared lengths of the parts add up to $\|w\|^2$.": "Pythagoras still holds. "
            "Does the objective care?",
        },
    ),
    name="no-regulariser",
    hints=[r"Which term of the objective could feel $w_\perp$?"],
    solution=r"""
    The part $w_\perp$ still changes no training score, but now it adds nothing to the objective,
    so dropping it is no longer a strict improvement. If there is an optimum, some optimum still
    lies in the span. But unless the span is the whole feature space there are others that do
    not, and they may score new rows quite differently.
    """,
)


# %% gram-test
@ask.drill(title="Could this be a Gram matrix?", marks=3)
def gram_test(rng):
    # Equal first and last rows, but for their order, make (1, 0, -1) an eigenvector.
    a, b, middle = rng.integers(2, 7), rng.choice([-4, -3, -2, -1, 1, 2, 3, 4]), rng.integers(1, 7)
    s = rng.integers(1 - a, a)
    K, v = np.array([[a, b, s], [b, middle, b], [s, b, a]]), np.array([1, rng.choice([-1, 1]), 1])
    determinant, value, t = (a + s) * middle - 2 * b**2, v @ K @ v, ask.tex
    if b**2 > a * middle or not 0 < abs(determinant) <= 8:  # every pair of rows passes
        return None
    yes, no = "Yes: it is positive semidefinite.", "No: it has a negative eigenvalue."
    reply = r"One $v$ can refute a matrix, but not prove it. Is $v^\top K v$ negative for any?"
    if determinant > 0:
        right, wrong = yes, {no: r"Negative entries do no harm. Is $v^\top K v$ ever negative?"}
        verdict = "positive, so no $v$ is a witness, and $K$ is PSD"
    else:
        right, wrong = no, {yes: reply}
        verdict = "negative, so this $v$ is a witness, and $K$ is not PSD"
    body = r" \\ ".join(" & ".join(map(str, row)) for row in K)
    best, least = -2 * b / middle, 2 * determinant / middle
    return ask.variant(
        rf"Take $K = \begin{{pmatrix}} {body} \end{{pmatrix}}$.",
        ask.number(
            rf"Find $v^\top K v$ for $v = {t(v)}$.",
            value,
            slips=[
                (v @ np.triu(K) @ v, "Each entry off the diagonal appears twice."),
                (np.trace(K), "The entries off the diagonal count too."),
            ],
        ),
        ask.one("Could $K$ be a Gram matrix?", right=right, wrong=wrong, order=[yes, no]),
        hints=[
            "The vector $(1, 0, -1)$ is an eigenvector. What is its eigenvalue?",
            r"For the other directions, find the least $v^\top K v$ with $v = (1, t, 1)$.",
        ],
        check=lambda: [sum(v[i] * v[j] * K[i, j] for i, j in np.ndindex(3, 3)),
                       yes if check_psd(K) else no],
        solution=rf"""
        Here $Kv = {t(K @ v)}$, so $v^\top K v = {value}$.

        The vector $(1, 0, -1)$ is an eigenvector, with the positive eigenvalue ${a - s}$. Any
        witness can therefore be taken perpendicular to it. Since $(0, 1, 0)$ is no witness, that
        leaves the multiples of $v = (1, t, 1)$, for which
        $v^\top K v = {2 * (a + s)} {4 * b:+} t + {middle} \cdot t^2$. This is least at
        $t = {t(best)}$, where it is ${t(least)}$. That is {verdict}.
        """,
    )


# %% feature-distance
@ask.drill(title="Distance and angle in the feature space", marks=2, level=1)
def feature_distance(rng):
    x, z = rng.integers(-2, 3, size=(2, 2))
    c, t = rng.integers(1, 3), ask.tex
    xx, xz, zz = (x @ x + c) ** 2, (x @ z + c) ** 2, (z @ z + c) ** 2
    if xz == 0 or max(xx, zz) > 49 or np.array_equal(x, z):
        return None
    one, other = (np.kron([*row, c**0.5], [*row, c**0.5]) for row in (x, z))
    return ask.variant(
        rf"Take $k(x, z) = (x \cdot z + {c})^2$, with $x = {t(x)}$ and $z = {t(z)}$.",
        ask.number(
            r"Find the squared distance $\|\phi(x) - \phi(z)\|^2$.",
            xx - 2 * xz + zz,
            slips=[
                ((x - z) @ (x - z), "That is the squared distance in the input space."),
                (xx - xz + zz, "The cross term appears twice."),
                (xx + 2 * xz + zz, "The cross term is subtracted."),
            ],
        ),
        ask.number(
            "Find the normalised kernel, the cosine of the angle between the mapped rows.",
            xz / np.sqrt(xx * zz),
            slips=[(xz / (xx * zz), "A length is the square root of $k(x, x)$.")],
        ),
        hints=["Use {eq}`eq-kernel-distance` and {eq}`eq-normalised-kernel`."],
        check=lambda: [
            np.sum((one - other) ** 2),
            one @ other / np.linalg.norm(one) / np.linalg.norm(other),
        ],
        solution=rf"""
        The kernel gives $k(x, x) = {xx}$, $k(x, z) = {xz}$ and $k(z, z) = {zz}$. So the squared
        distance is ${xx} - 2 \cdot {xz} + {zz} = {xx - 2 * xz + zz}$, and the normalised kernel
        is ${xz} / \sqrt{{{xx} \cdot {zz}}} = {t(xz / np.sqrt(xx * zz))}$.
        """,
    )


# %% kernel-or-not
ask.question(
    "**Pencil.** For each function, prove that it is a kernel or give rows that refute it.",
    ask.several(
        "Which are kernels?",
        right={
            r"$3 + 2\, x \cdot z + (x \cdot z)^4$": "Try building the polynomial from "
            r"$x \cdot z$ by the rules.",
            r"$\cos(x - z)$, for rows with one feature": "Negative values do not refute a "
            "kernel. Expand the cosine of a difference.",
        },
        wrong={
            r"$x \cdot z - 1$": "Subtraction is not among the rules. Try a single short row.",
            r"$\|x - z\|^2$": "Values that are never negative do not prove a kernel. Write down "
            "the matrix of two rows.",
        },
    ),
    name="kernel-or-not",
    hints=["To refute, try one row or two. To prove, use the five rules or find a map."],
    solution=r"""
    - The polynomial is a kernel. It is the sum of a positive constant, a positive multiple of a
      kernel, and a product of four kernels.
    - The cosine is a kernel, although it takes negative values. Since
      $\cos(x - z) = \cos x \cos z + \sin x \sin z$, its map is $\phi(x) = (\cos x, \sin x)$.
    - $x \cdot z - 1$ is not. At the single row $x = 0$ it gives $k(x, x) = -1$, a negative
      squared length. It is only conditionally positive definite.
    - $\|x - z\|^2$ is not. Two rows at distance 1 give a matrix with 0 on the diagonal and 1 off
      it, and $v = (1, -1)$ makes $v^\top K v = -2$. A distance is the opposite of a similarity.
    """,
)


# %% equal-similarities
def allowed_similarities(m):
    allowed = [s for s in np.arange(-40, 41) / 20 if check_psd((1 - s) * np.eye(m) + s)]
    return [[min(allowed), max(allowed)]]


ask.question(
    r"""
    **Pencil.** Each of $m \ge 2$ rows has similarity 1 with itself and $s$ with every other. For
    which $s$ is the Gram matrix PSD? Check your formula against the trap with four rows.
    """,
    ask.vector(
        "Give the range for $m = 6$.",
        [-0.2, 1],
        names=["least s", "greatest s"],
        slips=[
            ([-1, 1], "That is the range for two rows. Can six all point opposite ways?"),
            ([0, 1], "A PSD matrix may have negative entries."),
            ([-1 / 6, 1], "How many *other* rows has each row?"),
        ],
    ),
    name="equal-similarities",
    level=3,
    hints=["Multiply $K$ by a vector of ones, and by a vector whose entries add up to zero."],
    check=lambda: allowed_similarities(6),
    solution=r"""
    Entry $i$ of $Kv$ is $(1 - s) v_i + s \sum_j v_j$. So the vector of all ones is an
    eigenvector, with eigenvalue $1 + (m - 1)s$, and every vector whose entries add up to zero is
    one, with eigenvalue $1 - s$. Together these span all directions. Both eigenvalues are at
    least zero when

    $$
    -\frac{1}{m - 1} \le s \le 1 .
    $$

    Six rows allow $s$ down to $-\tfrac15$. Three allow $-\tfrac12$ and four only $-\tfrac13$, and
    the trap's $-0.4$ lies between the two. A value between $-1/(m - 1)$ and $-1/m$ passes on $m$
    rows and fails on $m + 1$, so no fixed number of rows is enough for a test.
    """,
)


# %% upturned-dual
upside_down = np.array([[1.0, 2], [2, 1]])
upturned = svm.SVC(kernel="precomputed", C=3).fit(upside_down, [-1, 1])

ask.question(
    r"""
    **Pencil.** Two rows of opposite classes have $K_{11} = K_{22} = 1$ and $K_{12} = 2$. Write
    the dual {eq}`eq-kernel-dual` as a function of their common multiplier $\alpha$. Take $C = 3$.
    """,
    ask.number(
        r"Which feasible $\alpha$ maximises it?",
        3,
        slips=[
            (-1, "The derivative is zero there, but is that a maximum? Is it feasible?"),
            (1 / 3, "The labels differ, so $K_{12}$ enters with a minus sign."),
            (1, "Check the sign of the squared term. Which way does the dual curve?"),
        ],
    ),
    ask.number(
        "With $b = 0$, what is the score of the positive row?",
        -3,
        slips=[
            (1, "Only a free support vector is sure to be on its edge."),
            (3, "Which is larger: its similarity to itself, or to the other row?"),
            (9, "The negative row's term is subtracted."),
        ],
    ),
    name="upturned-dual",
    hints=[r"Put $v = (-\alpha, \alpha)$ in $\sum_i \alpha_i - \tfrac12 v^\top K v$."],
    check=lambda: [upturned.dual_coef_[0, 1], upturned.decision_function(upside_down)[1]],
    solution=r"""
    With $v = (-\alpha, \alpha)$ we get $v^\top K v = (1 - 4 + 1)\alpha^2 = -2\alpha^2$, so the
    dual is $2\alpha + \alpha^2$. It curves upwards, and its maximum is at the upper bound,
    $\alpha = C = 3$. With a hard margin it has no maximum at all. With $b = 0$ the positive row
    scores $C \cdot 1 - C \cdot 2 = -3$, and the negative row $+3$. Both are misclassified. No $b$
    can put them in the right order, and the more we penalise mistakes, the worse they get. This
    function says that each row is more similar to the other than to itself.
    """,
)


# %% zero-eigenvalue
ask.question(
    """
    **Predict, then slide.** In [the lab of the three places](#lab-three-places), there are two
    values of $s$ at which the least eigenvalue is exactly zero. One is 0.62.
    """,
    ask.number(
        "What is the other?",
        1,
        slips=[
            (0.81, "There the school is a quarter of the way round, and nothing is special."),
            (0.9, "Then all three are equally far apart, and span three dimensions."),
            (0, "There the least eigenvalue is negative."),
        ],
    ),
    ask.one(
        "What does a zero eigenvalue always say about the three vectors?",
        right="They are linearly dependent.",
        wrong={
            "Two of them are the same vector.": "That is one way. Is it so at $s = 0.62$?",
            "Two of them are perpendicular.": "That would be a zero entry of $K$.",
            "They cannot all exist together.": "That takes a negative eigenvalue.",
        },
    ),
    name="zero-eigenvalue",
    hints=[r"By {eq}`eq-mixture-length`, what has length zero when $v^\top K v = 0$?"],
    check=lambda: [max(s for s in SIMILARITIES if np.linalg.matrix_rank(town(s)) < 3), None],
    solution="""
    The other is $s = 1$, where the school and the bar are the same point. A zero eigenvalue means
    that some linear combination of the vectors has length zero, so they are linearly dependent
    and lie in one plane. At $s = 1$ the combination is bar minus school. At $s = 0.62$ the three
    lie on one great circle of the globe, with home in the middle.
    """,
)


# %% last-to-fall
ask.question(
    """
    **Predict, then slide.** [The counting lab](#lab-cover-lab) has 256 labellings of eight
    points. Work these out before you look, and say which labellings they are.
    """,
    ask.count(
        "How many are still *not* separable at $d = 6$?",
        2,
        slips=[
            (1, "Swapping the two classes gives another labelling."),
            (0, "Can a polynomial of degree 6 change sign in all the gaps?"),
            (254, "That is how many are separable."),
        ],
    ),
    ask.count(
        "How many *are* separable at $d = 0$?",
        2,
        slips=[
            (0, "With no features, the score still has its bias."),
            (1, "The bias may have either sign."),
        ],
    ),
    name="last-to-fall",
    level=1,
    hints=["A polynomial of degree $d$ changes sign at most $d$ times."],
    check=lambda: [256 - counted[6], counted[0]],
    solution=r"""
    Two are left, the labellings whose classes alternate. They change sign in all seven gaps,
    which needs a polynomial of degree 7. In {eq}`eq-cover` they are the missing term
    $2\binom{7}{7}$. At $d = 0$ the score is the constant $b$, which gets right the two
    labellings that have a single class, and no others.
    """,
)
