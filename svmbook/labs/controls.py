"""A lab's controls. Each has a list of stops, because the HTML book draws one frame a stop."""

import math
from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass, replace
from itertools import pairwise
from numbers import Integral, Real
from typing import Any

import numpy as np

from svmbook.adapt import unit
from svmbook.labs.text import label_for, written

MAX_FRAMES = 200
ON_PAPER = 3


@dataclass(frozen=True)
class Control:
    """A control as its author asked for it. `spread` gives its stops from the number wanted."""

    spread: Callable[[int], Sequence[Any]]
    start: Any
    label: str | None
    play: bool = False
    is_choice: bool = False
    is_range: bool = False
    paper: Sequence[Any] | None = None


@dataclass(frozen=True)
class Knob:
    """A control in its lab, with its stops settled. `start` and `paper` index `values`."""

    name: str
    label: str
    values: tuple[Any, ...]
    start: int
    play: bool
    is_choice: bool
    paper: tuple[int, ...]

    @property
    def texts(self) -> list[str]:
        """What the reader sees at each stop."""
        return [written(value, digits=6) for value in self.values]


def settle(name: str, control: Control, stops: int) -> Knob:
    """Fix a control's stops, about `stops` of them unless its author chose, and find its start."""
    values = list(control.spread(stops))
    if len(values) < 2:
        raise ValueError("it needs at least two stops")
    start = values[0] if control.start is None else control.start
    if control.is_range:
        if not (isinstance(start, Real) and values[0] <= start <= values[-1]):
            raise ValueError(f"start={start!r} is outside its range, {values[0]} to {values[-1]}")
        if start not in values and len(values) == 2:
            values.insert(1, start)
        elif start not in values:
            inner = range(1, len(values) - 1)
            values[min(inner, key=lambda stop: abs(values[stop] - start))] = start
    elif start not in values:
        raise ValueError(f"start={start!r} is not one of its values, {values}")
    label = control.label or label_for(name)
    first, paper = values.index(start), _paper_stops(control, values)
    return Knob(name, label, tuple(values), first, control.play, control.is_choice, paper)


def _paper_stops(control: Control, values: list[Any]) -> tuple[int, ...]:
    if control.paper is None:
        return ()
    if not isinstance(control.paper, Sized) or len(control.paper) != ON_PAPER:
        raise ValueError(f"paper must list {ON_PAPER} values, not {control.paper!r}")
    stops = []
    for wanted in control.paper:
        if control.is_range and isinstance(wanted, Real) and values[0] <= wanted <= values[-1]:
            stops.append(int(np.abs(np.subtract(values, float(wanted))).argmin()))
        elif wanted in values:
            stops.append(values.index(wanted))
        else:
            raise ValueError(f"paper names {wanted!r}, which is not among its values, {values}")
    return tuple(stops)


def _check_range(low: float, high: float) -> None:
    if not (math.isfinite(low) and math.isfinite(high) and low < high):
        raise ValueError(f"its range must run from low to high and be finite, not {low} to {high}")


def _rounded(values: np.ndarray, digits: int) -> list[float]:
    """Round to as few significant figures, from `digits` up, as keep the stops evenly spaced."""
    rounded = [float(f"{value:.{digits}g}") for value in values]
    rounded[0], rounded[-1] = float(values[0]), float(values[-1])
    errors = np.abs(values - rounded)
    even = all(
        max(error) <= gap / 5 for error, gap in zip(pairwise(errors), np.diff(values), strict=True)
    )
    return rounded if even or digits > 15 else _rounded(values, digits + 1)


def slider(
    low: float,
    high: float,
    *,
    start: float | None = None,
    step: float | None = None,
    label: str | None = None,
    play: bool = False,
    paper: Sequence[float] | None = None,
) -> Control:
    """Make a slider with evenly spaced stops.

    Parameters
    ----------
    low, high : float
        Its ends.
    start : float, optional
        Its first position; `low` by default. It takes the place of the nearest inner stop.
    step : float, optional
        The distance between stops. With an integer `low` and `step`, the values are integers.
        By default a lone slider has 21 stops and each of two has 9.
    label : str, optional
        By default the argument's name, with `gamma`, `epsilon`, `nu` and the like in Greek.
    play : bool
        Whether to add a button that plays through the stops.
    paper : three values, optional
        Its settings in the three pictures that stand for the lab in print; each goes to the
        nearest stop. Controls without it stay at their start. If no control has it, the first
        slider is shown at its ends and between them.
    """

    def spread(stops: int) -> Sequence[float]:
        _check_range(low, high)
        if step is None:
            values = np.linspace(low, high, stops)
            return _rounded(np.where(np.abs(values) < 1e-12 * (high - low), 0, values), 3)
        if not step > 0:
            raise ValueError(f"its step must be positive, not {step}")
        count = math.floor((high - low) / step + 1e-9) + 1
        if count > MAX_FRAMES:
            raise ValueError(f"its step gives {count} frames, and a lab has at most {MAX_FRAMES}")
        if isinstance(low, Integral) and isinstance(step, Integral):
            return [int(low + stop * step) for stop in range(count)]
        decimals = 9 - math.floor(math.log10(step))
        return [round(low + stop * step, decimals) + 0.0 for stop in range(count)]

    return Control(spread, start, label, play, is_range=True, paper=paper)


def log_slider(
    low: float,
    high: float,
    *,
    start: float | None = None,
    stops: int | None = None,
    label: str | None = None,
    play: bool = False,
    paper: Sequence[float] | None = None,
) -> Control:
    """Make a slider whose stops grow by a constant factor, rounded to short numbers.

    Parameters
    ----------
    low, high : float
        Its ends, both positive.
    stops : int, optional
        How many stops. By default a lone slider has 21 and each of two has 9.
    start, label, play, paper
        As for `slider`.
    """

    def spread(wanted: int) -> Sequence[float]:
        _check_range(low, high)
        if low <= 0:
            raise ValueError(f"a log slider needs a positive range, not {low} to {high}")
        return _rounded(np.geomspace(low, high, stops or wanted), 2)

    return Control(spread, start, label, play, is_range=True, paper=paper)


def steps(
    values: Iterable[Any],
    *,
    start: Any = None,
    label: str | None = None,
    play: bool = False,
    paper: Sequence[Any] | None = None,
) -> Control:
    """Make a slider that stops at exactly the given values.

    Parameters
    ----------
    values : iterable
        The stops, in order.
    start, label, play, paper
        As for `slider`; `start` and `paper` must be among `values`.
    """
    listed = list(values)
    return Control(lambda _: listed, start, label, play, paper=paper)


def choice(
    options: Iterable[Any],
    *,
    start: Any = None,
    label: str | None = None,
    paper: Sequence[Any] | None = None,
) -> Control:
    """Make a row of radio buttons.

    Parameters
    ----------
    options : iterable
        The values to choose from, usually strings.
    start, label, paper
        As for `slider`; `start` and `paper` must be among `options`.
    """
    listed = list(options)
    return Control(lambda _: listed, start, label, is_choice=True, paper=paper)


def to_scale(control: Control) -> Callable[..., Control]:
    """Make a control of γ, or of a linear machine's C, suit the units of a lab's rows.

    Its values are divided by the square of ``adapt.unit(X)``, which is 1 for standardised rows.
    """

    def for_rows(X: np.ndarray, *_: np.ndarray) -> Control:
        area = unit(X) ** 2
        if area == 1:
            return control
        return replace(
            control,
            spread=lambda stops: [value / area for value in control.spread(stops)],
            start=None if control.start is None else control.start / area,
            paper=None if control.paper is None else [value / area for value in control.paper],
        )

    return for_rows
