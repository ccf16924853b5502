import numpy as np
import pytest
from pytest import approx
from scipy.special import expit, logit
from scipy.stats import binomtest, norm
from sklearn.metrics import roc_auc_score, roc_curve

from cutline.widgets import PairExplorer, SampleSizeExplorer

RANDOM = np.random.default_rng(1)
POSITIVE = RANDOM.random(300) < 0.4
SCORES = RANDOM.normal(POSITIVE * 1.0).round(1)


def heights(positive, scores, fprs):
    return np.interp(fprs, *roc_curve(positive, scores, drop_intermediate=False)[:2])


def test_each_size_has_the_intervals_of_its_own_cases():
    rows = SampleSizeExplorer(POSITIVE, SCORES, seed=3)._page_spec()["rows"]
    assert [row["size"] for row in rows] == [30, 50, 100, 150, 250, 300]
    order = np.random.default_rng(3).permutation(300)
    for row in rows:
        positive, scores = POSITIVE[order[: row["size"]]], SCORES[order[: row["size"]]]
        right = binomtest(int(((scores >= 0.5) == positive).sum()), row["size"])
        assert row["accuracy"] == approx([right.statistic, *right.proportion_ci(method="wilson")])
        wins = (np.sign(np.subtract.outer(scores[positive], scores[~positive])) + 1) / 2
        variance = sum(v.var(ddof=1) / len(v) for v in (wins.mean(0), wins.mean(1)))
        auc = wins.mean()
        ends = expit(norm.interval(0.95, logit(auc), variance**0.5 / (auc * (1 - auc))))
        assert row["auc"] == approx([roc_auc_score(positive, scores), *ends])


def test_the_band_is_that_of_a_plain_bootstrap():
    spec = SampleSizeExplorer(POSITIVE, SCORES)._page_spec()
    row, random = spec["rows"][-1], np.random.default_rng(2)
    assert row["curve"] == approx(heights(POSITIVE, SCORES, spec["fprs"]), abs=0.001)
    classes = [np.flatnonzero(POSITIVE), np.flatnonzero(~POSITIVE)]
    draws = [np.concatenate([random.choice(c, len(c)) for c in classes]) for _ in range(500)]
    curves = [heights(POSITIVE[rows], SCORES[rows], spec["fprs"]) for rows in draws]
    gaps = np.quantile(curves, [0.025, 0.975], axis=0) - [row["low"], row["high"]]
    assert np.abs(gaps).mean() < 0.01


def test_sizes_that_lack_a_class_are_left_out():
    rows = SampleSizeExplorer(np.arange(600) < 3, np.arange(600) % 7)._page_spec()["rows"]
    assert min(row["positives"] for row in rows) >= 2
    with pytest.raises(ValueError, match="at least two positives"):
        SampleSizeExplorer([1, 0, 0], [3, 2, 1])


@pytest.mark.parametrize("figure", [PairExplorer, SampleSizeExplorer])
def test_the_seed_fixes_the_figure_and_input_is_checked(figure):
    first, again, other = (figure(POSITIVE, SCORES, seed=n)._page_spec() for n in (0, 0, 1))
    assert first == again != other
    with pytest.raises(ValueError, match="lengths differ"):
        figure(POSITIVE, SCORES[1:])
