"""Warnings, and the progress bar."""

import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from svmlib._estimator.conventions import ConvergenceWarning
from svmlib.solver.many import Machines
from svmlib.solver.train import Machine


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn, pointing at the line that called svmlib."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("svmlib."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def warn_unconverged(complaint: str) -> None:
    """Say why SMO stopped short, and what to change."""
    warn(
        f"SMO did not converge: {complaint}. Standardise the features, lower C, gamma or degree, "
        "or raise tol or max_iter.",
        ConvergenceWarning,
    )


def warn_about(model: Machine | Machines) -> None:
    """Say what went wrong in training, if anything did."""
    if model.indefinite:
        warn(
            "The kernel is indefinite (not positive semidefinite), so it has no feature space "
            "and this fit need not be the optimum. Use a true kernel; check_psd tests a Gram "
            "matrix."
        )
    if isinstance(model, Machine):
        complaint, runs = model.complaint, [(model.history, model.steps)]
    else:
        first, count = next(iter(model.complaints.values()), None), len(model.complaints)
        complaint = first and f"in {count} of {len(model.steps)} models; in the first, {first}"
        runs = [(history, model.steps[k]) for k, history in model.histories.items()]
    if complaint:
        warn_unconverged(complaint)
    if short := [run for run in runs if run[0] is not None and len(run[0]) <= run[1]]:
        warn_if_cut_short(*short[0], "Raise cache_size, which all the models' records share")


def warn_if_cut_short(history: list | None, steps: int, cure: str = "Take fewer steps") -> None:
    """Say so if a history ran out of room."""
    if history is not None and len(history) <= steps:
        warn(
            f"history_ holds only the first {max(len(history) - 1, 0)} of {steps} steps, since its "
            f"memory is full. {cure}, or use less data."
        )


@contextmanager
def progress_bar(shown: bool) -> Iterator[Callable[[int, float], None] | None]:
    """Yield a function that reports steps taken and the KKT gap, or None if not `shown`."""
    if not shown:
        yield None
        return
    from tqdm.auto import tqdm  # in a notebook this loads ipywidgets, so only on request

    with tqdm(desc="SMO", unit=" steps") as bar:

        def report(steps: int, gap: float) -> None:
            bar.set_postfix_str(f"KKT gap {gap:.2g}", refresh=False)
            bar.update(steps)

        yield report
