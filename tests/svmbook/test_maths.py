"""TeX typeset ahead of time."""

import base64
import io
import re
import unicodedata

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from svmbook.maths import MathsError, Typesetter, style_sheet, typeset


def pieces(markup):
    texts = (math.get_text() for math in BeautifulSoup(markup, "html.parser")("math"))
    return [re.sub(r"[\s\u2061-\u2063]", "", unicodedata.normalize("NFKC", one)) for one in texts]


def test_a_short_formula_is_one_element():
    assert pieces(typeset(r"a + b = c")) == ["a+b=c"]


def test_a_long_formula_breaks_after_a_relation_inline_and_before_it_in_a_display():
    tex = r"abcdefgh = ijklmnop + qrst"
    assert pieces(typeset(tex)) == ["abcdefgh=", "ijklmnop+qrst"]
    assert pieces(typeset(tex, display=True)) == ["abcdefgh", "=ijklmnop+qrst"]


def test_a_sign_and_the_inside_of_a_norm_are_not_chosen_for_a_break():
    tex = r"abcdefgh \|u - v\| + (-ijklmnop)"
    assert pieces(typeset(tex, display=True)) == ["abcdefgh‖u−v‖", "+(−ijklmnop)"]


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"a &= b \\[4pt] &= c \\", "a=b=c"),
        ("a = b\n\nc = d", "a=bc=d"),
        (r"\begin{align} a &= b \label{x} \\ c &= d \nonumber \end{align}", "a=bc=d"),
        (r"\begin{equation} \begin{split} a &= b \end{split} \end{equation}", "a=b"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", "a=b"),
        (r"\begin{gather} \small a \\ \Large b \end{gather}", "ab"),
        (r"a \tag{7}", "a(7)"),
        (r"\text{if $x > 0$ or $y$,} \mbox{ so}", "ifx>0ory,so"),
        (r"\mathop{\rm argmin}_x \mathop{\mathrm{arg\,max}}\limits_y", "argminxargmaxy"),
        (r"\DeclareMathOperator*{\best}{best} \best_{\substack{i \\ j}}", "bestij"),
        (r"\newcommand{\R}{\mathbb{Q}} \newcommand{\n}[1]{\|#1\|} \n{\R}", "‖Q‖"),
    ],
)
def test_tex_that_mathjax_takes_shows_the_same_symbols(tex, shown):
    assert "".join(pieces(typeset(tex, display=True))) == shown


def test_a_macro_lasts_for_its_page_and_no_longer():
    page = Typesetter()
    page.typeset(r"\newcommand{\weights}{w}")
    assert pieces(page.typeset(r"\weights")) == ["w"]
    with pytest.raises(MathsError, match=r'Unknown command "\\weights".*is: 1 \+ \\weights'):
        typeset(r"1 + \weights")


def test_markup_in_a_formula_stays_text():
    assert not BeautifulSoup(typeset(r"\text{<b>x</b>} <i> y"), "html.parser").select("b, i")


def test_the_font_has_the_symbols_in_use_and_their_italics_and_no_others():
    encoded = re.search(r"base64,([^)]+)", style_sheet(typeset(r"\sum \alpha")))[1]
    font = TTFont(io.BytesIO(base64.b64decode(encoded)))
    assert "MATH" in font
    assert set("∑𝛼∮") & set(map(chr, font.getBestCmap())) == set("∑𝛼")
