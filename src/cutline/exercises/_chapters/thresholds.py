"""Exercises on thresholds and the ROC curve."""

from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from math import inf, nextafter
from typing import Any

from cutline import datasets
from cutline.exercises._chapters.confusion_matrix import UNDEFINED, share
from cutline.exercises._declaring import Inputs, exercise

AT_OR_ABOVE = "This leaves out a score that equals the threshold. Flag it as well."


def counts_at(actual: list[bool], scores: list[float], threshold: float) -> tuple[int, ...]:
    """TP, FN, FP and TN."""
    pairs = [(truth, score >= threshold) for truth, score in zip(actual, scores, strict=True)]
    return tuple(pairs.count((truth, flag)) for truth in (True, False) for flag in (True, False))


def _shares_of_flags(tp: int, fn: int, fp: int, tn: int) -> tuple[float, float]:
    return share(fp, tp + fp), share(tp, tp + fp)


def _roc_point(*case: Any) -> Any:
    return roc_point.solution(*case)


@exercise(
    cases=[
        ([True, True, False], [0.9, 0.4, 0.2], 0.5),
        ([True, False, False], [0.6, 0.6, 0.2], 0.6),
        ([True, False], [0.7, 0.3], 0.8),
        ([True, True], [0.7, 0.3], 0.5),
        ([False, True, False, True, False], [0.1, 0.8, 0.5, 0.3, 0.2], 0.25),
    ],
    mistakes={
        AT_OR_ABOVE: lambda a, s, t: _roc_point(a, s, nextafter(t, inf)),
        "This puts TPR first. A point is given as across and then up, so FPR comes first.": (
            lambda a, s, t: _roc_point(a, s, t)[::-1]
        ),
        "This divides by the number of flags. Each of these rates divides by a true class.": (
            lambda a, s, t: _shares_of_flags(*counts_at(a, s, t))
        ),
        UNDEFINED: lambda a, s, t: [rate if rate > 0 else 0 for rate in _roc_point(a, s, t)],
    },
)
def roc_point(actual: list[bool], scores: list[float], threshold: float) -> tuple[float, float]:
    """The FPR and the TPR at one threshold."""
    cases = zip(actual, scores, strict=True)
    flagged = [truth for truth, score in cases if score >= threshold]
    positives, negatives = actual.count(True), actual.count(False)
    fpr = flagged.count(False) / negatives if negatives else float("nan")
    tpr = flagged.count(True) / positives if positives else float("nan")
    return fpr, tpr


def _strips(fpr: list[float], tpr: list[float], height: Callable[[float, float], float]) -> float:
    points = pairwise(zip(fpr, tpr, strict=True))
    return sum((right - left) * height(low, high) for (left, low), (right, high) in points)


def _area_under(*case: Any) -> Any:
    return area_under.solution(*case)


@exercise(
    cases=[
        ([0, 1], [0, 1]),
        ([0, 0, 1], [0, 1, 1]),
        ([0, 0.2, 1], [0, 0.7, 1]),
        ([0, 0.8, 1], [0, 0.4, 1]),
        ([0, 0, 0.1, 0.1, 0.5, 1], [0, 0.25, 0.5, 0.75, 1, 1]),
    ],
    mistakes={
        "This is only the part above the diagonal. The AUC is all the area beneath the curve.": (
            lambda fpr, tpr: _area_under(fpr, tpr) - 0.5
        ),
        "This takes each strip's height from its left end. Use the mean of both ends.": (
            lambda fpr, tpr: _strips(fpr, tpr, min)
        ),
        "This takes each strip's height from its right end. Use the mean of both ends.": (
            lambda fpr, tpr: _strips(fpr, tpr, max)
        ),
        "This is the area above the curve. Widths come from FPR, and heights from TPR.": (
            lambda fpr, tpr: _area_under(tpr, fpr)
        ),
        "This treats the strips as equally wide. Each is as wide as its step in FPR.": (
            lambda fpr, tpr: sum(map(sum, pairwise(tpr))) / 2 / (len(tpr) - 1)
        ),
    },
)
def area_under(fpr: list[float], tpr: list[float]) -> float:
    """The area under an ROC curve, from its points."""
    area = 0.0
    for n in range(1, len(fpr)):
        width = fpr[n] - fpr[n - 1]
        area += width * (tpr[n - 1] + tpr[n]) / 2
    return area


