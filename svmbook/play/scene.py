"""A scene: rows, machine and parameters, as the plain JSON that js/scene.js describes."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from svmbook.style import CLASS_COLOURS
from svmlib import SVC, SVR, OneClassSVM

Scene = dict[str, Any]

# Stored links are checked against these, so they may widen but never narrow.
LIMITS: dict[str, Any] = {
    "points": 500,
    "classes": len(CLASS_COLOURS),
    "nameLength": 24,
    "axisLength": 60,
    "coordinate": 1e12,
    # Units that need no standardising: at most `rows` rows within ±`size`; or standard deviations
    # within `ratio` of 1 and of each other, with means within `offset` times the larger.
    "plain": {"rows": 12, "size": 20, "ratio": 4, "offset": 3},
    "choices": {
        "mode": ["binary", "multiclass", "regression", "one-class"],
        "kernel": ["linear", "poly", "rbf"],
        "multiclass": ["ovo", "ovr"],
    },
    "ranges": {
        "C": [1e-15, 1e15],
        "gamma": [1e-30, 1e30],
        "degree": [1, 6],
        "epsilon": [0, 1e13],
        "nu": [1e-6, 1],
    },
}
DEFAULTS: Scene = {
    "kernel": "rbf",
    "multiclass": "ovo",
    "hard": False,
    "C": 1.0,
    "gamma": 1.0,
    "degree": 3,
    "epsilon": 0.1,
    "nu": 0.1,
}


def classifies(scene: Scene) -> bool:
    """Say whether the scene's machine looks at the rows' classes."""
    return scene["mode"] in ("binary", "multiclass")


def with_setting(scene: Scene, name: str, value: Any) -> Scene:
    """Return the scene with one parameter, or its mode, changed."""
    if name in LIMITS["choices"]:
        choices = LIMITS["choices"][name]
        if not (isinstance(value, str) and value in choices):
            raise ValueError(f"{name} must be one of {choices}, but it is {value!r}.")
        if (
            value == "binary"
            and scene.get("mode") != value
            and any(point[2] > 1 for point in scene.get("points", []))
        ):
            raise ValueError('These rows have more than two classes. Use mode="multiclass".')
        changed = scene | {name: value}
        if name == "mode" and scene.get("mode") == "regression" and value != "regression":
            has_units = "axes" in scene or "scaling" in scene
            changed["view"] = scene["view"] if has_units else _squared(scene["view"])
        return changed
    if name == "C" and isinstance(value, Real) and value == math.inf:
        if not classifies(scene):
            raise ValueError("C=inf is a hard margin, which only a classifier has. Use a finite C.")
        return scene | {"hard": True}
    low, high = LIMITS["ranges"][name]
    if not (isinstance(value, Real) and low <= value <= high):
        raise ValueError(f"{name} must be a number from {low:g} to {high:g}, but it is {value!r}.")
    number = float(value)
    if name == "degree" and not number.is_integer():
        raise ValueError(f"degree must be a whole number, but it is {value!r}.")
    changed = scene | {name: int(number) if name == "degree" else number}
    return changed | {"hard": False} if name == "C" else changed


def setting(scene: Scene, name: str) -> Any:
    """Return a parameter as svmlib takes it."""
    return math.inf if name == "C" and scene["hard"] and classifies(scene) else scene[name]


def _numbers(values: ArrayLike, name: str) -> np.ndarray:
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of numbers: {error}") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity. Drop or mend those rows.")
    if np.abs(array).max(initial=0) > LIMITS["coordinate"]:
        raise ValueError(f"{name} holds numbers beyond ±{LIMITS['coordinate']:g}. Rescale it.")
    return array


def mode_for(X: ArrayLike, y: ArrayLike | None) -> str:
    """Guess the machine from the data's shape."""
    if y is None:
        return "one-class"
    if _numbers(X, "X").shape[1:] in ((), (1,)):
        return "regression"
    return "multiclass" if len(set(np.ravel(y).tolist())) > 2 else "binary"


def _classes(y: np.ndarray, mode: str) -> tuple[list[int], list[str]]:
    """Number the classes in sorted order, and name them unless they are the machine's own."""
    if any(label is None or label != label for label in y.tolist()):
        raise ValueError("y has missing labels. Drop those rows.")
    try:
        classes = sorted(set(y.tolist()))
    except TypeError:
        raise ValueError("y mixes labels of different types. Use one type.") from None
    most = 2 if mode == "binary" else LIMITS["classes"]
    if len(classes) > most:
        raise ValueError(
            f"y has {len(classes)} classes, and mode={mode!r} shows at most {most}. "
            "Keep fewer classes or choose another mode; for regression, give X one column."
        )
    plain = [-1, 1] if mode == "binary" else list(range(most))
    own = set(classes) <= set(plain)
    order = plain if own else classes
    names = [] if own else [str(label)[: LIMITS["nameLength"]] for label in classes]
    return [order.index(label) for label in y.tolist()], names


def _squared(view: list[float]) -> list[float]:
    left, right, bottom, top = view
    extra = (right - left - (top - bottom)) / 2
    wider, taller = max(0, -extra), max(0, extra)
    return [left - wider, right + wider, bottom - taller, top + taller]


def spreads(rows: np.ndarray) -> np.ndarray:
    """Return each column's standard deviation, which for a constant is exactly 0."""
    return (rows - rows[0]).std(axis=0) if len(rows) else np.zeros(rows.shape[1])


