"""Exercises on calibration."""

from collections.abc import Callable
from math import log, log10
from statistics import fmean
from typing import Any

from cutline import datasets
from cutline.exercises._chapters.thresholds import AT_OR_ABOVE, counts_at
from cutline.exercises._declaring import Inputs, exercise

FORECASTS = [
    ([True, False], [0.8, 0.4]),
    ([True, True, False], [0.5, 0.5, 0.5]),
    ([False], [0.9]),
    ([True, False, False, True], [0.99, 0.1, 0.3, 0.2]),
]
A_TOTAL = "This is the total. Divide by the number of cases."


def _mean_of(penalty: Callable[[bool, float], float]) -> Callable[..., float]:
    return lambda actual, scores: fmean(map(penalty, actual, scores))


@exercise(
    cases=[*FORECASTS, ([True, False], [1, 0])],
    mistakes={
        "This is the mean gap. Square each gap first.": _mean_of(lambda y, s: abs(s - y)),
        "This turns the scores into labels first. Use the scores as they are.": (
            _mean_of(lambda y, s: (s >= 0.5) != y)
        ),
        A_TOTAL: lambda a, s: len(a) * _mean_of(lambda y, s: (s - y) ** 2)(a, s),
    },
)
def brier_by_hand(actual: list[bool], scores: list[float]) -> float:
    """The mean squared gap between score and truth."""
    cases = zip(actual, scores, strict=True)
    return sum((score - truth) ** 2 for truth, score in cases) / len(scores)


def _said_and_found(*case: Any) -> Any:
    return said_and_found.solution(*case)


@exercise(
    cases=[
        ([True, False, True, False], [0.9, 0.7, 0.65, 0.1], 0.6, 1),
        ([True, False, False], [0.2, 0.4, 0.3], 0.2, 0.4),
        ([True, False], [0.9, 0.1], 0.4, 0.6),
        ([False, False, True, True], [0.05, 0.1, 0.15, 1], 0, 0.2),
    ],
    mistakes={
        "This puts the share first, as scikit-learn does. Here the mean score comes first.": (
            lambda a, s, low, high: _said_and_found(a, s, low, high)[::-1]
        ),
        "This uses the middle of the bin. Use the mean of the scores that are in it.": (
            lambda a, s, low, high: ((low + high) / 2, _said_and_found(a, s, low, high)[1])
        ),
        "This holds the lower edge and not the upper. The bin is low < score <= high.": (
            lambda a, s, low, high: _said_and_found(a, s, low - 1e-9, high - 1e-9)
        ),
    },
)
def said_and_found(
    actual: list[bool], scores: list[float], low: float, high: float
) -> tuple[float, float]:
    """The mean score and the share of positives in one bin."""
    cases = zip(actual, scores, strict=True)
    inside = [(truth, score) for truth, score in cases if low < score <= high]
    if not inside:
        return float("nan"), float("nan")
    said = sum(score for _, score in inside) / len(inside)
    found = sum(truth for truth, _ in inside) / len(inside)
    return said, found


@exercise(
    cases=FORECASTS,
    mistakes={
        "This charges only the positives. A negative pays too, on 1 - score.": (
            _mean_of(lambda y, s: -y * log(s))
        ),
        "This treats every case as positive. A negative was given the probability 1 - score.": (
            _mean_of(lambda y, s: -log(s))
        ),
        "The sign is wrong. The logarithm of a probability is negative, so take it away.": (
            _mean_of(lambda y, s: log(s if y else 1 - s))
        ),
        "This uses logarithms to base 10. Use the natural logarithm, math.log.": (
            _mean_of(lambda y, s: -log10(s if y else 1 - s))
        ),
    },
)
def log_loss_by_hand(actual: list[bool], scores: list[float]) -> float:
    """The mean of minus the log of the probability given to the truth."""
    import math

    total = 0.0
    for truth, score in zip(actual, scores, strict=True):
        total -= math.log(score if truth else 1 - score)
    return total / len(scores)


def _extra(actual: list[bool], scores: list[float], miss: int, alarm: int, cut: float) -> int:
    counts = [counts_at(actual, scores, t) for t in [cut, *scores, float("inf")]]
    bills = [miss * fn + alarm * fp for _, fn, fp, _ in counts]
    return bills[0] - min(bills)


def _votes_and_prices() -> Inputs:
    flowers = datasets.load_iris_lecture()
    votes = (flowers["species"] == "versicolor", flowers["versicolor_votes_k5"] / 5)
    return [
        ([True, False, True], [0.9, 0.02, 0.05], 9, 1),
        ([True, False, False], [0.25, 0.1, 0.4], 3, 1),
        ([False, True], [0.9, 0.6], 1, 3),
        *((*votes, miss, alarm) for miss, alarm in [(3, 1), (1, 1), (1, 3)]),
    ]


@exercise(
    cases=_votes_and_prices,
    mistakes={
        "The formula is upside down. The cost of a false alarm goes on top.": (
            lambda a, s, miss, alarm: _extra(a, s, miss, alarm, miss / (miss + alarm))
        ),
        "This uses 0.5 whatever the costs. Get the threshold from the formula.": (
            lambda a, s, miss, alarm: _extra(a, s, miss, alarm, 0.5)
        ),
        AT_OR_ABOVE: (
            lambda a, s, miss, alarm: _extra(a, s, miss, alarm, alarm / (miss + alarm) + 1e-9)
        ),
    },
)
def price_of_trust(actual: list[bool], scores: list[float], miss_cost: int, alarm_cost: int) -> int:
    """How much more the formula's threshold costs than the cheapest one."""
    cases = list(zip(actual, scores, strict=True))

    def bill(threshold: float) -> int:
        flagged = [truth for truth, score in cases if score >= threshold]
        misses = actual.count(True) - flagged.count(True)
        return misses * miss_cost + flagged.count(False) * alarm_cost

    lowest = min(bill(threshold) for threshold in [*scores, float("inf")])
    return bill(alarm_cost / (alarm_cost + miss_cost)) - lowest
