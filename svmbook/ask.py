"""Write questions that answer back, in the HTML book, in Jupyter and on paper.

A question shows as the last expression of a cell, and a drill where it is defined. All texts are
MyST, with maths, links and references to equations.
"""

import hashlib
import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np
from IPython.display import display
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from svmbook import plot
from svmbook.labs.snapshot import snapshot
from svmbook.labs.text import written
from svmbook.questions.calculus import gradient, least
from svmbook.questions.formulas import Formula
from svmbook.questions.model import Part, Variant
from svmbook.questions.parts import Choice, Option, Rows, Typed
from svmbook.questions.pictures import Picture
from svmbook.questions.shown import Prediction, Shown

__all__ = [
    "count",
    "derivation",
    "drill",
    "formula",
    "gradient",
    "least",
    "number",
    "one",
    "picture",
    "prediction",
    "question",
    "rows",
    "several",
    "share",
    "tex",
    "variant",
    "vector",
]

Slips = Iterable[tuple[Any, str]]
Check = Callable[[], Sequence[Any]]
Steps = tuple[Formula, ...]
Draw = Callable[[Any], object]

# What Python makes of \alpha, \beta, \frac, \rho, \vec and \times in a string that is not raw.
SPOILT_TEX = re.compile(r"[\a\b\f\r\v]|(?<=[^\n\t])\t(?=[a-z])")


def _tidy(text: str) -> str:
    if spoilt := SPOILT_TEX.search(text):
        near = text[spoilt.start() :][:12]
        raise ValueError(f'Python took a backslash out of {near!r}. Write r"..." or rf"...".')
    return inspect.cleandoc(text)


def question(
    prompt: str,
    *parts: Part | Steps,
    name: str,
    solution: str | None,
    hints: Sequence[str] = (),
    points: Sequence[str] | None = None,
    picture: Picture | None = None,
    check: Check | None = None,
    marks: int | None = None,
    level: int = 2,
) -> Shown:
    """Make a question.

    Parameters
    ----------
    prompt : str
    *parts
        What the student gives: `number`, `count`, `share`, `vector`, `one`, `several`, `rows`,
        `formula` or `derivation`.
    name : str
        Small letters, digits and hyphens. The question's anchor is ``question-`` and this.
    solution : str or None
        The worked solution. None withholds it.
    hints : list of str
        Shown one at a time.
    points : list of str, optional
        For a proof or an explanation, in place of parts: the key points of the solution, which
        students tick off themselves.
    picture : optional
        From `picture`.
    check : callable, optional
        Computes the answers in another way, and returns a list with one for each part, or None for
        a part that cannot be computed. The build fails if they differ. A formula has its own check.
    marks : int, optional
        By default, one for each part or key point.
    level : {1, 2, 3}
        Recall, apply or stretch.
    """
    made = _variant(prompt, parts, solution, hints, picture, check, points or ())
    return Shown(lambda _: made, name=name, kind="question", marks=marks, level=level)


def prediction(
    prompt: str, *parts: Part, name: str, solution: str | None, check: Check | None = None
) -> Prediction:
    """Make a question to commit to before a lab. Show its ``outcome`` after the lab.

    Parameters
    ----------
    prompt, *parts, name, solution, check
        As for `question`. The anchor is ``prediction-`` and the name.
    """
    made = _variant(prompt, parts, solution, (), None, check)
    return Prediction(lambda _: made, name=name, kind="prediction", marks=None, level=1)


def drill(
    *, title: str, marks: int | None = None, level: int = 2
) -> Callable[[Callable[..., Variant | None]], Shown]:
    """Show a function from a NumPy generator to a `variant` as a question with no end of numbers.

    The function is called again if it returns None, or if a slip happens to equal the answer.

    Parameters
    ----------
    title : str
        Plain text.
    marks, level
        As for `question`.

    Returns
    -------
    decorator
        It shows the drill, whose anchor is ``drill-`` and the function's name with hyphens. The
        object that it leaves has a method ``variant(seed)``.
    """

    def show(function: Any) -> Shown:
        name = function.__name__.replace("_", "-")
        made = Shown(
            snapshot(function), name=name, kind="drill", marks=marks, level=level, title=title
        )
        display(made)
        return made

    return show


