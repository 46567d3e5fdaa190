"""Linear algebra and convex quadratic programming in fractions, with no rounding."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm

Number = Fraction | int
Vector = Sequence[Number]
Matrix = Sequence[Vector]


def dot(u: Iterable[Number], v: Iterable[Number]) -> Fraction:
    """Give the dot product."""
    return Fraction(sum(a * b for a, b in zip(u, v, strict=True) if a and b))


def unit(size: int, place: int, value: Number = 1) -> list[Number]:
    """Give a vector that is zero but in one place."""
    return [value if k == place else 0 for k in range(size)]


def independent(rows: Matrix) -> list[list[Fraction]]:
    """Give independent rows with the same span, each with a 1 where the others have 0."""
    kept: dict[int, list[Fraction]] = {}
    for given in rows:
        row = list(map(Fraction, given))
        for place, other in kept.items():
            row = [a - row[place] * b for a, b in zip(row, other, strict=True)]
        if any(row):
            place = next(k for k, a in enumerate(row) if a)
            row = [a / row[place] for a in row]
            for at, other in kept.items():
                kept[at] = [a - other[place] * b for a, b in zip(other, row, strict=True)]
            kept[place] = row
    return list(kept.values())


def negative_direction(K: Matrix) -> list[int] | None:
    """Give whole numbers v with vᵀKv < 0, or None if the symmetric K is positive semidefinite."""
    m = len(K)
    left = [list(map(Fraction, row)) for row in K]
    # Completing squares keeps left[i][j] equal to basis[i]ᵀ K basis[j], from row k on.
    basis = [unit(m, k) for k in range(m)]
    for k in range(m):
        partner = next((j for j in range(k + 1, m) if left[k][j]), None)
        if left[k][k] < 0:
            return _whole(basis[k])
        if partner is None:
            continue
        if left[k][k] == 0:
            times = -(abs(left[partner][partner]) + 1) / left[k][partner]
            return _whole([times * a + b for a, b in zip(basis[k], basis[partner], strict=True)])
        for i in range(k + 1, m):
            share = left[i][k] / left[k][k]
            left[i] = [a - share * b for a, b in zip(left[i], left[k], strict=True)]
            basis[i] = [a - share * b for a, b in zip(basis[i], basis[k], strict=True)]
    return None


def _whole(vector: Vector) -> list[int]:
    scale = lcm(*(a.denominator for a in vector))
    return [a.numerator * (scale // a.denominator) for a in vector]


def _complementary(M: Matrix, q: Vector) -> list[Fraction] | None:
    """Find z ≥ 0 with s = Mz + q ≥ 0 and z·s = 0, by Lemke's method.

    For a positive semidefinite M it fails only if there is no such z. Ties are broken
    lexicographically, so it cannot cycle. The tableau holds whole numbers over one denominator,
    which is many times quicker than fractions.
    """
    n = len(q)
    if min(q, default=0) >= 0:
        return [Fraction(0)] * n
    rows = [_whole([*row, 1]) for row in M]
    *ends, scale = _whole([*(row[-1] * end for row, end in zip(rows, q, strict=True)), 1])
    # Its columns are q, then s, then z, then an extra variable that makes the start feasible.
    table = [
        [ends[i], *(int(i == j) for j in range(n)), *(-a for a in rows[i][:-1]), -1]
        for i in range(n)
    ]
    basic, extra, denominator = list(range(1, n + 1)), 2 * n + 1, 1
    entering, at = extra, min(range(n), key=table.__getitem__)
    table[at] = [-a for a in table[at]]
    while True:
        line, pivot = table[at], table[at][entering]
        for i, row in enumerate(table):
            if i != at:
                times = row[entering]
                table[i] = [
                    (a * pivot - times * b) // denominator for a, b in zip(row, line, strict=True)
                ]
        leaving, basic[at], denominator = basic[at], entering, pivot
        if leaving == extra:
            values = {name: row[0] for name, row in zip(basic, table, strict=True)}
            return [Fraction(values.get(n + 1 + k, 0), denominator * scale) for k in range(n)]
        entering = leaving + n if leaving <= n else leaving - n
        blocking = [i for i in range(n) if table[i][entering] > 0]
        if not blocking:
            return None
        at = blocking[0]
        for i in blocking[1:]:
            ours, theirs = table[at], table[i]
            gaps = (
                a * ours[entering] - b * theirs[entering] for a, b in zip(theirs, ours, strict=True)
            )
            if next(filter(None, gaps)) < 0:
                at = i


def minimise(
    Q: Matrix | None,
    c: Vector,
    equal: Sequence[tuple[Vector, Number]] = (),
    at_least: Sequence[tuple[Vector, Number]] = (),
) -> list[Fraction] | None:
    """Minimise ½xᵀQx + c·x over x ≥ 0, where Q is positive semidefinite, or None for zero.

    Each constraint is a pair (a, r), for a·x = r or a·x ≥ r. Gives None if there is no minimum.
    """
    limits = [*at_least, *equal, *(([-a for a in row], -end) for row, end in equal)]
    n = len(c)
    upper = [[*(Q[i] if Q else [0] * n), *(-row[i] for row, _ in limits)] for i in range(n)]
    lower = [[*row, *[0] * len(limits)] for row, _ in limits]
    found = _complementary([*upper, *lower], [*c, *(-end for _, end in limits)])
    return None if found is None else found[:n]
