"""The one call that makes a playground, whatever the medium."""

import re
from collections.abc import Sequence

from numpy.typing import ArrayLike

from svmbook.medium import baking
from svmbook.play.handle import Handle
from svmbook.play.page import PagePlayground
from svmbook.play.presets import menu, preset
from svmbook.play.scene import DEFAULTS, LIMITS, Scene, mode_for, with_data, with_setting
from svmbook.play.units import is_awkward, with_scaling, with_target_units
from svmbook.style import CLASS_MARKERS

CONTROLS = [*LIMITS["choices"], *LIMITS["ranges"], "data", "hard", "standardise", "step"]


def _opening_scene(
    data: str | ArrayLike, y: ArrayLike | None, mode: str | None, standardise: bool | None
) -> Scene:
    if isinstance(data, str):
        if y is not None:
            raise ValueError(f"The preset {data!r} has labels of its own. Leave y out, or pass X.")
        scene = preset(data)
        scene = scene if mode is None else with_setting(scene, "mode", mode)
        return with_scaling(scene, True) if standardise else scene
    blank = with_setting(DEFAULTS, "mode", mode_for(data, y) if mode is None else mode)
    scene = with_data(blank, data, y)
    if standardise is None:
        standardise = is_awkward(scene)
    if standardise:  # Framed afresh, so that right angles look as they do to the machine.
        scene = with_data(blank | {"scaling": []}, data, y)
    return with_target_units(with_scaling(scene, standardise))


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
    standardise: bool | None = None,
    challenge: str = "",
    controls: Sequence[str] | None = None,
    name: str = "main",
    tool: str = "add",
) -> Handle:
    """Show points that can be dragged, with a machine that refits as they move.

    Make it the last expression of a cell. A parameter that is left out takes the preset's value.
    For your own data the defaults are the RBF kernel, C = 1, γ = 1 over the sum of the features'
    variances, degree 3 and ν = 0.1. In regression, C is the power of ten nearest the target's
    standard deviation, and ε is a tenth of that deviation.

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
    standardise : bool, optional
        Whether the machine sees each feature at mean 0 and variance 1. The picture keeps your
        units. By default it does if they are awkward, as years and salaries are, unless you give
        a `gamma`.
    challenge : str
        Something to try, in plain text.
    controls : list of str, optional
        The controls to put on display; the rest are folded away. Name the parameters above, or
        "data" (the presets), "hard" (the hard margin), "standardise" or "step" (SMO's steps).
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
    if standardise is None and gamma is not None:
        standardise = False  # It was chosen for the columns as they are.
    scene = _opening_scene(data, y, mode, standardise)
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
