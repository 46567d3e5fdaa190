import io
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import OneHotEncoder

from svmbook import read_table
from tests.tables import CLEAN, DAYS, EUROPEAN, READ, REFUSED, WHOLE, X, Y, renamed


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "fruit.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def said(capsys):
    return lambda: " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("way", READ)
def test_a_table_gives_the_same_arrays_however_it_was_saved(way, saved, said):
    case = READ[way]
    for table in [saved(case.table)] + [case.table] * isinstance(case.table, str):
        rows, labels = read_table(table, case.label, **case.options)
        assert (rows.tolist(), labels.tolist()) == (case.X, case.y)
        text = said()
        assert case.said in text
        assert case.said or "Left out" not in text


@pytest.mark.parametrize("fault", REFUSED)
def test_a_faulty_table_gets_a_message_that_names_the_cause(fault, saved):
    table, words = REFUSED[fault]
    for given in (table, saved(table)):
        with pytest.raises(ValueError) as error:
            read_table(given, "fruit")
        assert words in str(error.value)


@pytest.mark.parametrize(
    ("encoding", "heading", "name"),
    [
        ("cp1252", "peso;ancho", "limón"),
        ("cp1251", "вес;ширина", "лимон"),
        ("cp932", "重さ;幅", "レモン"),
        ("utf-16", "peso;ancho", "limón"),
    ],
)
def test_a_locales_own_encoding_needs_no_option(encoding, heading, name, saved, said):
    table = renamed(name, EUROPEAN).replace("weight;width", heading)
    _, labels = read_table(saved(table.encode(encoding)), "fruit")
    assert labels[0] == name
    assert ("set `encoding`" in said()) == (encoding != "utf-16")


def test_columns_are_picked_in_order_by_any_case_and_without_their_units():
    table = READ["units in the names"].table
    rows, _ = read_table(table, "FRUIT", columns=["width", "Weight (g)"])
    assert np.array_equal(rows, np.fliplr(X))
    assert read_table(table, "fruit", "weight")[0].tolist() == [row[1:] for row in X]


def test_a_column_of_words_is_left_out_and_named(said):
    assert read_table(CLEAN).tolist() == X
    assert 'Left out column "fruit", which holds text such as "lemon"' in said()


def test_a_target_of_numbers_stays_numbers():
    assert read_table(EUROPEAN, "width")[1].tolist() == [row[1] for row in X]
    signs = read_table(renamed("-1").replace("apple", "+1.0"), "fruit")[1]
    assert signs.dtype.kind == "i" and signs.tolist() == [-1, -1, -1, 1, 1, 1]


BIRDS = """\
species,island,bill,mass,sex
Adelie,North,38.5,3610,male
Adelie,North,NA,NA,NA
Gentoo,South,47.2,5120,female
Gentoo,North,49.9,5480,NA
"""


@pytest.mark.parametrize("form", [str, lambda text: pd.read_csv(io.StringIO(text))])
def test_categories_and_gaps_can_be_kept_for_a_pipeline(form, said, capsys):
    rows, labels = read_table(form(BIRDS), "species", categories=["sex", "island"], missing="keep")
    assert capsys.readouterr().err == ""  # which would fail a build
    assert rows[0].tolist() == [38.5, 3610, "male", "North"] and len(labels) == 4
    assert pd.isna(rows).sum(axis=0).tolist() == [1, 1, 2, 0]
    columns = make_column_transformer((SimpleImputer(), [0, 1]), (OneHotEncoder(), [2, 3]))
    assert columns.fit_transform(rows)[1] == pytest.approx([45.2, 14210 / 3, 0, 0, 1, 1, 0])
    assert len(read_table(form(BIRDS), "species")[0]) == 3
    assert len(read_table(form(BIRDS), "species", categories="sex")[0]) == 2
    assert 'Left out 2 rows with a value missing under "bill", "mass", "sex"' in said()


def test_a_missing_label_is_kept_as_nan(said):
    assert pd.isna(read_table(BIRDS, "sex", missing="keep")[1]).tolist() == [0, 1, 0, 1]
    assert np.isnan(read_table(BIRDS, "mass", missing="keep")[1]).tolist() == [0, 1, 0, 0]
    assert "missing, kept as NaN: bill (1), mass (1)" in said()


def test_a_dataframe_gives_its_own_values_and_is_not_changed():
    frame = pd.DataFrame({0: [1.125, 2.375, 1e-7], 1: [True, False, True], "y": [*"aba"]})
    frame["n"], frame["id"] = pd.array([4, 9, None], dtype="Int64"), [7.0, None, 9.0]
    before = frame.copy()
    rows, labels = read_table(frame, "y", missing="keep")
    np.testing.assert_array_equal(rows, [[1.125, 1, 4], [2.375, 0, 9], [1e-7, 1, np.nan]])
    assert labels.tolist() == [*"aba"] and frame.equals(before)


