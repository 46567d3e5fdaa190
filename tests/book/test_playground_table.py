"""A reader's own table, pasted or dropped into the playground."""

import re
from urllib.parse import parse_qs

import matplotlib.pyplot as plt
import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.preprocessing import StandardScaler

from svmbook.play.scene import LIMITS
from svmlib import SVC
from tests.node import called

CHOICE = "svmbook/play/js/choice.js"
FRUIT = "fruit\tweight\twidth\tsugar\napple\t150\t7.5\t10\nlemon\t90\t5.5\t2\napple\t170\t8\t11\n"

GIVE = """([root, text, dropped]) => {
    const data = new DataTransfer();
    if (dropped) data.items.add(new File([text], "table.csv"));
    else data.setData("text/plain", text);
    const options = {bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data};
    const event = dropped ? new DragEvent("drop", options) : new ClipboardEvent("paste", options);
    root.querySelector("canvas").dispatchEvent(event);
}"""


def give(play, text, dropped=False):
    play.canvas.focus()
    play.page.evaluate(GIVE, [play.root.element_handle(), text, dropped])
    play.root.locator(".pg-table[open]").wait_for()
    play.settle()


def pick(play, menu, option):
    play.root.get_by_role("combobox", name=menu).select_option(label=option)


def fields(play):
    return parse_qs(play.link().partition("#")[2])


@pytest.mark.parametrize("dropped", [False, True], ids=["pasted", "dropped"])
def test_the_chosen_columns_are_shown_by_name_and_nothing_is_sent(show, dropped):
    play, requests = show("moons"), []
    play.page.on("request", requests.append)
    give(play, FRUIT.replace("\t", ",") if dropped else FRUIT, dropped)
    assert play.points().tolist() == [[150, 7.5, 0], [90, 5.5, 1], [170, 8, 0]]
    assert fields(play)["name"] == ["apple", "lemon"]
    pick(play, "Up", "sugar")
    assert play.points()[:, 1].tolist() == [10, 2, 11]
    assert fields(play)["axis"] == ["weight", "sugar"]
    pick(play, "Label", "None: regression")
    assert "ε-tube height" in play.totals() and requests == []


def test_typed_cells_are_shown_on_request(show):
    play = show("moons")
    play.root.get_by_text("Your own table").click()
    play.root.get_by_label("Cells of a table").fill(FRUIT.replace("\t", ","))
    play.root.get_by_role("button", name="Show these cells").click()
    play.settle()
    assert play.points().tolist() == [[150, 7.5, 0], [90, 5.5, 1], [170, 8, 0]]


def salaries():
    rng = np.random.default_rng(0)
    age, salary = rng.integers(18, 61, 400), 1000 * rng.integers(15, 151, 400)
    bought = age / 12 + salary / 50_000 + rng.normal(0, 0.5, 400) > 5
    lines = [f"{a},{s},{b:d}" for a, s, b in zip(age, salary, bought, strict=True)]
    return np.column_stack([age, salary]), bought, "\n".join(["age,salary,bought", *lines])


def test_awkward_columns_are_standardised_as_in_scikit_learn_but_keep_their_units(
    show, monkeypatch
):
    X, y, text = salaries()
    play = show("overlapping")
    give(play, text)
    assert play.root.get_by_label("Standardise").is_checked()
    assert play.points()[:, :2].tolist() == X.tolist()
    scaler = StandardScaler().fit(X)
    model = SVC(kernel="linear", tol=1e-9).fit(scaler.transform(X), y)
    w = model.coef_[0] / scaler.scale_
    assert play.totals()["b"] == f"−{scaler.mean_ @ w - model.intercept_[0]:.4g}"
    assert play.totals()["w"].startswith(f"({w[0]:.4g}, ")
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    names = {}
    exec(play.copy("Copy as Python"), names)
    plt.close(names["fig"])
    assert (names["model"].predict(X) > 0).tolist() == model.predict(scaler.transform(X)).tolist()


