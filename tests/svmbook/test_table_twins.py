"""The playground's table reader is a twin of `read_table`, and one set of tables holds both."""

import numpy as np
import pytest

from svmbook import read_table
from tests.node import called
from tests.tables import READ, REFUSED, Saved, lines, renamed


def in_the_page(cases):
    calls = [
        (one.table if isinstance(one.table, str) else list(one.table), one.label, one.options)
        for one in cases
    ]
    return called("tests/table_twin.js", "read", calls)


@pytest.fixture(scope="module")
def page():
    cases = READ | {fault: Saved(table) for fault, (table, _) in REFUSED.items()}
    return dict(zip(cases, in_the_page(cases.values()), strict=True))


def assert_agree(found, X, y, printed):
    said = " ".join(printed.split())
    assert [column["numbers"] for column in found["columns"]] == X.T.tolist()
    assert found["target"]["labels" if y.dtype.kind == "U" else "numbers"] == y.tolist()
    assert f"from line {found['lines'][0]} to line {found['lines'][-1]}" in said
    assert "features: " + ", ".join(column["name"] for column in found["columns"]) in said
    assert all(note in said for note in found["notes"])
    assert said.count("Kept line") == sum("Kept line" in note for note in found["notes"])


@pytest.mark.parametrize("way", READ)
def test_both_readers_take_the_same_from_a_table_and_say_the_same(way, page, tmp_path, capsys):
    case, path = READ[way], tmp_path / "fruit.csv"
    path.write_bytes(case.table if isinstance(case.table, bytes) else case.table.encode())
    X, y = read_table(path, case.label, **case.options)
    assert_agree(page[way], X, y, capsys.readouterr().out)
    assert case.said in " ".join(page[way]["notes"])


@pytest.mark.parametrize("fault", REFUSED)
def test_both_readers_refuse_a_table_in_the_same_words(fault, page):
    with pytest.raises(ValueError) as error:
        read_table(REFUSED[fault][0], "fruit")
    assert str(error.value).startswith(page[fault]["message"])


def test_both_readers_keep_random_rows_and_leave_out_their_statistics(capsys):
    rng, cases = np.random.default_rng(0), []
    for statistic in [None, None, np.sum, np.mean, np.median, np.std] * 20:
        m = rng.integers(8, 40)
        rows = np.column_stack(
            [rng.normal(0, 9, m).round(1), rng.integers(20, 90, m), rng.lognormal(8, 1, m).round()]
        )
        written = [*rows, statistic(rows, axis=0).round(2)] if statistic else rows
        table = lines("a,b,c", *("{:.10g},{:.10g},{:.10g}".format(*row) for row in written))
        cases.append(Saved(table, X=rows[:, :2].tolist(), label="c"))
    for case, found in zip(cases, in_the_page(cases), strict=True):
        X, y = read_table(case.table, "c")
        assert X.tolist() == case.X
        assert_agree(found, X, y, capsys.readouterr().out)


def test_the_page_says_what_to_do_with_a_workbook_or_another_encoding():
    book, text = in_the_page([Saved(b"PK\x03\x04\xff"), Saved(renamed("limón").encode("cp1252"))])
    assert "is a workbook" in book["message"]
    assert "not UTF-8" in text["message"] and text["option"] == "encoding"
