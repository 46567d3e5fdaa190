"""Read the quiz files by the rules that Moodle's and Canvas's importers follow, and answer them."""

import base64
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from svmbook import ask
from svmbook.publish.sheets import moodle as to_moodle
from svmbook.publish.sheets import qti as to_canvas
from svmbook.publish.sheets.catalogue import Entry
from svmbook.publish.sheets.draw import Item, Work
from tests.derivations import wall
from tests.marked_course import sheet, write_course
from tests.quiz_systems import (
    answers_of,
    box_width,
    earns,
    gaps,
    groups_of,
    ticking_all,
    typed_into,
    unquoted,
)


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    course = write_course(tmp_path_factory.mktemp("course"))
    for form in ("moodle", "qti"):
        assert sheet(course, course / form, f"--format {form} --variants 2 --title A/B") == 0
    return course


@pytest.fixture(scope="module")
def moodle(out):
    return ElementTree.parse(out / "moodle/moodle.xml").findall("question")


def variant(*parts, prompt="Look.", solution="WORKED"):
    return ask.variant(prompt, *parts, solution=solution, check=None)


def work_of(one, marks=1):
    return Work("Test", [Item(Entry(None, "drill", "it", "it"), "", marks, [one], "")], 1)


def in_moodle(one, marks=1):
    return ElementTree.fromstring(to_moodle.files(work_of(one, marks))["moodle.xml"])[1]


def several(right, wrong):
    return ask.several(
        "Which?", right=dict.fromkeys(right, "No."), wrong=dict.fromkeys(wrong, "No.")
    )


def taken(text):
    return int(re.search(r"Take (\d+)", text)[1])


def test_moodle_has_a_category_for_each_drill(moodle):
    assert [one.get("type") for one in moodle] == ["category", "cloze", "cloze"] * 2
    path = re.split("(?<!/)/(?!/)", moodle[0].findtext("category/text"))
    assert re.fullmatch(r"A//B \(set \w+\)", path[2])
    assert path[3:] == ["1. =1//2 &lt;b&gt;&amp; (3 marks)"]


def test_moodle_marks_numbers_as_the_book_does(moodle):
    for question in moodle[1:3]:
        a = taken(question.findtext("questiontext/text"))
        negated, half, small, share, *_ = gaps(question)
        right = [(negated, -a), (half, a / 2), (small, float(f"{a / 7001:.3g}"))]
        assert all(typed_into(*one) is True for one in [*right, (share, a / 100), (share, a)])
        assert typed_into(small, 1.01 * a / 7001) is False
        assert "with a point" in question.findtext("questiontext/text")


def test_moodle_s_pop_up_has_no_tex_and_its_feedback_has_every_reply():
    question = in_moodle(variant(ask.number("?", 1, slips=[(2, r"Halve $\{a\}$."), (3, "No ~#}")])))
    (gap,) = gaps(question)
    assert (typed_into(gap, 2), typed_into(gap, 3)) == (False, "No &#126;#}")
    assert re.search(
        r"gave 2: Halve .*\\\(\\\{a.*gave 3", question.findtext("generalfeedback/text")
    )


def test_every_box_in_moodle_is_as_wide_as_any_other():
    values = [0, 1, -1 / 3, -1 / 3000, -1e-9 / 7, 123456789012, -1e20 / 3]
    assert len({box_width(gap) for gap in gaps(in_moodle(variant(ask.vector("?", values))))}) == 1


@pytest.mark.parametrize(
    ("sizes", "marks", "weights"),
    [
        ([1], 3, [3]),
        ([1, 1], 3, [1, 2]),
        ([2, 1], 4, [1, 1, 2]),
        ([1, 3], 4, [1, 1, 1, 1]),
        ([2, 1], 8, [2, 2, 4]),
        ([3], 2, [1, 1, 2]),
    ],
)
def test_moodle_s_weights_add_up_to_the_marks_or_the_question_is_named(sizes, marks, weights):
    one = variant(*(ask.vector("?", [1] * size) for size in sizes))
    assert [weight for weight, _, _ in gaps(in_moodle(one, marks))] == weights
    assert bool(list(to_moodle.remarks(work_of(one, marks)))) == (sum(weights) != marks)


