"""How well scores serve as probabilities.

The functions take rising scores, and how many positives and negatives lie at each.
"""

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
    for part in map(slice, [0, *edges], [*edges, len(scores)]):
        size = float(cases[part].sum())
        mean_score = ratio(float(cases[part] @ scores[part]), size)
        found.append(Bin(mean_score, ratio(float(positives[part].sum()), size), size))
    return found


def pooled(bins: list[Bin], least: int) -> list[Bin]:
    """Join the smallest bin to its smaller neighbour, until each holds at least this many cases."""
    kept = [one for one in bins if one.size]
    while len(kept) > 1 and min(sizes := [one.size for one in kept]) < least:
        smallest = sizes.index(min(sizes))
        pairs = [n for n in (smallest - 1, smallest) if 0 <= n < len(kept) - 1]
        first = min(pairs, key=lambda n: sizes[n] + sizes[n + 1])
        scores, shares, cases = np.transpose(kept[first : first + 2])
        means = (float(np.average(column, weights=cases)) for column in (scores, shares))
        kept[first : first + 2] = [Bin._make([*means, float(cases.sum())])]
    return kept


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
