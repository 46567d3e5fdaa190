"""A table in awkward units gets a finished, sensible fit, and the copied script finds the same."""

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from svmbook.play import assets, playground
from svmbook.play.presets import preset
from svmbook.play.scene import LIMITS, arrays, estimator
from tests.book.playground_driver import load_twin

KERNELS = LIMITS["choices"]["kernel"]
MACHINES = ["binary", "ovo", "ovr", "regression", "one-class"]
# Each is a mean, a standard deviation and the step to which it is recorded.
UNITS = {
    "year": (2000, 12, 1),
    "age": (40, 11, 1),
    "salary": (70_000, 30_000, 1000),
    "price": (450_000, 140_000, 100),
    "parts per million": (370, 22, 0.01),
    "latitude": (51.5, 0.02, 1e-4),
    "wavelength": (5e-7, 8e-8, 1e-9),
    "timestamp": (1.7e9, 4e4, 1),
    "turnover": (3e10, 8e9, 1e6),
    "score": (0, 1, 0.01),
}

PASTE = """([text, old, limits, label, settings]) => {
    const choice = {...twin.firstChoice(text, limits), ...(label && {label})};
    const scene = {...twin.outcomeOf(choice, old, limits).scene, ...settings};
    if (settings.raw) Object.assign(scene, twin.withScaling(scene, false, limits), {scaling: null});
    const fit = new twin.Fit(scene);
    while (fit.state === "solving") fit.advance(100);
    const linear = scene.kernel === "linear";
    return {
        scene,
        doubt: twin.doubtAbout(fit),
        rows: fit.summary().rows,
        weights: linear && fit.machines.map((machine) => machine.weights()),
        written: linear && twin.weightsOf(scene, fit.machines[0]),
        script: twin.pythonScript(scene),
        linked: twin.decodeLink(twin.encodeLink(scene, "a"), limits),
    };
}"""


@pytest.fixture(scope="module")
def paste(browser):
    def paste(columns, label="", **settings):
        lines = [",".join(f"{value:.12g}" for value in row) for row in np.transpose(columns)]
        text = "\n".join([",".join("uvw"[: len(columns)]), *lines])
        return page.evaluate(PASTE, [text, preset("moons"), LIMITS, label, settings])

    with browser.new_page() as page:
        load_twin(page, assets.script("choice", "fit", "link", "script", "words"))
        yield paste


def table(machine, seed):
    """Two measurements that rise together, and classes that depend on both."""
    rng = np.random.default_rng([MACHINES.index(machine), seed])
    z = rng.normal(size=(3, rng.integers(20, 120)))
    z[1] = 0.9 * z[0] + 0.3 * z[1] if machine == "regression" else z[1]
    units = rng.permutation(list(UNITS.values()))[:2]
    columns = [
        step * np.round((mean + sd * own) / step)
        for (mean, sd, step), own in zip(units, z, strict=False)
    ]
    if machine in ("regression", "one-class"):
        return columns, machine, {}
    cuts = [0] if machine == "binary" else [-0.6, 0.6]
    scheme = {} if machine == "binary" else {"multiclass": machine}
    return [*columns, np.digitize(z[0] + z[1] + 0.3 * z[2], cuts)], "", scheme


def run(script, capsys):
    """Run a copied script up to its picture, and give its machine and what it printed."""
    names = {}
    exec(script.partition("fig, ax")[0], names)
    printed = dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines())
    return names.get("svm", names["model"]), list(printed.values())[-2:]


def assert_script_agrees(page, capsys):
    svm, (_, errors) = run(page["script"], capsys)
    assert [k for k, row in enumerate(page["rows"]) if row["kkt"]] == sorted(svm.support_)
    assert int(errors) == sum(row["wrong"] for row in page["rows"])
    if page["scene"]["mode"] != "multiclass":
        alpha = [row["facts"][0]["alpha"] for row in page["rows"]]
        np.testing.assert_allclose(alpha, svm.alpha_, atol=1e-4 * svm.alpha_.max())


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("machine", MACHINES)
def test_the_fit_finishes_makes_sense_and_is_the_scripts(paste, machine, kernel, capsys):
    for seed in range(5):
        columns, label, scheme = table(machine, seed)
        page = paste(columns, label, kernel=kernel, **scheme)
        scene = page["scene"]
        assert page["doubt"] == "" and page["linked"] == scene, seed
        assert_script_agrees(page, capsys)
        X, y = arrays(scene)
        np.testing.assert_allclose(X[:, 0], columns[0], rtol=1e-11)
        model = estimator(scene).fit(X, y)
        if machine == "one-class":
            assert (model.predict(X) == -1).mean() <= scene["nu"], seed
        else:
            assert model.score(X, y) > 0.6, seed


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("machine", ["binary", "regression", "one-class"])
def test_unstandardised_the_page_agrees_with_its_script_or_owns_up(paste, machine, kernel, capsys):
    pages = [paste(*table(machine, seed)[:2], kernel=kernel, raw=True) for seed in range(5)]
    for page in pages:
        if page["doubt"]:
            assert "Tick Standardise" in page["doubt"]
        else:
            assert_script_agrees(page, capsys)
    assert not all(page["doubt"] for page in pages)


@pytest.mark.parametrize("machine", ["binary", "ovr", "regression"])
def test_w_and_b_give_the_scores_from_the_readers_own_numbers(paste, machine):
    for seed in range(12):
        columns, label, scheme = table(machine, seed)
        page = paste(columns, label, kernel="linear", **scheme)
        X = arrays(page["scene"])[0]
        scores = np.array([[own["score"] for own in row["facts"]] for row in page["rows"]]).T
        for weights, own in zip(page["weights"], scores, strict=True):
            np.testing.assert_allclose(X @ weights["w"] + weights["b"], own, atol=1e-6 * own.std())
        plain = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", "()")
        w, b = (text.replace("×10", "e").translate(plain).split(",") for text in page["written"])
        by_hand = X @ np.array(w, dtype=float) + float(b[0])
        np.testing.assert_allclose(by_hand, scores[0], atol=0.005 * np.ptp(scores[0]))


@pytest.mark.parametrize("machine", ["binary", "regression", "one-class"])
def test_python_suits_its_settings_to_the_rows_as_the_page_does(paste, machine):
    for seed in range(12):
        columns, label, _ = table(machine, seed)
        if seed % 2:  # Near the edge of what counts as plain.
            columns[:2] = StandardScaler().fit_transform(np.transpose(columns[:2])).T
            columns[0] = columns[0] * [0.2, 0.3, 3, 5, 1, 1][seed // 2] + 2 * (seed // 8) * (
                seed // 5
            )
        page = paste(columns, label)["scene"]
        python = playground(*arrays(page)).scene
        for name in ("C", "gamma", "epsilon"):
            assert python[name] == page[name], (seed, name)
        np.testing.assert_allclose(python.get("scaling", 0), page.get("scaling", 0), atol=1e-12)


def test_a_pencil_problem_is_left_as_it_was_set(paste):
    page = paste([[11, 12, 11], [10, 10, 12], [-1, 1, 1]], kernel="linear", hard=True)
    assert page["written"] == ["(2, 1)", "−33"]
    assert [row["facts"][0]["alpha"] for row in page["rows"]] == pytest.approx([2.5, 2, 0.5])
