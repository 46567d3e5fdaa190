"""The playground's solver is a twin of svmlib's, and these tests hold it to that."""

import numpy as np
import pytest

from svmbook.play import assets
from svmbook.play.presets import PRESETS, preset
from svmbook.play.scene import DEFAULTS, LIMITS, arrays, estimator, with_data, with_setting
from svmlib import datasets, kkt_report
from tests.book.playground_driver import load_twin

MACHINES = ["binary", "ovo", "ovr", "regression", "one-class"]
KERNELS = LIMITS["choices"]["kernel"]
AXIS = np.linspace(-2.5, 2.5, 7)
GRID = np.array([(x, y) for y in AXIS for x in AXIS])

# Each scene is warm-started from the one before, as in a drag.
SOLVE = """([scenes, axis, byHand]) => {
    let fit;
    for (const scene of scenes) {
        fit = new twin.Fit(scene, fit);
        while (fit.state === "solving") byHand ? fit.step() : fit.advance(100);
    }
    const scores = fit.scoresOn(axis, axis).map((own) => [...own]);
    const winners = scores[0].map((_, k) => fit.elect(scores.map((own) => own[k])).winner);
    return {state: fit.state, scores, winners, ...fit.summary()};
}"""


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_page() as page:
        load_twin(page, assets.script("fit", "link", "script", "contour"))
        yield page


def solve(page, *scenes, by_hand=False):
    return page.evaluate(SOLVE, [list(scenes), AXIS.tolist(), by_hand])


def scene_of(X, y, mode, **settings):
    scene = with_data(DEFAULTS | {"mode": mode}, X, y)
    for name, value in settings.items():
        scene = with_setting(scene, name, value)
    return scene


def problem(machine, kernel, seed):
    rng = np.random.default_rng([MACHINES.index(machine), KERNELS.index(kernel), seed])
    m = int(rng.integers(8, 90))
    settings = {
        "kernel": kernel,
        "C": 10 ** rng.uniform(-2, 3),
        "gamma": 10 ** rng.uniform(-2, 0 if kernel == "poly" else 2),
        "degree": rng.integers(2, 5),
        "epsilon": rng.uniform(0, 0.6),
        "nu": rng.uniform(0.02, 1),
    }
    if machine == "regression":
        return scene_of(*datasets.wave(m, seed=seed), machine, **settings)
    if machine == "one-class":
        return scene_of(datasets.village(m, seed) + rng.uniform(0, 2), None, machine, **settings)
    if machine == "binary":
        load = [datasets.moons, datasets.overlapping, datasets.target][seed % 3]
        X, y = load(m, seed=seed)
        X[-1] = X[0]  # a duplicate, of either class
        return scene_of(X, y, machine, **settings)
    X, y = datasets.three_classes(m, seed)
    y[:2] += 3 * (seed % 2)
    return scene_of(X, y, "multiclass", multiclass=machine, **settings)


def exact(scene):
    return estimator(scene).fit(*arrays(scene))


def scores_of(model, scene):
    if scene["mode"] == "regression":
        return [model.predict(GRID[:, :1])]
    if scene["mode"] == "one-class":
        return [model.decision_function(GRID) / (scene["nu"] * len(scene["points"]))]
    return [own.decision_function(GRID) for own in model.estimators_]


def assert_agrees(answer, scene):
    assert answer["state"] == "solved"
    expected = scores_of(exact(scene), scene)
    np.testing.assert_allclose(answer["scores"], expected, rtol=1e-4, atol=1e-4)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("machine", MACHINES)
def test_scores_equal_svmlibs(page, machine, kernel, seed):
    scene = problem(machine, kernel, seed)
    assert_agrees(solve(page, scene), scene)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("machine", MACHINES)
def test_a_warm_start_reaches_the_same_answer(page, machine, kernel):
    first = problem(machine, kernel, 0)
    moved = first | {"points": [[0.3, 0.4, first["points"][0][2]], *first["points"][1:]]}
    last = moved | {"C": 3.0, "nu": 0.3, "epsilon": 0.05, "gamma": 0.2}
    assert_agrees(solve(page, first, moved), moved)
    assert_agrees(solve(page, first, moved, last), last)


