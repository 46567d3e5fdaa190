"""What a release pickled opens whole: every public attribute, prediction and report."""

import gzip
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.release.pickles.make import described

PICKLES = sorted(Path(__file__).with_name("pickles").glob("*/*.pickle.gz"))


def assert_holds(now, then, place):
    if isinstance(then, dict):
        for name in then:
            assert_holds(now[name], then[name], f"{place}.{name}")
    elif isinstance(then, list):
        for k, (new, old) in enumerate(zip(now, then, strict=True)):
            assert_holds(new, old, f"{place}[{k}]")
    elif isinstance(then, float):
        assert now == pytest.approx(then, rel=1e-9, abs=1e-12), place
    elif np.asarray(then).dtype.kind == "f":
        assert_allclose(now, then, rtol=1e-9, atol=1e-12, err_msg=place, strict=True)
    else:
        assert_array_equal(now, then, err_msg=place, strict=True)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("path", PICKLES, ids=lambda path: f"{path.parent.name}/{path.name[:-10]}")
def test_a_released_pickle_opens_whole_and_can_be_stored_again(path):
    thing, X, y, said = pickle.loads(gzip.decompress(path.read_bytes()))
    X = pd.DataFrame(X) if isinstance(X, dict) else X
    for opened in (thing, pickle.loads(pickle.dumps(thing))):
        now = opened.get_params() if "unfitted" in path.name else described(opened, X, y)
        assert_holds(now, said, path.name)
