"""What Python can read and set on a playground, in Jupyter and during the build alike."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmbook.play.scene import Scene, arrays, estimator, setting, with_data, with_setting


def _parameter(name: str) -> Any:
    def read(self: "Handle") -> Any:
        return setting(self.scene, name)

    def write(self: "Handle", value: Any) -> None:
        self.scene = with_setting(self.scene, name, value)

    return property(read, write, doc=f"The playground's {name}.")


def _frozen(array: np.ndarray) -> np.ndarray:
    # An edit in place would be lost without a word; this way it raises.
    array.setflags(write=False)
    return array


class Handle:
    """A playground's points and parameters. A value that is refused changes nothing."""

    scene: Scene

    mode = _parameter("mode")
    kernel = _parameter("kernel")
    multiclass = _parameter("multiclass")
    C = _parameter("C")
    gamma = _parameter("gamma")
    degree = _parameter("degree")
    epsilon = _parameter("epsilon")
    nu = _parameter("nu")

    @property
    def X(self) -> np.ndarray:
        """The rows: two columns, or one in regression."""
        return _frozen(arrays(self.scene)[0])

    @X.setter
    def X(self, rows: ArrayLike) -> None:
        self.set_data(rows, self.y)

    @property
    def y(self) -> np.ndarray | None:
        """±1 for two classes, 0, 1, 2, … for more, the targets in regression, or else None."""
        labels = arrays(self.scene)[1]
        return None if labels is None else _frozen(labels)

    @y.setter
    def y(self, labels: ArrayLike) -> None:
        self.set_data(self.X, labels)

    def set_data(self, X: ArrayLike, y: ArrayLike | None = None) -> None:
        """Replace the rows and their labels together, as a change in their number needs."""
        scene = with_data(self.scene, X, y)
        own = self.y
        relabelled = own is None or y is None or not np.array_equal(own, y)
        if not relabelled:
            pairs = zip(scene["points"], self.scene["points"], strict=True)
            points = [[*new[:2], old[2]] for new, old in pairs]
            scene = self.scene | scene | {"names": self.scene["names"], "points": points}
        self.scene = scene

    def model(self) -> Any:
        """Fit svmlib's machine to the scene as it stands, and return it.

        If the scene is standardised, the machine is the last step of a pipeline.
        """
        return estimator(self.scene).fit(*arrays(self.scene))