def variant(
    prompt: str,
    *parts: Part | Steps,
    solution: str | None,
    check: Check | None = None,
    hints: Sequence[str] = (),
    picture: Picture | None = None,
) -> Variant:
    """Make one variant of a drill.

    Parameters
    ----------
    prompt, *parts, solution, check, hints, picture
        As for `question`. The checks run for every variant that is drawn.
    """
    return _variant(prompt, parts, solution, hints, picture, check)


def _variant(
    prompt: str,
    parts: tuple[Part | Steps, ...],
    solution: str | None,
    hints: Sequence[str],
    picture: Picture | None,
    check: Check | None,
    points: Sequence[str] = (),
) -> Variant:
    if isinstance(hints, str) or isinstance(points, str):
        raise TypeError("Give hints and points as lists of texts.")
    worked = solution and _tidy(solution)
    tips, keys = (tuple(map(_tidy, texts)) for texts in (hints, points))
    each = tuple(one for part in parts for one in (part if isinstance(part, tuple) else [part]))
    return Variant(_tidy(prompt), each, tips, worked, keys, picture, check)


def _values(answer: Any) -> tuple[float, ...]:
    # Rounded, so that a solver's 1e-17 is the 0 that a student types.
    return tuple(round(float(one), 12) + 0.0 for one in np.ravel(np.asarray(answer, dtype=float)))


def _typed(
    label: str, form: str, answer: Any, within: Any, slips: Slips, names: Sequence[str] = ()
) -> Typed:
    wrong = tuple((_values(slip), _tidy(reply)) for slip, reply in slips)
    return Typed(_tidy(label), form, _values(answer), within, wrong, tuple(names))


def number(label: str, answer: float, *, within: float | None = None, slips: Slips = ()) -> Typed:
    """Ask for a number, which may be typed as 0.5, 0,5, 1/2, 2√2, 1e-3 or the like.

    Parameters
    ----------
    label : str
    answer : float
    within : float, optional
        The greatest error allowed. By default the answer is to three significant figures.
    slips : list of (float, str)
        The likely wrong answers, each with its reply.
    """
    return _typed(label, "number", answer, within, slips)


def count(label: str, answer: ArrayLike, *, names: Sequence[str] = (), slips: Slips = ()) -> Typed:
    """Ask for a whole number, or a list of them, exactly.

    Parameters
    ----------
    label, answer, names, slips
        As for `number`, or for `vector`.
    """
    return _typed(label, "count", answer, None, slips, names)


def share(label: str, answer: float, *, within: float | None = None, slips: Slips = ()) -> Typed:
    """Ask for a share, which may be typed as 0.37, 37% or 37.

    Parameters
    ----------
    label, answer, within, slips
        As for `number`, with every value a fraction of 1.
    """
    return _typed(label, "share", answer, within, slips)


def vector(
    label: str,
    answer: ArrayLike,
    *,
    names: Sequence[str] = (),
    within: float | None = None,
    slips: Slips = (),
) -> Typed:
    """Ask for several numbers, each in a box of its own.

    Parameters
    ----------
    label, answer, within, slips
        As for `number`, with a list for the answer and for each slip.
    names : list of str, optional
        Plain text to stand before each box, such as "w₁".
    """
    return _typed(label, "number", answer, within, slips, names)


def _formulas(texts: Sequence[str]) -> tuple[str, ...]:
    if isinstance(texts, str):
        raise TypeError("Give `given` as a list of formulas.")
    return tuple(" ".join(_tidy(text).split()) for text in texts)


