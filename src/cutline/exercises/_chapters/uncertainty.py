"""Exercises on intervals, pairs and paired comparisons."""

from math import sqrt
from typing import Any

from cutline import Sweep, datasets, roc_auc
from cutline.exercises._declaring import Inputs, exercise

Z = 1.96


def _around(centre: float, reach: float) -> tuple[float, float]:
    return centre - reach, centre + reach


def _wilson_interval(*case: Any) -> Any:
    return wilson_interval.solution(*case)


def _wilson_reach(k: int, n: int) -> float:
    low, high = _wilson_interval(k, n)
    return float(high - low) / 2


@exercise(
    cases=[(20, 30), (22, 30), (6, 13), (10, 10), (1, 5), (953, 1000)],
    mistakes={
        "This is the simpler interval, which has no width when k equals n. Use Wilson's formula.": (
            lambda k, n: _around(k / n, Z * sqrt(k * (n - k) / n**3))
        ),
        "The width is right, but Wilson's interval is centred a little nearer a half than k / n.": (
            lambda k, n: _around(k / n, _wilson_reach(k, n))
        ),
        "The ends have changed places. Return the low end first.": (
            lambda k, n: _wilson_interval(k, n)[::-1]
        ),
    },
)
def wilson_interval(k: int, n: int) -> tuple[float, float]:
    """The two ends of the 95% Wilson interval for k cases out of n."""
    z = 1.96
    centre = (k + z**2 / 2) / (n + z**2)
    reach = z * (k * (n - k) / n + z**2 / 4) ** 0.5 / (n + z**2)
    return centre - reach, centre + reach


def _pair_share(positives: list[float], negatives: list[float], tie: float = 0.5) -> float:
    marks = [tie if p == n else p > n for p in positives for n in negatives]
    return sum(marks) / len(marks)


@exercise(
    cases=[
        ([0.9, 0.4], [0.6, 0.1]),
        ([0.8, 0.4], [0.4, 0.1, 0.2]),
        ([0.1, 0.5], [0.3, 0.7, 0.9]),
        ([0.5], [0.5, 0.5]),
        ([3, 2, 2], [2, 0]),
    ],
    mistakes={
        "This gives a tied pair nothing. A tie counts half.": lambda p, n: _pair_share(p, n, 0),
        "This counts a tied pair as right. A tie counts half.": lambda p, n: _pair_share(p, n, 1),
        "This is the share in which the negative is higher.": lambda p, n: _pair_share(n, p),
        "This never goes under 0.5, but an AUC can. Return the share as it is.": (
            lambda p, n: max(_pair_share(p, n), _pair_share(n, p))
        ),
    },
)
def auc_by_pairs(positives: list[float], negatives: list[float]) -> float:
    """The share of pairs in which the positive scores higher, a tie counting half."""
    wins = 0.0
    for positive in positives:
        for negative in negatives:
            if positive > negative:
                wins += 1
            elif positive == negative:
                wins += 0.5
    return wins / (len(positives) * len(negatives))


def _shares_right(right: list[bool], draws: Any, size: int = 0) -> list[float]:
    return [sum(right[row] for row in rows) / (size or len(rows)) for rows in draws]


@exercise(
    cases=[
        ([True, False, True], [[0, 0, 1], [1, 1, 1], [2, 0, 1]]),
        ([True, True, False, False], [[0, 0, 0, 3], [2, 2, 3, 1]]),
        ([False, True], [[1, 1], [0, 1], [0, 0]]),
    ],
    mistakes={
        "This still counts each case once. A case that is drawn twice must count twice.": (
            lambda right, draws: _shares_right(right, map(set, draws))
        ),
        "This divides by the full size, but still drops the repeats from the count on top.": (
            lambda right, draws: _shares_right(right, map(set, draws), len(right))
        ),
        "This measures the original test set each time. Use the rows that were drawn.": (
            lambda right, draws: [sum(right) / len(right)] * len(draws)
        ),
    },
)
def resampled_accuracies(right: list[bool], draws: list[list[int]]) -> list[float]:
    """The accuracy on each resample of a test set."""
    accuracies = []
    for rows in draws:
        resample = [right[row] for row in rows]  # Repeats and all.
        accuracies.append(sum(resample) / len(resample))
    return accuracies


def _contests() -> Inputs:
    from sklearn.datasets import load_breast_cancer

    cells, target = load_breast_cancer(return_X_y=True, as_frame=True)
    flowers = datasets.load_iris_lecture()
    votes = [flowers[f"versicolor_votes_k{k}"] / k for k in (3, 5)]
    rivals = [
        ("mean perimeter", "mean radius"),
        ("area error", "worst concavity"),
        ("mean texture", "worst radius"),
    ]
    return [
        (flowers["species"] == "versicolor", *votes),
        *((target == 0, cells[first], cells[second]) for first, second in rivals),
    ]


def _verdict(first: bool, second: bool) -> str:
    return "first" if first else "second" if second else "cannot tell"


def _by_overlap(actual: list[bool], first: list[float], second: list[float]) -> str:
    a, b = (Sweep(actual, scores).auc_interval() for scores in (first, second))
    return _verdict(a.low > b.high, b.low > a.high)


def _by_size(actual: list[bool], first: list[float], second: list[float]) -> str:
    gap = roc_auc(actual, first) - roc_auc(actual, second)
    return _verdict(gap > 0, gap < 0)


def _better_ranking(*case: Any) -> Any:
    return better_ranking.solution(*case)


@exercise(
    cases=_contests,
    mistakes={
        "This asks whether two separate intervals overlap. Use the interval of the difference.": (
            _by_overlap
        ),
        "This picks the higher AUC, even when the gap could be luck.": _by_size,
        "This names the loser. The difference is the first AUC minus the second.": (
            lambda actual, first, second: _better_ranking(actual, second, first)
        ),
    },
    needs="cutline",
)
def better_ranking(actual: list[bool], first: list[float], second: list[float]) -> str:
    """Which scores have the higher AUC, if the test set can tell."""
    from cutline import compare_auc

    gap = compare_auc(actual, first, second)
    if gap.low > 0:
        return "first"
    if gap.high < 0:
        return "second"
    return "cannot tell"
