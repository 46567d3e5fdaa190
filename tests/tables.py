"""One table as many programs save it, for the readers in Python and in JavaScript alike."""

from typing import NamedTuple

CLEAN = """\
weight,width,fruit
118,5.6,lemon
130,6.25,lemon
1020,-5.4,lemon
174,6.9,apple
162,7.5,apple
178,7,apple
"""
X = [[118, 5.6], [130, 6.25], [1020, -5.4], [174, 6.9], [162, 7.5], [178, 7]]
Y = ["lemon"] * 3 + ["apple"] * 3
HEAD, *BODY = CLEAN.splitlines()
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
PRICES = [31, 45, 120, 52, 38, 60]
DAYS = "tag;umsatz;fruit\n01.03;1.020;x\n02.03;2.500;y\n03.03;980;y\n"
WHOLE = "weight;width;fruit\n118;5;lemon\n130;6;lemon\n1.020;5;lemon\n174;7;apple\n"


class Saved(NamedTuple):
    """A table, what must be said of it, and its features and classes."""

    table: str | bytes
    said: str = ""
    X: list = X
    y: list = Y
    options: dict = {}  # noqa: RUF012
    label: str = "fruit"


def lines(*parts):
    return "\n".join(parts) + "\n"


def each_cell(form, separator=","):
    return lines(*(separator.join(map(form.format, row.split(","))) for row in [HEAD, *BODY]))


def numbered(head, form, numbers=range(1, 7)):
    return lines(head, *(form.format(n, row) for n, row in zip(numbers, BODY, strict=True)))


def renamed(name, table=CLEAN):
    return table.replace("lemon", name)


def with_class(name):
    return [name] * 3 + Y[3:]


def without(row):
    return {"X": X[:row] + X[row + 1 :], "y": Y[:row] + Y[row + 1 :]}


def priced(*last, said="line 8, as totals"):
    """A table with a target of numbers, where no class can give a total away."""
    rows = [f"{row.rpartition(',')[0]},{price}" for row, price in zip(BODY, PRICES, strict=True)]
    return Saved(lines("weight,width,price", *rows, *last), said, y=PRICES, label="price")


def shops(last):
    head, *rows = priced().table.splitlines()
    table = lines("shop," + head, *map("{},{}".format, "ABCDEF", rows), last)
    return priced()._replace(table=table)


def small(table, said, X, y, **options):
    return Saved(table.replace(" / ", "\n"), said, X, list(y), options)


