import json
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest

from svmbook.medium import BAKING_VARIABLE, MIME_TYPE
from svmbook.play import assets, playground
from svmbook.play.presets import PRESETS

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]


@pytest.mark.parametrize(
    ("X", "y", "mode", "seen"),
    [
        (SQUARE, ["b", "a", "a", "b"], "binary", [1, -1, -1, 1]),
        (SQUARE, [True, False, False, False], "binary", [1, -1, -1, -1]),
        (SQUARE, [1, 1, 1, 1], "binary", [1, 1, 1, 1]),
        (SQUARE, [5, 7, 9, 9], "multiclass", [0, 1, 2, 2]),
        (pd.DataFrame(SQUARE), pd.Series(list("xyzz")), "multiclass", [0, 1, 2, 2]),
        ([0, 1, 2], [0.5, 0.25, 9], "regression", [0.5, 0.25, 9]),
        (SQUARE, None, "one-class", None),
    ],
)
def test_the_mode_and_labels_follow_the_callers_data(X, y, mode, seen):
    play = playground(X, y)
    assert play.mode == mode
    assert play.X.ravel().tolist() == np.ravel(X).tolist()
    assert np.array_equal(play.y, seen)


@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
@pytest.mark.parametrize("shift", [0, 2000])
def test_the_view_is_square_and_holds_the_rows(scale, shift):
    X = np.random.default_rng(0).normal(size=(30, 2)) * (scale, scale / 3) + shift
    left, right, bottom, top = playground(X, standardise=False).scene["view"]
    assert ((left, bottom) < X).all() and ((right, top) > X).all()
    assert right - left == pytest.approx(top - bottom, rel=1e-4)
    assert right - left < 2 * np.ptp(X[:, 0])


@pytest.mark.parametrize(
    ("arguments", "options", "words"),
    [
        (["mons"], {}, "no preset 'mons'"),
        (["moons", [1]], {}, "labels of its own"),
        ([np.zeros((4, 3)), [0, 1, 0, 1]], {}, r"shape \(m, 2\)"),
        ([np.zeros((501, 2))], {}, "at most 500 rows"),
        ([[[0, np.nan]]], {}, "NaN"),
        ([[[0, 1e13]]], {}, "Rescale"),
        ([[["a", "b"]]], {}, "array of numbers"),
        ([SQUARE, [0, 1]], {}, r"y of shape \(4,\)"),
        ([SQUARE, [0, 1, 1, np.nan]], {}, "missing labels"),
        ([SQUARE], {"mode": "binary"}, "y is None"),
        ([np.zeros((7, 2)), range(7)], {}, "7 classes"),
        (["three_classes"], {"mode": "binary"}, "more than two classes"),
        (["wave"], {"C": np.inf}, "hard margin"),
        ([], {"C": 0}, "C must be a number from"),
        ([], {"gamma": "scale"}, "gamma must be a number"),
        ([], {"nu": np.nan}, "nu must be a number"),
        ([], {"degree": 2.5}, "whole number"),
        ([], {"kernel": "sigmoid"}, "kernel must be one of"),
        ([], {"controls": ["c"]}, "controls must be"),
        ([], {"tool": "erase"}, "tool must be"),
        ([], {"name": 'a"b'}, "letters, digits and hyphens"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, options, words):
    with pytest.raises(ValueError, match=words):
        playground(*arguments, **options)


def test_a_refused_value_changes_nothing():
    play = playground("separable")
    before = play.scene
    for name, value in [("C", -1), ("X", SQUARE), ("y", [1])]:
        with pytest.raises(ValueError):
            setattr(play, name, value)
    with pytest.raises(ValueError, match="read-only"):
        play.X[0, 0] = 1
    assert play.scene == before


def test_setting_from_python_is_observed_and_leaves_other_playgrounds_alone():
    play, changes = playground("separable"), []
    play.observe(changes.append, "scene")
    play.C = np.inf
    play.y = -play.y
    assert len(changes) == 2 and np.inf == play.C
    json.dumps(play.scene, allow_nan=False)
    assert playground("separable").C == 100
    assert (playground("separable").y == -play.y).all()


def test_moving_the_rows_from_python_keeps_the_view_and_the_class_names():
    play = playground(SQUARE, list("abab"))
    view = play.scene["view"]
    play.X = 0.9 * play.X
    assert (play.scene["view"], play.scene["names"]) == (view, ["a", "b"])
    play.X = play.X + 100
    assert play.scene["view"][0] > 99


def test_a_data_frames_columns_name_the_axes_until_other_rows_come():
    table = pd.DataFrame(SQUARE, columns=["weight", "width"])
    play = playground(table, list("abab"))
    play.X = 0.9 * play.X
    assert play.scene["axes"] == ["weight", "width"]
    play.set_data(SQUARE[:2], [1, -1])
    assert "axes" not in play.scene
    assert playground(table["width"], table["weight"]).scene["axes"] == ["width", "weight"]


def test_classes_merged_in_the_picture_are_one_side_to_python_and_are_kept():
    play = playground(SQUARE, list("abcc"))
    play.scene = play.scene | {"mode": "binary"}  # as the picture's own switch does
    play.X = 0.9 * play.X
    assert play.y.tolist() == [-1, 1, 1, 1]
    play.mode = "multiclass"
    assert play.y.tolist() == [0, 1, 2, 2]


def test_the_model_is_svmlibs_fit_of_the_scene():
    play = playground([[0, 0], [2, 2], [3, 3]], [-1, 1, 1], kernel="linear", C=np.inf)
    assert play.model().margin_ == pytest.approx(2 * np.sqrt(2))


def test_awkward_rows_are_standardised_and_the_model_takes_their_own_units():
    rng = np.random.default_rng(0)
    area = rng.integers(40, 240, (60, 1))
    price = 2500 * area[:, 0] + rng.normal(50_000, 30_000, 60)
    play = playground(area, price, kernel="linear")
    assert play.X.tolist() == area.tolist()
    assert np.diff(play.model().predict([[100], [101]])) == pytest.approx(2500, rel=0.1)
    count = len(play.model()[-1].support_)
    assert f"Support vectors: {count}." in play._repr_mimebundle_()[0]["text/plain"]
    play.X = 1000 * play.X
    assert play.model().score(play.X, price) > 0.9
    for choice in ({"standardise": False}, {"gamma": 1e-4}):
        assert playground(area, price, **choice).model().support_vectors_.min() >= 40


def test_a_notebook_without_a_kernel_gets_the_still():
    data, _ = playground("wave")._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/jpeg"} <= set(data)
    assert "the tube" in data["text/plain"]


@pytest.mark.parametrize("name", PRESETS)
def test_the_build_gets_a_still_and_the_scene_but_no_widget(name, monkeypatch):
    monkeypatch.setenv(BAKING_VARIABLE, "1")
    play = playground(name)
    assert not hasattr(play, "comm")
    piece = play._repr_mimebundle_()[MIME_TYPE]
    setup = json.loads(unescape(re.search('data-setup="([^"]*)"', piece["html"])[1]))
    assert setup["scene"] == play.scene
    assert f"Support vectors: {len(play.model().support_)}." in piece["html"]


@pytest.mark.parametrize("entry", ["page", "widget"])
def test_the_joined_script_stands_alone(entry):
    script = assets.script(entry)
    assert not re.search(r"^import ", script, re.MULTILINE)
    assert "</script" not in script and "<!--" not in script
    names = re.findall(r"^(?:export )?(?:const|let|class|function\*?) (\w+)", script, re.MULTILINE)
    assert "Solver" in names and len(names) == len(set(names))
