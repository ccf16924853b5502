"""How well scores serve as probabilities.

The functions take rising scores, and how many positives and negatives lie at each.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cutline._inputs import Array
from cutline._metrics.rates import ratio


class Bin(NamedTuple):
    """One point of a reliability diagram. An empty bin has a size of 0, and NaN for the rest."""

    mean_score: float
    share_positive: float
    size: float


def reliability(
    scores: Array, positives: Array, negatives: Array, bins: int, top: float = 1
) -> list[Bin]:
    """Bins of equal width from 0 to `top`. As in scikit-learn, each holds its upper edge."""
    edges = np.searchsorted(scores, np.linspace(0, top, bins + 1)[1:-1], side="right")
    return _binned(scores, positives, negatives, edges)


def quantile_bins(scores: Array, positives: Array, negatives: Array, bins: int) -> list[Bin]:
    """Bins of about equal size. Tied scores share a bin, so there may be fewer."""
    cases = positives + negatives
    middles = (cases.cumsum() - cases / 2) / cases.sum()
    edges = middles.searchsorted(np.linspace(0, 1, bins + 1)[1:-1])
    return [one for one in _binned(scores, positives, negatives, edges) if one.size]


def _binned(scores: Array, positives: Array, negatives: Array, edges: Array) -> list[Bin]:
    cases = positives + negatives
    found = []
    for start, end in pairwise([0, *edges, len(scores)]):
        part = slice(start, end)
        size = float(cases[part].sum())
        mean_score = ratio(float(cases[part] @ scores[part]), size)
        found.append(Bin(mean_score, ratio(float(positives[part].sum()), size), size))
    return found


def pooled(bins: list[Bin], least: int) -> list[Bin]:
    """Join the smallest bin to its smaller neighbour, until each holds at least this many cases."""
    kept = [one for one in bins if one.size]
    while len(kept) > 1:
        sizes = [one.size for one in kept]
        if min(sizes) >= least:
            break
        smallest = sizes.index(min(sizes))
        # The pair to join starts either at the bin before the smallest, or at the smallest itself.
        starts = [start for start in (smallest - 1, smallest) if 0 <= start < len(kept) - 1]
        first = min(starts, key=lambda start: sizes[start] + sizes[start + 1])
        kept[first : first + 2] = [_joined(kept[first : first + 2])]
    return kept


def _joined(bins: list[Bin]) -> Bin:
    scores, shares, sizes = np.transpose(bins)
    return Bin(
        mean_score=float(np.average(scores, weights=sizes)),
        share_positive=float(np.average(shares, weights=sizes)),
        size=float(sizes.sum()),
    )


def brier_score(scores: Array, positives: Array, negatives: Array) -> float:
    """The mean squared gap between a score and the truth, which is 1 or 0."""
    squares = positives @ (1 - scores) ** 2 + negatives @ scores**2
    return float(squares / (positives.sum() + negatives.sum()))


def log_loss(scores: Array, positives: Array, negatives: Array, floor: float) -> float:
    """The mean of -log(the probability given to the truth), taking none as less than `floor`."""
    if_positive, if_negative = (np.log(p.clip(floor, 1 - floor)) for p in (scores, 1 - scores))
    logs = positives @ if_positive + negatives @ if_negative
    return float(-logs / (positives.sum() + negatives.sum()))


def bend(scores: Array, power: float) -> Array:
    """The scores whose odds are those of `scores` raised to `power`.

    >>> bend(np.array([0, 0.25, 0.5, 1]), 2)
    array([0. , 0.1, 0.5, 1. ])
    """
    if power == 1:
        return scores
    with np.errstate(divide="ignore", over="ignore"):
        return np.asarray(1 / (1 + ((1 - scores) / scores) ** power))