def formula(
    label: str,
    key: str,
    *,
    uses: str,
    check: Callable[..., Any],
    slips: Iterable[tuple[str, str]] = (),
    given: Sequence[str] = (),
    symbols: Mapping[str, str] | None = None,
) -> Formula:
    r"""Ask for an expression, an equation or a set of conditions. Every true form of it is right.

    Parameters
    ----------
    label : str
    key : str
        TeX, with no dollar signs. Commas part conditions, and a free index means "for all".
    uses : str
        The symbols that an answer may have, such as ``r"w, b, \alpha_i, y_i, x_i"``.
    check : callable
        Computes an expression's value in another way or, for conditions, numbers that are all 0
        just where they hold. Its arguments are named after symbols, such as ``w``, ``alpha`` and
        ``X``, and are given random values. `gradient` and `least` make such functions.
    slips : list of (str, str)
        The likely wrong formulas, each with its reply.
    given : list of str
        The definitions and conditions that a student may use, in TeX.
    symbols : dict, optional
        The kind of each symbol that the book's notation lacks or has otherwise: "number",
        "positive", "nonnegative", "share", "sign", "count", "row", "vector", "matrix", "function",
        "kernel" or "map".
    """
    key, uses = _formulas([key, uses])
    wrong = tuple((_formulas([slip])[0], _tidy(reply)) for slip, reply in slips)
    return Formula(_tidy(label), key, uses, check, wrong, _formulas(given), dict(symbols or {}))


def derivation(
    *steps: Formula, given: Sequence[str] = (), symbols: Mapping[str, str] | None = None
) -> Steps:
    """Ask for formulas one after another, each with room for working. Each counts as a part.

    A step may use the equations that earlier steps found. A student who is stuck can take a step,
    and lose its marks.

    Parameters
    ----------
    *steps
        From `formula`.
    given, symbols
        As for `formula`. They hold in every step.
    """
    if not (steps and all(isinstance(step, Formula) for step in steps)):
        raise TypeError("A derivation's steps come from ask.formula.")
    kinds = dict(symbols or {})
    for step in steps:
        kinds |= step.symbols
    return tuple(
        replace(
            step,
            given=_formulas(given) + step.given,
            symbols=kinds,
            step=at + 1,
            steps=len(steps),
            earlier=tuple(one.key for one in steps[:at] if "=" in one.key),
            others=" ".join(sorted({name for one in steps[:at] for name in one.names})),
        )
        for at, step in enumerate(steps)
    )


def _choice(
    label: str,
    form: str,
    right: Mapping[str, str],
    wrong: Mapping[str, str],
    order: Sequence[str],
    was: Sequence[str],
) -> Choice:
    options = [
        Option(_tidy(text or ""), replies is right, _tidy(reply))
        for replies in (right, wrong)
        for text, reply in replies.items()
    ]
    texts = sorted(option.text for option in options)
    if order and sorted(order) != texts:
        raise ValueError(f"The order of {label!r} must list each of its options once: {texts}.")
    first = tuple(map(_tidy, was))
    if first and not (len(set(first)) == len(first) == len(texts) <= len({*first} & {*texts}) + 1):
        raise ValueError(
            f"`was` must list each option of {label!r} once, with at most one in other words. "
            "After a greater change delete it, and students will choose afresh."
        )
    # A hash puts the right option anywhere, and in the same place in every build.
    shuffled = sorted(texts, key=lambda text: hashlib.sha256(repr([text, texts]).encode()).digest())
    options.sort(key=lambda option: list(order or shuffled).index(option.text))
    return Choice(_tidy(label), form, tuple(options), first)


def one(
    label: str,
    *,
    right: str,
    wrong: Mapping[str, str],
    order: Sequence[str] = (),
    was: Sequence[str] = (),
) -> Choice:
    """Ask for one choice.

    Parameters
    ----------
    label : str
    right : str
    wrong : dict
        From each wrong option to its reply.
    order : list of str, optional
        All the options, if they have a natural order. By default they are shuffled.
    was : list of str, optional
        All the options as students first saw them, in that order. Give it when you move them or
        reword one, and the students' choices and results stay as they were.
    """
    return _choice(label, "one", {right: ""}, wrong, order, was)


