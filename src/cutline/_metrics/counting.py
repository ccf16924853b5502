"""Count the positives (TP) and the negatives (FP) that score at or above each threshold."""

import numpy as np

from cutline._inputs import Array, Cases


def count_plainly(cases: Cases) -> tuple[Array, Array, Array]:
    """Line the cases up from the highest score to the lowest, and keep two running totals."""
    order = cases.scores.argsort()[::-1]
    scores, is_positive = cases.scores[order], cases.is_positive[order]
    weights = 1 if cases.weights is None else cases.weights[order]
    tp = (weights * is_positive).cumsum()
    fp = (weights * ~is_positive).cumsum()
    # Tied cases cross the threshold together, so only the last of a tie makes a row.
    rows = _ends_of_ties(scores)
    # The first row is a threshold of infinity, which flags nothing.
    return np.insert(scores[rows], 0, np.inf), np.insert(tp[rows], 0, 0), np.insert(fp[rows], 0, 0)


def count_quickly(cases: Cases) -> tuple[Array, Array, Array]:
    """The same counts for cases with no weights.

    NumPy sorts values several times faster than it finds their order. So this never puts the
    labels in order: it counts all the cases flagged, then the positives, and subtracts.
    """
    scores = np.insert(cases.scores, 0, np.inf)
    _sort(scores)
    falling = scores[::-1]
    flagged = np.flatnonzero(_ends_of_ties(falling))  # Infinity holds place 0, so places count.
    thresholds = falling if len(flagged) == len(falling) else falling[flagged]
    tp = _at_or_above(thresholds, sorted_scores(cases, positive=True))
    return thresholds, tp, flagged - tp


def count_at_each_score(cases: Cases) -> tuple[Array, Array, Array]:
    """Infinity and then each distinct score, falling, with the TP and FP of that threshold."""
    return count_quickly(cases) if cases.weights is None else count_plainly(cases)


def sorted_scores(cases: Cases, *, positive: bool) -> Array:
    """One class's scores, rising."""
    scores = cases.scores.compress(cases.is_positive if positive else ~cases.is_positive)
    _sort(scores)
    return scores


def runs(scores: Array) -> tuple[Array, Array | int]:
    """The distinct values among sorted scores, and how often each occurs."""
    ends = _ends_of_ties(scores)
    if ends.all():  # There are no ties.
        return scores, 1
    return scores[ends], np.diff(np.flatnonzero(ends), prepend=-1)


def _sort(scores: Array) -> None:
    # On processors with AVX-512, NumPy's default sort can leave float16 values out of order.
    scores.sort(kind="stable" if scores.dtype == np.float16 else None)


def _ends_of_ties(scores: Array) -> Array:
    """Which of these sorted scores differ from the one after."""
    return np.append(scores[1:] != scores[:-1], True)


def _at_or_above(thresholds: Array, scores: Array) -> Array:
    """How many rising scores reach each threshold, by looking the shorter list up in the longer."""
    if len(thresholds) < len(scores):
        return len(scores) - scores.searchsorted(thresholds)
    at_each = np.bincount(thresholds[::-1].searchsorted(scores), minlength=len(thresholds))
    return at_each[::-1].cumsum()
