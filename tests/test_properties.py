"""The metrics against their definitions by brute force, against their peers, and in themselves."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics

from cutline import Confusion, Sweep, compare_auc, roc_auc

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None)
settings.load_profile("seeded")
pytestmark = pytest.mark.filterwarnings("ignore:.*(look like predictions|variance is 0)")

SCORE = st.integers(-3, 3).map(float) | st.floats(-1e6, 1e6)
COUNT = st.integers(1, 50)


@st.composite
def cases(draw):
    """Labels, scores, rival scores and whole weights, with two or more of each class."""
    rows = draw(st.lists(st.tuples(SCORE, SCORE, st.integers(1, 4)), min_size=4, max_size=25))
    more = draw(st.lists(st.booleans(), min_size=len(rows) - 4, max_size=len(rows) - 4))
    return np.array([True, False, False, True, *more]), *map(np.array, zip(*rows, strict=True))


def pairs(y, s):
    return (s[y, None] > s[~y]) + (s[y, None] == s[~y]) / 2


def standard_error(table):
    return np.sqrt(sum(table.mean(axis).var(ddof=1) / table.shape[1 - axis] for axis in (0, 1)))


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


@settings(max_examples=20)
@given(COUNT, COUNT, COUNT, COUNT)
def test_rates_against_scikit_learn(tp, fn, fp, tn):
    y, guess = (np.repeat(labels, [tp, fn, fp, tn]) for labels in ([1, 1, 0, 0], [1, 0, 1, 0]))
    c = Confusion.from_predictions([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[tp, fn, fp, tn])
    rows = metrics.confusion_matrix(y, guess, normalize="true").ravel()
    columns = metrics.confusion_matrix(y, guess, normalize="pred").ravel()
    assert [c.tnr, c.fpr, c.fnr, c.tpr] == approx(rows)
    assert [c.npv, c.fdr, c.false_omission_rate, c.ppv] == approx(columns)
    assert c.accuracy == approx(metrics.accuracy_score(y, guess))
    assert c.balanced_accuracy == approx(metrics.balanced_accuracy_score(y, guess))
    assert c.f1 == approx(metrics.f1_score(y, guess))
    assert c.f_beta(2) == approx(metrics.fbeta_score(y, guess, beta=2))
    assert c.mcc == approx(metrics.matthews_corrcoef(y, guess))
    assert c.kappa == approx(metrics.cohen_kappa_score(y, guess))
    ratios = c.positive_likelihood_ratio, c.negative_likelihood_ratio
    assert ratios == approx(metrics.class_likelihood_ratios(y, guess))


@given(cases())
def test_a_sweeps_rates_are_those_of_its_matrices(case):
    y, s, _, w = case
    sweep = Sweep(y, s, sample_weight=w * 10**9)  # Large enough to overflow careless products.
    for rate in ("tpr", "tnr", "ppv", "npv", "accuracy", "f1", "mcc", "kappa"):
        expected = [getattr(Sweep(y, s, sample_weight=w).at(t), rate) for t in sweep.thresholds]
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


@given(st.integers(0, 50), st.integers(0, 50), st.sampled_from([0.5, 0.95, 0.99]))
def test_wilson_against_scipy(tp, fn, level):
    assume(tp + fn)
    expected = stats.binomtest(tp, tp + fn).proportion_ci(level, "wilson")
    assert Confusion(tp=tp, fn=fn, fp=1, tn=2).interval("recall", level) == approx(tuple(expected))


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
