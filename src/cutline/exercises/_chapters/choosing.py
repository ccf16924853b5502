"""Exercises on choosing a threshold."""

from collections.abc import Callable
from math import inf
from typing import Any

from cutline.exercises._chapters.thresholds import counts_at
from cutline.exercises._declaring import Inputs, exercise

Scored = list[tuple[bool, float]]
SWAPPED_COSTS = "The two costs have changed places. A miss is a positive that is not flagged."


def _cost_per_case(*case: Any) -> Any:
    return cost_per_case.solution(*case)


@exercise(
    cases=[
        (0.9, 0.2, 0.1, 10, 1),
        (1, 1, 0.25, 5, 2),
        (0, 0, 0.25, 5, 2),
        (1, 0, 0.3, 7, 3),
        (0.6, 0.05, 0.01, 100, 1),
    ],
    mistakes={
        "This charges for the positives that are found. The share missed is 1 - TPR.": (
            lambda tpr, fpr, p, miss, alarm: _cost_per_case(1 - tpr, fpr, p, miss, alarm)
        ),
        "This leaves out the prevalence. Each rate applies to its own class's share of cases.": (
            lambda tpr, fpr, p, miss, alarm: miss * (1 - tpr) + alarm * fpr
        ),
        "This applies FPR to all the cases. Only the negatives can raise a false alarm.": (
            lambda tpr, fpr, p, miss, alarm: p * miss * (1 - tpr) + alarm * fpr
        ),
        SWAPPED_COSTS: lambda tpr, fpr, p, miss, alarm: _cost_per_case(tpr, fpr, p, alarm, miss),
    },
)
def cost_per_case(
    tpr: float, fpr: float, prevalence: float, miss_cost: float, alarm_cost: float
) -> float:
    """The average cost of a case, at one point of an ROC curve."""
    misses = prevalence * (1 - tpr)
    alarms = (1 - prevalence) * fpr
    return misses * miss_cost + alarms * alarm_cost


def _best(
    actual: list[bool], scores: list[float], merit: Callable[..., float], *, highest: bool = True
) -> float:
    return max(sorted(scores, reverse=highest), key=lambda t: merit(*counts_at(actual, scores, t)))


@exercise(
    cases=[
        ([True, True, False], [0.9, 0.6, 0.3]),
        ([True, False, True, False], [0.8, 0.6, 0.4, 0.2]),
        ([True, False, False, True, False, False, False, False], [8, 7, 6, 5, 4, 3, 2, 1]),
        ([False, True, True, False, True], [0.2, 0.5, 0.5, 0.5, 0.9]),
        ([True, True, True, False, True], [5, 4, 3, 2, 1]),
    ],
    mistakes={
        "This maximises TP - FP, as accuracy does. Divide each count by the size of its class.": (
            lambda a, s: _best(a, s, lambda tp, fn, fp, tn: tp - fp)
        ),
        "This maximises TPR + FPR, which flags everything. J takes FPR away.": lambda a, s: min(s),
        "This settles a tie with the lowest threshold. Take the highest.": (
            lambda a, s: _best(a, s, lambda tp, fn, fp, tn: tp * tn - fp * fn, highest=False)
        ),
    },
)
def youden_threshold(actual: list[bool], scores: list[float]) -> float:
    """The score at which TPR - FPR is highest."""
    cases = list(zip(actual, scores, strict=True))
    positives, negatives = actual.count(True), actual.count(False)

    def youden(threshold: float) -> float:
        flagged = [truth for truth, score in cases if score >= threshold]
        tpr = flagged.count(True) / positives
        fpr = flagged.count(False) / negatives
        return round(tpr - fpr, 9)  # Rounding error must not break a tie.

    return max(sorted(scores, reverse=True), key=youden)


def _found_in_order(actual: list[bool], scores: list[float]) -> list[float]:
    return sorted((s for truth, s in zip(actual, scores, strict=True) if truth), reverse=True)


