"""Typed answers, and what the page must make of them."""

from math import e, log, pi, sqrt

from svmbook import ask

# What was typed, and its value or the reason why it is not read.
READINGS = [
    *((text, 0.5) for text in ("0.5", ".5", "0,5", ",5", "1/2", " 1 / 2 ", "½", "50%", "50 %")),
    *((text, 0.5) for text in ("0,500", "+0.5", "=0.5", "≈ 0.5", "0.5.", "０．５", "0。5", "1÷2")),
    *((text, -1) for text in ("-1", "−1", "–1", "- 1", "(-1)", "-1.", "1-2", "-1^2", "ln(1/e)")),
    *((text, 2 * sqrt(2)) for text in ("2√2", "2*sqrt(2)", "2 sqrt 2", "2Sqrt(2)", "√8", "4/√2")),
    *((text, 2 * sqrt(2)) for text in ("2^1.5", "2**(3/2)", "2·√2", "√2*2", "(√2)(2)")),
    *((text, 0.001) for text in ("1e-3", "1E−3", "10^-3", "10⁻³", "1×10⁻³", "1x10^-3", "0,001")),
    *((text, e**-4) for text in ("e^-4", "e^(-4)", "exp(-4)", "e⁻⁴", "1/e^4")),
    *((text, 10_000) for text in ("10000", "10 000", "10\u202f000", "1e4", "100²", "10,000.0")),
    ("37%", 0.37),
    ("1,000,000", 1e6),
    ("1.000.000", 1e6),
    ("1.234,5", 1234.5),
    ("1234,567", 1234.567),
    ("1.414", 1.414),
    ("1½", 1.5),
    ("-1 ½", -1.5),
    ("1 1/2", 1.5),
    ("−2 3/4", -2.75),
    ("1 000/8", 125),
    ("0.111...", 0.111),
    ("0.111…", 0.111),
    ("20 per cent", 0.2),
    *((text, 2) for text in ("w = 2", "α=2", "ξ₁ ≈ 2", "b2 = 4/2")),
    ("√2/2", sqrt(2) / 2),
    ("1/(2√2)", 1 / sqrt(8)),
    ("3²/2", 4.5),
    ("2π", 2 * pi),
    ("ln 2", log(2)),
    ("2^3^2", 512),
    ("8/4/2", 1),
    ("", "blank"),
    ("  ", "blank"),
    *((text, "comma") for text in ("1,000", "1,414", "-12,345", "2*1,500")),
    *((text, "brackets") for text in ("1/2√2", "1/2pi", "1/2(3)", "e^-1/2", "√2π")),
    *((text, "several") for text in ("2*1 1/2", "1 2", "(1)2")),
    ("e-4", "exponent"),
    *((text, "undefined") for text in ("1/0", "sqrt(-1)", "ln 0", "9^9^9", "1e999")),
    *((text, "undefined") for text in ("1/(1/0)", "(-8)^(1/3)", "0^-1")),
    *(
        (text, "unreadable")
        for text in ("half", "2w = 2", "w² = 4", "2 m", "(1", "1)", "1+", "1..2", ".")
    ),
    *((text, "unreadable") for text in ("1,2,3", "∞", "nan", "0x1F", "٣", "😀", "constructor")),
    *((text, "unreadable") for text in ("__import__('os')", "alert(1)", "<b>1</b>")),
    ("(" * 81, "long"),
]

WIDTH = ask.number("", 2 * sqrt(2), slips=[(sqrt(2), "half"), (-2 * sqrt(2), "sign")])
THIRDS = ask.number("", -2 / 3)
ZERO = ask.number("", 0)
LOOSE = ask.number("", 212, within=5)
COUNT = ask.count("", 1225, slips=[(2450, "twice")])
VOTES = ask.count("", [2, 0], names=["v₀", "v₁"])
SHARE = ask.share("", 0.373, within=0.01, slips=[(0.627, "other class")])
PAIR = ask.vector("", [1 / 3, 0], slips=[([0, 1 / 3], "swapped")])
ONE = ask.one("", right="b", wrong={"a": "no", "c": "no"}, order=["a", "b", "c"])
SEVERAL = ask.several("", right={"a": "in", "c": "in"}, wrong={"b": "out"}, order=["a", "b", "c"])
ROWS = ask.rows("", [[0, 0], [1, 0], [0, 1]], right=[0, 2], slips=[([1], "the other")])

# A part, what it was given, and the verdict.
MARKINGS = [
    *((WIDTH, [text], ("right", "")) for text in ("2√2", "2.83", "2,8284", "2.82")),
    (WIDTH, ["1.41"], ("wrong", 0)),
    (WIDTH, ["−2.83"], ("wrong", 1)),
    (WIDTH, ["2.8"], ("unread", "rough")),
    (WIDTH, ["2.9"], ("wrong", "other")),
    *((THIRDS, [text], ("unread", "rough")) for text in ("-0.66", "-6.6e-1")),
    (THIRDS, ["0.66"], ("wrong", "other")),
    (WIDTH, ["2.87"], ("wrong", "other")),
    (WIDTH, ["3"], ("wrong", "other")),
    (WIDTH, ["2,828"], ("unread", "comma")),
    *((ZERO, [text], ("right", "")) for text in ("0", "-0", "0.1+0.2-0.3")),
    (ZERO, ["0.001"], ("wrong", "other")),
    (LOOSE, ["217"], ("right", "")),
    (LOOSE, ["218"], ("wrong", "other")),
    (COUNT, ["50*49/2"], ("right", "")),
    (COUNT, ["1226"], ("wrong", "other")),
    (COUNT, ["1200"], ("wrong", "other")),
    (COUNT, ["2450"], ("wrong", 0)),
    (COUNT, ["1225.5"], ("unread", "whole")),
    (VOTES, ["2", "0"], ("right", "")),
    (VOTES, ["2", "0.5"], ("unread", "whole")),
    (VOTES, ["2", "1"], ("wrong", "partly")),
    *((SHARE, [text], ("right", "")) for text in ("37%", "37", "0.37", "212/569", "37％")),
    (SHARE, ["0.37%"], ("wrong", "other")),
    (SHARE, ["63"], ("wrong", 0)),
    (PAIR, ["0.333", "0"], ("right", "")),
    (PAIR, ["0.33", "0"], ("unread", "rough")),
    (PAIR, ["0.34", "0"], ("wrong", "partly")),
    (PAIR, ["0", "1/3"], ("wrong", 0)),
    (PAIR, ["1", "0"], ("wrong", "partly")),
    (PAIR, ["1/3", ""], ("unread", "gaps")),
    (PAIR, ["", ""], ("unread", "blank")),
    (ONE, [1], ("right", "")),
    (ONE, [2], ("wrong", 2)),
    (ONE, [], ("unread", "unpicked")),
    (SEVERAL, [0, 2], ("right", "")),
    (SEVERAL, [0], ("wrong", 2)),
    (SEVERAL, [1, 2], ("wrong", 1)),
    (ROWS, [2, 0], ("right", "")),
    (ROWS, [1], ("wrong", 0)),
    (ROWS, [0], ("wrong", "missing")),
    (ROWS, [0, 1, 2], ("wrong", "extra")),
]
