"""Support vector machines, small enough to read.

Start with `smo`, which has the loop that trains every kernel machine, and a whole solver that runs
from that one file. Then `svc`, `svr` and `one_class` each reduce their own problem to the loop's.
"""

from svmlib import datasets
from svmlib.coordinate import CoordinateDescent
from svmlib.gram import check_psd, gram_matrix
from svmlib.one_class import OneClassSVM
from svmlib.pegasos import Pegasos
from svmlib.perceptron import Perceptron
from svmlib.report import kkt_report
from svmlib.search import grid_search
from svmlib.svc import SVC
from svmlib.svr import SVR

__all__ = [
    "SVC",
    "SVR",
    "CoordinateDescent",
    "OneClassSVM",
    "Pegasos",
    "Perceptron",
    "check_psd",
    "datasets",
    "gram_matrix",
    "grid_search",
    "kkt_report",
]

_INSTEAD = {
    "LinearSVC": "CoordinateDescent(C, bias='constant'), which is LinearSVC(loss='hinge') for two "
    "classes, or SVC(kernel='linear')",
    "LinearSVR": "SVR(kernel='linear')",
    "NuSVC": "SVC, where a smaller C does the work of a larger nu",
    "NuSVR": "SVR, where a smaller epsilon does the work of a larger nu",
}


def __getattr__(name: str) -> object:
    if name in _INSTEAD:  # `from svmlib import …` would drop the words of an AttributeError
        raise ImportError(f"svmlib has no {name}. Use {_INSTEAD[name]}; or sklearn.svm.{name}.")
    raise AttributeError(f"module 'svmlib' has no attribute {name!r}")
