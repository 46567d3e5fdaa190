"""Pickle one of everything that a user could store, beside what it said at the time.

With a release on the path, ``python make.py FOLDER`` fills the folder named after it.
"""

import dataclasses
import gzip
import pickle
import sys
from pathlib import Path

import numpy as np
from sklearn.metrics.pairwise import laplacian_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import svmlib
from svmlib import SVC, SVR, CoordinateDescent, OneClassSVM, Pegasos, Perceptron, datasets

METHODS = ("predict", "decision_function", "score_samples", "votes")


def described(thing, X=None, y=None):
    """Return every public attribute, prediction and report, as plain lists, dicts and arrays."""
    if isinstance(thing, list):
        return [described(item, X, y) for item in thing]
    if hasattr(thing, "named_steps"):
        return {"predict": thing.predict(X)}
    if hasattr(thing, "toarray"):
        return thing.toarray()
    if not type(thing).__module__.startswith("svmlib"):
        return thing
    names = [name for name in dir(thing) if not name.startswith("_") and hasattr(thing, name)]
    values = {name: getattr(thing, name) for name in names if name != "fit_"}
    if values.get("estimators_") == [thing]:
        values["estimators_"] = "itself"
    said = {name: described(value, X, y) for name, value in values.items() if not callable(value)}
    said |= {name: values[name](X) for name in METHODS if name in values}
    if "objective" in values:
        said["objective"] = thing.objective(X, y)
    if "alpha_" in values:
        said["report"] = dataclasses.asdict(svmlib.kkt_report(thing, X, y))
        del said["report"]["worst_row"]  # rounding chooses among the rows that tie
    return said


def stored():
    """Yield a name, the thing to store, and the rows and targets that it came from."""
    import pandas as pd
    from scipy.sparse import csr_array

    two, wave = datasets.overlapping(16), datasets.wave(16)
    X, y = datasets.three_classes(20)
    four = X, np.array(["fig", "lime", "plum", "sloe"])[np.where(np.arange(20) % 5, y, 3)]
    weight = np.arange(20) % 7 / 2
    gram = svmlib.gram_matrix
    fits = {
        "svc": (SVC(), *two),
        "svc-linear-history": (SVC(kernel="linear", history=True), two[0] + 5, two[1], weight[:16]),
        "svc-hard": (SVC(kernel="linear", C=np.inf), *datasets.separable(10)),
        "svc-poly-frame": (SVC(kernel="poly"), pd.DataFrame(two[0], columns=["a", "b"]), two[1]),
        "svc-function": (SVC(kernel=laplacian_kernel), *two),
        "svc-precomputed": (SVC(kernel="precomputed"), gram(two[0]), two[1]),
        "ovo-history": (SVC(history=True, class_weight="balanced"), *four, weight),
        "ovo-linear": (SVC(kernel="linear"), *four),
        "ovo-precomputed": (SVC(kernel="precomputed"), gram(X), y),
        "ovr-history": (
            SVC(multiclass="ovr", history=True, class_weight={"fig": 2}),
            *four,
            weight,
        ),
        "ovr-linear": (SVC(multiclass="ovr", kernel="linear"), X, y),
        "svr-history": (SVR(history=True), *wave, weight[:16]),
        "svr-linear": (SVR(kernel="linear"), *wave),
        "one-class-history": (OneClassSVM(nu=0.3, history=True), X, None, weight),
        "one-class-linear": (OneClassSVM(kernel="linear"), X + 3, None),
        "pegasos": (Pegasos(n_steps=20, history=True), *two),
        "pegasos-default": (Pegasos(), *two),
        "descent-history": (CoordinateDescent(history=True), *two),
        "svc-settled": (SVC(kernel="linear", settle_ties=True, tol=1e-9), *two),
        "svc-wide": (SVC(), np.sin(two[0] @ np.arange(80).reshape(2, 40) / 30), two[1]),
        "svc-sparse": (SVC(), csr_array(two[0].clip(0)), two[1]),
        "ovo-sparse-linear": (SVC(kernel="linear"), csr_array(X.clip(0)), y),
        "ovo": (SVC(), *four),
        "perceptron": (Perceptron(history=True), *datasets.separable(10)),
    }
    for name, (model, *data) in fits.items():
        yield name, model.fit(*data), *data[:2]
    yield "unfitted", SVR(C=3).set_params(kernel="poly"), None, None
    pipeline = make_pipeline(StandardScaler(), SVC())
    yield "search", svmlib.grid_search(SVR(), *wave, C=[1, 9], gamma=[1], cv=2), *wave
    yield "search-pipeline", svmlib.grid_search(pipeline, X, y, C=[1], gamma=[1, 2], cv=2), X, y
    yield "report", svmlib.kkt_report(fits["svc"][0], *two), None, None
    yield "psd-check", svmlib.check_psd(1 - np.eye(3)), None, None


if __name__ == "__main__":
    for name, thing, X, y in stored():
        said = thing.get_params() if name == "unfitted" else described(thing, X, y)
        table = X.to_dict("list") if hasattr(X, "columns") else X  # pandas' pickles do not last
        kept = pickle.dumps((thing, table, y, said), protocol=4)
        Path(sys.argv[1], f"{name}.pickle.gz").write_bytes(gzip.compress(kept, mtime=0))