@pytest.mark.parametrize("name", PRESETS)
def test_single_steps_reach_the_same_answer(page, name):
    assert_agrees(solve(page, preset(name), by_hand=True), preset(name))


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "three_classes"])
def test_each_rows_facts_equal_svmlibs(page, name):
    scene = preset(name)
    answer, model = solve(page, scene), exact(scene)
    facts = [row["facts"][0] for row in answer["rows"]]
    np.testing.assert_allclose([own["alpha"] for own in facts], model.alpha_, atol=1e-3)
    np.testing.assert_allclose([own["slack"] for own in facts], model.slack_, atol=2e-4)
    assert [("zero", "free", "bound")[own["kkt"]] for own in facts] == list(model.kkt_case_)
    assert answer["gap"] < 1e-6
    if scene["mode"] == "binary":
        assert answer["width"] == pytest.approx(model.margin_, rel=1e-5)


@pytest.mark.parametrize("name", ["overlapping", "wave", "village"])
def test_the_gap_of_an_unfinished_fit_is_the_true_one(page, name):
    scene = preset(name)
    halted = """(scene) => {
        const fit = new twin.Fit(scene);
        for (let k = 0; k < 5; k++) fit.step();
        return [fit.summary().gap, fit.machines[0].solver.dual()];
    }"""
    gap, dual = page.evaluate(halted, scene)
    optimum = kkt_report(exact(scene), *arrays(scene)).dual
    assert dual < optimum < dual + gap


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_votes_and_ties_are_settled_as_in_svmlib(page, scheme):
    rng = np.random.default_rng(6)
    X, y = rng.uniform(-3, 3, (24, 2)), np.arange(24) % 4
    scene = scene_of(X, y, "multiclass", gamma=0.3, multiclass=scheme)
    answer, model = solve(page, scene), exact(scene)
    votes = np.sort(model.votes(GRID))
    assert (votes[:, -1] == votes[:, -2]).any()
    assert answer["winners"] == model.predict(GRID).tolist()
    assert [row["wrong"] for row in answer["rows"]] == (model.predict(X) != y).tolist()


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("separable", {"hard": True}),
        ("target", {"hard": True}),
        ("overlapping", {"C": 1000.0}),
        ("moons", {"C": 0.01, "gamma": 0.01}),
        ("moons", {"C": 1000.0, "gamma": 0.01}),
        ("moons", {"C": 1000.0, "gamma": 100.0}),
        ("wave", {"epsilon": 2.0}),
        ("wave", {"epsilon": 0.0, "C": 1000.0}),
        ("village", {"nu": 1.0}),
        ("village", {"nu": 0.002, "gamma": 100.0}),
    ],
)
def test_the_sliders_ends_are_solved(page, name, settings):
    scene = preset(name) | settings
    assert_agrees(solve(page, scene), scene)


@pytest.mark.parametrize("name", PRESETS)
def test_every_setting_on_offer_finishes(page, name):
    unfinished = """([scene, changes]) => changes.filter((change) => {
        const fit = new twin.Fit({...scene, ...change});
        while (fit.state === "solving") fit.advance(100);
        return fit.state !== "solved" && !(change.hard && fit.state === "inseparable");
    })"""
    kernels = [{"kernel": "linear"}]
    kernels += [{"kernel": "rbf", "gamma": gamma} for gamma in (0.01, 1, 100)]
    kernels += [
        {"kernel": "poly", "degree": degree, "gamma": gamma}
        for degree in range(1, 7)
        for gamma in (0.01, 0.1, 1)
    ]
    others = [
        {"C": 0.01, "nu": 1, "epsilon": 2},
        {"C": 10, "nu": 0.1, "multiclass": "ovr"},
        {"C": 1000, "nu": 0.5, "epsilon": 0},
        {"C": 1000, "nu": 0.002, "multiclass": "ovr"},
        {"hard": True},
    ]
    changes = [kernel | other for kernel in kernels for other in others]
    assert page.evaluate(unfinished, [preset(name), changes]) == []


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("machine", MACHINES)
def test_with_repeated_rows_and_noise_for_labels_alpha_and_errors_are_svmlibs(
    page, machine, kernel, seed
):
    rng = np.random.default_rng([MACHINES.index(machine), KERNELS.index(kernel), seed])
    X, y = rng.integers(-2, 3, (40, 2)), rng.permutation(40) % (2 if machine == "binary" else 4)
    settings = {"kernel": kernel, "C": 10.0 ** rng.integers(-2, 3), "degree": 2, "epsilon": 0.5}
    if machine in ("ovo", "ovr"):
        machine, settings["multiclass"] = "multiclass", machine
    scene = scene_of(X[:, :1] if machine == "regression" else X, y, machine, **settings)
    X, y = arrays(scene)
    rows, model = solve(page, scene)["rows"], estimator(scene).fit(X, y)
    assert [k for k, row in enumerate(rows) if row["kkt"]] == sorted(model.support_)
    if machine == "regression":
        wrong = model.slack_ > 1e-7
    else:
        wrong = model.predict(X) != (1 if y is None else y)
    assert [row["wrong"] for row in rows] == wrong.tolist()
    if machine != "multiclass":
        alpha = [row["facts"][0]["alpha"] for row in rows]
        np.testing.assert_allclose(alpha, model.alpha_, atol=1e-5 * model.alpha_.max())


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_shifting_all_rows_changes_no_score(page, kernel):
    X, y = datasets.overlapping()
    near, far = (solve(page, scene_of(X + shift, y, "binary", kernel=kernel)) for shift in (0, 1e8))
    scores = [[row["facts"][0]["score"] for row in answer["rows"]] for answer in (near, far)]
    np.testing.assert_allclose(*scores, atol=1e-4)


