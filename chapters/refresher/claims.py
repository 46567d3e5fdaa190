"""Assertions of what the refresher says."""

import numpy as np

from .labs import shadow
from .lesson import K, means, nudged, w

# %% shadow
dots = {a: shadow.readout(angle=a)["u · v"] for a in shadow.stops("angle")}
assert [a for a, dot in dots.items() if dot == 0] == [90]
assert all((dot < 0) == (a > 90) for a, dot in dots.items())


# %% gradients
assert np.allclose(nudged, K @ w)


# %% eigenvalues
assert np.allclose(K @ [1, 1], [3, 3]) and np.allclose(K @ [1, -1], [1, -1])
assert np.allclose(np.linalg.eigvalsh(K), [1, 3])


# %% three_inequalities
faces = np.arange(1, 7)
assert faces.mean() ** 2 == 12.25 and np.sum(faces**2) == 91 and np.mean(faces / 2) == 1.75
assert abs(means.std() - np.sqrt(0.0021)) < 5e-4 and np.mean(means <= 0.2) < np.exp(-2) / 5
