import numpy as np
import pytest
from hypothesis import assume, given
from metrics.made_up import cases, pairs
from pytest import approx
from scipy import special, stats

from cutline import Sweep, compare_auc

pytestmark = pytest.mark.filterwarnings("ignore:.*(look like predictions|variance is 0)")


def standard_error(table):
    return np.sqrt(sum(table.mean(axis).var(ddof=1) / table.shape[1 - axis] for axis in (0, 1)))


@given(cases())
def test_delong_by_brute_force(case):
    y, a, b, _ = case
    reach = stats.norm.ppf(0.95) * np.array([-1, 1])
    table = pairs(y, a)
    expected = np.clip(table.mean() + reach * standard_error(table), 0, 1)
    assert Sweep(y, a).auc_interval(0.9) == approx(expected)
    table -= pairs(y, b)
    assume(standard_error(table) > 1e-9)
    z = table.mean() / standard_error(table)
    ends = np.clip(table.mean() + reach * standard_error(table), -1, 1)
    expected = (table.mean(), *ends, z, 2 * stats.norm.sf(abs(z)))
    assert compare_auc(y, a, b, level=0.9) == approx(expected)


@given(cases())
def test_the_logit_interval_by_brute_force(case):
    table = pairs(*case[:2])
    auc = table.mean()
    assume(0 < auc < 1)
    reach = stats.norm.ppf(0.95) * standard_error(table) / (auc * (1 - auc)) * np.array([-1, 1])
    expected = special.expit(special.logit(auc) + reach)
    assert Sweep(*case[:2]).auc_interval(0.9, "logit") == approx(expected)


def test_the_logit_interval_at_the_edges():
    with pytest.warns(UserWarning, match="variance is 0"):
        assert Sweep([0, 0, 1, 1], [1, 2, 3, 4]).auc_interval(method="logit") == (1, 1)
    with pytest.raises(ValueError, match='"delong" or "logit"'):
        Sweep([0, 0, 1, 1], [1, 3, 2, 4]).auc_interval(method="wald")