@pytest.mark.parametrize("top", ["", "# by hand\n", "-1\n"])
def test_a_libsvm_file_gives_its_features_and_labels(top, saved):
    rows, labels = read_table(saved(top + "+1 1:0.5 3:2\r\n-1 2:1.020\r\n"))
    assert rows[-2:].tolist() == [[0.5, 0, 2], [0, 1.02, 0]] and labels[-2:].tolist() == [1, -1]


def test_times_of_day_are_not_taken_for_libsvms_format():
    assert read_table("5\t10:30\n7\t11:45\n").tolist() == [[5], [7]]


@pytest.mark.parametrize("options", [{}, {"index": False}, {"sep": ";", "decimal": ","}])
def test_the_numbers_that_pandas_gives_for_names_are_not_a_row(options):
    assert read_table(pd.DataFrame(X).to_csv(**options)).tolist() == X


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (CLEAN, {"label": "kind"}, 'no column "kind". The table has "weight", "width", "fruit"'),
        (CLEAN, {"label": "lemon"}, 'no column "lemon"'),
        (CLEAN, {"ignore": ["weight", "width"]}, "No column of numbers is left"),
        (CLEAN, {"columns": "fruit"}, 'holds "lemon", which is not a plain number'),
        (CLEAN, {"label": "width", "columns": ["width"]}, "is the label"),
        (CLEAN, {"decimal": ","}, "the decimal mark here is a comma"),
        (CLEAN, {"decimal": ";"}, "decimal must be"),
        (CLEAN.replace("width", "fruit"), {"label": "fruit"}, '2 columns are called "fruit"'),
        (CLEAN.replace("6.9", "wide"), {"label": "width"}, 'Line 5, column "width"'),
        (WHOLE, {}, 'Set decimal="." or decimal=","'),
        (DAYS.replace(".03", ".3"), {"ignore": "tag"}, "could be read two ways"),
        ('a,b\n1.020,"5,6"\n2.500,"7,1"\n', {"columns": "a"}, "could be read two ways"),
        (CLEAN, {"missing": "fill"}, "missing must be"),
        (CLEAN, {"label": "fruit", "categories": "fruit"}, "is the label"),
        (pd.DataFrame(), {}, "The table is empty"),
        ("1 2:1 1:3\n-1 1:2\n", {}, "looks like a libsvm file, but"),
        ("1 1:1\n-1 900000000:2\n", {}, "keeps them sparse"),
        ("1 1:1\n-1 1:2\n", {"columns": "a"}, "have no names"),
        ("absent.csv", {}, "There is no file"),
        (b"PK\x03\x04\xff\xfe", {}, "cannot be opened as an .xlsx"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), {}, "neither text nor"),
        (renamed("é").encode("cp1252"), {"encoding": "utf-8"}, "not utf-8 text"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(table, options, words, saved):
    with pytest.raises(ValueError) as error:
        read_table(saved(table) if isinstance(table, bytes) else table, **options)
    assert words in str(error.value)


def test_a_workbook_gives_its_longest_sheet_or_the_one_named(tmp_path, said):
    book, path = Workbook(), tmp_path / "fruit.xlsx"
    spring, autumn = book.create_sheet("spring"), book.create_sheet("autumn")
    book.active.append(["About these data"])
    for row in [["Fruit"], [], ["weight", "width", "fruit"]]:
        spring.append(row)
    for row, name in zip(X, Y, strict=True):
        spring.append([*row, name])
    for row in [["a", "b"], [1.125, 2], [2.375, None]]:
        autumn.append(row)
    book.save(path)
    rows, labels = read_table(path, "fruit")
    assert (rows.tolist(), labels.tolist()) == (X, Y)
    assert '"spring", "autumn". For another, set `sheet`' in said()
    for decimal in (None, ","):
        rows = read_table(path, sheet="autumn", columns="a", decimal=decimal)
        assert rows.tolist() == [[1.125], [2.375]]
    assert read_table(path, sheet="autumn").tolist() == [[1.125, 2]]
    with pytest.raises(ValueError, match='no sheet "winter"'):
        read_table(path, sheet="winter")


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("xl/worksheets/sheet1.xml", bytes(60_000_000))
    with pytest.raises(ValueError, match="larger than 5 MB"):
        read_table(tmp_path / "big.xlsx")


def test_importing_the_reader_loads_neither_of_its_libraries():
    code = "import sys, svmbook.tables; assert not {'openpyxl', 'chardet'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
