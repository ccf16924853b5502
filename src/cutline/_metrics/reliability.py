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


def reliability(scores: Array, positives: Array, negatives: Array, bins: int) -> list[Bin]:
    """Bins of equal width from 0 to 1. As in scikit-learn, each holds its upper edge."""
    cases = positives + negatives
    edges = np.searchsorted(scores, np.linspace(0, 1, bins + 1)[1:-1], side="right")
    found = []
    for part in map(slice, [0, *edges], [*edges, len(scores)]):
        size = float(cases[part].sum())
        mean_score = ratio(float(cases[part] @ scores[part]), size)
        found.append(Bin(mean_score, ratio(float(positives[part].sum()), size), size))
    return found


def pooled(bins: list[Bin], least: int) -> list[Bin]:
    """Join neighbouring bins until each holds at least this many cases. Empty ones are dropped."""
    groups: list[list[Bin]] = [[]]
    for one in (one for one in bins if one.size):
        if sum(member.size for member in groups[-1]) >= max(least, 1):
            groups.append([])
        groups[-1].append(one)
    if len(groups) > 1 and sum(member.size for member in groups[-1]) < least:
        groups[-2:] = [groups[-2] + groups[-1]]
    columns = (np.transpose(group) for group in groups)
    return [
        Bin(float(scores @ n / n.sum()), float(shares @ n / n.sum()), float(n.sum()))
        for scores, shares, n in columns
    ]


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
