"""Settings that suit the units of a caller's own rows, as js/units.js chooses them."""

import math

import numpy as np

from svmbook.play.scene import LIMITS, Scene, arrays, scaling_of, spreads


def is_awkward(scene: Scene) -> bool:
    """Say whether the features are far from 0, far from a spread of 1, or unlike each other.

    A few small numbers never are: they are a pencil problem, and standardising changes its answer.
    """
    X, plain = arrays(scene)[0], LIMITS["plain"]
    varying = [sd for sd in spreads(X) if sd]
    if not varying or (len(X) <= plain["rows"] and 1 <= np.abs(X).max() <= plain["size"]):
        return False
    least, most = min(varying), max(varying)
    far = np.abs(X.mean(axis=0)).max() > plain["offset"] * most
    return bool(far or max(most, 1 / least, most / least) > plain["ratio"])


def with_scaling(scene: Scene, standardise: bool) -> Scene:
    """Return a scene that is not yet standardised, standardised or not, with a γ to match."""
    deviations = spreads(arrays(scene)[0])
    variance = np.sum(np.sign(deviations) if standardise else deviations**2)
    gamma = float(np.clip(float(f"{1 / (variance or 1):.2g}"), *LIMITS["ranges"]["gamma"]))
    scaling = {"scaling": scaling_of(scene["points"])} if standardise else {}
    return scene | scaling | {"gamma": gamma}


def with_target_units(scene: Scene) -> Scene:
    """Return the scene with C and ε in the units of its target, if it has one."""
    if scene["mode"] != "regression":
        return scene
    spread = spreads(np.reshape(scene["points"], (-1, 3)))[1] or 1
    C = float(np.clip(float(f"1e{round(math.log10(spread))}"), *LIMITS["ranges"]["C"]))
    return scene | {"C": C, "epsilon": float(f"{0.1 * spread:.1g}")}
