"""Sort the scores once, and count the cases at or above each."""

import numpy as np

from cutline._inputs import Array, Cases


def sorted_classes(cases: Cases) -> tuple[Array, Array]:
    """The positives' scores and the negatives', each rising."""
    positives = cases.scores.compress(cases.is_positive)
    negatives = cases.scores.compress(~cases.is_positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def count_at_each_score(cases: Cases) -> tuple[Array, Array, Array]:
    """Infinity and then each distinct score, falling, with the TP and FP of that threshold."""
    if cases.weights is None:
        # Sorting values is several times faster than sorting positions. So sort each class's
        # values, and leave argsort only the merging of two sorted runs.
        positives, negatives = sorted_classes(cases)
        scores = np.concatenate([negatives, positives])
        order = scores.argsort(kind="stable")[::-1]
        is_positive = order >= len(negatives)
        gains = is_positive, ~is_positive
    else:
        scores = cases.scores
        order = scores.argsort()[::-1]
        is_positive, weights = cases.is_positive[order], cases.weights[order]
        gains = weights * is_positive, weights * ~is_positive
    scores = scores[order]
    # Tied cases cross the threshold together, so only the last of a tie makes a row.
    last = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))
    tp, fp = (np.insert(gain.cumsum()[last], 0, 0) for gain in gains)
    return np.insert(scores[last], 0, np.inf), tp, fp
