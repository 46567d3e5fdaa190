"""Assertions of what the project says."""

import numpy as np

from svmlib import SVC

from .exercises import rbf, train
from .lesson import X_moons, apart, beta, library, y_moons

# %% yours_beside_the_librarys
assert apart < 5e-6 and set(np.flatnonzero(beta)) == set(library.support_)


# %% where_to_take_it
# Each suggestion finishes, alone and together with the others.
cubic = (X_moons @ X_moons.T / 2 + 1) ** 3
for price in (1, 100):
    mine, bias = train(cubic, y_moons, price, tol=1e-8)
    theirs = SVC(C=price, kernel="poly", degree=3, gamma=0.5, coef0=1, tol=1e-8)
    theirs.fit(X_moons, y_moons)
    assert np.allclose(cubic @ mine + bias, theirs.decision_function(X_moons), atol=1e-4)
    for narrowness in (0.5, 10):
        train(rbf(X_moons, X_moons, narrowness), y_moons, price, tol=1e-8)