def _flags(scores: list[float], thresholds: Iterable[float]) -> list[int]:
    return [sum(score >= threshold for score in scores) for threshold in thresholds]


@exercise(
    cases=[
        ([0.6], 5),
        ([0.0, 0.5, 0.5, 1.0], 2),
        ([0.2, 0.6, 0.6, 0.8, 1.0], 5),
        ([0.0, 0.0], 4),
        ([0.1, 0.3, 0.6, 0.9], 10),
    ],
    mistakes={
        "Adding up steps lets a threshold drift just above the score that it should equal.": (
            lambda scores, k: _flags(scores, accumulate([1 / k] * k))
        ),
        "Multiplying a step drifts too: try 3 * 0.2. Make each threshold as a score is made.": (
            lambda scores, k: _flags(scores, [n * (1 / k) for n in range(1, k + 1)])
        ),
        AT_OR_ABOVE: (
            lambda scores, k: _flags(scores, [nextafter(n / k, inf) for n in range(1, k + 1)])
        ),
        "These thresholds start at no votes. They should run from one vote to all k.": (
            lambda scores, k: _flags(scores, [n / k for n in range(k)])
        ),
    },
)
def flags_by_votes(scores: list[float], k: int) -> list[int]:
    """How many cases are flagged at 1 vote of k, at 2 votes, and so on."""
    counts = []
    for votes in range(1, k + 1):
        threshold = votes / k  # The same division that made the scores.
        counts.append(sum(score >= threshold for score in scores))
    return counts


def _cheapest(
    actual: list[bool],
    scores: list[float],
    miss: float,
    alarm: float,
    among: list[float] | None = None,
) -> float:
    def cost(threshold: float) -> float:
        _, fn, fp, _ = counts_at(actual, scores, threshold)
        return miss * fn + alarm * fp

    return min(among or [inf, *sorted(scores, reverse=True)], key=cost)


def _votes_and_costs() -> Inputs:
    flowers = datasets.load_iris_lecture()
    votes = (flowers["species"] == "versicolor", flowers["versicolor_votes_k5"] / 5)
    return [
        ([True, False, True], [0.9, 0.6, 0.3], 5, 1),
        ([True, False, True], [0.9, 0.6, 0.3], 1, 5),
        ([True, False, True], [0.9, 0.6, 0.3], 1, 1),
        ([False, True], [0.8, 0.4], 1, 3),
        ([True, False, False, False, True], [0.5, 0.5, 0.5, 0.1, 0.7], 3, 2),
        (*votes, 5, 1),
        (*votes, 1, 5),
    ]


@exercise(
    cases=_votes_and_costs,
    mistakes={
        "This counts the mistakes as if they cost the same. Weigh each kind by its cost.": (
            lambda a, s, miss, alarm: _cheapest(a, s, 1, 1)
        ),
        "The two costs have changed places. A miss is a positive that is not flagged.": (
            lambda a, s, miss, alarm: _cheapest(a, s, alarm, miss)
        ),
        "This settles a tie in cost with the lowest threshold. Take the highest.": (
            lambda a, s, miss, alarm: _cheapest(a, s, miss, alarm, [*sorted(s), inf])
        ),
        "This never tries flagging nothing, which can be cheapest. Try infinity too.": (
            lambda a, s, miss, alarm: _cheapest(a, s, miss, alarm, sorted(s, reverse=True))
        ),
    },
)
def cheapest_threshold(
    actual: list[bool], scores: list[float], miss_cost: int, alarm_cost: int
) -> float:
    """The threshold at which the mistakes cost least in total."""
    cases = list(zip(actual, scores, strict=True))
    costs = {}
    for threshold in [*scores, float("inf")]:
        flagged = [truth for truth, score in cases if score >= threshold]
        misses = actual.count(True) - flagged.count(True)
        alarms = flagged.count(False)
        costs[threshold] = misses * miss_cost + alarms * alarm_cost
    least = min(costs.values())
    return max(threshold for threshold in costs if costs[threshold] == least)
