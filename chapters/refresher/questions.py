"""The predictions, self-tests, drills and pencil exercises of the refresher."""

import numpy as np

from svmbook import ask

# %% shadow
guess_shadow = ask.prediction(
    r"Keep $u$ still, and turn $v$ away from it, from $\theta = 0°$ to $180°$.",
    ask.one(
        "The dot product will",
        right="reach 0 at 90°, and then be negative",
        wrong={
            "reach 0 at 90°, and then be positive again": "The projection's length has a "
            "sign. Which way does it point beyond 90°?",
            "stay positive, and reach 0 only at 180°": "Where does the cosine reach 0?",
        },
    ),
    name="shadow",
    solution="""
    It vanishes at 90°. The dot product is positive when the angle between the arrows is
    acute, and negative when it is obtuse.
    """,
)
guess_shadow


# %% projection
ask.question(
    "Take $u = (3, 4)$ and $v = (2, 1)$.",
    ask.number(
        "How long is the projection of $v$ on $u$?",
        2,
        slips=[
            (10, "That is the dot product, which also has the length of $u$ in it."),
            (10 / 5**0.5, "That is the projection of $u$ on $v$."),
            (0.4, r"Divide by $\|u\|$, not by its square."),
        ],
    ),
    name="projection",
    level=1,
    hints=[r"Solve {eq}`eq-dot-cosine` for $\|v\| \cos\theta$."],
    check=lambda: [np.hypot(2, 1) * np.cos(np.arctan2(4, 3) - np.arctan2(1, 2))],
    solution=r"It is $u \cdot v / \|u\| = (6 + 4)/5 = 2$.",
)


# %% least-point
ask.question(
    r"Let $g(w) = \tfrac12 \|w\|^2 - a \cdot w$, with $a = (3, -1)$.",
    ask.vector(
        "Where is $g$ least?",
        [3, -1],
        names=["w₁", "w₂"],
        slips=[
            ([-3, 1], "Check the sign of the second term's gradient."),
            ([1.5, -0.5], "The half cancels the 2 that comes from the square."),
            ([0, 0], "That minimises the first term alone."),
        ],
    ),
    name="least-point",
    level=1,
    hints=["Set the gradient to zero."],
    check=lambda: [min(np.mgrid[-5:6, -5:6].reshape(2, -1).T, key=lambda w: w @ (w / 2 - [3, -1]))],
    solution=r"""
    The gradient is $w - a$, which is zero at $w = a$. That is a minimum, because by
    {eq}`eq-squared-distance` $g(w) = \tfrac12 \|w - a\|^2 - \tfrac12 \|a\|^2$.
    """,
)


# %% least-eigenvalue
ask.question(
    r"A symmetric $2 \times 2$ matrix $K$ has 1 on its diagonal and 2 off it.",
    ask.number(
        "What is its least eigenvalue?",
        -1,
        slips=[
            (1, "The diagonal gives the eigenvalues only when the other entries are zero."),
            (3, "That is one eigenvalue. There is another."),
        ],
    ),
    ask.one(
        r"Can $v^\top K v$ be negative?",
        right="yes",
        wrong={"no": "The entries of $K$ are positive, but those of $v$ need not be."},
        order=["no", "yes"],
        was=["yes", "no"],
    ),
    name="least-eigenvalue",
    level=1,
    hints=["Multiply $K$ by $(1, 1)$ and by $(1, -1)$."],
    check=lambda: [np.linalg.eigvalsh([[1, 2], [2, 1]])[0], None],
    solution=r"""
    The vector $v = (1, -1)$ is an eigenvector with eigenvalue $-1$, and
    $v^\top K v = 1 - 2 - 2 + 1 = -2$, although every entry of $K$ is positive. The other
    eigenvector is $(1, 1)$, with eigenvalue 3.
    """,
)


# %% error-of-a-mean
ask.question(
    "A classifier is wrong with probability 0.1 on each of 400 independent rows.",
    ask.number(
        "What is the standard deviation of the share that it gets wrong?",
        0.015,
        slips=[
            (0.3, "That is for one row. The share is a mean of 400."),
            (0.3 / 400, "It is the variance that is divided by $m$."),
            (0.09 / 400, "That is the variance. One step is left."),
            (6, "That is for the number of errors, not their share."),
        ],
    ),
    name="error-of-a-mean",
    level=1,
    hints=["The share is the mean of 400 indicators."],
    check=lambda: [np.std(np.arange(10) == 0) / 20],
    solution=r"""
    One row's indicator has the variance $0.1 \cdot 0.9 = 0.09$, so $\sigma = 0.3$. The mean
    of 400 has the standard deviation $0.3/\sqrt{400} = 0.015$.
    """,
)
