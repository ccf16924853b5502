"""Exercises on the confusion matrix and its rates."""

from collections.abc import Sequence
from math import nan
from typing import Any

from cutline import datasets
from cutline.exercises._declaring import Inputs, exercise

UNDEFINED = 'This gives 0 for 0 out of 0, which is undefined. Return float("nan") there.'


def share(part: float, whole: float, empty: float = nan) -> float:
    return part / whole if whole else empty


@exercise(
    cases=[(3, 1, 2, 4), (6, 7, 3, 14), (5, 0, 9, 1), (0, 4, 0, 6), (0, 0, 2, 8)],
    mistakes={
        "This divides by predicted positives, which is precision. "
        "Recall divides by actual positives.": lambda tp, fn, fp, tn: share(tp, tp + fp),
        "This is the share of positives that was missed, FNR. Recall is the share found.": (
            lambda tp, fn, fp, tn: share(fn, tp + fn)
        ),
        "This divides by all the cases. Recall is a share of the actual positives only.": (
            lambda tp, fn, fp, tn: share(tp, tp + fn + fp + tn)
        ),
        "This is the accuracy. Recall uses only the row of actual positives.": (
            lambda tp, fn, fp, tn: share(tp + tn, tp + fn + fp + tn)
        ),
        UNDEFINED: lambda tp, fn, fp, tn: share(tp, tp + fn, empty=0),
    },
)
def recall(tp: int, fn: int, fp: int, tn: int) -> float:
    """The share of the actual positives that was found."""
    positives = tp + fn
    return tp / positives if positives else float("nan")


def _lecture() -> tuple[list[str], list[str], str]:
    flowers = datasets.load_iris_lecture()
    return list(flowers["species"]), list(flowers["prediction_k3"]), "versicolor"


def _reordered(counts: Sequence[int], *order: int) -> list[int]:
    return [counts[place] for place in order]


def _right_negatives_only(actual: list[str], predicted: list[str], positive: str) -> list[int]:
    tp, fn, fp, _ = count_outcomes.solution(actual, predicted, positive)
    return [tp, fn, fp, sum(a == p != positive for a, p in zip(actual, predicted, strict=True))]


def _count_outcomes(*case: Any) -> Any:
    return count_outcomes.solution(*case)


@exercise(
    cases=[
        (["ill", "ill", "well"], ["ill", "well", "well"], "ill"),
        (["cat", "dog", "fox"], ["cat", "fox", "dog"], "cat"),
        (["no", "no"], ["no", "no"], "yes"),
        (list("aaabbbbbbb"), list("abbaaabbbb"), "a"),
        (list("aaabbbbbbb"), list("abbaaabbbb"), "b"),
    ],
    mistakes={
        "FN and FP have changed places. A false negative is a positive that was not flagged.": (
            lambda *case: _reordered(_count_outcomes(*case), 0, 2, 1, 3)
        ),
        "This is scikit-learn's order, with the negatives first. Return TP, FN, FP, TN.": (
            lambda *case: _count_outcomes(*case)[::-1]
        ),
        "This loses a negative that is taken for another negative class. It still counts as TN.": (
            _right_negatives_only
        ),
    },
)
def count_outcomes(actual: list[str], predicted: list[str], positive: str) -> tuple[int, ...]:
    """The four counts, in the order TP, FN, FP, TN."""
    tp = fn = fp = tn = 0
    for truth, prediction in zip(actual, predicted, strict=True):
        if truth == positive and prediction == positive:
            tp += 1
        elif truth == positive:
            fn += 1
        elif prediction == positive:
            fp += 1
        else:
            tn += 1
    return tp, fn, fp, tn


def _counts(actual: list[bool], flagged: list[bool]) -> tuple[int, ...]:
    counts: tuple[int, ...] = count_outcomes.solution(actual, flagged, True)
    return counts


def _tn_over_column(actual: list[bool], flagged: list[bool]) -> float:
    return share(_counts(actual, flagged)[3], flagged.count(False))


@exercise(
    cases=[
        ([True, False, False], [True, True, False]),
        ([True, True, False], [False, False, False]),
        ([True, False, False, False, False], [True, True, True, True, False]),
        ([True, True, False, False], [True, True, True, True]),
        ([True, True], [True, False]),
    ],
    mistakes={
        "This divides by predicted negatives, which is NPV. TNR divides by actual negatives.": (
            _tn_over_column
        ),
        "This is the share of negatives that was flagged, FPR. TNR is the rest of that row.": (
            lambda actual, flagged: share(_counts(actual, flagged)[2], actual.count(False))
        ),
        "This divides by the actual positives. TNR is a share of the other row.": (
            lambda actual, flagged: share(_counts(actual, flagged)[3], actual.count(True))
        ),
        UNDEFINED: (
            lambda actual, flagged: share(_counts(actual, flagged)[3], actual.count(False), 0)
        ),
    },
)
def true_negative_rate(actual: list[bool], flagged: list[bool]) -> float:
    """TNR, which is also called specificity."""
    pairs = list(zip(actual, flagged, strict=True))
    tn = pairs.count((False, False))
    negatives = actual.count(False)
    return tn / negatives if negatives else float("nan")


def _f1_pair(tp: int, fn: int, fp: int, tn: int) -> list[float]:
    return [share(2 * right, 2 * right + fn + fp) for right in (tp, tn)]


def _plain_means(tp: int, fn: int, fp: int, tn: int) -> list[float]:
    return [(share(right, right + fn) + share(right, right + fp)) / 2 for right in (tp, tn)]


def _lecture_and_others() -> Inputs:
    return [
        (list("aabbb"), list("abbbb"), "a"),
        (list("aaabc"), list("abacb"), "a"),
        (list("ab"), list("ba"), "a"),
        (list("bb"), list("bb"), "a"),
        _lecture(),
    ]


@exercise(
    cases=_lecture_and_others,
    mistakes={
        "This gives the same F1 twice. When the classes swap, TN takes the place of TP.": (
            lambda a, p, positive: [_f1_pair(*count_outcomes.solution(a, p, positive))[0]] * 2
        ),
        "These are in the wrong order. The F1 for the class named `positive` comes first.": (
            lambda a, p, positive: _f1_pair(*count_outcomes.solution(a, p, positive))[::-1]
        ),
        "This is the ordinary mean of precision and recall. F1 is their harmonic mean.": (
            lambda a, p, positive: _plain_means(*count_outcomes.solution(a, p, positive))
        ),
        "This gives 0 for 0 out of 0, as scikit-learn does unless you set zero_division.": (
            lambda a, p, positive: [
                f1 if f1 > 0 else 0 for f1 in _f1_pair(*count_outcomes.solution(a, p, positive))
            ]
        ),
    },
    needs="scikit-learn",
)
def f1_both_ways(actual: list[str], predicted: list[str], positive: str) -> tuple[float, float]:
    """F1 with one class as positive, then with all the others."""
    import numpy as np
    from sklearn.metrics import f1_score

    truth = np.array(actual) == positive
    flagged = np.array(predicted) == positive
    as_given = f1_score(truth, flagged, zero_division=np.nan)
    swapped = f1_score(~truth, ~flagged, zero_division=np.nan)
    return float(as_given), float(swapped)
