"""Exercises on rare events."""

from typing import Any

from cutline.exercises._chapters.confusion_matrix import UNDEFINED, share
from cutline.exercises._chapters.digits import scored_digits
from cutline.exercises._chapters.thresholds import counts_at
from cutline.exercises._declaring import Inputs, exercise


def _alarms_among_everyone(people: int, p: float, sens: float, spec: float) -> tuple[float, ...]:
    tp, fn, _, tn = expected_counts.solution(people, p, sens, spec)
    return tp, fn, people * (1 - spec), tn


def _expected_counts(*case: Any) -> Any:
    return expected_counts.solution(*case)


@exercise(
    cases=[
        (100, 0.2, 0.75, 0.9),
        (10, 0.25, 0.5, 1.0),
        (200, 0.0, 0.9, 0.8),
        (50, 1.0, 0.6, 0.7),
        (1_000_000, 0.01, 0.95, 0.95),
    ],
    mistakes={
        "This takes the false alarms from everyone. Only the healthy can be false alarms.": (
            _alarms_among_everyone
        ),
        "This uses specificity as the share of the healthy flagged. It is the share cleared.": (
            lambda people, p, sens, spec: _expected_counts(people, p, sens, 1 - spec)
        ),
        "This uses the sensitivity for both groups. The healthy have a rate of their own.": (
            lambda people, p, sens, spec: _expected_counts(people, p, sens, sens)
        ),
        "These are shares of the population. Turn them into numbers of people.": (
            lambda people, p, sens, spec: _expected_counts(1, p, sens, spec)
        ),
    },
)
def expected_counts(
    people: int, prevalence: float, sensitivity: float, specificity: float
) -> tuple[float, float, float, float]:
    """The TP, FN, FP and TN to expect from a screening."""
    ill = people * prevalence
    healthy = people - ill
    tp = ill * sensitivity
    tn = healthy * specificity
    return tp, ill - tp, healthy - tn, tn


def _ill_if_negative(*case: Any) -> Any:
    return ill_if_negative.solution(*case)


@exercise(
    cases=[
        (0.1, 0.8, 0.9),
        (0.5, 0.6, 0.8),
        (0.2, 1.0, 0.7),
        (0.2, 0.3, 0.7),
        (1.0, 1.0, 0.9),
        (0.01, 0.95, 0.95),
    ],
    mistakes={
        "This is the chance of a negative result if you are ill. You want the reverse.": (
            lambda p, sens, spec: 1 - sens
        ),
        "This is NPV, the chance of being healthy after a negative result. Take the rest.": (
            lambda p, sens, spec: 1 - _ill_if_negative(p, sens, spec)
        ),
        "This is the share of everyone who is missed. Divide by those who test negative.": (
            lambda p, sens, spec: p * (1 - sens)
        ),
        "This treats the ill and the healthy as equally common. Weigh each by its share.": (
            lambda p, sens, spec: _ill_if_negative(0.5, sens, spec)
        ),
        UNDEFINED: lambda p, sens, spec: share(p * (1 - sens), p * (1 - sens) + (1 - p) * spec, 0),
    },
)
def ill_if_negative(prevalence: float, sensitivity: float, specificity: float) -> float:
    """The chance of being ill after a negative result."""
    missed = prevalence * (1 - sensitivity)
    cleared = (1 - prevalence) * specificity
    negative = missed + cleared
    return missed / negative if negative else float("nan")


def _precision_in_use(*case: Any) -> Any:
    return precision_in_use.solution(*case)


@exercise(
    cases=[
        (9, 1, 2, 8, 0.1),
        (9, 1, 2, 8, 0.5),
        (8, 2, 4, 36, 0.5),
        (3, 2, 0, 5, 0.01),
        (0, 5, 0, 5, 0.2),
        (458, 32, 24, 486, 0.01),
    ],
    mistakes={
        "This is the precision on the test set. It does not carry over, but TPR and FPR do.": (
            lambda tp, fn, fp, tn, p: share(tp, tp + fp)
        ),
        "This weighs the counts, which hold the old prevalence. Turn them into rates first.": (
            lambda tp, fn, fp, tn, p: share(p * tp, p * tp + (1 - p) * fp)
        ),
        "This takes the false alarms from everyone. Only the negatives can be false alarms.": (
            lambda tp, fn, fp, tn, p: share(p * tp / (tp + fn), p * tp / (tp + fn) + fp / (fp + tn))
        ),
        "This scales precision by the prevalence. Work out the true and the false flags apart.": (
            lambda tp, fn, fp, tn, p: p * share(tp, tp + fp)
        ),
        UNDEFINED: lambda tp, fn, fp, tn, p: max(0, _precision_in_use(tp, fn, fp, tn, p)),
    },
)
def precision_in_use(tp: int, fn: int, fp: int, tn: int, prevalence: float) -> float:
    """The precision to expect in a population with this prevalence."""
    tpr = tp / (tp + fn)
    fpr = fp / (fp + tn)
    found = prevalence * tpr
    false_alarms = (1 - prevalence) * fpr
    flagged = found + false_alarms
    return found / flagged if flagged else float("nan")


def _stops_early(actual: list[bool], scores: list[float], p: float, wanted: float) -> float:
    best = 0.0
    for threshold in sorted(scores, reverse=True):
        tp, fn, fp, tn = counts_at(actual, scores, threshold)
        if precision_in_use.solution(tp, fn, fp, tn, p) < wanted:
            break
        best = tp / (tp + fn)
    return best


def _strictest(actual: list[bool], scores: list[float], p: float, wanted: float) -> float:
    matrices = [counts_at(actual, scores, threshold) for threshold in scores]
    good = [m[0] for m in matrices if precision_in_use.solution(*m, p) >= wanted]
    return min(good, default=0) / sum(actual)


def _targets() -> Inputs:
    digits, scores = scored_digits()
    eights = [digit == 8 for digit in digits]
    return [
        ([True, False, True, False], [0.9, 0.7, 0.5, 0.1], 0.5, 0.6),
        ([True, False, True, False], [0.9, 0.7, 0.5, 0.1], 0.1, 0.6),
        ([False, True], [0.8, 0.3], 0.1, 0.5),
        ([True, True, False], [0.9, 0.4, 0.4], 0.2, 0.7),
        (eights, scores, 0.5, 0.83),
        (eights, scores, 0.01, 0.83),
    ]


def _sensitivity_when_rare(*case: Any) -> Any:
    return sensitivity_when_rare.solution(*case)


@exercise(
    cases=_targets,
    mistakes={
        "This uses the precision on the cases given. Move it to the new prevalence first.": (
            lambda a, s, p, wanted: _sensitivity_when_rare(a, s, sum(a) / len(a), wanted)
        ),
        "This stops when precision first falls short. It can recover, so try every threshold.": (
            _stops_early
        ),
        "This takes the highest threshold that is precise enough. A lower one finds more.": (
            _strictest
        ),
    },
    needs="scikit-learn",
)
def sensitivity_when_rare(
    actual: list[bool], scores: list[float], prevalence: float, wanted: float
) -> float:
    """The highest sensitivity that keeps the wanted precision in use."""
    from sklearn.metrics import roc_curve

    fprs, tprs, _ = roc_curve(actual, scores, drop_intermediate=False)
    best = 0.0
    for fpr, tpr in zip(fprs, tprs, strict=True):
        found = prevalence * tpr
        flagged = found + (1 - prevalence) * fpr
        if flagged > 0 and found / flagged >= wanted:
            best = max(best, float(tpr))
    return best
