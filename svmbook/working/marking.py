"""Check a student's α, w and b. A wrong one is told the condition that it fails, and no more."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from svmbook.working.exact import dot
from svmbook.working.numerals import exactly, leeway
from svmbook.working.optimum import NoKernel, Optimum, Overlap, demands, solved
from svmbook.working.pen import Pen, alpha, named
from svmbook.working.problem import Problem, counted, entries

CLOSE = (
    "No condition fails by more than your rounding, but the optimum does not round to these "
    "numbers. Give fractions, or keep more figures as you work."
)


@dataclass(frozen=True)
class Given:
    """A vector as a student gave it, and how far each entry may be off through rounding."""

    values: list[Fraction]
    leeway: list[Fraction]

    @classmethod
    def read(cls, given: Any, name: str, size: int, each: str) -> "Given":
        """Read it, and check its length."""
        typed = entries(given)
        if len(typed) != size:
            raise ValueError(f"{name} needs {counted(size, 'number')}{each}, not {len(typed)}.")
        values = [exactly(one, name) for one in typed]
        # A solver's long decimals are right to about six figures, however many they show.
        noise = max(map(abs, values)) / 10**6
        rooms = [leeway(one) for one in typed]
        is_long = any(value.denominator > 10**6 for value in values)
        return cls(values, [max(room, noise * is_long) for room in rooms])

    def matches(self, truth: Any) -> bool:
        """Say whether it is `truth`, as far as it goes."""
        entries = zip(self.values, self.leeway, truth, strict=True)
        return all(abs(value - right) <= room for value, room, right in entries)

    def blur(self, weights: Any) -> Fraction:
        """Give the most by which rounding could move its dot product with `weights`."""
        return dot(self.leeway, map(abs, weights))


def _case(problem: Problem, given: Given, i: int) -> str:
    if given.values[i] == 0:
        return rf"${alpha(i)} = 0$ needs $y_{{{i + 1}}} f(x_{{{i + 1}}}) \ge 1$"
    if given.values[i] == problem.C:
        return rf"${alpha(i)} = C$ needs $y_{{{i + 1}}} f(x_{{{i + 1}}}) \le 1$"
    case = f"0 < {alpha(i)} < C" if problem.C else f"{alpha(i)} > 0"
    return f"${case}$ needs $y_{{{i + 1}}} f(x_{{{i + 1}}}) = 1$"


def _alpha_faults(pen: Pen, problem: Problem, given: Given) -> Iterator[str]:
    values, C = given.values, problem.C
    for i, a in enumerate(values):
        if a < -given.leeway[i]:
            yield (
                f"**Dual feasibility** fails: ${alpha(i)}$ is negative. The label carries the "
                "sign. If your equations gave this, your guess of the support vectors was wrong."
            )
        if C and a > C + given.leeway[i]:
            yield f"**Dual feasibility** fails: ${alpha(i)}$ is more than $C$."
    if problem.bias and abs(total := dot(values, problem.y)) > given.blur(problem.y):
        yield (
            rf"**The equality constraint** fails: your $\sum_i \alpha_i y_i$ is "
            f"${pen.given(total)}$, not $0$."
        )
    other = solved(replace(problem, half=not problem.half))
    if isinstance(other, Optimum) and other.is_near(values, given.leeway):
        ours, theirs = r"\tfrac{1}{2} \lVert w \rVert^2", r"\lVert w \rVert^2"
        ours, theirs = (ours, theirs) if problem.half else (theirs, ours)
        yield (
            f"**Stationarity** fails for the objective ${ours}$. Your multipliers suit ${theirs}$, "
            "so check which of the two your course minimises, or look for a lost factor of 2."
        )
    ends = [
        C if C and abs(a - C) <= room else 0 if abs(a) <= room else a
        for a, room in zip(values, given.leeway, strict=True)
    ]
    given = replace(given, values=list(map(Fraction, ends)))
    wants, blurs = demands(problem, ends), [2 * given.blur(row) for row in problem.Q]
    free = [i for i in problem.rows if wants[i][1] and wants[i][2]]
    if problem.bias and not free:
        floors = [i for i in problem.rows if wants[i][1]]
        ceilings = [i for i in problem.rows if wants[i][2]]
        for i, j in ((i, j) for i in floors for j in ceilings):
            if wants[i][0] - wants[j][0] > blurs[i] + blurs[j]:
                yield (
                    f"**The KKT conditions** cannot hold at both {named(sorted([i, j]))}: "
                    f"{_case(problem, given, i)}, and {_case(problem, given, j)}. With your "
                    "multipliers, no $b$ does both."
                )
        return
    b, blur = (wants[free[0]][0], blurs[free[0]]) if problem.bias else (Fraction(0), Fraction(0))
    source = f", and the $b$ that puts row {free[0] + 1} on its edge" if problem.bias else ""
    for i in sorted(problem.rows, key=lambda i: i not in free):
        on_edge, is_floor, is_ceiling = wants[i]
        if max((on_edge - b) * is_floor, (b - on_edge) * is_ceiling) > blur + blurs[i]:
            margin = 1 + problem.y[i] * (b - on_edge)
            name = "Complementary slackness" if C or ends[i] else "Primal feasibility"
            shown = pen.given(round(margin, 4)) if any(given.leeway) else pen(margin)
            yield (
                f"**{name}** fails at row {i + 1}: {_case(problem, given, i)}. With your "
                f"multipliers{source}, it is ${shown}$."
            )


def _plane_faults(pen: Pen, best: Optimum, w: Given, b: Given | None) -> Iterator[str]:
    problem = best.problem
    if w.matches([-a for a in best.w]):
        yield "Your $w$ points the wrong way. It must point towards the positive side."
    stationarity = pen.sum([(problem.scale, r"\sum_i \alpha_i y_i x_i")])
    if b is None:
        yield "This $w$ is not optimal. Give your $b$ as well, to learn which condition fails."
        return
    margins = [problem.y[i] * (dot(w.values, problem.X[i]) + b.values[0]) for i in problem.rows]
    blurs = [w.blur(x) + b.leeway[0] for x in problem.X]
    short = [i for i in problem.rows if margins[i] < 1 - blurs[i]]
    on_edge = [i for i in problem.rows if abs(margins[i] - 1) <= blurs[i]]
    if not problem.C:
        if short:
            i = min(short, key=margins.__getitem__)
            yield (
                f"**Primal feasibility** fails at row {i + 1}: your $y_{{{i + 1}}} "
                f"f(x_{{{i + 1}}})$ is ${pen.given(margins[i])}$, and must be at least $1$."
                + " Every row is on its right side, so check the scale."
                * (min(margins) > 0)
            )
        if not on_edge:
            yield (
                "Every constraint holds, but no row is on its edge. So **complementary slackness** "
                "makes every multiplier $0$, and a shorter $w$ would do."
            )
    if any(blurs) and replace(w, leeway=[10 * room for room in w.leeway]).matches(best.w):
        yield "It is near, but the optimum does not round to it. Keep more figures as you work."
    allowed = named(on_edge, "is on its edge", "are on their edges") if on_edge else ""
    if problem.C:
        inside = named(short, "has", "have") + r" slack, and so $\alpha_i = C$" if short else ""
        allowed = "; ".join(filter(None, [allowed, inside]))
    yield (
        f"**Stationarity** fails. With your $w$ and $b$, {allowed or 'no row reaches the margin'}. "
        r"Any row beyond its edge has $\alpha_i = 0$. No such multipliers give "
        f"$w = {stationarity}$"
        + r" with $\sum_i \alpha_i y_i = 0$" * problem.bias
        + (". So the objective can be made lower." if problem.C else ". So a wider margin exists.")
    )


def _bias_fault(best: Optimum, b: Given) -> str:
    problem, value = best.problem, b.values[0]
    low, high = best.b_range
    if low - b.leeway[0] <= value <= high + b.leeway[0]:
        return ""
    if not problem.bias:
        return "This problem has no bias, so leave $b$ out."
    if low <= -value <= high:
        return r"Check the sign of $b$: the score here adds it, where some books subtract it."
    i = next(
        i
        for i, (on_edge, is_floor, is_ceiling) in enumerate(best.demands)
        if (is_floor and value < on_edge) or (is_ceiling and value > on_edge)
    )
    if problem.y[i] * (value - best.demands[i][0]) > 0:
        return (
            f"**Complementary slackness** fails: with the optimal $w$, your $b$ puts row {i + 1} "
            "beyond its edge, where its multiplier would have to be $0$."
        )
    if problem.C:
        return (
            f"**Complementary slackness** fails: with the optimal $w$, your $b$ gives row {i + 1} "
            "slack, so its multiplier would have to be $C$."
        )
    return (
        f"**Primal feasibility** fails: with the optimal $w$, your $b$ leaves row {i + 1} short of "
        "its edge."
    )


def marked(
    problem: Problem, outcome: Optimum | Overlap | NoKernel, alphas: Any, w: Any, b: Any
) -> tuple[bool, str]:
    """Say whether all that is given is right, and why, in MyST."""
    if alphas is None and w is None and b is None:
        raise ValueError("Give α, or w and b, to be checked.")
    if w is not None and problem.kernel != "linear":
        raise ValueError("With this kernel w lives in the feature space. Give α and b instead.")
    m, d, pen = len(problem.y), len(problem.X[0]), Pen()
    multipliers = None if alphas is None else Given.read(alphas, "α", m, ", one for each row")
    weights = None if w is None else Given.read(w, "w", d, ", one for each feature")
    bias = None if b is None else Given.read(b, "b", 1, "")
    if not isinstance(outcome, Optimum):
        return False, "No answer can be right, since this problem has none. The working says why."
    faults: dict[str, str] = {}
    if multipliers:
        is_right = outcome.is_near(multipliers.values, multipliers.leeway)
        faults[r"\alpha"] = (
            "" if is_right else next(_alpha_faults(pen, problem, multipliers), CLOSE)
        )
    if weights:
        used = bias if problem.bias else Given([Fraction(0)], [Fraction(0)])
        is_right = weights.matches(outcome.w)
        faults["w"] = "" if is_right else next(_plane_faults(pen, outcome, weights, used))
    # A wrong w is judged together with its b.
    if bias and not faults.get("w"):
        faults["b"] = _bias_fault(outcome, bias)
    lines = [
        f"Your ${name}$ is not right. {fault}" if fault else f"Your ${name}$ is right."
        for name, fault in faults.items()
    ]
    if any(faults.values()):
        return False, "\n\n".join(lines)
    if any(one and any(one.leeway) for one in (multipliers, weights, bias)):
        lines.append("Decimals were checked to the figures that you gave.")
    if multipliers and outcome.loose:
        lines.append("Other multipliers are optimal too.")
    if bias and outcome.b_range[0] < outcome.b_range[1]:
        lines.append("Other values of $b$ are optimal too.")
    return True, " ".join(lines)
