import itertools
import re

import numpy as np
import pytest

from svmbook import ask, medium
from svmbook.chapter import Cell
from svmbook.chapter.code import with_numbers
from svmbook.publish.edition.worked import without_solutions
from svmbook.questions.collect import collect
from svmbook.questions.markup import Markup
from svmbook.questions.text import as_html

PLANE = [[0, 0], [1, 1]]


def question(*parts, prompt="How wide?", **options):
    return ask.question(prompt, *parts, **{"name": "width", "solution": "Two."} | options)


@pytest.fixture
def baking(monkeypatch):
    monkeypatch.setenv(medium.BAKING_VARIABLE, "1")


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ([], "no right answer"),
        ([ask.number("", np.nan)], "no right answer"),
        ([ask.one("", right=None, wrong={"a": "no"})], "no right answer"),
        ([ask.several("", right={}, wrong={"a": "no", "b": "no"})], "no right answer"),
        ([ask.rows("", PLANE, right=[])], "no right answer"),
        ([ask.number("", 2, slips=[(2.01, "no")])], "cannot be told from the right answer"),
        ([ask.vector("", [1, 2], slips=[([1, 2], "no")])], "cannot be told from the right answer"),
        ([ask.rows("", PLANE, right=[0], slips=[([0], "no")])], "told from the right answer"),
        ([ask.number("", 2, slips=[(1, "no"), (1, "never")])], "cannot be told from another slip"),
        ([ask.one("", right="a", wrong={"a": "no"})], "both right and wrong"),
        ([ask.one("", right="a", wrong={"b": ""})], "has no reply"),
        ([ask.rows("", PLANE, right=[2])], "not an answer that could be given"),
        ([ask.count("", 2.5)], "not a count"),
    ],
)
def test_a_question_that_cannot_be_marked_fairly_is_refused_by_name(parts, reason):
    with pytest.raises(ValueError, match=f"Question 'width' is refused: .*{reason}"):
        question(*parts)


def test_the_build_refuses_an_answer_that_its_check_contradicts(baking):
    question(ask.number("", 2), check=lambda: [2 + 1e-7])._repr_mimebundle_()
    with pytest.raises(ValueError, match=r"question 'width' .* computes 2\.1"):
        question(ask.number("", 2), check=lambda: [2.1])._repr_mimebundle_()


def test_a_notebook_runs_no_check_that_the_readers_own_data_could_fail():
    data, _ = question(ask.number("", 2), check=lambda: [3])._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
    assert "How wide?" in data["text/markdown"]


def squares(most, error=0):
    def square(rng):
        n = int(rng.integers(most))
        part = ask.number("", n * n, slips=[(2 * n, "doubled")])
        return ask.variant(f"Square {n}.", part, check=lambda: [n**2 + error], solution="")

    return ask.drill(title="Squares")(square)


def test_a_drill_skips_the_draws_in_which_a_slip_is_right(baking):
    prompts = [variant.prompt for variant in squares(20).variants(1)]
    assert sorted(prompts) == sorted(f"Square {n}." for n in range(20) if n not in (0, 2))


def test_a_drill_is_refused_if_it_is_short_of_variants_or_wrong(baking):
    with pytest.raises(ValueError, match="Drill 'square' is refused: it has 3 variants"):
        squares(5)._repr_mimebundle_()
    with pytest.raises(ValueError, match=r"drill 'square', with seed 0, expects .* asks: Square"):
        squares(20, error=50)


@pytest.mark.parametrize("tex", ["$\frac12$", "$\alpha$", "$2\beta$", "$2 \times 3$", "$\rho$"])
def test_tex_in_a_string_that_is_not_raw_is_refused(tex):
    for slip, solution in ((tex, "So."), ("No.", tex)):
        with pytest.raises(ValueError, match="Python took a backslash"):
            ask.question("Q", ask.number("n", 1, slips=[(2, slip)]), name="q", solution=solution)