READ = {
    "clean": Saved(CLEAN),
    "Excel's CSV UTF-8": Saved(CLEAN.replace("\n", "\r\n").encode("utf-8-sig")),
    "old Mac line ends": Saved(CLEAN.replace("\n", "\r").strip().encode()),
    "pasted cells": Saved("\n" + CLEAN.replace(",", "\t")),
    "indented between triple quotes": Saved("\n    " + CLEAN.replace("\n", "\n    ")),
    "decimal commas": Saved(EUROPEAN),
    "points between thousands": Saved(EUROPEAN.replace("1020", "1.020")),
    "spaces between thousands": Saved(EUROPEAN.replace("1020", "1\u202f020,0")),
    "Swiss thousands": Saved(CLEAN.replace(",", ";").replace("1020", "1’020")),
    "commas between thousands": Saved(CLEAN.replace("1020", '"1,020"')),
    "quoted decimal commas": Saved(each_cell('"{}"').replace(".", ",")),
    "exponents and a true minus": Saved(CLEAN.replace("1020", "1.02E+03").replace("-", "−")),
    "an accountant's minus": Saved(CLEAN.replace("-5.4", "(5.4)")),
    "currency": Saved(lines(HEAD, *("$" + row for row in BODY))),
    "salaries": small(
        "pay\tfruit / £92,000\tx / £105,500\ty", "taken to be a point", [[92000], [105500]], "xy"
    ),
    "Excel's Accounting format": Saved(
        "profit\tfruit\n $(12,000)\tx\n $-   \ty\n $3,500 \ty\n",
        X=[[-12000], [0], [3500]],
        y=[*"xyy"],
    ),
    "per cent": Saved("a,fruit\n7%,x\n12.5%,y\n", X=[[0.07], [0.125]], y=["x", "y"]),
    "spaces round cells": Saved(each_cell(" {} ")),
    "empty rows and columns": Saved(lines(",,,,", *(f",{row},\n,,,,\n" for row in [HEAD, *BODY]))),
    "a line for Excel": Saved("sep=;\n" + EUROPEAN),
    "a code fence": Saved(f"```csv\n{CLEAN}```\n"),
    "Markdown": Saved(each_cell("{}", " | ").replace("fruit\n", "fruit\n--- | --- | ---\n"), "2"),
    "a title with a comma": Saved("Fruit, spring 2020\n" + CLEAN, "Left out line 1"),
    "export details": Saved("Rows,6\nBy,Ana,\n\n" + CLEAN, "Left out lines 1, 2"),
    "names of groups": Saved("size,size,kind\n" + CLEAN, "Left out line 1"),
    "a line of units": Saved(lines(HEAD, "g,cm,", *BODY), "Left out line 2"),
    "units that are unknown": Saved(lines(HEAD, "-,(cm),-", *BODY), "Left out line 2"),
    "totals and a source": Saved(CLEAN + "1782,27.85,Total\nSource: market\n", "line 8, as totals"),
    "units in the names": Saved(lines("Weight (g),Width (cm),Fruit", *BODY)),
    "commas in the names": Saved(EUROPEAN.replace("weight;width", "weight, g;width, cm")),
    "years for names": Saved(lines("2019,2020,fruit", *BODY)),
    "pandas": Saved(numbered("," + HEAD, "{},{}", [4, 0, 5, 2, 1, 3]), "numbers the rows"),
    "pandas twice": Saved(numbered(",Unnamed: 0," + HEAD, "{0},{0},{1}"), "Left out column 2"),
    "R's write.csv": Saved(numbered('"",' + HEAD, '"{}",{}'), "numbers the rows"),
    "R's write.table": Saved(numbered(HEAD, '"{}",{}').replace(",", " "), "numbers the rows"),
    "a hash in a class": Saved(renamed("batch #2"), y=with_class("batch #2")),
    "quotes in a class": Saved(renamed('"5"" ripe,\nsour"'), y=with_class('5" ripe, sour')),
    "a class called None": Saved(renamed("None"), y=with_class("None")),
    "accents stored in two ways": Saved(
        renamed("limón").replace("ó", "o\u0301", 1).encode(), y=with_class("limón")
    ),
    "three decimals between commas": Saved(
        "a,fruit\n1.125,x\n2.375,y\n", "taken to be a point", [[1.125], [2.375]], ["x", "y"]
    ),
    "a decimal mark that is given": Saved(
        WHOLE, X=[[118, 5], [130, 6], [1020, 5], [174, 7]], y=Y[:4], options={"decimal": ","}
    ),
    "an encoding that is given": Saved(
        renamed("лимон").encode("cp1251"), y=with_class("лимон"), options={"encoding": "cp1251"}
    ),
    "points at the end": small(
        "a,fruit / 2140.,x / -960.,y / 1310.,y", "", [[2140], [-960], [1310]], "xyy"
    ),
    "plus and minus": Saved(renamed("+").replace("apple", "-"), y=[*"+++---"]),
    "a class called Na": Saved(renamed("Na"), y=with_class("Na")),
    "classes that are one number": Saved(
        renamed("1.1").replace("apple", "1.10"), y=["1.1"] * 3 + ["1.10"] * 3
    ),
    "no names": Saved(lines(*BODY), "holds no names", label="column 3"),
    "no names, and a first class of one": Saved(
        lines(*BODY).replace("lemon", "lime", 1), "no names", y=["lime", *Y[1:]], label="column 3"
    ),
    # Gaps
    "a blank cell": Saved(CLEAN.replace("174", ""), 'under "weight": line 5', **without(3)),
    "a first row of NA": Saved(CLEAN.replace("118,5.6", "NA,NA"), ": line 2", **without(0)),
    "a spreadsheet's error": Saved(CLEAN.replace("174", "#DIV/0!"), ": line 5", **without(3)),
    "a German spreadsheet's error": Saved(EUROPEAN.replace("174", "#NV"), ": line 5", **without(3)),
    "no class": Saved(CLEAN.replace("6.9,apple", "6.9,"), '"fruit": line 5', **without(3)),
    "a dash among classes": Saved(CLEAN.replace("9,apple", "9,-"), ": line 5", **without(3)),
    "a gap in a column not in use": Saved(
        numbered(HEAD + ",age", "{1},{0}", [3, "", 9, 4, 4, 1]),
        options={"columns": ["weight", "width"]},
    ),
    "a column that is mostly blank": Saved(
        numbered(HEAD + ",age", "{1},{0}", [3, "", "", "", 4, ""]), '"age", which is mostly blank'
    ),
    # Totals
    "AutoSum": priced("1782,27.85,346"),
    "means as they are shown": priced("297,4.64,57.7"),
    "several statistics": priced(
        "1782,27.85,346", "297,4.641667,57.66667", "168,6.575,48.5", said="lines 8, 9, 10, as"
    ),
    "a sum of one column": priced(",,346"),
    "Avg": shops("Avg,297,4.6417,57.667"),
    "Median": shops("Median,168,6.575,48.5"),
    "SD": shops("SD,355.01,4.96,32.20"),
    "Gesamtergebnis": shops("Gesamtergebnis,1782,27.85,346"),
    "totals on top": Saved(lines(HEAD, "1782,27.85,All", *BODY), "line 2, as totals"),
    "subtotals": Saved(
        lines(
            HEAD, *BODY[:3], "1268,6.45,lemon Sum", *BODY[3:], "514,21.4,apple Sum", "1782,27.85,"
        ),
        "lines 5, 9, 10, as totals",
    ),
    "a real row of the class Average": Saved(
        CLEAN + "140,6.1,Average\n", "Kept line 8", [*X, [140, 6.1]], [*Y, "Average"]
    ),
    "a row that is a sum by chance": small(
        "a,b,fruit / 1,2,x / 2,4,y / 3,6,y", "", [[1, 2], [2, 4], [3, 6]], "xyy"
    ),
    # Identifiers
    "days": Saved(numbered("day," + HEAD, "0{}.03,{}"), 'holds dates such as "01.03"'),
    "serial numbers": Saved(numbered("no," + HEAD, "{},{}", range(1001, 1007)), "rows apart"),
    "an id in no order": Saved(
        numbered("CustomerID," + HEAD, "{},{}", [907, 15, 3321, 48, 610, 77]), "rows apart"
    ),
    "an id that is asked for": small(
        "id,a,fruit / 7,1,x / 9,5,y", "", [[7], [9]], "xy", columns=["id"]
    ),
    "an inner diameter": small("ID,fruit / 1.5,x / 2.25,y", "", [[1.5], [2.25]], "xy"),
    "years in a row": Saved(
        numbered("year," + HEAD, "{},{}", range(2001, 2007)),
        X=[[year, *row] for year, row in enumerate(X, 2001)],
    ),
    "an axis that counts": small(
        "a,b,fruit / 1,7,x / 2,3,x / 3,9,y / 4,2,y", "", [[1, 7], [2, 3], [3, 9], [4, 2]], "xxyy"
    ),
}

