"""From a table's columns to X and y: which to take, and what to tell the user."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from textwrap import fill
from typing import Any

import numpy as np

from svmbook.tables.files import Sparse, load
from svmbook.tables.layout import arrange
from svmbook.tables.values import (
    MOST_LISTED,
    AmbiguousError,
    Column,
    complete_rows,
    objections,
    plain,
    quoted,
    some,
    usual_mark,
)

Names = str | Iterable[str]
SET_DECIMAL = 'Set decimal="." or decimal=",", whichever begins the decimals.'
KEEP = ' To keep such rows, set missing="keep".'


def read_table(
    table: Any,
    label: str | None = None,
    ignore: Names = (),
    decimal: str | None = None,
    *,
    columns: Names | None = None,
    categories: Names = (),
    missing: str = "drop",
    sheet: str | None = None,
    encoding: str | None = None,
) -> Any:
    """Read your own table, and print what was read and what was left out.

    Cells may be separated by commas, semicolons, tabs, bars or spaces. Numbers may have a decimal
    comma, marks between thousands, a currency sign or a per cent sign (12% is 0.12). Titles, units,
    totals, identifiers, columns of words and rows with a missing value are left out. A column's
    name may be given in any letter case, and without a unit that follows it in brackets.

    Parameters
    ----------
    table : str, path or pandas.DataFrame
        The name of a text file, such as CSV, or of an ``.xlsx`` workbook; or the table itself,
        pasted between triple quotes. It may be as large as 5 MB. A file in libsvm's format gives
        all of its features and its labels, and needs no other argument.
    label : str, optional
        The column to predict: classes, or numbers.
    ignore : str or list of str, optional
        Columns to leave out, such as a date.
    decimal : {".", ","}, optional
        The decimal mark. It is needed only if nothing in the table shows what 1,020 means.
    columns : list of str, optional
        The features, in the order wanted. By default, every other column of numbers, but for
        identifiers and columns that are mostly blank.
    categories : str or list of str, optional
        Columns to keep as words, for an encoder such as scikit-learn's ``OneHotEncoder``. They
        are the last columns of X, in the order given.
    missing : {"drop", "keep"}, optional
        Whether a row that lacks a feature or its label is left out, or kept with NaN in the gap.
    sheet : str, optional
        A workbook's sheet. By default, the one with the most rows.
    encoding : str, optional
        A text file's encoding, such as "cp1251", if its letters come out wrong.

    Returns
    -------
    X : ndarray of shape (m, d)
        Floats or, with `categories`, objects.
    y : ndarray of shape (m,)
        Numbers if the column holds only numbers, and otherwise strings. Without `label`, X is
        returned alone.

    Raises
    ------
    ValueError
        If a cell is not a number, or could be read two ways. The message names its line and column.

    Examples
    --------
    >>> X, y = read_table("fruit.csv", label="fruit")
    >>> X, y = read_table("penguins.csv", "species", categories=["island", "sex"], missing="keep")
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if missing not in ("drop", "keep"):
        raise ValueError(f'missing must be "drop" or "keep", not {missing!r}.')
    chosen, ignored, worded = _listed(columns), _listed(ignore), _listed(categories)
    loaded = load(table, decimal, sheet, encoding)
    if isinstance(loaded, Sparse):
        if chosen or ignored or worded:
            raise ValueError("A libsvm file's columns have no names. Read it whole, then index X.")
        (m, d), labels = loaded.X.shape, _whole(loaded.y)
        _tell([f"{m:,} rows of {d:,} features, in libsvm's format", _about(labels)])
        return loaded.X, labels
    asked = set(map(plain, chosen + worded + _listed(label)))
    is_wanted = None if hasattr(table, "itertuples") else lambda name: plain(name) in asked
    found, notes = arrange(loaded.rows, loaded.separator, is_wanted)

    target = None if label is None else _only(str(label), found)
    words = [_only(name, found) for name in worded]
    features = found if columns is None else [_only(name, found) for name in chosen]
    if target in words or (columns is not None and target in features):
        raise ValueError(f"{quoted(str(label))} is the label, so it cannot be a feature too.")
    dropped = [target, *words, *(column for name in ignored for column in _called(name, found))]
    features = [column for column in features if column not in dropped]
    if columns is None:
        reasons = dict(zip(features, objections(features), strict=True))
        notes += [_left_out(column, why) for column, why in reasons.items() if why]
        features = [column for column in features if not reasons[column]]
    if not features + words:
        raise ValueError(" ".join(["No column of numbers is left to be a feature.", *notes]))

    labelled = [target] if target else []
    voters, used = features + labelled, features + words + labelled
    usual, guesses = (decimal, []) if decimal else usual_mark(voters, found, loaded.separator)
    rows, gaps = complete_rows(used) if missing == "drop" else _all_rows(used)
    try:
        values: list[Any] = [column.numbers(decimal, usual) for column in features]
        y = _target(target, rows, decimal, usual) if target else None
    except AmbiguousError as error:
        raise ValueError(f"{error} {SET_DECIMAL}") from None
    values += [[word or math.nan for word in column.labels()] for column in words]
    X = np.array(values, dtype=object if words else float).T[rows]

    first, last = used[0].lines[rows[0]], used[0].lines[rows[-1]]
    said = [f"{len(X):,} row{'s' * (len(X) > 1)}, from line {first} to line {last}"]
    for title, group in [("features", features), ("categories, last in X", words)]:
        said += [f"{title}: {some([column.name for column in group])}"] * bool(group)
    said += [] if y is None else [_about(y)]
    said += loaded.notes + notes + [gap + KEEP * (missing == "drop") for gap in gaps]
    _tell(said + [f"{guess} If that is wrong, set `decimal`." for guess in guesses])
    return X if y is None else (X, y)