def test_a_key_changes_with_what_is_asked_but_not_with_the_help(baking):
    part = ask.number("", 2)
    assert question(part).key == question(part, hints=["Look."], solution=None).key
    others = [question(part, prompt="How tall?"), question(ask.number("", 3))]
    assert len({one.key for one in [question(part), question(part, name="other"), *others]}) == 4


def test_the_right_option_falls_in_every_place_about_equally():
    parts = [ask.one("", right=f"yes {n}", wrong=dict.fromkeys("abc", "no")) for n in range(400)]
    assert np.bincount([part.rule["right"][0] for part in parts]).min() > 75


def test_options_that_move_or_are_reworded_keep_their_key_and_their_numbers(baking):
    def asked(right, *order, was=()):
        wrong = {text: "No." for text in order if text != right}
        return question(ask.one("", right=right, wrong=wrong, order=order, was=was))

    first, now = asked("a", *"abc"), asked("A", *"bcA", was=[*"abc"])
    assert now.key == first.key != asked("b", *"bcA", was=[*"abc"]).key
    html = Markup().variant(now.variant(0), "question")
    assert re.findall(r'value="(\d)"', html) == ["1", "2", "0"]
    for was in ("ab", "abcd", "xyc", "bbc"):
        with pytest.raises(ValueError, match="with at most one in other words"):
            asked("A", *"bcA", was=[*was])


@pytest.mark.parametrize(
    ("part", "note"),
    [
        (ask.number("", 0.0047, within=3.73333e-05), "To within 0.000037."),
        (ask.number("", 1, within=0.1 + 0.2), "To within 0.3."),
        (ask.number("", 1, within=0.3 - 0.2), "To within 0.1."),
        (ask.number("", 1, within=0.129), "To within 0.12."),
        (ask.number("", 1e8, within=2e6), "To within 2000000."),
        (ask.share("", 0.5, within=0.01), "to within 1 percentage point."),
        (ask.share("", 0.5, within=0.07), "to within 7 percentage points."),
        (ask.share("", 0.5, within=1 / 300), "to within 0.33 percentage points."),
    ],
)
def test_a_tolerance_is_said_plainly_and_promises_no_more_than_it_allows(part, note):
    assert part.note.endswith(note)


def test_a_rows_spots_lie_on_its_markers():
    drawing = ask.rows("", [[0, 0], [3, 1]], [-1, 1], right=[0]).picture.draw()
    (red, _, blue), (other_red, _, other_blue) = (
        drawing.image.getpixel(tuple(np.multiply(spot, drawing.image.size).astype(int)))
        for spot in drawing.spots
    )
    assert red < 50 < blue and other_blue < 50 < other_red


@pytest.mark.parametrize(
    ("value", "text"),
    [(2, "2"), (-0.75, "-0.75"), (1 / 3, r"\tfrac{1}{3}"), (8**0.5, "2.828"), (-1e-17, "0")],
)
def test_a_number_is_written_as_on_paper(value, text):
    assert ask.tex(value) == text
    assert ask.tex([value, 1]) == f"({text}, 1)"


CELL = '''
ask.question(
    "Is ξ small? See {eq}`eq-slack`.", name="small", points=["It is SECRET."], solution="""
    Yes, SECRET.""", marks=2,
)
'''


def test_a_withheld_solution_leaves_a_question_that_still_runs():
    source = without_solutions([Cell("code", CELL, None, [1])])[0].source
    (made,) = collect(["from svmbook import ask", source])
    assert "SECRET" not in source
    assert (made.marks, made.variant(0).solution) == (2, None)


def test_away_from_the_site_references_become_words():
    assert "See (5.1)." in with_numbers(CELL, {"eq-slack": "5.1"})
    html = as_html("See [chapter 5](05-slack.md) for $x^2$.", inline=True)
    assert re.fullmatch(r"See chapter 5 for <.*<math.*>\.", html, flags=re.DOTALL)


def test_collecting_runs_only_what_the_wanted_questions_need():
    cells = ["from svmbook import ask", "raise SystemExit", CELL, CELL.replace("small", "large")]
    found = collect(cells, lambda kind, name: name == "large")
    assert [one.name for one in itertools.islice(found, 3)] == ["large"]
