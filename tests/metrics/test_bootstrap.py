import numpy as np
import pytest
from pytest import approx

from cutline import Sweep


@pytest.mark.parametrize("decimals", [0, 8])
def test_bootstrap(decimals):
    y = np.arange(600) < 200
    sweep = Sweep(y, np.random.default_rng(0).normal(y).round(decimals))
    result = sweep.bootstrap(seed=1)
    assert (result.low, result.high) == approx(sweep.auc_interval(), abs=0.005)
    np.testing.assert_allclose(sweep.bootstrap(lambda s: s.auc, seed=1).values, result.values)
    assert not np.array_equal(sweep.bootstrap(seed=2).values, result.values)
    sizes = sweep.bootstrap(lambda s: [s.tp[-1], s.fp[-1]], resamples=50)
    assert (sizes.values == [200, 400]).all()
    precision = sweep.bootstrap("average_precision", resamples=200)
    assert precision.low < sweep.average_precision < precision.high
