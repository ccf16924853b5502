"""Numbers as the findings hold them. JSON has no NaN, so an undefined one is None."""

import math
from typing import Any

from cutline._metrics.intervals import Interval

LEVEL = 0.95
Data = dict[str, Any]


def finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def span(interval: Interval | None) -> list[float] | None:
    """An interval with no width would claim a certainty that nobody has."""
    return list(map(float, interval)) if interval and interval.low < interval.high else None