def _tell(sentences: list[str]) -> None:
    for sentence in sentences:
        print(fill(sentence, 76, subsequent_indent="  ", break_on_hyphens=False))


def _listed(names: Any) -> list[str]:
    if names is None:
        return []
    return [str(names)] if isinstance(names, str | int) else [str(name) for name in names]


def _without_unit(name: str) -> str:
    return plain(re.sub(r"[(\[][^(\[]*[)\]]$", "", name))


def _called(name: str, found: list[Column]) -> list[Column]:
    """Return the columns with this name or, failing that, those with a name like it."""
    like = (
        [column for column in found if column.name == name]
        or [column for column in found if plain(column.name) == plain(name)]
        or [column for column in found if _without_unit(column.name) == plain(name)]
    )
    if not like:
        names = some([quoted(column.name) for column in found])
        raise ValueError(f"There is no column {quoted(name)}. The table has {names}.")
    return like


def _only(name: str, found: list[Column]) -> Column:
    column, *twins = _called(name, found)
    if twins:
        raise ValueError(f"{len(twins) + 1} columns are called {quoted(name)}. Rename them.")
    return column


def _left_out(column: Column, why: str) -> str:
    advice = " To use it, list it in `columns`." * column.is_numeric
    return f"Left out column {quoted(column.name)}, which {why}.{advice}"


def _all_rows(used: list[Column]) -> tuple[list[int], list[str]]:
    counts = [f"{column.name} ({sum(column.gaps)})" for column in used if any(column.gaps)]
    return [*range(len(used[0].lines))], [f"missing, kept as NaN: {some(counts)}"] * bool(counts)


def _whole(y: np.ndarray) -> np.ndarray:
    return y.astype(int) if np.all((y == y.round()) & (np.abs(y) < 2**31)) else y


def _target(column: Column, rows: list[int], decimal: str | None, usual: str | None) -> np.ndarray:
    # A word among many different numbers is a slip. Among a few, as in 1, 2, "3+", it is a class.
    varied = 2 * len(set(column.cells)) > len(column.cells)
    clean = None not in column.readings[column.marks[0]]
    if (clean or (column.is_numeric and varied)) and not column.holds_codes:
        return _whole(np.array(column.numbers(decimal, usual))[rows])
    labels = column.labels()
    y = [labels[row] or math.nan for row in rows]
    return np.array(y, dtype=object if math.nan in y else str)


def _about(y: np.ndarray) -> str:
    counts = sorted(Counter(value for value in y.tolist() if value == value).items())
    if counts and (y.dtype.kind == "f" or (y.dtype.kind == "i" and len(counts) > MOST_LISTED)):
        return f"target: numbers from {counts[0][0]:g} to {counts[-1][0]:g}"
    return "classes: " + some([f"{name} ({count})" for name, count in counts])
