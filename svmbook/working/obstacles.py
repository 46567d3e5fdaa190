"""The last step of a problem that has no solution: the proof of that."""

from collections.abc import Iterator
from fractions import Fraction

from svmbook.working.exact import dot
from svmbook.working.optimum import NoKernel, Overlap
from svmbook.working.pen import Pen, display
from svmbook.working.problem import Problem


def no_kernel(pen: Pen, problem: Problem, proof: NoKernel) -> Iterator[str]:
    """Show a combination of the rows whose squared length would be negative."""
    v = list(map(Fraction, proof.v))
    image = [dot(row, v) for row in problem.K]
    yield (
        r"If these were dot products, $v^\top K v$ would be the squared length of "
        r"$\sum_i v_i \phi(x_i)$, and could not be negative. But"
    )
    yield display(
        f"v = {pen.point(v)}", f"K v = {pen.point(image)}", rf"v^\top K v = {pen(dot(v, image))}"
    )
    yield (
        "So $K$ is not positive semidefinite. No feature map gives it, and there is no margin to "
        "maximise. "
        + (
            r"A polynomial kernel with a constant $c \ge 0$ never has this fault."
            if problem.kernel == "poly"
            else "Check its entries. If they were rounded, give more figures, or fractions."
        )
    )


def overlap(pen: Pen, problem: Problem, proof: Overlap) -> Iterator[str]:
    """Show a point that would have to lie on both sides of the boundary."""
    is_linear, weights, y = problem.kernel == "linear", proof.weights, problem.y
    names = [f"x_{{{i + 1}}}" if is_linear else rf"\phi(x_{{{i + 1}}})" for i in problem.rows]
    signed = [a * label for a, label in zip(weights, y, strict=True)]
    where = "" if is_linear else " in the feature space"
    if problem.bias:
        sides = [[max(side * a, Fraction(0)) for a in signed] for side in (1, -1)]
        means = " = ".join(pen.sum(zip(side, names, strict=True)) for side in sides)
        yield f"The classes cannot be separated{where}, because one point is in both convex hulls:"
        yield display(means + f" = {pen.point(problem.mixture(sides[0]))}" * is_linear)
        yield (
            "As a weighted mean of positive rows, it would have to score at least $1$. As a "
            "weighted mean of negative rows, it would have to score at most $-1$."
        )
    else:
        yield f"No hyperplane through the origin separates the classes{where}, because"
        yield display(f"{pen.sum(zip(signed, names, strict=True))} = 0")
        yield (
            "Take the dot product with any $w$. The left side becomes a weighted mean of values of "
            "$y_i f(x_i)$, which would have to be at least $1$. The right side is $0$."
        )
    if not is_linear:
        yield (
            "The Gram matrix confirms the equation. With "
            rf"$v = {pen.point(signed)}$, the squared distance between its sides is "
            rf"$v^\top K v = {pen(dot(signed, (dot(row, signed) for row in problem.K)))}$."
        )
    yield (
        rf"So the dual has no maximum: along $\alpha = t \, {_bracketed(pen, weights)}$ it is "
        f"$D = {pen.sum([(sum(weights), 't')])}$, for every $t > 0$. A soft margin always has a "
        "solution, so choose a value of $C$."
    )


def _bracketed(pen: Pen, values: list[Fraction]) -> str:
    return f"({', '.join(map(pen, values))})"