def test_a_fit_that_did_not_finish_says_so_above_any_other_message(show):
    X, y, _ = salaries()
    play = show(
        np.resize(X * 1000, (500, 2)), np.resize(y, 500), kernel="linear", standardise=False
    )
    play.canvas.press("Enter")
    assert re.match("Unfinished.* Tick Standardise.* at most 500 points", play.hint())
    play.root.get_by_label("Standardise").check()
    assert "Unfinished" not in play.hint() and play.root.get_attribute("data-state") == "solved"


def test_a_column_that_becomes_the_target_takes_the_penalty_to_its_units(show):
    play = show("overlapping")
    give(play, salaries()[2])
    play.choose("Regression")
    assert (play.field("C"), play.field("epsilon")) == ("100000", "4000")
    assert 0 < int(play.root.locator("[name=C]").input_value()) < 500
    play.choose("Two classes")
    assert play.field("C") == "1"


def test_the_menus_describe_only_the_table_on_show(show):
    play = show("separable")
    up, label = (play.root.get_by_role("combobox", name=name) for name in ("Up", "Label"))
    give(play, FRUIT)
    pick(play, "Up", "sugar")
    give(play, "p,q\n1,2\n2,5\n3,5\n")
    for column in ("q", "sugar", "width"):
        expect(up.locator(":checked")).to_have_text(column)
        play.press("Undo")
    expect(up).to_be_hidden()
    for leave in ("Reset", "Clear", "Moons"):
        play.press("Show your last table")
        assert fields(play)["axis"] == ["p", "q"]
        pick(play, "Data", leave) if leave == "Moons" else play.press(leave)
        expect(up).to_be_hidden()
        assert "rows are shown" not in play.hint() + play.root.locator(".pg-report").inner_text()
    give(play, FRUIT)
    play.choose("One class")
    expect(label).to_have_value("one-class")
    play.choose("Two classes")
    expect(label.locator(":checked")).to_have_text("fruit")


def test_a_paste_goes_in_at_the_caret_can_be_undone_and_never_costs_typed_cells(show):
    play = show("separable")
    play.root.get_by_text("Your own table").click()
    cells, typed = play.root.get_by_label("Cells of a table"), "a,b\n1,2\n2,3\n3,7\n"
    cells.fill(typed)
    for keys in ("Shift+ArrowUp", "Control+c", "Control+End", "Control+v"):
        cells.press(keys)
    assert cells.input_value() == typed + "3,7\n" and len(play.points()) == 4
    cells.press("Control+z")
    assert cells.input_value() == typed
    for dropped in (False, True):
        give(play, FRUIT, dropped)
        assert cells.input_value() == typed and len(play.points()) == 3


def test_a_second_table_pasted_in_the_box_replaces_the_first_and_bare_rows_join_it(show):
    play = show("separable")
    play.root.get_by_text("Your own table").click()
    cells, second = play.root.get_by_label("Cells of a table"), "p,q\n1,2\n2,5\n3,5\n"
    play.page.evaluate("document.body.append(document.createElement('textarea'))")
    sheet = play.page.locator("body > textarea")
    for text, whole in [(FRUIT, FRUIT), (second, second), ("7,1\n9,4\n", second + "7,1\n9,4\n")]:
        sheet.fill(text)
        for box, keys in [(sheet, "a"), (sheet, "c"), (cells, "End"), (cells, "v")]:
            box.press(f"Control+{keys}")
        assert cells.input_value() == whole and len(play.points()) == whole.count("\n") - 1


def test_the_first_guess_takes_no_count_for_a_class_and_predicts_the_last_column():
    rows = [(1001 + k, 60 + k * k, 1 + k % 3, 90_000 + 7001 * k * k, k % 2) for k in range(9)]
    names = ["Id", "Area", "Bedrooms", "Price", "Sold"]
    guesses = {
        "Id Area Bedrooms Price": "Area Price regression",
        "Area Sold Price": "Area Price Sold",
        "Area Price Bedrooms": "Area Price Bedrooms",
        "Bedrooms Area Price": "Area Price Bedrooms",
    }
    table = [dict(zip(names, map(str, row), strict=True)) for row in [names, *rows]]
    texts = ["\n".join(" ".join(map(row.get, head.split())) for row in table) for head in guesses]
    choices = called(CHOICE, "firstChoice", [(text, LIMITS) for text in texts])
    for (head, guess), choice in zip(guesses.items(), choices, strict=True):
        named = {str(k): name for k, name in enumerate(head.split())}
        menus = [choice[menu] for menu in ("across", "up", "label")]
        assert [named.get(value, value) for value in menus] == guess.split()


