"""Measure one column of scores, and say in plain words what to be careful of."""

import math
from itertools import combinations
from typing import Any

import numpy as np

from cutline._inputs import Array
from cutline._metrics.auc import compare_auc
from cutline._metrics.rates import CELLS
from cutline._metrics.sweep import BACKWARDS, Sweep

RATES = ("recall", "specificity", "precision", "npv", "accuracy")
FEW = 30


def are_probabilities(sweep: Sweep) -> bool:
    return bool(sweep.thresholds[-1] >= 0 and sweep.thresholds[1] <= 1)


def starting_threshold(scores: Array) -> tuple[float, str]:
    """A threshold and its reason. It ignores the labels, because tuning on them would flatter."""
    low, high = scores.min(), scores.max()
    if low >= 0 and high <= 1:
        return 0.5, "the middle of the scale from 0 to 1"
    if low < 0 < high:
        return 0.0, "where the scores change sign"
    if 0 <= low < 50 < high <= 100:
        return 50.0, "the middle of the scale from 0 to 100"
    return float(np.quantile(scores, 0.5, method="higher")), "the median score"


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None  # JSON has no NaN.


def measure(sweep: Sweep, threshold: float) -> dict[str, Any]:
    matrix = sweep.at(threshold)
    smaller = min(sweep.tp[-1], sweep.fp[-1])
    interval = sweep.auc_interval() if smaller > 1 else None
    return {
        "auc": sweep.auc,
        # An interval with no width would claim a certainty that nobody has.
        "auc_interval": list(interval) if interval and interval.low < interval.high else None,
        "average_precision": sweep.average_precision,
        "threshold": threshold,
        "confusion": {cell: getattr(matrix, cell) for cell in CELLS},
        "rates": {
            rate: {
                "value": _finite(getattr(matrix, rate)),
                "interval": [_finite(end) for end in matrix.interval(rate)],
            }
            for rate in RATES
        },
    }


def few_cases(is_positive: Array) -> list[str]:
    sizes = {"positive": int(is_positive.sum()), "negative": int((~is_positive).sum())}
    rates = {"positive": "recall", "negative": "specificity"}
    return [
        f"Few {kind}s: with only {size}, each one moves {rates[kind]} by {100 / size:.0f} "
        "percentage points. Read the intervals, and expect even the AUC's to be too narrow."
        for kind, size in sizes.items()
        if size < FEW
    ]


def cautions(sweep: Sweep, threshold: float) -> list[str]:
    matrix, auc, found = sweep.at(threshold), sweep.auc, []
    positives, negatives = sweep.tp[-1], sweep.fp[-1]
    if matrix.tp + matrix.tn <= max(positives, negatives):
        answer = "no" if negatives >= positives else "yes"
        baseline = max(matrix.prevalence, 1 - matrix.prevalence)
        found.append(
            f"At a threshold of {threshold:g}, the accuracy of {matrix.accuracy:.1%} is no better "
            f"than always saying {answer}, which gets {baseline:.1%}."
        )
    if auc < 0.5:
        found.append(BACKWARDS)
    if auc == 1:
        found.append(
            "The classes are perfectly separated, so the AUC has no interval. Check that these "
            "cases were not used in training, and that no feature gives the label away."
        )
    if are_probabilities(sweep) and sweep.thresholds[-1] >= 0.5:
        found.append(
            "No score is under 0.5. Check that each is the probability of the positive class, "
            "and not the confidence in whichever class was predicted."
        )
    if len(sweep.thresholds) == 2:
        found.append("Every case has the same score, so no threshold can tell them apart.")
    if len(sweep.thresholds) == 3:
        found.append(
            "The scores take only two values, so they look like hard labels. The curves then have "
            "a single corner. Save the output of predict_proba or decision_function instead."
        )
    return found


def comparisons(is_positive: Array, scores: dict[str, Array]) -> list[dict[str, Any]]:
    if min(is_positive.sum(), (~is_positive).sum()) < 2:
        return []
    found = []
    for a, b in combinations(scores, 2):
        result = compare_auc(is_positive, scores[a], scores[b])
        varies = result.low < result.high
        found.append(
            {
                "a": a,
                "b": b,
                "difference": result.difference,
                "interval": [result.low, result.high] if varies else None,
                "p_value": result.p_value if varies else None,
            }
        )
    return found
