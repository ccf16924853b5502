"""A sweep against its definition by brute force, against scikit-learn, and against itself."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from metrics.made_up import SCORE, cases, pairs
from pytest import approx
from scipy import stats
from sklearn import metrics

from cutline import Confusion, Sweep, roc_auc

pytestmark = pytest.mark.filterwarnings("ignore:.*(look like predictions|variance is 0)")


def same(a, b):
    return a.to_frame().equals(b.to_frame())


@given(cases(), SCORE)
def test_counts_and_area_by_brute_force(case, threshold):
    y, s, _, _ = case
    sweep = Sweep(y, s)
    for t in [threshold, *sweep.thresholds]:
        tn, fp, fn, tp = np.bincount(2 * y + (s >= t), minlength=4)
        assert sweep.at(t) == Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
        assert sweep.at(t) == Confusion.from_predictions(y, s >= t)
    assert [sweep.auc, roc_auc(y, s)] == approx([pairs(y, s).mean()] * 2)


@given(cases(), st.sampled_from([None, 1, 0.37]))
def test_curves_against_scikit_learn(case, scale):
    y, s, _, w = case
    w = scale and w * scale
    sweep = Sweep(y, s, sample_weight=w)
    expected = metrics.roc_curve(y, s, sample_weight=w, drop_intermediate=False)
    np.testing.assert_allclose([sweep.fpr, sweep.tpr, sweep.thresholds], expected, atol=1e-12)
    assert roc_auc(y, s, sample_weight=w) == approx(metrics.roc_auc_score(y, s, sample_weight=w))
    assert sweep.average_precision == approx(metrics.average_precision_score(y, s, sample_weight=w))


@given(cases())
def test_a_sweeps_rates_are_those_of_its_matrices(case):
    y, s, _, w = case
    sweep = Sweep(y, s, sample_weight=w * 10**9)  # Large enough to overflow careless products.
    matrices = list(map(Sweep(y, s, sample_weight=w).at, sweep.thresholds))
    for rate in ("tpr", "tnr", "ppv", "npv", "accuracy", "f1", "mcc", "kappa"):
        expected = [getattr(matrix, rate) for matrix in matrices]
        np.testing.assert_allclose(getattr(sweep, rate), expected, atol=1e-12)
    assert sweep.auc == approx(roc_auc(y, s, sample_weight=w))


@given(cases(), st.data())
def test_invariants(case, data):
    y, s, _, w = case
    sweep, order = Sweep(y, s), data.draw(st.permutations(range(len(y))))
    assert same(Sweep(y[order], s[order]), sweep)
    bent = Sweep(y, np.exp(stats.rankdata(s)))
    np.testing.assert_array_equal([bent.tp, bent.fp], [sweep.tp, sweep.fp])
    assert roc_auc(~y, s) == approx(1 - sweep.auc)
    w[4::2] = 0
    weighted, repeated = Sweep(y, s, sample_weight=w), Sweep(y.repeat(w), s.repeat(w))
    assert same(weighted, repeated)
    assert weighted.auc_interval() == repeated.auc_interval()


@given(cases(), st.integers(1, 9), st.integers(1, 9))
def test_chosen_thresholds_in_exact_arithmetic(case, cost_fp, cost_fn):
    sweep = Sweep(*case[:2])
    at = {t: sweep.at(t) for t in sweep.thresholds}  # Falling, and max keeps the first of a tie.
    exact = {
        "youden": lambda c: Fraction(c.tp, c.tp + c.fn) - Fraction(c.fp, c.fp + c.tn),
        "f1": lambda c: Fraction(2 * c.tp, 2 * c.tp + c.fn + c.fp),
        "accuracy": lambda c: c.tp + c.tn,
    }
    for name, measure in exact.items():
        assert sweep.best_threshold(name) == max(at, key=lambda t, f=measure: f(at[t]))
    cheapest = min(at, key=lambda t: cost_fp * at[t].fp + cost_fn * at[t].fn)
    assert sweep.cheapest_threshold(cost_fp=cost_fp / 10, cost_fn=cost_fn / 10) == cheapest