def test_a_long_table_gives_a_seeded_sample_that_keeps_a_rare_class(show):
    lines = [f"{k},{k * k % 97},{'rare' if k == 1234 else 'ab'[k % 2]}" for k in range(3000)]
    samples = []
    for _ in range(2):
        play = show("separable")
        give(play, "\n".join(["x,y,kind", *lines]))
        assert "sample of your 3000 (seed 1)" in play.hint()
        samples.append(play.points())
    play.press("Another sample")
    np.testing.assert_array_equal(*samples)
    for x, y, label in (samples[0].T, play.points().T):
        assert len(set(x)) == 500 and (y == x * x % 97).all() and x[label == 2] == 1234
        assert abs(x.mean() - 1500) < 150
    assert len(set(samples[0][:, 0]) & set(x)) < 150


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a\n1\n2\n", "two are needed"),
        ("a,b,c\n1,2,x\n3,much,y\n4,5,x\n", "ine 3"),
        ("a,b,c\n1,2,x\n3,1e15,y\n4,5,x\n", "larger units"),
        ("a,b,c\n1,7,Yes\n3,2,No\n4,5,yes\n", "Spell each class in one way"),
        ("Date,Sales\n01/03/2024,7\n02/03/2024,9\n", "needs numbers, but “Date” holds text"),
    ],
)
def test_a_table_that_cannot_be_shown_says_why_and_leaves_the_scene(show, text, words):
    play = show("separable")
    give(play, text)
    assert words in play.hint() and len(play.points()) == 40


def test_an_identifier_is_no_axis_and_a_row_is_left_out_only_for_a_gap_on_show(show):
    play = show("separable")
    give(play, "id,a,b,c,kind\n1001,1,7,NA,x\n1002,5,2,3,y\n1003,4,9,8,x\n1004,9,1,6,y\n")
    assert play.points()[:, 2].tolist() == [0, 1, 0, 1]
    assert 'Left out column "id"' in play.root.inner_text()
    pick(play, "Up", "c")
    assert play.points()[:, 2].tolist() == [1, 0, 1]
    assert 'missing under "c": line 2' in play.root.inner_text()
    assert "3 of your 4 rows" in play.hint()


def test_an_ambiguous_decimal_mark_is_asked_about(show):
    play = show("separable")
    give(play, "a\tb\n1,234\t1\n2,500\t2\n")
    assert len(play.points()) == 40 and "Decimals menu" in play.hint()
    pick(play, "Decimals", "Comma: 1.234,5")
    assert play.points()[:, 0].tolist() == [1.234, 2.5]


def test_a_file_that_is_not_utf_8_is_read_once_its_encoding_is_chosen(show, tmp_path):
    (tmp_path / "excel.csv").write_text("größe;höhe\n1,5;2\n3;4,25\n", encoding="cp1252")
    play = show("separable")
    play.root.locator("input[type=file]").set_input_files(tmp_path / "excel.csv")
    pick(play, "Encoding", "Western European")
    assert fields(play)["axis"] == ["größe", "höhe"]
    assert play.points()[:, :2].tolist() == [[1.5, 2], [3, 4.25]]


def test_names_stay_text_in_the_page_the_link_and_the_script(show, monkeypatch, capsys):
    across, up, kind = "<u>a</u> & 5%", "cost in $\\x$ ') #", "<u>\\n'{k}"
    play = show("moons")
    give(play, f"{across}\t{up}\tkind\n1\t2\t{kind}\n3\t1\tplain\n4\t4\tplain\n")
    other = show("separable", fragment="#" + play.link().partition("#")[2])
    for page in (play, other):
        page.settle()
        assert kind in page.root.inner_text() and page.root.locator("u").count() == 0
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    names = {}
    exec(other.copy("Copy as Python"), names)
    plt.close(names["fig"])
    assert (names["ax"].get_xlabel(), names["ax"].get_ylabel()) == (across, up)
    assert repr(kind) in capsys.readouterr().out
