"""Drive the SMO loop from Python: when to stop, what to record, when to accelerate.

The loop comes back every few hundredths of a second, which is what lets Ctrl-C and the progress
bar work. Every decision is tied to the count of steps, so results never depend on those slices.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from svmlib._backend.cache import WANTED, RowCache, new_cache, new_store
from svmlib._backend.rows import fixed, is_sparse, middle, take
from svmlib._backend.threads import stop_if_cancelled
from svmlib.formulas import EXTERNAL, Formula
from svmlib.kernels import Kernel
from svmlib.problem import Problem, SMOStep, Solution
from svmlib.smo import State, mark_rows, smo_loop
from svmlib.solver.newton import Newton
from svmlib.solver.survey import EPS, Survey, rounding_error, survey
from svmlib.solver.working_set import choose_rows, merge, outliers_first, restrict

SLICE_WORK = 10**8  # rows × features × steps between returns to Python
CLOSEST_HULLS = 1e-5  # a hard margin needs the classes this share of the data's radius apart
# When many free rows are visited again and again, later steps mostly carry on where a step went,
# and going too far halves their number. For a few free rows, Newton steps are the better cure.
STRETCH, MANY_FREE = 1.7, 300


class Source(NamedTuple):
    """Where the loop gets the Gram matrix of the rows X."""

    X: Any
    cache: RowCache
    supply: Callable[[int], np.ndarray]  # a row that the cache cannot compute for itself


class Solver:
    """Solves problems on one set of rows with one kernel, keeping kernel rows between them."""

    def __init__(self, kernel: Kernel, X: Any, cache_size: float) -> None:
        kernel, X = kernel.prepared(X)
        self.kernel, self.X, self.m = kernel, X, X.shape[0]
        self.diagonal = kernel.diagonal(X)
        self.largest = kernel.largest(X, self.diagonal) or 1.0
        self.typical = abs(float(middle(self.diagonal))) or self.largest
        self.store = new_store(self.m, cache_size)
        self.source: Source | None = None
        self.least_kappa = 0.0  # among the rows that Python has supplied

    def solve(
        self,
        problem: Problem,
        tol: float,
        max_iter: int,
        *,
        start: tuple[np.ndarray, np.ndarray] | None = None,
        history: int = 0,
        progress: Callable[[int, float], None] | None = None,
    ) -> Solution:
        """Return the solution, or the best that `max_iter` steps reach.

        `start` is (β, Kβ), and `history` is the most states to record.
        """
        max_iter = max(10_000_000, 5000 * self.m) if max_iter == -1 else int(max_iter)
        self.steps, self.max_iter, self.progress = 0, max_iter, progress
        self.newton = Newton(self.kernel)
        # Shifting p changes only b, and targets near zero keep more digits in the errors.
        least, greatest = float(problem.p.min()), float(problem.p.max())
        shift, spread = min(max(0.0, least), greatest), greatest - least
        problem = replace(problem, p=problem.p - shift) if shift else problem
        state = self._state(problem, start)
        hard_margin = problem.hi[problem.p.argmax()] == np.inf
        records: list[SMOStep] = []
        refreshed = 0
        while True:
            now = survey(state, problem.p)
            if hard_margin:
                self._refuse_overlap(now)
            # Scores smaller than 1 get a tolerance that is smaller in proportion. One class's may
            # all tend to 0, so there is a floor.
            wanted = tol * min(1.0, max(spread, now.reach, 1e-6 * problem.total * self.typical))
            rounding = rounding_error(now.weight, now.b, self.m, self.largest)
            target, age = max(wanted, rounding), self.steps - refreshed
            if now.gap <= target and age > 20 and age * rounding > wanted:
                # Each step leaves a little rounding in E, and by now it could matter.
                state.E[:], refreshed = self._sums(state.beta) - problem.p, self.steps
                continue
            recording = len(records) < history
            if recording:
                records.append(self._record(problem, state, now, shift))
            if now.gap <= target or self.steps >= max_iter:
                break
            self._improve(state, target - rounding / 2, recording, hard_margin)
        complaint = None
        if now.gap > target:
            complaint = f"it reached max_iter={max_iter} with a KKT gap of {now.gap:.3g}"
        elif spread > 0 and rounding > max(tol, spread / 2000):
            complaint = "rounding error swamps the scores"
        b, E = now.b + shift, state.E + now.b
        return Solution(state.beta, b, E, self.steps, rounding, complaint, records)

    def _sums(self, beta: np.ndarray) -> np.ndarray:
        """Return Kβ."""
        support = beta.nonzero()[0]
        if not len(support):
            return np.zeros(len(beta))
        return self.kernel.sums(self.X, take(self.X, support), beta[support])

    def _improve(self, state: State, target: float, one_step: bool, every_row: bool) -> None:
        """Move some way towards a gap of `target`."""
        if not (one_step or every_row) and (plan := choose_rows(state, self.steps, self.X.size)):
            rows, aim = plan
            self._solve_part(state, rows, max(target, aim))
            return
        self.source = self.source or self._open(self.X)
        if one_step:
            self._advance(state, self.source, target, 1)
        else:
            self._round(state, self.source, target)

    def _open(self, X: Any) -> Source:
        """Return an empty cache for these rows, which takes over the store."""
        formula, features = self.kernel.formula, X
        if is_sparse(X) or formula.kind == EXTERNAL:
            formula, features = Formula(EXTERNAL), np.empty((X.shape[0], 0))
        cache = new_cache(formula, fixed(features), np.arange(X.shape[0]), self.store)
        return Source(X, cache, self.kernel.rows_of(X))

    def _state(self, problem: Problem, start: tuple[np.ndarray, np.ndarray] | None) -> State:
        m = self.m
        if start:
            beta, sums = start
        else:
            beta = problem.start(outliers_first(self.kernel, self.X) if problem.total else None)
            sums = self._sums(beta)
        state = State(
            beta=beta,
            E=sums - problem.p,
            rise=np.empty(m),
            fall=np.empty(m),
            lo=problem.lo,
            hi=problem.hi,
            diagonal=self.diagonal,
            epsilon=float(problem.epsilon),
            flat=EPS * self.typical,
            pair=np.array([0, 0]),
        )
        mark_rows(state, np.arange(m))
        return state

    def _solve_part(self, state: State, rows: np.ndarray, target: float) -> None:
        """Improve the solution by moving only these rows."""
        self.source = None
        part, source = restrict(state, rows), self._open(take(self.X, rows))
        end = min(self.steps + 20 * len(rows), self.max_iter)
        while self.steps < end and self._round(part, source, target) > target:
            pass
        merge(state, part, rows, self.kernel, self.X)

    def _round(self, state: State, source: Source, target: float) -> float:
        """Take a run of SMO steps, then a Newton step if one is due. Return SMO's last gap."""
        if self.steps > np.count_nonzero(state.beta) and self.newton.free > MANY_FREE:
            state = state._replace(stretch=STRETCH)
        gap = self._advance(state, source, target, self.newton.begin_run(state))
        if gap > target and self.steps < self.max_iter:
            self.newton.end_run(state, source.X)
        return gap

    def _advance(self, state: State, source: Source, target: float, steps: int) -> float:
        """Take up to `steps` SMO steps, a slice at a time, and return the gap."""
        cache, m = source.cache, len(state.E)
        a_slice = 1 + SLICE_WORK // (int(source.X.size) + 10 * m)
        end = min(self.steps + steps, self.max_iter)
        while True:
            with np.errstate(over="ignore", invalid="ignore"):  # the survey looks for overflow
                taken, gap = smo_loop(state, cache, target, min(a_slice, end - self.steps))
            self.steps += taken
            stop_if_cancelled()
            if self.progress:
                self.progress(taken, gap)
            if (i := int(cache.marks[WANTED])) >= 0:
                row = cache.rows[cache.slot[i], :m] = source.supply(i)
                kappa = state.diagonal[i] + (state.diagonal - 2 * row).min()
                self.least_kappa = min(self.least_kappa, kappa)
                cache.marks[WANTED] = -1
            elif not gap > target or self.steps >= end:
                return gap

    def _refuse_overlap(self, now: Survey) -> None:
        """Raise if β proves the classes' hulls too close for a hard margin.

        Scaled to sum to 1 in each class, α picks a point of each hull, and those two points are
        2‖w‖/Σα apart.
        """
        if 2 * max(now.w_squared, 0.0) ** 0.5 < CLOSEST_HULLS * self.largest**0.5 * now.total:
            raise ValueError(
                "C=inf asks for a hard margin, but these classes overlap or are too close to "
                f"separate (nearer than {CLOSEST_HULLS:g} of the data's radius in feature space). "
                "If the features differ in scale, standardise them. Otherwise use a finite C, or a "
                "kernel that separates the classes."
            )

    def _record(self, problem: Problem, state: State, now: Survey, shift: float) -> SMOStep:
        i, j = map(int, state.pair) if self.steps else (None, None)
        dual = problem.p @ state.beta - problem.epsilon * now.total - now.w_squared / 2
        return SMOStep(i, j, state.beta.copy(), now.b + shift, float(dual), now.gap)
