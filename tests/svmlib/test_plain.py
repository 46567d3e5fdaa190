"""svmlib in a Python that has NumPy and nothing else."""

import os
import pickle
import subprocess
import sys

import pytest
from numpy.testing import assert_allclose

from tests.tools import ROOT

if os.environ.get("NUMBA_DISABLE_JIT") == "1":
    pytest.skip("the run with numba compares the two back ends", allow_module_level=True)

BLOCK = """
import pickle, sys
sys.modules.update(dict.fromkeys(["numba", "llvmlite", "scipy", "sklearn", "joblib"]))
"""
WORK = """
import numpy as np
from svmlib import *
X, y = datasets.moons()
wide = np.c_[X, np.sin(X @ np.arange(20).reshape(2, 10) / 9)]
three = datasets.three_classes()
fits = [
    (SVC(C=100, tol=1e-9), X, y),
    (SVC(tol=1e-9, n_jobs=-1), wide, y),
    (SVC(kernel=lambda A, B: A @ B.T, tol=1e-9), X, y),
    (SVC(kernel="poly", tol=1e-9), *three),
    (SVC(kernel="linear", multiclass="ovr", tol=1e-9), *three),
    (SVR(tol=1e-9), *datasets.wave()),
    (OneClassSVM(tol=1e-9).set_params(nu=0.2), datasets.village(), None),
    (Pegasos(n_steps=500), X, y),
    (Pegasos(n_steps=500, project=True), wide, y),
    (Perceptron(), *datasets.separable()),
    (CoordinateDescent(tol=1e-10), X, y),
]
answers = [X, gram_matrix(wide[:9]), check_psd(gram_matrix(X[:9])).eigenvalues]
for model, rows, targets in fits:
    model.fit(rows.tolist(), targets)
    answers.append(getattr(model, "decision_function", model.predict)(rows))
    if targets is not None:
        answers.append(model.score(rows, targets))
    if hasattr(model, "alpha_"):
        answers.append(kkt_report(model, rows, targets).dual)
names = [repr(fits[k][0]) for k in (0, 4, 9)]
"""


def run(program, **settings):
    done = subprocess.run(
        [sys.executable, "-W", "error", "-c", program],
        cwd=ROOT,
        env=os.environ | settings,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def test_numpy_alone_gives_the_same_answers():
    here = {}
    exec(WORK, here)
    answers, names = pickle.loads(
        run(f"{BLOCK}{WORK}pickle.dump((answers, names), sys.stdout.buffer)")
    )
    assert names == here["names"]
    for plain, compiled in zip(answers, here["answers"], strict=True):
        assert_allclose(plain, compiled, rtol=1e-7, atol=1e-6)


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_the_readme_example_prints_in_a_narrow_encoding(encoding):
    blocks = (ROOT / "README.md").read_text(encoding="utf-8").split("```")
    (example,) = [block.removeprefix("python") for block in blocks if "kkt_report(" in block]
    assert b"duality gap" in run(BLOCK + example, PYTHONIOENCODING=encoding)
