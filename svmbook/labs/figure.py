"""A lab apart from any medium: a drawing function, its rows and controls, and their frames."""

import copy
import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Self

from numpy.typing import ArrayLike
from PIL import Image

from svmbook.adapt import CannotDraw, require
from svmbook.labs.canvas import Canvas
from svmbook.labs.controls import MAX_FRAMES, ON_PAPER, Control, Knob, settle
from svmbook.labs.rows import NAMES, held, split
from svmbook.labs.snapshot import snapshot
from svmbook.labs.text import written

# The stops of a slider that does not say, by the number of sliders in its lab.
DEFAULT_STOPS = {1: 21, 2: 9}
FEWEST_STOPS = 5

# A control, or a function that makes one from the rows.
Wanted = Control | Callable[..., Control]


@dataclass(frozen=True)
class Frame:
    """One position of a lab: the picture, and what the function returned."""

    picture: Image.Image
    readout: Mapping[str, Any]

    @property
    def lines(self) -> list[tuple[str, str]]:
        """The readout as the reader sees it."""
        return [(str(name), written(value)) for name, value in self.readout.items()]


class Lab:
    """A figure that can be drawn at any position of its controls."""

    def __init__(
        self,
        function: Callable[..., Any],
        rows: Sequence[ArrayLike],
        controls: Mapping[str, Wanted],
        *,
        alt: str,
        caption: str,
        title: str,
        panels: int | Sequence[str],
    ) -> None:
        if not isinstance(function, FunctionType):
            raise TypeError(f"A lab is made from a plain function, not from {function!r}.")
        self.name = function.__name__
        self.alt, self.caption = alt, caption
        self.title = title or self.name[0].upper() + self.name[1:].replace("_", " ")
        self._function, self._panels = snapshot(function), panels
        self._controls = {
            name: snapshot(one) if isinstance(one, FunctionType) else one
            for name, one in controls.items()
        }
        self._take(rows)

    def _take(self, rows: Sequence[ArrayLike]) -> None:
        """Hold these rows, and make afresh all that depends on them."""
        self.rows = held(rows)
        controls = {
            name: one(*self.rows) if callable(one) else one for name, one in self._controls.items()
        }
        try:
            if not (isinstance(self.alt, str) and self.alt.strip()):
                raise ValueError('it has no alt text. Describe the picture in alt="..."')
            self.knobs = _knobs(self._function, len(self.rows), controls)
            self.canvas = Canvas(_panel_kinds(self._panels))
        except ValueError as problem:
            raise ValueError(f"Lab {self.name!r} is refused: {problem}.") from None

    def given(self, *rows: ArrayLike) -> Self:
        """Return the same lab on other rows, without showing it. This one is not changed."""
        if not self.rows:
            raise CannotDraw(f"The lab {self.name} draws its own example, and takes no table.")
        require(len(rows) >= len(self.rows[:2]), " and ".join(NAMES[: len(self.rows[:2])]))
        other = copy.copy(self)
        other.alt = f"The lab “{self.title}”, drawn for another table."
        if len(rows) < len(self.rows):
            rows = split(*held(rows))
            other.caption = f"{self.caption} A third of this table is held out as new rows.".strip()
        other._take(rows[: len(self.rows)])
        return other

    def __repr__(self) -> str:
        return f"<lab {self.name}: {self.alt}>"

    @property
    def start(self) -> tuple[int, ...]:
        """The first position: an index into each control's stops."""
        return tuple(knob.start for knob in self.knobs)

    @property
    def on_paper(self) -> list[tuple[int, ...]]:
        """The positions that stand for the lab in print: three, unless it has only two."""
        stops = {knob.name: knob.paper for knob in self.knobs if knob.paper}
        if not stops:
            main = min(self.knobs, key=lambda knob: knob.is_choice)
            last = len(main.values) - 1
            stops[main.name] = (0, main.start if 0 < main.start < last else last // 2, last)
        columns = [stops.get(knob.name, (knob.start,) * ON_PAPER) for knob in self.knobs]
        return list(dict.fromkeys(zip(*columns, strict=True)))

    @property
    def file(self) -> str:
        """The file, or the cell, that the lab's function is in, as a traceback names it."""
        return self._function.__code__.co_filename

    def settings(self, position: Sequence[int]) -> dict[str, Any]:
        """Give the function's arguments at a position."""
        return {k.name: k.values[stop] for k, stop in zip(self.knobs, position, strict=True)}

    def frame(self, position: Sequence[int]) -> Frame:
        """Draw the lab at a position."""
        settings = self.settings(position)
        return Frame(*self.canvas.draw(lambda axes: self._call(axes, settings)))

    def readout(self, **settings: Any) -> Mapping[str, Any]:
        """Return what the function returns for these settings; the others stay at their start."""
        return self.canvas.sketch(lambda ax: self._call(ax, self.settings(self.start) | settings))

    def stops(self, name: str) -> tuple[Any, ...]:
        """Return the values at which the control of this name stops."""
        return {knob.name: knob.values for knob in self.knobs}[name]

    def _call(self, axes: Any, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        # Copies, or a function that changed its rows would drift from one frame to the next.
        readout = self._function(axes, *map(copy.copy, self.rows), **settings)
        if not isinstance(readout, Mapping | None):
            raise TypeError(
                f"Lab {self.name!r} must return a mapping from labels to values, or nothing; "
                f"it returned a {type(readout).__name__}."
            )
        return readout or {}


def _knobs(function: FunctionType, arrays: int, controls: Mapping[str, Control]) -> list[Knob]:
    for name, control in controls.items():
        if not isinstance(control, Control):
            raise ValueError(
                f"{name} must be a slider, log_slider, steps or choice, not {control!r}"
            )
    first = ["the axes", *NAMES[:arrays]]
    try:
        inspect.signature(function).bind(*first, **controls)
    except TypeError as error:
        wanted = f"{', '.join(first)}, then one argument a control"
        raise ValueError(f"it must take {wanted} ({error})") from None
    sliders = sum(not control.is_choice for control in controls.values())
    knobs = []
    for name, control in controls.items():
        try:
            knobs.append(settle(name, control, DEFAULT_STOPS.get(sliders, FEWEST_STOPS)))
        except ValueError as problem:
            raise ValueError(f"for {name}, {problem}") from None
    frames = math.prod(len(knob.values) for knob in knobs)
    if frames > MAX_FRAMES:
        raise ValueError(f"it has {frames} frames and the limit is {MAX_FRAMES}. Use fewer stops")
    return knobs


def _panel_kinds(panels: int | Sequence[str]) -> Sequence[str]:
    kinds = ["2d"] * panels if isinstance(panels, int) else list(panels)
    if not kinds or set(kinds) - {"2d", "3d"}:
        raise ValueError(f'panels must be a count, or a list of "2d" and "3d", not {panels!r}')
    return kinds
