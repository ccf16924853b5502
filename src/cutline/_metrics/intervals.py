"""Confidence intervals for a share."""

import math
from statistics import NormalDist
from typing import NamedTuple

from cutline._inputs import check_between


class Interval(NamedTuple):
    """The two ends of a confidence interval."""

    low: float
    high: float


def z_value(level: float) -> float:
    """How many standard errors either side it takes to cover `level`: 1.96 for 0.95."""
    return NormalDist().inv_cdf((1 + check_between("level", level, 0, 1, ends=False)) / 2)


def wilson(k: float, n: float, level: float) -> Interval:
    """The shares with which k cases out of n would be no surprise."""
    z = z_value(level)
    if n == 0:
        return Interval(math.nan, math.nan)
    centre = (k + z**2 / 2) / (n + z**2)
    reach = z * math.sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
    return Interval(0.0 if k == 0 else centre - reach, 1.0 if k == n else centre + reach)
