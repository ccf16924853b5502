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


def _ends_of_ties(scores: Array) -> Array:
    """Which of these sorted scores differ from the one after."""
    return np.append(scores[1:] != scores[:-1], True)


def runs(scores: Array) -> tuple[Array, Array | int]:
    """The distinct values among sorted scores, and how often each occurs."""
    ends = _ends_of_ties(scores)
    return (scores, 1) if ends.all() else (scores[ends], np.diff(np.flatnonzero(ends), prepend=-1))


def count_at_each_score(cases: Cases) -> tuple[Array, Array, Array]:
    """Infinity and then each distinct score, falling, with the TP and FP of that threshold."""
    # Infinity joins the scores as a case of weight 0, which makes the first row.
    infinity = np.full(1, np.inf, cases.scores.dtype)
    if cases.weights is None:
        # Sorting values is several times faster than sorting positions. So sort each class's
        # values, and leave argsort only the merging of two sorted runs.
        (positives, plus), (negatives, minus) = map(runs, sorted_classes(cases))
        scores = np.concatenate([positives, negatives, infinity])
        order = scores.argsort(kind="stable")[::-1]
        is_positive, weights = order < len(positives), None
        if np.ndim(plus) or np.ndim(minus):
            sizes = np.broadcast_to(plus, positives.shape), np.broadcast_to(minus, negatives.shape)
            weights = np.concatenate([*sizes, [0]])[order]
        del positives, negatives
        scores.sort(kind="stable")
        scores = scores[::-1]
    else:
        scores = np.concatenate([cases.scores, infinity])
        order = scores.argsort()[::-1]
        is_positive = np.append(cases.is_positive, False)[order]
        weights, scores = np.append(cases.weights, 0)[order], scores[order]
    if weights is None:
        # With millions of scores, fresh memory costs more time than arithmetic, so reuse some.
        tp = order[::-1]
        tp[:] = is_positive
        tp.cumsum(out=tp)
        fp = np.arange(len(tp))
        fp -= tp
    else:
        tp, fp = (weights * is_positive).cumsum(), (weights * ~is_positive).cumsum()
    # Tied cases cross the threshold together, so only the last of a tie makes a row.
    ends = _ends_of_ties(scores)
    return (scores, tp, fp) if ends.all() else (scores[ends], tp[ends], fp[ends])
