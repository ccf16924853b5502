"""Numbers as the findings hold them. JSON has no NaN, so an undefined one is None."""

import math
from typing import Any

from cutline._metrics.intervals import Interval, difference_interval

LEVEL = 0.95  # Of every confidence interval.
Data = dict[str, Any]


def finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def span(interval: Interval | None) -> list[float] | None:
    """An interval as [low, high], or None if there is none to give."""
    # An interval with no width would claim a certainty that nobody has.
    if interval and interval.low < interval.high:
        return [float(interval.low), float(interval.high)]
    return None


def with_interval(figures: Data, name: str) -> Data:
    """One figure, such as "auc", as a `value` and its `interval`."""
    return {"value": figures[name], "interval": figures[f"{name}_interval"]}


def gap(own: Data, other: Data) -> Data:
    """How far one group's figure lies above another's. Each is a `value` and its `interval`."""
    if own["value"] is None or other["value"] is None:
        return {"value": None, "interval": None}
    interval = None
    if own["interval"] and other["interval"]:
        interval = difference_interval(
            own["value"], Interval(*own["interval"]), other["value"], Interval(*other["interval"])
        )
    return {"value": own["value"] - other["value"], "interval": span(interval)}
