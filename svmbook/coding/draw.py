"""Show a fit or a curve from a cell, by the same call in Jupyter and in the HTML book."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmbook.coding import picture

__all__ = ["curve", "fit"]

# Where pictures go while a cell runs in the page.
screen: ContextVar[Callable[[dict[str, Any]], None]] = ContextVar("screen")


def _show(made: picture.Picture) -> None:
    if post := screen.get(None):
        post(made.as_json())
    else:
        from svmbook.coding import sketch  # The page has no matplotlib.

        sketch.show(made)


def fit(
    model: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    *,
    alpha: ArrayLike | None = None,
    C: float = np.inf,
    title: str = "",
) -> None:
    """Draw a model's regions and boundary, with rows of two features.

    Parameters
    ----------
    model : fitted classifier or detector, or callable
        A function must take rows of shape (n, 2) and return their n scores, or for more than two
        classes a column of scores for each.
    X : array of shape (m, 2)
    y : array of shape (m,), optional
        Without it, each row is shown as the model classes it. Leave it out for a detector.
    alpha, C : optional
        The multipliers and their ceiling, to mark the support vectors of a function. A model of
        `svmlib` knows its own, and marks them if `X` is its training rows. With more than two
        classes, a row that is bound in any of the binary models is marked as bound.
    title : str
    """
    _show(picture.of_fit(model, X, y, alpha, C, title))


def curve(
    x: ArrayLike,
    y: ArrayLike | Mapping[str, ArrayLike],
    *,
    points: tuple[ArrayLike, ArrayLike] | None = None,
    xlabel: str = "x",
    ylabel: str = "y",
    title: str = "",
) -> None:
    """Draw a curve, or up to four.

    Parameters
    ----------
    x : array of shape (n,)
        In any order. Each curve is drawn from left to right.
    y : array of shape (n,), or a dict from each curve's name to one
    points : pair of arrays, optional
        The x and y of rows to mark.
    xlabel, ylabel, title : str
        Plain text.
    """
    _show(picture.of_curves(x, y, points, xlabel, ylabel, title))
