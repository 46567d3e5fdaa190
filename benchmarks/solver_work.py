"""The work that the solver's benchmark times, each piece through the public fit and predict."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np
from sklearn.datasets import load_digits, make_classification, make_friedman1
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import scale

import svmlib
from benchmarks.solver_timing import Entry
from svmlib import datasets

OURS, SKLEARN, INTELEX = "svmlib", "scikit-learn", "intelex"
MODULES = {OURS: "svmlib", SKLEARN: "sklearn.svm", INTELEX: "sklearnex.svm"}
LARGE_CS = (1000, 10_000, 100_000)


@dataclass(frozen=True)
class Work:
    """A row of the table. `entry` sets a library to it, or gives None if it has no such model."""

    name: str
    entry: Callable[[str], Entry | None]
    left_out: str | None = None


def libraries() -> list[str]:
    """Return the libraries that are installed."""
    return [name for name, module in MODULES.items() if find_spec(module.partition(".")[0])]


def machine(library: str, kind: str, **parameters: Any) -> Any:
    """Return a library's estimator. All three default to tol=1e-3 and cache_size=200."""
    if library == INTELEX:
        parameters["n_jobs"] = 1
    return getattr(import_module(MODULES[library]), kind)(**parameters)


def given_to(library: str, X: Any) -> Any:
    """Return the rows as the library likes them: float32 is intelex's faster mode."""
    kind = np.float32 if library == INTELEX else np.float64
    return np.ascontiguousarray(X, dtype=kind) if isinstance(X, np.ndarray) else X.astype(kind)


def scores(model: Any, X: np.ndarray) -> np.ndarray:
    """Return what is compared: the scores of a thousand rows."""
    return getattr(model, "decision_function", model.predict)(X[:1000])


def clouds(m: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    """Return a standardised two-class problem in which half the features are informative."""
    X, y = make_classification(m, d, n_informative=d // 2, random_state=0)
    return scale(X), y


def noisy_moons() -> tuple[np.ndarray, np.ndarray]:
    """Return 2,000 rows of two classes that overlap."""
    return datasets.moons(2000, noise=0.3)


def too_slow_at(C: float) -> str | None:
    """Return the library to leave out on the noisy moons: at the largest C one takes minutes."""
    return INTELEX if max(LARGE_CS) == C else None


def digits() -> tuple[np.ndarray, np.ndarray]:
    """Return the handwritten digits, with pixels from 0 to 1."""
    X, y = load_digits(return_X_y=True)
    return X / 16, y


def fit(kind: str, X: Any, y: Any, **parameters: Any) -> Callable[[str], Entry | None]:
    """Return the work of one fit."""

    def entry(library: str) -> Entry | None:
        if not hasattr(import_module(MODULES[library]), kind):
            return None
        rows = given_to(library, X)
        return Entry(
            lambda: machine(library, kind, **parameters).fit(rows, y),
            lambda model: scores(model, rows),
        )

    return entry


def slider(library: str) -> Entry:
    """Fit 200 moons and score a 200 × 200 grid."""
    X, y = datasets.moons()
    axis = np.linspace(-3, 3, 200)
    grid = np.column_stack([part.ravel() for part in np.meshgrid(axis, axis)])
    X, grid = given_to(library, X), given_to(library, grid)
    return Entry(lambda: machine(library, "SVC").fit(X, y).decision_function(grid))


def predict(library: str, **parameters: Any) -> Entry:
    """Predict 10,000 rows of 20 features with a model fitted on 5,000 others."""
    X, y = clouds(15_000, 20)
    X = given_to(library, X)
    model = machine(library, "SVC", **parameters).fit(X[:5000], y[:5000])
    return Entry(lambda: model.predict(X[5000:]), lambda _: scores(model, X[5000:]))


def our_search(X: np.ndarray, y: np.ndarray, **options: Any) -> Entry:
    """Return the work of one `grid_search`, whose answer is the score of every cell."""
    return Entry(
        lambda: svmlib.grid_search(svmlib.SVC(), X, y, **options),
        lambda result: result.scores.ravel(),
    )


def search(library: str, n_jobs: int | None = None) -> Entry:
    """Cross-validate a 10 × 10 grid in five folds of 800 noisy moons."""
    X, y = datasets.moons(800, noise=0.3)
    X, C, gamma = given_to(library, X), np.logspace(-2, 3, 10), np.logspace(-3, 2, 10)
    if library == OURS:
        return our_search(X, y, C=C, gamma=gamma, n_jobs=n_jobs)
    return Entry(
        lambda: GridSearchCV(machine(library, "SVC"), {"C": C, "gamma": gamma}).fit(X, y),
        lambda result: result.cv_results_["mean_test_score"],
    )


def large_search(n_jobs: int) -> Entry:
    """Cross-validate a 3 × 3 grid whose fits are long enough to be mostly compiled code."""
    return our_search(*clouds(5000, 20), C=[0.1, 1, 10], gamma=[0.01, 0.03, 0.1], n_jobs=n_jobs)


def epoch(library: str) -> Entry | None:
    """Take one shuffled pass over 200,000 rows. The answer is the objective reached."""
    if library == INTELEX:
        return None
    (X, y), lam = clouds(200_000, 50), 0.01

    def objective(model: Any) -> np.ndarray:
        hinge = np.maximum(0, 1 - (2 * y - 1) * model.decision_function(X))
        return np.array([lam / 2 * (model.coef_**2).sum() + hinge.mean()])

    if library == OURS:
        model = svmlib.Pegasos(lam, n_steps=len(X), bias="none")
    else:
        model = SGDClassifier(alpha=lam, fit_intercept=False, max_iter=1, tol=None, random_state=0)
    return Entry(lambda: model.fit(X, y), objective)


def all_work() -> Iterator[Work]:
    """Yield the first rows of the one-thread table."""
    moons = noisy_moons()
    pixels, digit = digits()
    X, y = make_friedman1(5000, noise=1.0, random_state=0)
    yield Work("Slider step: fit 200 moons, score a 200×200 grid", slider)
    yield Work("RBF fit: 2,000 noisy moons", fit("SVC", *moons))
    yield Work("RBF fit: digits, odd or even", fit("SVC", pixels, digit % 2))
    yield Work("RBF fit: digits, ten classes", fit("SVC", pixels, digit))
    yield Work("RBF fit: SVR, 5,000×10", fit("SVR", scale(X), scale(y)))
    yield Work("RBF fit: one-class, 5,000×10", fit("OneClassSVM", scale(X), None, nu=0.1))
    for m, d in ((10_000, 10), (10_000, 20), (20_000, 50)):
        yield Work(f"RBF fit: {m:,}×{d}", fit("SVC", *clouds(m, d)))
    yield Work("Linear fit: 5,000×20", fit("SVC", *clouds(5000, 20), kernel="linear"))
    yield Work("Polynomial fit: 5,000×20", fit("SVC", *clouds(5000, 20), kernel="poly"))
    for C in LARGE_CS:
        name, entry = f"RBF fit: 2,000 noisy moons, C = {C:,}", fit("SVC", *moons, C=C)
        yield Work(name, entry, left_out=too_slow_at(C))
    yield Work("Predict 10,000×20", predict)
    yield Work("Search: 10×10, five folds, 800 moons", search)
    yield Work("Pegasos: an epoch of 200,000×50, against SGDClassifier", epoch)
