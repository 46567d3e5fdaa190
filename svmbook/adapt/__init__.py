"""Let a lab take another table, another kernel, a third class or scikit-learn's estimator.

A lab that cannot take a change stops with `CannotDraw`, whose message is one sentence.
"""

from svmbook.adapt.measures import Measures, measure, similarity
from svmbook.adapt.rows import CannotDraw, limits, plane, require, separable, signs, unit

__all__ = [
    "CannotDraw",
    "Measures",
    "limits",
    "measure",
    "plane",
    "require",
    "separable",
    "signs",
    "similarity",
    "unit",
]
