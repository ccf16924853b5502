"""Figures from the literature."""

import numpy as np
import pytest
from pytest import approx

from cutline import Confusion, Sweep, compare_auc


def test_hanley_and_mcneil_1982():
    patients = [33, 6, 6, 11, 2, 3, 2, 2, 11, 33]
    sweep = Sweep([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, sample_weight=patients)
    assert sweep.auc == approx(0.8932, abs=5e-5)
    assert sweep.auc_interval() == approx((0.83295, 0.95339), abs=5e-6)


def test_fawcett_2006():
    positives = [0.9, 0.8, 0.6, 0.55, 0.54, 0.51, 0.4, 0.38, 0.34, 0.3]
    negatives = [0.7, 0.53, 0.52, 0.505, 0.39, 0.37, 0.36, 0.35, 0.33, 0.1]
    sweep = Sweep([1] * 10 + [0] * 10, positives + negatives)
    assert sweep.auc == approx(0.68)
    assert sweep.best_threshold("accuracy") == 0.54
    assert sweep.at(0.54).accuracy == 0.7


def test_altman_and_bland_1994():
    c = Confusion(tp=231, fn=27, fp=32, tn=54).at_prevalence(0.5)
    assert [c.ppv, c.npv] == approx([0.70642, 0.85714], abs=5e-6)


def test_delong_worked_by_hand():
    low, high = Sweep([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6]).auc_interval()
    assert low == approx(8 / 9 - 1.959964 * np.sqrt(2 / 81))
    assert high == 1


def test_a_variance_of_zero_warns():
    y, scores = [0, 0, 0, 1, 1, 1], np.arange(6)
    with pytest.warns(UserWarning, match="variance is 0"):
        assert Sweep(y, scores).auc_interval() == (1, 1)
    with pytest.warns(UserWarning, match="variance is 0"):
        assert compare_auc(y, scores, scores * 2) == (0, 0, 0, 0, 1)
