"""Find the columns among a sheet's rows: under any title, above any totals, beside row numbers.

`play/js/table_layout.js` is its twin.
"""

import math
import re
from collections.abc import Callable
from statistics import median_high

from svmbook.tables.rows import SAMPLE, Row
from svmbook.tables.totals import LAST_ROWS, find_totals
from svmbook.tables.values import Column, is_missing, is_number, quoted, some_lines

NO_NAME = re.compile(r"^(Unnamed: \d+|\.\.\.\d+)$|^# ")


def _counts_up(cells: list[str]) -> bool:
    """Say whether these are whole numbers, each one more than the last."""
    start = int(cells[0]) if re.fullmatch("[0-9]{1,9}", cells[0]) else 0
    return len(cells) > 1 and all(cell == str(n) for n, cell in enumerate(cells, start))


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _cell(row: Row, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def _starts_as_number(cell: str) -> bool:
    return bool(re.match(r"[-+−]?[0-9]", cell)) or is_number(cell)


def _is_word(cell: str) -> bool:
    return not (is_missing(cell) or _starts_as_number(cell))


def _say(form: str, rows: list[Row]) -> list[str]:
    lines = some_lines([row.line for row in rows])
    return [form.format(lines, quoted(", ".join(_filled(row)))) for row in rows[:1]]


def _are_names(first: Row, rest: list[Row], numeric: list[int]) -> bool:
    """Say whether a row's numbers are names: pandas' 0, 1, 2, or years, or wavelengths."""
    own = [_cell(first, j) for j in numeric if _cell(first, j)]
    words = [(j, cell) for j, cell in enumerate(first.cells) if j not in numeric and cell]
    if not own or any(_cell(row, j) == cell for row in rest for j, cell in words):
        return False
    if _counts_up(own):
        return own[0] == "0" or len(own[0]) == 4 or (len(own) > 2 and bool(words))
    columns = [Column("", [_cell(row, j) for row in [first, *rest]], []) for j in numeric]
    tops, foreign = [], 0
    for top, *below in (column.rough_numbers() for column in columns):
        low, high = (end(filter(math.isfinite, below), default=top) for end in (min, max))
        tops.append(top)
        foreign += not 2 * low - high <= top <= 2 * high - low
    return bool(words) and len(rest) > 3 and foreign == len(tops) and tops == sorted(set(tops))


def _header(rows: list[Row], is_wanted: Callable[[str], bool]) -> tuple[int, bool]:
    """Return where the table starts, and whether that row holds the columns' names."""
    sample = rows[:SAMPLE]
    body = [row for row in sample if any(map(is_number, row.cells))] or sample
    body = body[len(body) // 2 :]
    usual = median_high(len(_filled(row)) for row in body)
    places = range(max(len(row.cells) for row in body))
    numeric = [j for j in places if 2 * sum(is_number(_cell(row, j)) for row in body) > len(body)]
    titles = next(n for n, row in enumerate(sample) if len(_filled(row)) >= min(2, usual))
    if not numeric:
        return titles, True

    # Of the rows above the first whole row of numbers, the one with the most words.
    merits = {}
    for n, row in enumerate(sample):
        filled, own = _filled(row), [_cell(row, j) for j in numeric]
        if len(filled) >= usual and all(map(is_number, own)):
            break
        if len(filled) >= max(usual - 1, min(2, usual)) and any(map(_is_word, own)):
            merits[n] = (any(map(is_wanted, filled)), len(set(filter(_is_word, filled))))
    if merits:
        return max(merits, key=merits.__getitem__), True

    first, *rest = sample[titles:]
    asked = any(is_wanted(cell) and all(cell not in row.cells for row in rest) for cell in first[1])
    return titles, asked or _are_names(first, rest, numeric)


def _is_remark(row: Row, others: list[Row]) -> bool:
    """Say whether a row, such as one of units, has no number and nothing in common with others."""
    own = [(j, cell) for j, cell in enumerate(row.cells) if not is_missing(cell)]
    return (
        any(is_number(cell) for other in others[:SAMPLE] for cell in other.cells)
        and bool(own)
        and all(_is_word(cell) for _, cell in own)
        and not any(_cell(other, j) == cell for other in others for j, cell in own)
    )


def _names_rows(cells: list[str]) -> bool:
    """Say whether these could be what R or pandas writes before each row."""
    whole = all(re.fullmatch(r"[0-9]+", cell) or not is_number(cell) for cell in cells)
    return whole and len(set(cells)) == len(cells)


def _width(cells: list[str]) -> int:
    return max((j + 1 for j, cell in enumerate(cells) if cell), default=0)


def _columns(names: list[str], body: list[Row]) -> list[Column]:
    lines = [row.line for row in body]
    return [Column(name, [_cell(row, j) for row in body], lines) for j, name in enumerate(names)]


def arrange(
    rows: list[Row], separator: str, is_wanted: Callable[[str], bool] | None
) -> tuple[list[Column], list[str]]:
    """Return the columns, and a sentence for each thing left out.

    `is_wanted` tells the names that the caller asked for, which help to find the line of names.
    It is None if they are known to be in the first row.
    """
    if not rows:
        raise ValueError("The table is empty. It needs column names, and rows under them.")
    start, named = _header(rows, is_wanted) if is_wanted else (0, True)
    top, body, foot = rows[start], rows[start + named :], list[Row]()
    if not body:
        raise ValueError("The table needs a line of column names, and rows under it.")
    notes = _say("Left out {}, above the table: {}.", rows[:start])
    if not named:
        notes.append(f'Line {top.line} holds no names, so the first column is called "column 1".')
    elif is_wanted and sum(map(is_number, top.cells)) > 1:
        notes += _say("Took {} for the columns' names: {}.", [top])
    if named and _is_remark(body[0], body[1:]):
        notes += _say("Left out {}, under the names: {}.", [body.pop(0)])
    while len(foot) < LAST_ROWS and _is_remark(body[-1], body[:-1]):
        foot.insert(0, body.pop())
    notes += _say("Left out {}, under the table: {}.", foot)

    names, first = top.cells[: _width(top.cells) if named else None], [row.cells[0] for row in body]
    # R's write.table gives no name to its row names, not even a blank one. Between commas, a cell
    # too many is more often a decimal comma.
    if named and all(_width(row.cells) == len(top.cells) + 1 for row in body):
        telling = separator != "," or _counts_up(first) or not any(map(is_number, first))
        names = ["", *names] if len(names) > 1 and telling and _names_rows(first) else names
    names = [NO_NAME.sub("", name) if named else "" for name in names]
    found = _columns(names, body)
    totals, doubts = ([body[k] for k in sorted(some)] for some in find_totals(found))
    notes += _say("Left out {}, as totals of other rows: {}.", totals)
    notes += _say("Kept {}, which may be totals: {}. If so, delete them.", doubts)
    if totals:
        gone = {row.line for row in totals}
        body = [row for row in body if row.line not in gone]
        found = _columns(names, body)

    for line, cells in body:
        if not _width(cells) <= len(names) <= len(cells):
            size = len(cells) if len(cells) < len(names) else _width(cells)
            raise ValueError(
                f"Line {line} has {size} cell{'s' * (size > 1)}, but line {top.line} has "
                f"{len(names)}. Look for a missing name, or a separator too many or too few."
            )

    columns: list[Column] = []
    for j, column in enumerate(found, start=1):
        filled = any(column.cells)
        if named and filled and not (column.name or columns) and _names_rows(column.cells):
            notes.append(f"Left out column {j}, which has no name and only numbers the rows.")
        elif column.name or filled:
            column.name = column.name or f"column {j}"
            columns.append(column)
    return columns, notes
