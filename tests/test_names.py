"""No cell can be broken, or change its numbers, because another has run. Nothing is run here."""

import ast
import re
from collections import defaultdict

import pytest

from svmbook.chapter.code import called, parsed
from svmbook.needs import needed, statements
from tests.lab_cells import CODE, in_notebook, lab_cells, labs_in, tag_of

MODEL = re.compile(r"\w*SV[CMR]")

pytestmark = pytest.mark.parametrize("page", CODE)


def bound(cell):
    return {name: one for one in statements(cell.source) for name in one.binds}


def borrowed(cell):
    """Name what a cell reads from other cells."""
    own, found = set(), set()
    for one in statements(cell.source):
        found |= one.reads - own | one.reads_later - bound(cell).keys()
        own |= one.binds
    return found


def models_in(tree):
    """Name each machine that some code makes, unless a caller hands it all its settings."""
    return [
        called(node)
        for node in ast.walk(tree)
        if MODEL.fullmatch(called(node)) and [one.arg for one in node.keywords] != [None]
    ]


def test_the_names_x_and_y_are_left_to_the_reader(page):
    using = [cell.place() for cell in CODE[page] if {"X", "y"} & {*bound(cell), *borrowed(cell)}]
    assert not using, "Outside a function, give these rows a name of their own."


def test_a_name_that_passes_between_cells_is_bound_in_only_one(page):
    cells, binders = in_notebook(page), defaultdict(dict)
    for cell in cells:
        for name, one in bound(cell).items():
            binders[name][one.text if one.is_import else id(cell)] = cell.place()
    shared = sorted(set().union(*map(borrowed, cells)))
    assert not {name: [*binders[name].values()] for name in shared if len(binders[name]) > 1}


def test_one_edit_changes_all_of_a_labs_numbers_and_no_other_labs(page):
    faults = []
    for earlier, cell in lab_cells(page):
        own = models_in(parsed(cell.source))
        faults += [f"{cell.place()} makes {name} twice" for name in own if own.count(name) > 1]
        # A lab with no model of its own may picture the lesson's, but never another lab's.
        for place, one in needed([other.source for other in earlier], cell.source):
            theirs = set() if isinstance(one.node, ast.Try) else set(models_in(one.node))
            if theirs & set(own) or (theirs and labs_in(earlier[place])):
                faults.append(f"{cell.place()} uses a model from {earlier[place].place()}")
    assert not faults


def test_a_lab_is_tagged_if_it_is_given_rows_and_then_reads_them_only_as_arguments(page):
    for earlier, cell in lab_cells(page):
        tree = ast.parse(cell.source)
        calls = [node for node in ast.walk(tree) if called(node) in {"lab", "still"}]
        rows = {ast.unparse(one).lstrip("*") for call in calls for one in call.args}
        assert bool(rows) == bool(tag_of(cell)), cell.place()
        assert all(map(str.isidentifier, rows)), f"{cell.place()}: Give the rows names."
        for call in calls:
            call.args = []
        for place, node in enumerate(tree.body):
            if getattr(node, "name", None) in labs_in(cell):
                before = [one.source for one in earlier] + [*map(ast.unparse, tree.body[:place])]
                stale = [
                    one.text for _, one in needed(before, ast.unparse(node)) if one.binds & rows
                ]
                assert not stale, (
                    f"{cell.place()}: The lab uses the book's rows behind its arguments."
                )
