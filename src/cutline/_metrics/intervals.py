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


def logit_interval(share: float, reach: float) -> Interval:
    """share ± reach, made on the scale log(share / (1 - share)) so that it stays from 0 to 1."""
    if not 0 < share < 1:
        return Interval(share, share)
    # The log-odds move 1 / (share (1 - share)) times as fast as the share.
    shrink = math.exp(-reach / (share * (1 - share)))
    rest = 1 - share
    return Interval(share * shrink / (share * shrink + rest), share / (share + rest * shrink))


def difference_interval(a: float, around_a: Interval, b: float, around_b: Interval) -> Interval:
    """Newcombe's interval for a - b, from the intervals of two independent estimates."""
    down = math.hypot(a - around_a.low, around_b.high - b)
    up = math.hypot(around_a.high - a, b - around_b.low)
    return Interval(a - b - down, a - b + up)


def average_precision_interval(average: float, positives: float, level: float) -> Interval:
    """Boyd, Eng and Page's logit interval, which treats it as a share of the positives."""
    return logit_interval(
        average, z_value(level) * math.sqrt(max(average * (1 - average), 0) / positives)
    )
