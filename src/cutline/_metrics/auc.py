"""The area under the ROC curve, and DeLong's measure of how far to trust it."""

import math
import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cutline._inputs import Array, Cases, check_columns, check_scores
from cutline._metrics.counting import count_at_each_score, runs, sorted_scores
from cutline._metrics.intervals import Interval, logit_interval, z_value


class Comparison(NamedTuple):
    """The first AUC minus the second, its interval, and the two-sided test that it is 0."""

    difference: float
    low: float
    high: float
    z: float
    p_value: float


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: object = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The share of (positive, negative) pairs in which the positive scores higher.

    A tie counts half. This equals `Sweep(...).auc`, and is quicker when the area is all you need.

    >>> roc_auc([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4])
    0.875
    """
    cases = check_scores(y_true, y_score, pos_label, sample_weight)
    if cases.weights is not None:
        _, tp, fp = count_at_each_score(cases)
        return float(area_under(np.diff(tp), np.diff(fp)))
    positives, negatives = (sorted_scores(cases, positive=side) for side in (True, False))
    scores, counts = runs(positives)
    return float((counts * _outscored(scores, negatives)).sum() / len(positives) / len(negatives))


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    pos_label: object = None,
    level: float = 0.95,
) -> Comparison:
    """DeLong's paired test of two classifiers on the same cases: AUC of a, minus AUC of b.

    z = difference / √(var(D₊) / P + var(D₋) / N), where D is the change from b to a in the share of
    a case's pairs that are in the right order, over the P positives and the N negatives.

    >>> result = compare_auc([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6], [1, 5, 4, 3, 2, 6])
    >>> round(result.difference, 3), round(result.p_value, 3)
    (0.333, 0.221)
    """
    check_columns({"y_true": y_true, "score_a": score_a, "score_b": score_b})
    positives_a, negatives_a = _placements(check_scores(y_true, score_a, pos_label, name="score_a"))
    positives_b, negatives_b = _placements(check_scores(y_true, score_b, pos_label, name="score_b"))
    positive_changes, negative_changes = positives_a - positives_b, negatives_a - negatives_b
    difference = float(positive_changes.mean() / len(negative_changes))
    error = _standard_error(
        *np.unique(positive_changes, return_counts=True),
        *np.unique(negative_changes, return_counts=True),
    )
    reach = z_value(level) * error
    if error:
        z = difference / error
    elif difference:
        z = math.copysign(math.inf, difference)
    else:
        z = 0.0
    low, high = max(-1.0, difference - reach), min(1.0, difference + reach)
    return Comparison(difference, low, high, z, math.erfc(abs(z) / math.sqrt(2)))


def area_under(positives: Array, negatives: Array) -> Array:
    """The AUC, from how many of each class lie at each score, falling, along the last axis."""
    if positives.dtype.kind == "f":  # A product of two weights could overflow, or vanish.
        positives, negatives = (w / w.sum(axis=-1, keepdims=True) for w in (positives, negatives))
    flagged = positives.cumsum(axis=-1)
    # Each negative is beaten by the positives above it, and by half of those that tie with it.
    twice = np.einsum("...i,...i", negatives, 2 * flagged - positives, dtype=float)
    # Fractional weights can round the area past 1.
    return np.asarray(np.minimum(twice / 2 / flagged[..., -1] / negatives.sum(axis=-1), 1))


def delong_interval(positives: Array, negatives: Array, level: float, *, logit: bool) -> Interval:
    """The AUC's interval, from how many of each class lie at each score, falling."""
    negatives_below = negatives.sum() - negatives.cumsum() + negatives / 2
    positives_above = positives.cumsum() - positives / 2
    reach = z_value(level) * _standard_error(negatives_below, positives, positives_above, negatives)
    auc = float(area_under(positives, negatives))
    if logit:
        return logit_interval(auc, reach)
    return Interval(max(0.0, auc - reach), min(1.0, auc + reach))


def _outscored(scores: Array, rivals: Array) -> Array:
    """How many of the sorted `rivals` each score beats, a tie counting half."""
    below = rivals.searchsorted(scores)
    beaten = below.astype(float)
    tied = np.flatnonzero(rivals.take(below, mode="clip") == scores)
    beaten[tied] += (rivals.searchsorted(scores[tied], "right") - below[tied]) / 2
    return beaten


def _placements(cases: Cases) -> tuple[Array, Array]:
    """For each positive, and then each negative, how many of its pairs are in the right order."""
    positives, negatives = (sorted_scores(cases, positive=side) for side in (True, False))
    return (
        _outscored(cases.scores[cases.is_positive], negatives),
        len(positives) - _outscored(cases.scores[~cases.is_positive], positives),
    )


def _standard_error(won: Array, positives: Array, lost: Array, negatives: Array) -> float:
    """DeLong's standard error, when positives[i] cases win won[i] pairs, and negatives likewise."""
    P, N = float(positives.sum()), float(negatives.sum())
    if min(P, N) < 2:
        raise ValueError(
            "DeLong's method needs at least two positives and two negatives, to see how much "
            "they vary. Use a larger test set."
        )
    variance = 0.0
    for pairs, counts, size, rivals in ((won, positives, P, N), (lost, negatives, N, P)):
        mean = counts @ pairs / size
        spread = counts @ (pairs - mean) ** 2 / (size - 1)
        variance += spread / rivals**2 / size
    if variance == 0:
        warnings.warn(
            "DeLong's variance is 0, as it is when classes are perfectly separated or two rankings "
            "are the same. The interval has no width and "
            "understates the uncertainty: test more cases.",
            stacklevel=3,
        )
    return math.sqrt(variance)