def _threshold_for_recall(*case: Any) -> Any:
    return threshold_for_recall.solution(*case)


@exercise(
    cases=[
        ([True, True, False, True], [0.9, 0.7, 0.5, 0.2], 0.99),
        ([True, True, True, True, False], [0.8, 0.6, 0.4, 0.2, 0.7], 0.5),
        ([True, False, True, False], [0.6, 0.9, 0.3, 0.1], 1),
        ([True, True, True, False], [0.5, 0.9, 0.1, 0.3], 0.4),
    ],
    mistakes={
        "This rounds down the number of positives to find, so recall falls short of the target.": (
            lambda a, s, target: _found_in_order(a, s)[int(target * sum(a)) - 1]
        ),
        "This finds one positive too many when the target can be met exactly.": (
            lambda a, s, target: _found_in_order(a, s)[min(int(target * sum(a)), sum(a) - 1)]
        ),
        "This flags that share of all the cases. Recall counts only the positives.": (
            lambda a, s, target: _threshold_for_recall([True] * len(a), s, target)
        ),
    },
)
def threshold_for_recall(actual: list[bool], scores: list[float], target: float) -> float:
    """The highest threshold whose recall is at least the target."""
    cases = zip(actual, scores, strict=True)
    found = sorted((score for truth, score in cases if truth), reverse=True)
    needed = 1
    while needed / len(found) < target:
        needed += 1
    return found[needed - 1]


def _bill(cases: Scored, threshold: float, miss: int) -> int:
    return sum(miss * (s < threshold) if truth else s >= threshold for truth, s in cases)


def _saving(choose_on: Scored, report_on: Scored, miss: int, baselines: list[float]) -> int:
    thresholds = sorted([inf, *(score for _, score in choose_on)], reverse=True)
    chosen = min(thresholds, key=lambda threshold: _bill(choose_on, threshold, miss))
    return min(_bill(report_on, b, miss) for b in baselines) - _bill(report_on, chosen, miss)


def _lumps() -> Inputs:
    from sklearn.datasets import load_breast_cancer

    features, labels = load_breast_cancer(return_X_y=True)
    lumps = list(zip((labels == 0).tolist(), features[:, 1].tolist(), strict=True))
    few = [(True, 0.8), (False, 0.6), (True, 0.5), (False, 0.1)]
    return [
        (few, [(True, 0.7), (False, 0.3), (False, 0.2)], 3),
        (few, [(True, 0.4), (False, 0.3), (True, 0.9)], 3),
        *((lumps[::6], lumps[1::6], miss) for miss in (1, 3, 20)),
    ]


@exercise(
    cases=_lumps,
    mistakes={
        "This chooses the threshold on the test set, which flatters it. Choose on validation.": (
            lambda valid, test, miss: _saving(test, test, miss, [-inf, inf])
        ),
        "This reports on the cases that chose the threshold. Work out the bills on the test set.": (
            lambda valid, test, miss: _saving(valid, valid, miss, [-inf, inf])
        ),
        "This compares only with flagging none. Flagging all may be the cheaper baseline.": (
            lambda valid, test, miss: _saving(valid, test, miss, [inf])
        ),
        "This compares only with flagging all. Flagging none may be the cheaper baseline.": (
            lambda valid, test, miss: _saving(valid, test, miss, [-inf])
        ),
    },
)
def honest_saving(validation: Scored, test: Scored, miss_cost: int) -> int:
    """What a threshold saves on the test set, against the better baseline."""

    def bill(cases: list[tuple[bool, float]], threshold: float) -> int:
        misses = sum(truth and score < threshold for truth, score in cases)
        alarms = sum(not truth and score >= threshold for truth, score in cases)
        return misses * miss_cost + alarms

    never = float("inf")
    thresholds = sorted([never, *(score for _, score in validation)], reverse=True)
    chosen = min(thresholds, key=lambda threshold: bill(validation, threshold))
    baseline = min(bill(test, -never), bill(test, never))
    return baseline - bill(test, chosen)