def test_an_author_s_text_opens_no_gap_in_moodle():
    text = "List<int> {1:NUMERICAL:=3} {:SA:=a} {#1}"
    question = in_moodle(variant(ask.vector(text, [5], names=[text]), prompt=f"{text} ${text}$"))
    (gap,) = gaps(question)
    assert typed_into(gap, 5) is True
    stored = question.findtext("questiontext/text")
    assert "{#" not in stored
    assert BeautifulSoup(stored, "html.parser").get_text().count(text) == 4


def test_moodle_s_own_signs_survive_in_options(moodle):
    *_, (_, _, one), (_, kind, several) = gaps(moodle[1])
    read = {grade: (unquoted(text), unquoted(reply)) for grade, text, reply in one}
    assert read[""] == ("&#126;#} &amp;", "Not signs.")
    assert re.fullmatch(r"=<span.*>\\\(\\frac\{a}\{b}\\\)</span>", read["="][0])
    grades = {unquoted(text): grade for grade, text, _ in several}
    assert (kind, grades) == ("MULTIRESPONSE", {"p": "=", "q": "=", "r": "%-50%", "s": "%-50%"})
    assert re.search("WORKED.*Forgot p", moodle[1].findtext("generalfeedback/text"), re.DOTALL)


def test_moodle_carries_the_picture_that_a_question_shows(moodle):
    (file,) = moodle[-1].findall("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in moodle[-1].findtext("questiontext/text")
    assert base64.b64decode(file.text).startswith(b"\x89PNG")
    assert [grade for grade, _, _ in gaps(moodle[-1])[0][2]] == ["=", "%-50%", "=", "%-50%"]


@pytest.fixture(scope="module")
def package(out):
    with zipfile.ZipFile(out / "qti/qti.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def groups(out):
    return groups_of((out / "qti/qti.zip").read_bytes())


def asked(item):
    return item.findtext("presentation/material/mattext")


def test_canvas_draws_one_variant_for_each_box_and_the_points_add_up(groups):
    assert [group.findtext(".//selection_number") for group in groups] == ["1"] * 7
    assert [len(group.findall("item")) for group in groups] == [2] * 7
    assert sum(float(group.findtext(".//points_per_item")) for group in groups) == pytest.approx(
        4, abs=1e-12
    )
    assert len({item.get("ident") for group in groups for item in group.iter("item")}) == 14


def test_canvas_takes_right_numbers_though_it_rounds_them_to_four_places(groups):
    rules = [lambda a: -a, lambda a: a / 2, lambda a: a / 7001, lambda a: a / 100]
    for group, rule in zip(groups, rules, strict=False):
        for item in group.iter("item"):
            right = rule(taken(asked(item)))
            assert earns(item, round(right, 4))
            assert not earns(item, 1.01 * right + 0.0002 * right / abs(right))
    assert "Answer only for “entry 2”" in asked(groups[1].find("item"))
    assert "Sign:" in groups[0].findtext(
        "item/itemfeedback[@ident='general_incorrect_fb']//mattext"
    )


def test_canvas_knows_the_right_options_and_ticking_all_earns_nothing(groups):
    item = groups[5].find("item")
    ids = {one.findtext(".//mattext"): int(one.get("ident")) for one in item.iter("response_label")}
    assert answers_of(item) == {ids["p"], ids["q"]}
    assert ticking_all(item) == 0
    assert item.findtext(f"itemfeedback[@ident='{ids['r']}_fb']//mattext") == "No r."


@pytest.mark.parametrize(
    ("part", "by_moodle", "by_canvas"),
    [
        (several("ab", "cd"), "", ""),
        (several("abc", "d"), "", "ticking every option"),
        (several("ab", ""), "ticking every option", "ticking every option"),
        (ask.number("?", 0), "", ""),
        (ask.number("?", 0.0002), "", ""),
        (ask.number("?", 1.5e-6), "", "typing 0"),
        (ask.number("?", 0.00039), "", "one figure"),
        (ask.number("?", 0.01, within=0.05), "typing 0", "typing 0"),
        (ask.number("?", 0.00211, slips=[(0.00214, "No.")]), "", "slip"),
        (ask.number("$x$ " * 200, 1), "", "too long"),
    ],
)
def test_each_system_refuses_only_what_it_would_mark_unfairly(part, by_moodle, by_canvas):
    for system, reason in ((to_moodle, by_moodle), (to_canvas, by_canvas)):
        said = system.objection(variant(part))
        assert reason in said
        assert bool(said) == bool(reason)


def test_unfair_variants_are_passed_over_and_an_unfair_drill_is_named(tmp_path, capsys):
    course = write_course(tmp_path / "course")
    text = (course / "one.md").read_text(encoding="utf-8")
    text = text.replace("a / 7001", "a / 7001 ** (1 + a % 2)").replace("[0, 2], s", "[0, 1, 2], s")
    (course / "one.md").write_text(text, encoding="utf-8")
    assert sheet(course, tmp_path / "out", "--format qti --variants 8") == 0
    assert "ticking every option would earn marks: picking." in capsys.readouterr().err
    groups = groups_of((tmp_path / "out/qti.zip").read_bytes())
    assert [taken(asked(item)) % 2 for item in groups[-1].iter("item")] == [0] * 8
    assert sheet(course, tmp_path / "out", "--format qti --variants 25 --questions sums") == 1
    assert re.search(r"sums gave \d+ \(in others, typing 0", capsys.readouterr().err)


def test_no_comment_is_longer_than_canvas_s_editor_takes():
    work = work_of(variant(ask.number("?", 1, slips=[(2, "Halve.")]), solution="$x$ " * 40))
    (group,) = groups_of(to_canvas.files(work)["qti.zip"])
    assert [one.get("ident") for one in group.iter("itemfeedback")] == ["general_incorrect_fb"]
    assert "too long for Canvas, and is left off: it." in next(to_canvas.remarks(work))


def test_canvas_finds_every_file_and_formula(package, groups):
    manifest = ElementTree.fromstring(package["imsmanifest.xml"])
    listed = {file.get("href") for file in manifest.findall(".//{*}file")}
    assert listed == package.keys() - {"imsmanifest.xml"}
    formula, picture = (
        BeautifulSoup(asked(groups[at].find("item")), "html.parser").img for at in (0, -1)
    )
    assert unquote(unquote(formula["src"])) == "/equation_images/a < b?scale=1"
    assert unquote(picture["src"]).removeprefix("$IMS-CC-FILEBASE$/") in listed


def test_a_derivation_is_one_essay_with_a_rubric_in_both_systems():
    one = variant(wall(), ask.number("And $D(0)$?", 0), several("ab", "c"))
    assert to_moodle.objection(one) == to_canvas.objection(one) == ""
    question = in_moodle(one, marks=10)
    assert (question.get("type"), question.findtext("defaultgrade")) == ("essay", "10")
    ((item,),) = (
        group.findall("item") for group in groups_of(to_canvas.files(work_of(one, 10))["qti.zip"])
    )
    assert [entry.text for entry in item.iter("fieldentry")] == ["essay_question", "10"]
    for text, rubric in (
        (question.findtext("questiontext/text"), question.findtext("graderinfo/text")),
        (asked(item), item.findtext("itemfeedback/flow_mat/material/mattext")),
    ):
        assert "Where is it least?" in text and "<li>c</li>" in text
        assert r"w = \alpha u" in rubric and r"w = \alpha u" not in text
        assert rubric.count("2 marks:") == 5 and "WORKED" in rubric
    assert all("essay" in next(system.remarks(work_of(one))) for system in (to_moodle, to_canvas))
