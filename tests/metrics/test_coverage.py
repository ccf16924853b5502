"""Each interval that the book recommends holds the true value about as often as it claims.

Scores are normal in each class, so the true values are known. With 1,000 runs, a coverage of 95%
is measured to within 1.4 points, and with 300 to within 2.5.
"""

import numpy as np
import pytest
from scipy import stats

from cutline import Confusion, Sweep
from cutline._metrics.intervals import average_precision_interval

pytestmark = pytest.mark.filterwarnings("ignore:.*variance is 0")
SHIFT, THRESHOLD, PREVALENCE = 1.6, 0.8, 0.1
TPR, FPR = stats.norm.sf(THRESHOLD - SHIFT), stats.norm.sf(THRESHOLD)


def coverage(intervals, truth):
    return np.mean([one.low <= truth <= one.high for one in intervals])


def fixed_classes(runs, positives, negatives, shift=SHIFT):
    labels = np.arange(positives + negatives) < positives
    scores = np.random.default_rng(0).normal(shift * labels, size=(runs, len(labels)))
    return [Sweep(labels, row) for row in scores]


def random_samples(runs, size=500):
    """Scores are rounded down to the threshold's own grid, which keeps every rate at it."""
    random = np.random.default_rng(0)
    for _ in range(runs):
        labels = random.random(size) < PREVALENCE
        yield Sweep(labels, np.floor(random.normal(SHIFT * labels) - THRESHOLD))


@pytest.mark.parametrize(("size", "accuracy"), [(30, 0.67), (30, 0.9), (100, 0.95), (1000, 0.953)])
def test_wilson_for_a_proportion(size, accuracy):
    right = np.random.default_rng(0).binomial(size, accuracy, 1000)
    intervals = [Confusion(tp=k, fn=size - k, fp=0, tn=0).interval("accuracy") for k in right]
    assert 0.93 <= coverage(intervals, accuracy) <= 0.98


@pytest.mark.parametrize(
    ("positives", "negatives", "auc"), [(13, 17, 0.876), (30, 30, 0.95), (500, 500, 0.924)]
)
def test_logit_for_the_auc(positives, negatives, auc):
    sweeps = fixed_classes(1000, positives, negatives, 2**0.5 * stats.norm.ppf(auc))
    assert 0.925 <= coverage([sweep.auc_interval(method="logit") for sweep in sweeps], auc) <= 0.97
    if positives <= 30:
        assert coverage([sweep.auc_interval() for sweep in sweeps], auc) < 0.91


def test_the_stratified_bootstrap_for_the_auc():
    intervals = [sweep.bootstrap(resamples=400) for sweep in fixed_classes(300, 100, 100)]
    assert 0.92 <= coverage(intervals, stats.norm.cdf(SHIFT / 2**0.5)) <= 0.98


@pytest.mark.slow
def test_the_ordinary_bootstrap_for_precision_and_cost():
    def measures(sweep):
        row = sweep._rows_at(0)
        tp, fp = sweep.tp[row], sweep.fp[row]
        return tp / (tp + fp), (10 * (sweep.tp[-1] - tp) + fp) / 500

    found, alarms = PREVALENCE * TPR, (1 - PREVALENCE) * FPR
    truth = np.array([found / (found + alarms), 10 * (PREVALENCE - found) + alarms])
    covered = {}
    for stratified in (False, True):
        results = [
            sweep.bootstrap(measures, resamples=200, seed=n, stratified=stratified)
            for n, sweep in enumerate(random_samples(300))
        ]
        covered[stratified] = np.mean([(r.low <= truth) & (truth <= r.high) for r in results], 0)
    assert (covered[False] >= 0.91).all()
    assert covered[True][0] < 0.88


@pytest.mark.slow
def test_the_ordinary_bootstrap_for_average_precision():
    edges = np.arange(9, -9, -1) + THRESHOLD
    tp, fp = PREVALENCE * stats.norm.sf(edges - SHIFT), (1 - PREVALENCE) * stats.norm.sf(edges)
    truth = np.diff(tp, prepend=0) @ (tp / (tp + fp)) / PREVALENCE
    intervals = [
        sweep.bootstrap("average_precision", resamples=200, seed=n, stratified=False)
        for n, sweep in enumerate(random_samples(300))
    ]
    assert coverage(intervals, truth) >= 0.91


@pytest.mark.parametrize(
    ("size", "prevalence", "gap"), [(200, 0.3, 1.5), (3000, 0.01, 2), (500, 0.1, 3)]
)
def test_the_interval_of_average_precision_covers(size, prevalence, gap):
    def sweep(size):
        actual = random.random(size) < prevalence
        return Sweep(actual, random.normal(gap * actual))

    random = np.random.default_rng(0)
    truth = sweep(10**6).average_precision
    samples = [sweep(size) for _ in range(1000)]
    ends = np.array(
        [average_precision_interval(s.average_precision, s.tp[-1], 0.95) for s in samples]
    )
    # It errs on the wide side, most of all when the average precision is high.
    assert 0.92 <= np.mean((ends[:, 0] <= truth) & (truth <= ends[:, 1])) < 1
