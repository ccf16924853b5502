"""Exercises on the fives and eights."""

from typing import Any

from cutline import datasets
from cutline.exercises._chapters.confusion_matrix import UNDEFINED, share
from cutline.exercises._declaring import Inputs, exercise


def scored_digits() -> tuple[list[int], list[int]]:
    """A hundred fives and eights, with whole-number scores that need no fitting."""
    images, digits = datasets.load_mnist(split="test")
    known, labels = images[100:], digits[100:]
    weights = (known[labels == 8].mean(axis=0) - known[labels == 5].mean(axis=0)).astype(int)
    return digits[:100].tolist(), (images[:100] @ weights // 1000).tolist()


def _patient_rates(*case: Any) -> Any:
    return patient_rates.solution(*case)


@exercise(
    cases=[(3, 1, 2, 4), (0, 5, 0, 5), (0, 0, 1, 3), (2, 1, 0, 0), (458, 32, 24, 486)],
    mistakes={
        "The second of these is NPV. Specificity divides by the actual negatives.": (
            lambda tp, fn, fp, tn: (share(tp, tp + fn), share(tn, tn + fn), share(tp, tp + fp))
        ),
        "The second of these is FPR. Specificity is the share of negatives left alone.": (
            lambda tp, fn, fp, tn: (share(tp, tp + fn), share(fp, tn + fp), share(tp, tp + fp))
        ),
        "Sensitivity and precision have changed places. Sensitivity divides by a true class.": (
            lambda tp, fn, fp, tn: _patient_rates(tp, fn, fp, tn)[::-1]
        ),
        UNDEFINED: lambda tp, fn, fp, tn: [
            r if r > 0 else 0 for r in _patient_rates(tp, fn, fp, tn)
        ],
    },
)
def patient_rates(tp: int, fn: int, fp: int, tn: int) -> tuple[float, float, float]:
    """Sensitivity, specificity and precision, in that order."""
    ill, well, flagged = tp + fn, fp + tn, tp + fp
    sensitivity = tp / ill if ill else float("nan")
    specificity = tn / well if well else float("nan")
    precision = tp / flagged if flagged else float("nan")
    return sensitivity, specificity, precision


@exercise(
    cases=[
        ([[0.9, 0.1], [0.2, 0.8]], [5, 8]),
        ([[0.5, 0.5]], [5, 8]),
        ([[0.3, 0.7], [0.6, 0.4]], [3, 9]),
        ([[0.4, 0.35, 0.25], [0.2, 0.4, 0.4], [0.1, 0.2, 0.7]], [3, 5, 8]),
    ],
    mistakes={
        "This gives a tie to the class that sorts last. `predict` gives it to the first.": (
            lambda rows, classes: [max(zip(row, classes, strict=True))[1] for row in rows]
        ),
        "These are the numbers of the columns. Look up the class that each column stands for.": (
            lambda rows, classes: [row.index(max(row)) for row in rows]
        ),
        "This looks at two columns only. There may be more classes: take the highest of all.": (
            lambda rows, classes: [classes[row[1] > 0.5] for row in rows]
        ),
    },
)
def predict_by_hand(probabilities: list[list[float]], classes: list[int]) -> list[int]:
    """The labels that `predict` gives, from the output of `predict_proba`."""
    labels = []
    for row in probabilities:
        column = row.index(max(row))  # In a tie, index finds the first.
        labels.append(classes[column])
    return labels


def _curve(digits: list[int], rows: list[list[float]], column: int, positive: int = 8) -> Any:
    from sklearn.metrics import roc_curve

    scores = [row[column] for row in rows]
    return roc_curve(digits, scores, pos_label=positive, drop_intermediate=False)[:2]


@exercise(
    cases=[
        ([8, 5, 8], [[0.1, 0.9], [0.4, 0.6], [0.7, 0.3]]),
        ([5, 8, 8], [[0.8, 0.2], [0.4, 0.6], [0.1, 0.9]]),
        ([5, 8, 5], [[0.5, 0.5], [0.5, 0.5], [0.9, 0.1]]),
        ([8, 8, 8, 5, 5], [[0.1, 0.9], [0.2, 0.8], [0.3, 0.7], [0.6, 0.4], [0.8, 0.2]]),
    ],
    mistakes={
        "Two slips hide each other here. Check the column, and what `roc_curve` returns first.": (
            lambda digits, rows: _curve(digits, rows, 0)[::-1]
        ),
        "The rates are in the right order, but these are the scores for 5. Check the column.": (
            lambda digits, rows: _curve(digits, rows, 0)
        ),
        "The column is right, but the rates have changed places. `roc_curve` gives FPR first.": (
            lambda digits, rows: _curve(digits, rows, 1)[::-1]
        ),
    },
    needs="scikit-learn",
)
def roc_of_eights(digits: list[int], probabilities: list[list[float]]) -> tuple[Any, Any]:
    """The FPR and the TPR at every threshold, with 8 as positive."""
    from sklearn.metrics import roc_curve

    scores = [row[1] for row in probabilities]  # The 8 sorts after the 5.
    curve = roc_curve(digits, scores, pos_label=8, drop_intermediate=False)
    fpr, tpr, _ = curve
    return fpr, tpr


def _ties_go_to_eights(digits: list[int], scores: list[float], allowed: int) -> int:
    lifted = [score + 1e-9 * (digit == 8) for digit, score in zip(digits, scores, strict=True)]
    return int(eights_missed.solution(digits, lifted, allowed))


def _limits() -> Inputs:
    real = scored_digits()
    return [
        ([8, 5, 8], [0.9, 0.6, 0.3], 0),
        ([8, 5, 8], [0.9, 0.6, 0.3], 1),
        ([8, 5, 8], [0.9, 0.6, 0.6], 0),
        ([5, 8, 8], [0.9, 0.6, 0.3], 0),
        ([8, 8], [0.7, 0.2], 2),
        ([5, 8, 5, 8, 5, 8], [0.5, 0.4, 0.5, 0.9, 0.1, 0.7], 1),
        (*real, 0),
        (*real, 5),
    ]


def _eights_missed(*case: Any) -> Any:
    return eights_missed.solution(*case)


@exercise(
    cases=_limits,
    mistakes={
        "This flags an eight but not a five with the same score. No threshold can part them.": (
            _ties_go_to_eights
        ),
        "This counts the eights that are found. Count those that are missed.": (
            lambda d, s, allowed: d.count(8) - _eights_missed(d, s, allowed)
        ),
        "This lets one five too many be flagged. `allowed` is the most that there may be.": (
            lambda d, s, allowed: _eights_missed(d, s, allowed + 1)
        ),
        "This stops one five short. Flagging exactly `allowed` fives is within the limit.": (
            lambda d, s, allowed: _eights_missed(d, s, max(allowed - 1, 0))
        ),
    },
)
def eights_missed(digits: list[int], scores: list[float], allowed: int) -> int:
    """The fewest eights missed with at most `allowed` fives flagged."""
    cases = list(zip(digits, scores, strict=True))
    most_found = 0  # Flagging nothing is always within the limit.
    for threshold in scores:
        flagged = [digit for digit, score in cases if score >= threshold]
        if flagged.count(5) <= allowed:
            most_found = max(most_found, flagged.count(8))
    return digits.count(8) - most_found
