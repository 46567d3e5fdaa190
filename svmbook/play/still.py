"""A scene as a picture and a sentence, for wherever the script cannot run."""

import warnings

from matplotlib.axes import Axes
from PIL.Image import Image
from sklearn.exceptions import ConvergenceWarning

from svmbook import plot
from svmbook.labs.canvas import Canvas
from svmbook.play.scene import Scene, arrays, estimator

MOST_STEPS = 200_000
KERNELS = {"linear": "linear", "poly": "polynomial", "rbf": "RBF"}
SHAPES = {
    "binary": "the margin between their two classes",
    "multiclass": "the decision regions of their classes",
    "regression": "the tube of support vector regression through them",
    "one-class": "the one-class decision boundary round them",
}


def _draw(ax: Axes, scene: Scene) -> str:
    X, y = arrays(scene)
    mode, view = scene["mode"], scene["view"]
    ax.set(xlim=view[:2], ylim=view[2:])
    for axis, name in zip((ax.xaxis, ax.yaxis), scene.get("axes", ()), strict=False):
        axis.set_label_text(name, parse_math=False)
    try:
        with warnings.catch_warnings(action="error", category=ConvergenceWarning):
            model = estimator(scene, max_iter=MOST_STEPS).fit(X, y)
    except (ValueError, ConvergenceWarning):
        # No rows, one class or no hard margin: a fair start for a playground, which explains it.
        if scene["points"]:
            places = [point[:2] for point in scene["points"]]
            plot.points(ax, places, None if mode == "regression" else y)
        return f"{len(X)} points, with no machine fitted."
    if y is None:
        plot.fence(ax, model, X)
    elif mode == "regression":
        plot.tube(ax, model, X, y)
    else:
        plot.decision(ax, model, X, y, slack=scene["kernel"] == "linear" and len(set(y)) == 2)
    svm = model[-1] if "scaling" in scene else model
    return (
        f"{len(X)} points and {SHAPES[mode]}, with the {KERNELS[scene['kernel']]} kernel. "
        f"Support vectors: {len(svm.support_)}."
    )


def still(scene: Scene) -> tuple[Image, str]:
    """Fit the scene with svmlib, and return its picture and description."""
    return Canvas().draw(lambda ax: _draw(ax, scene))
