"""The work off the beaten path: many classes, wide rows, sparse text and a million rows."""

import warnings
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.svm import LinearSVC

import svmlib
from benchmarks.solver_timing import Entry
from benchmarks.solver_work import INTELEX, OURS, Work, clouds, fit, given_to, machine

SAME_OBJECTIVE = 1e-3


def crowd(q: int, each: int = 30, d: int = 20) -> tuple[np.ndarray, np.ndarray]:
    """Return q overlapping classes of a few rows each."""
    rng, y = np.random.default_rng(0), np.arange(q * each) % q
    return rng.normal(size=(q, d))[y] + rng.normal(size=(len(y), d)), y


def text(m: int, vocabulary: int = 100_000, length: int = 80) -> tuple[Any, np.ndarray]:
    """Return TF-IDF rows of made-up documents. Words follow Zipf's law, and some tell the class."""
    rng = np.random.default_rng(0)
    y, words = rng.integers(2, size=m), (vocabulary ** rng.random((m, length))).astype(int) - 1
    telling = (rng.random(words.shape) < 0.15) & (words > 30)
    words = np.where(telling, words // 2 * 2 + y[:, None], words)
    places = np.repeat(np.arange(m), length), words.ravel()
    counts = sparse.csr_matrix((np.ones(words.size), places), shape=(m, vocabulary))
    return TfidfTransformer().fit_transform(counts), y


def predict_one(q: int, each: int, library: str, d: int = 20) -> Entry | None:
    """Label one row, ten times over. The answer is the labels of a hundred."""
    if library == INTELEX and q > 100:
        return None  # its fit takes minutes
    X, y = crowd(q, each, d)
    X = given_to(library, X)
    model = machine(library, "SVC", **({} if library == OURS else {"break_ties": True})).fit(X, y)
    answer = model.predict(X[:100])
    if library != OURS:
        model.set_params(break_ties=False)  # its quicker way
    return Entry(lambda: [model.predict(X[k : k + 1]) for k in range(10)], lambda _: answer)


def descent(make: Callable[[], tuple[Any, np.ndarray]], C: float) -> Callable[[str], Entry | None]:
    """Return the work of a linear fit. `LinearSVC` gets the loosest `tol` that does as well."""
    data, ours = cache(make), svmlib.CoordinateDescent(C, bias="constant")

    def objective(model: Any) -> np.ndarray:
        X, y = data()
        hinge = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(X)).sum()
        return ((model.coef_**2).sum() + model.intercept_**2) / 2 + C * hinge

    def entry(library: str) -> Entry | None:
        if library == INTELEX:
            return None
        if library == OURS:
            data()
            return Entry(lambda: ours.fit(*data()), objective)
        goal = (1 + SAME_OBJECTIVE) * objective(ours.fit(*data()))
        theirs = LinearSVC(C=C, loss="hinge", random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for tol in (1, 0.3, 0.1, 0.03, 0.01):
                if objective(theirs.set_params(tol=tol).fit(*data())) <= goal:
                    break
        return Entry(lambda: theirs.fit(*data()), objective)

    return entry


def shape_work() -> Iterator[Work]:
    """Yield the rest of the one-thread table."""
    for q in (26, 100):
        yield Work(f"RBF fit: {q} classes of 30 rows", fit("SVC", *crowd(q)))
    for q, each in ((26, 30), (100, 30), (400, 4)):
        yield Work(f"Predict one row, ten times: {q} classes", partial(predict_one, q, each))
    yield Work("RBF fit: 3,000×784", fit("SVC", *clouds(3000, 784)))
    for kernel, name in (("linear", "Linear"), ("rbf", "RBF")):
        yield Work(f"{name} fit: 2,000 sparse documents", fit("SVC", *text(2000), kernel=kernel))
    for name, make, C in (
        ("1,000,000×20, C = 0.1", partial(clouds, 1_000_000, 20), 0.1),
        ("100,000 sparse documents", partial(text, 100_000), 1.0),
    ):
        yield Work(f"Coordinate descent: {name}, against LinearSVC", descent(make, C))