def test_a_hard_margin_on_overlapping_classes_is_refused(page):
    assert solve(page, preset("overlapping") | {"hard": True})["state"] == "inseparable"


def test_an_outline_follows_its_level_and_keeps_its_hole(page):
    ring = """() => {
        const radius = (k) => Math.hypot((k % 41) - 20, Math.floor(k / 41) - 20);
        const scores = Float64Array.from({length: 41 * 41}, (_, k) => 4 - Math.abs(radius(k) - 11));
        return twin.levelSet(41, scores, 1, 0);
    }"""
    radii = [np.hypot(*(np.reshape(loop, (-1, 2)) - 20).T) for loop in page.evaluate(ring)]
    inner, outer = sorted(radii, key=np.mean)
    np.testing.assert_allclose(inner, 7, atol=0.03)
    np.testing.assert_allclose(outer, 15, atol=0.03)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("machine", MACHINES)
def test_the_copied_script_runs_and_agrees(page, machine, kernel, monkeypatch):
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: plt.gcf().canvas.draw())
    scene = problem(machine, kernel, 1)
    names = {}
    exec(page.evaluate("(scene) => twin.pythonScript(scene)", scene), names)
    plt.close(names["fig"])
    ours = solve(page, scene)["scores"]
    np.testing.assert_allclose(ours, scores_of(names["model"], scene), rtol=1e-3, atol=1e-3)
    assert [*names["ax"].get_xlim(), *names["ax"].get_ylim()] == scene["view"]


@pytest.mark.parametrize("machine", MACHINES)
def test_a_link_keeps_every_digit_of_a_scene(page, machine):
    scene = problem(machine, "poly", 2) | {"names": ["a&b=c", "#1; 50% +é"], "gamma": 1e25}
    there_and_back = "([scene, limits]) => twin.decodeLink(twin.encodeLink(scene, 'a'), limits)"
    assert page.evaluate(there_and_back, [scene, LIMITS]) == scene


def test_the_largest_scene_fits_in_a_link(page):
    X = -1e-6 * np.random.default_rng(0).uniform(1, 2, (LIMITS["points"], 2))
    scene = scene_of(X, None, "one-class")
    there_and_back = "([scene, limits]) => twin.decodeLink(twin.encodeLink(scene, 'a'), limits)"
    assert page.evaluate(there_and_back, [scene, LIMITS]) == scene


def test_a_link_cut_short_anywhere_is_refused(page):
    opened = """([scene, limits]) => {
        const link = twin.encodeLink(scene, "a");
        return [...link].filter((_, end) => {
            try {
                return twin.decodeLink(link.slice(0, end), limits);
            } catch {
                return false;
            }
        }).length;
    }"""
    assert page.evaluate(opened, [preset("separable"), LIMITS]) == 0