def scaling_of(points: ArrayLike) -> list[list[float]]:
    """Return the mean and the standard deviation by which to standardise each column."""
    places = np.array(points, dtype=float, ndmin=2)[:, :2] if np.size(points) else np.zeros((1, 2))
    pairs = zip(places.mean(axis=0).tolist(), spreads(places).tolist(), strict=True)
    return [[mean, sd or 1.0] for mean, sd in pairs]


def _view(places: np.ndarray, mode: str, standardised: bool) -> list[float]:
    """Frame the rows, with room to drag them, in round numbers."""
    if len(places) == 0:
        return [-3.0, 3.0, -3.0, 3.0]
    low, high = places.min(axis=0), places.max(axis=0)
    units = np.array(scaling_of(places))[:, 1] if standardised else np.ones(2)
    spans = high - low if mode == "regression" else units * np.max((high - low) / units)
    room = (0.58, 0.9) if mode == "regression" else (0.6, 0.6)
    view = []
    for centre, span, share in zip((low + high) / 2, spans, room, strict=True):
        half = max(share * span if span else 3.0, 1e-9 * abs(centre), 1e-9)
        decimals = 1 - math.floor(math.log10(half))
        centre, half = round(centre, decimals), round(half, decimals)
        view += [float(round(centre + side * half, decimals)) for side in (-1, 1)]
    return view


def _axes(X: Any, y: Any, mode: str) -> Scene:
    """Name the axes, if the columns come from a DataFrame that names them."""
    names = list(getattr(X, "columns", [getattr(X, "name", None)]))
    if mode == "regression":
        names.append(getattr(y, "name", None))
    if not all(isinstance(name, str) for name in names):
        return {}
    return {"axes": [name[: LIMITS["axisLength"]] for name in names]}


def with_data(scene: Scene, X: ArrayLike, y: ArrayLike | None) -> Scene:
    """Return the scene with other rows. Its view and scaling stay if they lie in it and fill it."""
    mode = scene["mode"]
    rows = _numbers(X, "X")
    width = 1 if mode == "regression" else 2
    if rows.shape == (0,) or (width == 1 and rows.ndim == 1):
        rows = rows.reshape(-1, width)
    if rows.shape[1:] != (width,):
        raise ValueError(
            f"In mode={mode!r} X must have shape (m, {width}), but it has {rows.shape}. "
            "Choose which columns to show."
        )
    if len(rows) > LIMITS["points"]:
        raise ValueError(
            f"The playground holds at most {LIMITS['points']} rows, but X has {len(rows)}. "
            "Pass a sample of them."
        )
    if mode != "one-class" and (y is None or np.shape(y) != (len(rows),)):
        given = "None" if y is None else f"of shape {np.shape(y)}"
        raise ValueError(f"mode={mode!r} needs a y of shape ({len(rows)},), but y is {given}.")
    labels: list[int] = [0] * len(rows)
    names: list[str] = []
    if mode == "regression":
        rows = np.column_stack([rows, _numbers(np.asarray(y), "y")])
    elif classifies(scene):
        labels, names = _classes(np.asarray(y), mode)

    view = _view(rows, mode, "scaling" in scene)
    if old := scene.get("view"):
        inside = ((old[::2] <= rows) & (rows <= old[1::2])).all()
        if inside and (4 * np.diff(view)[::2] > np.diff(old)[::2]).all():
            view = old
    if view is not old and "scaling" in scene:
        scene = scene | {"scaling": scaling_of(rows)}
    points = [[*place, label] for place, label in zip(rows.tolist(), labels, strict=True)]
    unnamed = {key: value for key, value in scene.items() if key != "axes"}
    return unnamed | {"points": points, "names": names, "view": view} | _axes(X, y, mode)


def arrays(scene: Scene) -> tuple[np.ndarray, np.ndarray | None]:
    """Return X and y as the machine sees them."""
    table = np.array(scene["points"], dtype=float).reshape(-1, 3)
    if scene["mode"] == "regression":
        return table[:, :1], table[:, 1]
    labels = table[:, 2].astype(int)
    sides = np.where(labels > 0, 1, -1)  # the first class against all the others
    return table[:, :2], {"binary": sides, "multiclass": labels}.get(scene["mode"])


def _machine(scene: Scene) -> Any:
    """Return svmlib's counterpart of the scene's machine, not yet fitted."""
    shared = {name: scene[name] for name in ("kernel", "gamma", "degree")}
    shared |= {"coef0": 1, "tol": 1e-9, "settle_ties": True}
    if scene["mode"] == "one-class":
        return OneClassSVM(nu=scene["nu"], **shared)
    if scene["mode"] == "regression":
        shared["tol"] = float(f"{1e-10 * (scene['view'][3] - scene['view'][2]):.0e}")
        return SVR(C=scene["C"], epsilon=scene["epsilon"], **shared)
    return SVC(C=setting(scene, "C"), multiclass=scene["multiclass"], **shared)


def _standardised(X: ArrayLike, mean: np.ndarray, sd: np.ndarray) -> np.ndarray:
    return (np.asarray(X) - mean) / sd


def estimator(scene: Scene, **settings: Any) -> Any:
    """Return the machine for rows in the scene's units: a pipeline, if it standardises them."""
    svm = _machine(scene).set_params(**settings)
    if "scaling" not in scene:
        return svm
    mean, sd = np.transpose(scene["scaling"][: 1 if scene["mode"] == "regression" else 2])
    return make_pipeline(FunctionTransformer(_standardised, kw_args={"mean": mean, "sd": sd}), svm)
