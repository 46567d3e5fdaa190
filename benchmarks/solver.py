"""Time svmlib beside scikit-learn and, if it is installed, scikit-learn-intelex.

Run ``python -m benchmarks.solver``. It prints the tables of docs/performance.md.
"""

import argparse
import platform
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from itertools import chain
from typing import Any

import numpy as np
from joblib import cpu_count
from sklearn.metrics.pairwise import rbf_kernel
from threadpoolctl import threadpool_limits

from benchmarks import solver_work as work
from benchmarks.solver_limits import accelerator_rows, limit_rows
from benchmarks.solver_processes import growth_rows, memory_rows, plain_rows, start_rows
from benchmarks.solver_shapes import shape_work, text
from benchmarks.solver_timing import duration, print_table, race, ratio
from benchmarks.solver_work import INTELEX, OURS, SKLEARN
from svmlib.warmup import warm_up

SECTIONS = ("speed", "limit", "parts", "gaps", "cores", "growth", "memory", "plain", "start")
AGAINST = ("svmlib", "Against scikit-learn", "Against intelex")


def speed_rows(match: str, clock: Callable[[], float]) -> Iterator[list[str]]:
    """Race the libraries on one thread."""
    for row in chain(work.all_work(), shape_work()):
        if match.lower() in row.name.lower():
            rivals = [name for name in work.libraries() if name != row.left_out]
            entries = {name: entry for name in rivals if (entry := row.entry(name))}
            results = race(entries, clock)
            yield [
                row.name,
                duration(results[OURS].seconds),
                ratio(results[OURS], results[SKLEARN]),
                ratio(results[OURS], results.get(INTELEX)),
            ]


def gaps_rows() -> Iterator[list[str]]:
    """Show how near each library comes to the optimum at a large C, where their answers part."""
    X, y = work.noisy_moons()
    gamma = 1 / (X.shape[1] * X.var())
    K = rbf_kernel(X, gamma=gamma)  # not svmlib's own, since svmlib is being judged
    for C in work.LARGE_CS:
        cells = dict.fromkeys(work.MODULES, "–")
        for library in set(work.libraries()) - {work.too_slow_at(C)}:
            model = work.machine(library, "SVC", C=C, gamma=gamma)
            model.fit(work.given_to(library, X), y)
            beta = np.zeros(len(X))
            beta[model.support_] = model.dual_coef_[0]
            sums = K @ beta
            slack = np.maximum(0, 1 - y * (sums + model.intercept_[0]))
            primal, dual = beta @ sums / 2 + C * slack.sum(), y @ beta - beta @ sums / 2
            cells[library] = f"{(primal - dual) / primal:.0e}"
        yield [f"{C:,}", *cells.values()]


def cores_rows() -> Iterator[list[str]]:
    """Race svmlib on one thread against itself on two."""
    X, y = work.digits()
    jobs: dict[str, Callable[..., Any]] = {
        "Predict 10,000×20": partial(work.predict, OURS),
        "Digits, one-vs-one": lambda **n: work.fit("SVC", X, y, **n)(OURS),
        "Digits, one-vs-rest": lambda **n: work.fit("SVC", X, y, multiclass="ovr", **n)(OURS),
        "Search: 10×10, five folds, 800 moons": partial(work.search, OURS),
        "Search: 3×3, five folds, 5,000×20": work.large_search,
    }
    for name, entry in jobs.items():
        entries = {"one": entry(n_jobs=1), "two": entry(n_jobs=2)}
        one, two = race(entries, time.perf_counter).values()
        gain = ratio(two, one) if np.array_equal(one.answer, two.answer) else "answers differ"
        yield [name, duration(one.seconds), duration(two.seconds), gain]


def main() -> None:
    """Print the chosen sections."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default: all")
    parser.add_argument("--match", default="", help="only the speed rows whose name has this text")
    parser.add_argument("--cpu-time", action="store_true", help="for a busy machine; not in cores")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section called {unknown.pop()}; choose from {', '.join(SECTIONS)}")
    chosen = options.sections or SECTIONS
    clock = time.process_time if options.cpu_time else time.perf_counter

    packages = ["numba", "numpy", "scikit-learn"]
    packages += ["scikit-learn-intelex"] * (INTELEX in work.libraries())
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    hardware = f"{platform.machine()}, {cpu_count()} cores"
    print(f"{hardware}, Python {platform.python_version()}, {versions}\n")
    warm_up()
    for library in work.libraries():
        work.slider(library).run()
        X, y = text(50)
        work.machine(library, "SVC").fit(work.given_to(library, X), y)
    with threadpool_limits(1):
        if "speed" in chosen:
            print_table(["Work", *AGAINST], speed_rows(options.match, clock))
        if "limit" in chosen:
            print_table(["Work", *AGAINST, "Over the limit"], limit_rows(clock))
        if "parts" in chosen:
            print_table(["Accelerator", "Work", "Gain"], accelerator_rows(clock))
        if "gaps" in chosen:
            print_table(["Relative duality gap at C", *work.MODULES], gaps_rows())
        if "cores" in chosen:
            print_table(["Work", "One thread", "Two threads", "Gain"], cores_rows())
    if "growth" in chosen:
        print_table(["Rows", *AGAINST, "Data", "Peak memory of the fit"], growth_rows(clock))
    if "memory" in chosen:
        print_table(["Memory", "svmlib", "scikit-learn"], memory_rows())
    if "plain" in chosen:
        print_table(["Fit", "Compiled", "NumPy alone", "Ratio"], plain_rows(clock))
    if "start" in chosen:
        print_table(["Start, after imports", "Time"], start_rows(clock))


if __name__ == "__main__":
    main()