REFUSED = {
    "nothing": ("\n \n", "The table is empty"),
    "names alone": (HEAD + "\n", "rows under it"),
    "no whole row": ("a,b,fruit\n1,,x\n,2,y\n", "Every row lacks a value in one of these columns"),
    "a mark that only dates explain": (DAYS, '"1.020", which could be read two ways'),
    "a first row with units": (CLEAN.replace("118,5.6", "118 g,5.6 cm"), "Line 2, column"),
    "a word": (CLEAN.replace("174", "about 174"), 'holds "about 174", which is not a plain'),
    "infinity": (CLEAN.replace("174", "1e999"), "too large"),
    "two units": (CLEAN.replace("174", "17%"), "Use one unit"),
    "two decimal marks": (EUROPEAN.replace("6,9", "6.9"), "the decimal mark here is a comma"),
    "a mark that nothing explains": (WHOLE, '"1.020", which could be read two ways'),
    "euros, or the price of a litre": ("a;fruit\n€1,659;x\n€1,729;y\n", "could be read two ways"),
    "a cell too few": (CLEAN.replace("174,", ""), "Line 5 has 2 cells, but line 1 has 3"),
    "a bare decimal comma": (CLEAN.replace("6.9", "6,9"), "Line 5 has 4 cells"),
    "bare decimal commas": (CLEAN.replace(",7,", ",7.0,").replace(".", ","), "Line 2 has 4 cells"),
    "an open quotation": (CLEAN.replace("6.9,", '6.9,"'), "Line 5 cannot be split"),
    "two spellings": (CLEAN.replace("7,apple", "7,Apple."), 'holds "Apple.", but line 5'),
    "No and no": (renamed("No").replace("No", "no", 1), 'holds "No", but line 2'),
    "too much": (CLEAN * 50_000, "larger than 5 MB"),
}
