"""The benchmark's one rule: no ratio unless the answers agree."""

import numpy as np

from benchmarks.solver_timing import Result, ratio


def test_a_ratio_is_given_only_for_the_same_answer():
    scores = np.linspace(-2, 2, 100)
    ours = Result(1.0, scores)
    assert ratio(ours, Result(3.0, scores + 1e-3)) == "3.0×"
    for wrong in (scores + 0.1, scores * np.nan, scores[1:]):
        assert ratio(ours, Result(3.0, wrong)) == "answers differ (took 3 s)"
