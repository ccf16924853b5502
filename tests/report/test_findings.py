"""The figures of a report, against those worked out another way."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.stats import binomtest
from sklearn import metrics

from cutline import Report, compare_auc

RANDOM = np.random.default_rng(0)
Y = RANDOM.random(200) < 0.4
SCORES = 1 / (1 + np.exp(1 - RANDOM.normal(2.0 * Y)))
SITE = np.repeat(["small", "large"], [70, 130])


def wilson(hits):
    return tuple(binomtest(int(sum(hits)), len(hits)).proportion_ci(method="wilson"))


def newcombe(hits, others):
    """The interval for the difference of two shares."""
    own, other = np.mean(hits), np.mean(others)
    (own_low, own_high), (other_low, other_high) = wilson(hits), wilson(others)
    down = np.hypot(own - own_low, other_high - other)
    up = np.hypot(own_high - own, other - other_low)
    return [own - other - down, own - other + up]


def first_score(*arguments, **options):
    return Report.from_predictions(*arguments, **options).to_dict()["scores"][0]


@pytest.mark.parametrize(
    ("scores", "threshold"),
    [
        ([0, 0.1, 0.2, 1], 0.5),
        ([0, 1.2, 1.4, 1.6], 1.4),
        ([-0.5, 0.2, 0.3, 0.4], 0),
        ([-3, -2, -1, 0], -1),
        ([0, 10, 20, 100], 50),
        ([0, 10, 20, 101], 20),
        ([0, 10, 20, 50], 20),
        ([50, 60, 70, 80], 70),
    ],
)
def test_the_threshold_is_the_middle_of_the_scale_or_else_the_median(scores, threshold):
    assert first_score([0, 1, 0, 1], scores)["threshold"] == threshold


def test_the_totals_the_range_and_each_rates_interval():
    found = Report.from_predictions(Y, SCORES).to_dict()
    assert (found["positives"], found["prevalence"]) == (Y.sum(), approx(Y.mean()))
    [score] = found["scores"]
    assert (score["lowest"], score["highest"]) == (SCORES.min(), SCORES.max())
    assert score["average_precision"] == approx(metrics.average_precision_score(Y, SCORES))
    flagged = SCORES >= 0.5
    for rate, hits in {
        "recall": flagged[Y],
        "specificity": ~flagged[~Y],
        "precision": Y[flagged],
        "npv": ~Y[~flagged],
        "accuracy": flagged == Y,
    }.items():
        assert score["rates"][rate]["value"] == approx(hits.mean())
        assert score["rates"][rate]["interval"] == approx(wilson(hits))


@pytest.mark.parametrize(
    ("labels", "has_intervals"),
    [([1, 0, 1, 0, 0], True), ([0, 0, 1, 0, 0], False), ([1, 1, 0, 1, 1], False)],
)
def test_an_interval_for_a_ranking_needs_two_of_each_class(labels, has_intervals):
    models = {"a": [1, 2, 3, 4, 5], "b": [2, 5, 4, 1, 3]}
    found = Report.from_predictions(labels, models).to_dict()
    assert bool(found["scores"][0]["auc_interval"]) == has_intervals
    assert bool(found["scores"][0]["average_precision_interval"]) == has_intervals
    assert bool(found["comparisons"]) == has_intervals


@pytest.mark.parametrize(("rows", "bins"), [(20, 2), (45, 3), (200, 10)])
def test_calibration_has_fifteen_rows_a_bin_and_two_to_ten_bins(rows, bins):
    labels, scores = Y[:rows], SCORES[:rows]
    calibration = first_score(labels, scores)["calibration"]
    assert calibration["mean_score"] == approx(scores.mean())
    for found, own in zip(calibration["bins"], np.split(scores.argsort(), bins), strict=True):
        assert (found["size"], found["mean_score"]) == (len(own), approx(scores[own].mean()))
        assert found["interval"] == approx(wilson(labels[own]))


@pytest.mark.parametrize(
    ("lowest", "highest", "is_shown"), [(0, 1, True), (-0.1, 1, False), (0, 1.1, False)]
)
def test_only_scores_from_0_to_1_have_a_calibration(lowest, highest, is_shown):
    assert bool(first_score([0, 1, 0, 1], [lowest, 0.3, 0.6, highest])["calibration"]) == is_shown


def test_a_groups_gap_is_from_the_largest_group():
    large, small = first_score(Y, SCORES, groups=SITE)["groups"]
    own, other = (SCORES[Y & (name == SITE)] >= 0.5 for name in ("small", "large"))
    assert (large["gaps"], small["gaps"]["against"]) == (None, "large")
    assert small["gaps"]["recall"]["value"] == approx(own.mean() - other.mean())
    assert small["gaps"]["recall"]["interval"] == approx(newcombe(own, other))


@pytest.mark.parametrize(("noise", "better"), [(0.01, None), (1, "clean")])
@pytest.mark.parametrize("order", [("clean", "noisy"), ("noisy", "clean")])
def test_a_model_is_called_better_only_beyond_chance(order, noise, better):
    models = {"clean": SCORES, "noisy": np.random.default_rng(1).normal(SCORES, noise)}
    [pair] = Report.from_predictions(Y, {n: models[n] for n in order}).to_dict()["comparisons"]
    test = compare_auc(Y, *map(models.get, order))
    assert [pair["difference"], *pair["interval"]] == approx([test.difference, test.low, test.high])
    assert pair["better"] == better


def test_predicted_classes_have_their_intervals_gaps_and_natural_order(tmp_path):
    random = np.random.default_rng(2)
    actual = random.choice([2, 9, 10], 200)
    guess = np.where(random.random(200) < 0.6, actual, 9)
    rows = pd.DataFrame({"label": actual, "guess": guess, "site": SITE})
    rows.to_csv(tmp_path / "a.csv", index=False)
    found = Report.from_file(tmp_path / "a.csv", predicted="guess", group="site").to_dict()
    right = actual == guess
    assert [one["name"] for one in found["classes"]] == ["2", "9", "10"]
    assert found["baseline"] == approx(np.bincount(actual).max() / 200)
    assert found["balanced_accuracy"] == approx(metrics.balanced_accuracy_score(actual, guess))
    assert found["accuracy_interval"] == approx(wilson(right))
    large, small = found["groups"]
    assert (large["gap"], small["gap"]["against"]) == (None, "large")
    assert small["gap"]["value"] == approx(right[:70].mean() - right[70:].mean())
    assert small["gap"]["interval"] == approx(newcombe(right[:70], right[70:]))
