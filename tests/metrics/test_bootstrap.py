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


@pytest.mark.parametrize("decimals", [0, 8])
def test_the_ordinary_bootstrap_keeps_the_size_and_varies_the_prevalence(decimals):
    y = np.arange(600) < 200
    sweep = Sweep(y, np.random.default_rng(0).normal(y).round(decimals))
    sizes = sweep.bootstrap(lambda s: [s.tp[-1], s.fp[-1]], stratified=False).values
    assert (sizes.sum(axis=1) == 600).all()
    assert sizes[:, 0].std() == approx((600 * 1 / 3 * 2 / 3) ** 0.5, rel=0.05)


def test_a_resample_always_has_both_classes():
    assert (Sweep([1, 0, 0], [3, 2, 1]).bootstrap(stratified=False).values == 1).all()


@pytest.mark.parametrize("resamples", [1, 7, 8])
def test_batches_add_up_to_the_resamples_asked_for(resamples, monkeypatch):
    monkeypatch.setattr("cutline._metrics.bootstrap.BATCH", 12)  # Three resamples of four scores.
    result = Sweep([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.5]).bootstrap(resamples=resamples)
    assert len(result.values) == resamples
