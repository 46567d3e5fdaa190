"""Assertions of what the project says."""

import numpy as np

from .lesson import apart, beta, library

# %% yours_beside_the_librarys
assert apart < 5e-6 and set(np.flatnonzero(beta)) == set(library.support_)
