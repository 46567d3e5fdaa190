"""The showing half of the book: labs, plots, the playground and checks for exercises."""

from svmbook import adapt, ask, plot, style
from svmbook.coding import draw, trials
from svmbook.coding.carry import to_page
from svmbook.coding.checks import checker
from svmbook.labs import choice, lab, log_slider, once, slider, steps, still
from svmbook.play import playground
from svmbook.source import show_source
from svmbook.tables import read_table

__all__ = [
    "adapt",
    "ask",
    "checker",
    "choice",
    "draw",
    "lab",
    "log_slider",
    "once",
    "playground",
    "plot",
    "read_table",
    "show_source",
    "slider",
    "steps",
    "still",
    "style",
    "to_page",
    "trials",
]
