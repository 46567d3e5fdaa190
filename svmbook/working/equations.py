"""The linear equations that the support vectors leave, solved by substitution as on paper."""

from collections.abc import Iterator
from fractions import Fraction

from svmbook.working.optimum import Optimum
from svmbook.working.pen import Pen, alpha, display, listed, named, sentence, table

# Each unknown's coefficient, by its symbol. The constant's symbol is "".
Sum = dict[str, Fraction]
MOST_SHOWN = 6
CONSTRAINT = "the equality constraint"


def unknown_rows(best: Optimum) -> list[int]:
    """List the rows that are free in some solution. Every other multiplier is 0 or C in all."""
    return [i for i, a in enumerate(best.alpha) if a not in (0, best.problem.C) or i in best.loose]


def _equations(best: Optimum) -> dict[str, tuple[Sum, int]]:
    """Give each equation's two sides, by its name."""
    problem, unknown = best.problem, unknown_rows(best)

    def side(weights: list[Fraction], b: int) -> Sum:
        known = sum(weights[j] * best.alpha[j] for j in problem.rows if j not in unknown)
        return {alpha(j): weights[j] for j in unknown} | {"b": Fraction(b), "": Fraction(known)}

    found = {CONSTRAINT: (side(list(map(Fraction, problem.y)), 0), 0)} if problem.bias else {}
    for i in unknown:
        found[f"row {i + 1}"] = side(problem.coefficients(problem.K[i]), problem.bias), problem.y[i]
    return found


def _substituted(terms: Sum, symbol: str, value: Sum) -> Sum:
    return {s: a + terms[symbol] * value[s] for s, a in terms.items()} | {symbol: Fraction(0)}


def _tex(pen: Pen, terms: Sum) -> str:
    return pen.sum((times, symbol) for symbol, times in terms.items())


def _elimination(pen: Pen, equations: dict[str, tuple[Sum, int]]) -> Iterator[str]:
    values: dict[str, Sum] = {}
    lines = []
    for name, (left, right) in equations.items():
        terms = left | {"": left[""] - right}
        for symbol, value in values.items():
            terms = _substituted(terms, symbol, value)
        present = [symbol for symbol, times in terms.items() if symbol and times]
        if not present:
            lines.append(f"- {sentence(name)} becomes $0 = 0$, which says nothing new.")
            continue
        symbol = "b" if "b" in present else present[0]
        value = {s: -a / terms[symbol] for s, a in terms.items()} | {symbol: Fraction(0)}
        now = f"{_tex(pen, terms | {'': Fraction(0)})} = {pen(-terms[''])}"
        solved = f"{symbol} = {_tex(pen, value)}"
        is_changed = any(left[known] for known in values) and now != solved
        verb = f"becomes ${now}$, so" if is_changed else "gives"
        lines.append(f"- {sentence(name)} {verb} ${solved}$.")
        values[symbol] = value
    as_found = dict(values)
    for symbol in reversed(values):
        for earlier in values:
            values[earlier] = _substituted(values[earlier], symbol, values[symbol])
    in_order = [symbol for symbol in left if symbol in values]
    results = display(*(f"{symbol} = {_tex(pen, values[symbol])}" for symbol in in_order))
    if len(lines) > MOST_SHOWN:
        yield from ("Eliminating one unknown after another gives", results)
        return
    yield "Take them in turn, and put each result into those that follow." if lines[1:] else ""
    yield "\n".join(lines)
    if values != as_found:
        yield from ("Substituting back,", results)


def _interval(pen: Pen, best: Optimum) -> Iterator[str]:
    problem = best.problem
    yield (
        "No support vector is free, so no equation gives $b$. Each row only limits it. Write "
        "$f(x_i) = g_i + b$, where $g_i$ is known from the multipliers. A row with $\\alpha_i = 0$ "
        r"needs $y_i (g_i + b) \ge 1$"
        + r", and one with $\alpha_i = C$ needs $y_i (g_i + b) \le 1$" * bool(problem.C)
        + "."
    )
    limits = [
        (i + 1, f"${pen(problem.y[i] - b)}$", "$b " + (r"\ge" if floor else r"\le") + f" {pen(b)}$")
        for i, (b, floor, _) in enumerate(best.demands)
    ]
    yield table(["Row", "$g_i$", "Needs"], limits)


def worked(pen: Pen, best: Optimum) -> Iterator[str]:
    """Write the step."""
    problem, unknown = best.problem, unknown_rows(best)
    if not unknown:
        yield "Every multiplier is already known."
        yield from _interval(pen, best) if problem.bias else ()
        return
    score = pen.sum([(problem.scale, r"\sum_j \alpha_j y_j K_{ij}"), (problem.bias, "b")])
    bound = [i for i, a in enumerate(best.alpha) if a == problem.C and i not in unknown]
    yield (
        f"A row on its edge scores exactly its label: ${score} = y_i$. Write that for "
        f"{named(unknown)}"
        + (
            f", with ${' = '.join(map(alpha, bound))} = {pen(best.alpha[bound[0]])}$"
            if bound
            else ""
        )
        + r", and add the equality constraint $\sum_i \alpha_i y_i = 0$" * problem.bias
        + "."
    )
    equations = _equations(best)
    yield "\n".join(
        f"- {sentence(name)}: ${_tex(pen, left)} = {right}$"
        for name, (left, right) in equations.items()
    )
    yield from _elimination(pen, equations)
    if best.loose:
        limits = r"0 \le \alpha_i \le C" if problem.C else r"\alpha_i \ge 0"
        yield (
            f"The equations do not fix {listed(f'${alpha(i)}$' for i in best.loose)}. Every "
            f"solution of them that keeps ${limits}$ is optimal."
        )
