"""The one call that makes a playground, whatever the medium."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from svmbook.medium import baking
from svmbook.play.handle import Handle
from svmbook.play.page import PagePlayground
from svmbook.play.presets import menu, preset
from svmbook.play.scene import DEFAULTS, LIMITS, Scene, arrays, mode_for, with_data, with_setting
from svmbook.style import CLASS_MARKERS

CONTROLS = [*LIMITS["choices"], *LIMITS["ranges"], "data", "hard", "step"]


def _opening_scene(data: str | ArrayLike, y: ArrayLike | None, mode: str | None) -> Scene:
    if isinstance(data, str):
        if y is not None:
            raise ValueError(f"The preset {data!r} has labels of its own. Leave y out, or pass X.")
        scene = preset(data)
        return scene if mode is None else with_setting(scene, "mode", mode)
    blank = with_setting(DEFAULTS, "mode", mode_for(data, y) if mode is None else mode)
    scene = with_data(blank, data, y)
    X = arrays(scene)[0]
    spread = X.var(axis=0).sum() if len(X) else 0
    gamma = np.clip(1 / spread, *LIMITS["ranges"]["gamma"]) if spread else 1
    return scene | {"gamma": float(f"{gamma:.2g}")}


def playground(
    data: str | ArrayLike = "moons",
    y: ArrayLike | None = None,
    *,
    mode: str | None = None,
    kernel: str | None = None,
    C: float | None = None,
    gamma: float | None = None,
    degree: int | None = None,
    epsilon: float | None = None,
    nu: float | None = None,
    multiclass: str | None = None,
    challenge: str = "",
    controls: Sequence[str] | None = None,
    name: str = "main",
    tool: str = "add",
) -> Handle:
    """Show points that can be dragged, with a machine that refits as they move.

    Make it the last expression of a cell. A parameter that is left out takes the preset's value.
    For your own data the defaults are the RBF kernel, C = 1, γ = 1 over the sum of the columns'
    variances, degree 3, ε = 0.1 and ν = 0.1.

    Parameters
    ----------
    data : str or array of shape (m, 2), or (m, 1) for regression
        At most 500 rows of your own, or a preset: "moons", "separable", "overlapping", "target",
        "three_classes", "wave" or "village". A DataFrame's column names label the axes.
    y : array of shape (m,), optional
        Labels of up to six classes, or regression targets.
    mode : {"binary", "multiclass", "regression", "one-class"}, optional
        By default one-class if there is no `y`, regression if `data` has one column, and
        otherwise by the number of classes.
    kernel : {"linear", "poly", "rbf"}, optional
        The polynomial is (γ x·z + 1) to the power `degree`.
    C, gamma, degree, epsilon, nu, multiclass : optional
        As in svmlib. ``C=np.inf`` is the hard margin.
    challenge : str
        Something to try, in plain text.
    controls : list of str, optional
        The controls to put on display; the rest are folded away. Name the parameters above, or
        "data" (the presets), "hard" (the hard margin) or "step" (stepping through SMO).
    name : str
        Letters, digits and hyphens that tell it from others on its page. Its own link ends in
        ``#playground-NAME``.
    tool : {"add", "move"}
        The tool in hand at the start. With "move", a tap that misses a point adds none.

    Returns
    -------
    playground
        In Jupyter, an anywidget. Its attributes `X`, `y`, `mode`, `kernel`, `C`, `gamma`,
        `degree`, `epsilon`, `nu` and `multiclass` follow the picture, and can be set.
        ``set_data(X, y)`` replaces both arrays at once, and ``model()`` fits svmlib to the scene.

    Examples
    --------
    >>> play = playground("overlapping", C=0.1, challenge="Halve the margin by moving one point.")
    >>> play.C = 10
    """
    if not (isinstance(name, str) and re.fullmatch(r"[A-Za-z0-9-]+", name)):
        raise ValueError(f"A playground's name takes letters, digits and hyphens, not {name!r}.")
    if isinstance(controls, str) or any(control not in CONTROLS for control in controls or ()):
        raise ValueError(f"controls must be a list drawn from {CONTROLS}, but it is {controls!r}.")
    if tool not in ("add", "move"):
        raise ValueError(f'tool must be "add" or "move", but it is {tool!r}.')
    scene = _opening_scene(data, y, mode)
    given = {"kernel": kernel, "C": C, "gamma": gamma, "degree": degree}
    given |= {"epsilon": epsilon, "nu": nu, "multiclass": multiclass}
    for parameter, value in given.items():
        if value is not None:
            scene = with_setting(scene, parameter, value)
    setup = {
        "presets": menu(),
        "limits": LIMITS,
        "markers": list(CLASS_MARKERS),
        "controls": None if controls is None else list(controls),
        "challenge": str(challenge),
        "tool": tool,
    }
    if baking():
        return PagePlayground(scene, setup, name)
    # It reads the scripts. If a build imported it, a change to one would run every chapter again.
    from svmbook.play.widget import WidgetPlayground

    return WidgetPlayground(scene, setup)