def several(
    label: str,
    *,
    right: Mapping[str, str],
    wrong: Mapping[str, str],
    order: Sequence[str] = (),
    was: Sequence[str] = (),
) -> Choice:
    """Ask for all the options that apply.

    Parameters
    ----------
    label, wrong, order, was
        As for `one`.
    right : dict
        From each right option to the reply for a student who leaves it out.
    """
    return _choice(label, "several", right, wrong, order, was)


def rows(
    label: str,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    right: Iterable[int],
    slips: Slips = (),
    draw: Draw | None = None,
    alt: str = "",
) -> Rows:
    """Ask for a set of rows, picked on a picture or in a list. The student sees them from 1.

    Parameters
    ----------
    label : str
    X : array of shape (m, 2)
    y : array of shape (m,), optional
        Labels of −1 and +1.
    right : list of int
        The indices of the right rows.
    slips : list of (list of int, str)
        The likely wrong sets, each with its reply.
    draw : callable, optional
        Draws more on the axes, such as a boundary.
    alt : str, optional
        Describes what `draw` adds.
    """
    spots, labels = np.array(X, dtype=float), None if y is None else np.array(y)
    options = [f"{at + 1}: ({', '.join(map(written, row))})" for at, row in enumerate(spots)]
    if labels is not None:
        classes = np.where(labels > 0, "positive", "negative")
        options = [f"{text}, {name}" for text, name in zip(options, classes, strict=True)]

    def paint(ax: Any) -> None:
        plot.window(ax, spots, pad=0.18)
        ax.locator_params(integer=True)
        if draw:
            draw(ax)
        ax.set_axisbelow(False)
        ax.grid(color="black", alpha=0.08, zorder=0)
        plot.points(ax, spots, labels, size=80)
        beside = offset_copy(ax.transData, ax.figure, 11, 11, units="points")
        for at, spot in enumerate(spots, start=1):
            plot.label(ax, spot[0], spot[1], str(at), transform=beside, weight="bold")

    described = f"{len(spots)} numbered rows in the plane, which the list gives. {alt}".strip()
    shown = Picture((paint,), described, tuple(map(tuple, spots)))
    wrong = tuple((frozenset(map(int, slip)), _tidy(reply)) for slip, reply in slips)
    return Rows(_tidy(label), tuple(options), frozenset(map(int, right)), wrong, shown)


def picture(*panels: Draw, alt: str) -> Picture:
    """Make a picture for a question.

    Parameters
    ----------
    *panels : callable
        Each takes matplotlib axes. Several are set in two columns, lettered from A, with no ticks.
    alt : str
        Says enough for a reader who cannot see the picture to answer.
    """
    if not (panels and alt.strip()):
        raise ValueError("A question's picture needs a function to draw it, and alt text.")
    return Picture(panels, " ".join(alt.split()))


def tex(value: ArrayLike, *, brackets: bool = False) -> str:
    r"""Write a number or a vector in TeX, as a solution on paper would: 0.75, \tfrac{1}{3}, 2.828.

    Parameters
    ----------
    value : float or list of float
        One that is neither a short decimal nor a simple fraction gets four significant figures.
    brackets : bool
        Whether to put a negative number in brackets, as a factor needs.
    """
    if np.ndim(value):
        return f"({', '.join(map(tex, np.asarray(value)))})"
    (number,) = _values(value)
    size, ratio = abs(number), Fraction(abs(number)).limit_denominator(100)
    if abs(size - round(size, 3)) < 1e-9 * size or not size:
        text = f"{size:.12g}"
    elif abs(size - ratio) < 1e-9 * size:
        text = rf"\tfrac{{{ratio.numerator}}}{{{ratio.denominator}}}"
    else:
        text = np.format_float_positional(size, 4, fractional=False, trim="-")
    return text if number >= 0 else f"(-{text})" if brackets else f"-{text}"
