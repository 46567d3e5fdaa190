"""The two decorators that put a figure in a chapter, in whichever medium the cell runs."""

from collections.abc import Callable, Sequence
from typing import Any

from IPython.display import display
from numpy.typing import ArrayLike

from svmbook import medium
from svmbook.labs import baked, live
from svmbook.labs.figure import Lab, Wanted


class Shown(Lab):
    """What `lab` and `still` leave under the function's name."""

    _showings = 1

    def show(self) -> None:
        """Put the lab in the running cell's output."""
        display(baked.output(self) if medium.baking() else live.output(self), raw=True)

    def on(self, *rows: ArrayLike, title: str = "", caption: str | None = None) -> None:
        """Show the lab on other rows, in the running cell. Nothing else changes."""
        other = self.given(*rows)
        self._showings += 1
        other.name = f"{self.name}_{self._showings}"  # in a page, each showing has its own anchor
        other.title = title or self.title
        other.caption = other.caption if caption is None else caption
        other.show()


def lab(
    *rows: ArrayLike,
    alt: str = "",
    caption: str = "",
    title: str = "",
    panels: int | Sequence[str] = 1,
    **controls: Wanted,
) -> Callable[[Callable[..., Any]], Shown]:
    """Show a matplotlib function as a figure with sliders on its arguments.

    The function takes the axes, then the lab's rows if it was given any, then one argument a
    control. It may return a mapping from labels to values, which is shown as text under the figure.
    In Jupyter each move of a slider calls the function; for the HTML book the build calls it at
    every stop.

    Parameters
    ----------
    *rows : X; or X, y; or X, y, X_new, y_new
        The lab keeps a copy, of at most 10,000 rows, and can then be shown on others. If it takes
        new rows to validate on and is shown on one table, a third of that table is held out.
    alt : str
        What the picture shows, for readers who cannot see it. Required.
    caption : str, optional
        Plain text under the figure.
    title : str, optional
        The lab's heading. By default, the function's name with spaces.
    panels : int or list of {"2d", "3d"}
        With more than one, the function gets a tuple of axes.
    **controls
        A `slider`, `log_slider`, `steps` or `choice` for each argument, or a function that makes
        one from the rows. Together they may have at most 200 positions.

    Returns
    -------
    decorator
        It shows the lab, and leaves under the function's name an object with four methods.
        ``on(X, y)`` shows the lab on other rows, with another ``title=`` or ``caption=`` if you
        wish, and ``given(X, y)`` returns that lab unshown. ``readout(**settings)`` gives what the
        function returns, and ``stops(name)`` gives the values of a control.

    Examples
    --------
    >>> @lab(X_few, y_few, C=log_slider(0.01, 100, start=1), alt="Two classes and their margin.")
    ... def price_of_slack(ax, X, y, C):
    ...     model = SVC(kernel="linear", C=C).fit(X, y)
    ...     plot.decision(ax, model, X, y)
    ...     return {"margin width": model.margin_}
    >>> price_of_slack.on(X_mine, y_mine)
    """
    if any(map(callable, rows)):
        raise TypeError('A lab needs its options in brackets: write @lab(alt="...").')

    def show(function: Callable[..., Any]) -> Shown:
        made = Shown(function, rows, controls, alt=alt, caption=caption, title=title, panels=panels)
        made.show()
        return made

    return show


def still(
    *rows: ArrayLike, alt: str = "", caption: str = "", panels: int | Sequence[str] = 1
) -> Callable[[Callable[..., Any]], Shown]:
    """Show a matplotlib function as a figure with no controls.

    Parameters
    ----------
    *rows, alt, caption, panels
        As for `lab`.
    """
    return lab(*rows, alt=alt, caption=caption, panels=panels)
