"""A short derivation, for the tests of each medium."""

from svmbook import ask


def lagrangian(w, alpha, u):
    return w @ w / 2 - alpha * (u @ w - 1)


def wall():
    return ask.derivation(
        ask.formula(
            "Write $L$.",
            r"\tfrac12\|w\|^2 - \alpha (u \cdot w - 1)",
            uses=r"w, \alpha, u",
            check=lagrangian,
        ),
        ask.formula(
            "Where is it least?",
            r"w = \alpha u",
            uses=r"w, \alpha, u",
            check=ask.gradient(lagrangian, "w"),
            slips=[(r"w = -\alpha u", "Mind the sign.")],
        ),
        ask.formula(
            "Find $D$.",
            r"\alpha - \tfrac12 \alpha^2 \|u\|^2",
            uses=r"\alpha, u",
            check=ask.least(lagrangian, "w"),
        ),
    )
