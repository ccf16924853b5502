"""The score axis, and the thresholds along it at which a slider stops."""

import math
from decimal import ROUND_FLOOR, Decimal

import numpy as np

from cutline._html import Spec
from cutline._inputs import Array
from cutline._metrics.costs import convex_hull
from cutline._metrics.rates import CELLS
from cutline._metrics.sweep import Sweep


def score_axis(sweep: Sweep) -> tuple[Decimal, Decimal, Decimal]:
    """Round ends that enclose the scores, and a round step between ticks."""
    low, high = Decimal(str(sweep.thresholds[-1])), Decimal(str(sweep.thresholds[1]))
    are_shares = low >= 0 and high <= 1
    are_bunched = 0 < high - low < Decimal("0.2")
    if are_shares and not are_bunched:
        return Decimal(0), Decimal(1), Decimal("0.2")
    span = high - low or abs(high)
    # The step is 1, 2 or 5 times a power of ten: the least that covers the span in six steps.
    unit = Decimal(10) ** (span / 6).adjusted()
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 6 >= span)
    first = math.floor(low / step)
    last = max(math.ceil(high / step), first + 1)
    return first * step, last * step, step


def choose_stops(sweep: Sweep, most: int) -> list[float]:
    """Round numbers, up to `most` observed scores, and infinity, rising.

    With more scores than that, those chosen are evenly spaced along the ROC curve, so that a
    rare class gets as many stops as a common one. Corners of its convex hull are added, since
    those are the best thresholds: among them is the one that finds most with no false alarm.
    """
    rows = np.arange(1, len(sweep.thresholds))
    if len(rows) > most:
        rows = _rows_along_curve(sweep, most)
    low, high, step = score_axis(sweep)
    stops_per_tick = 4 if len(rows) <= 30 else 20
    round_numbers = _steps(low, high, step / stops_per_tick)
    observed = [short_threshold(sweep, row) for row in rows.tolist()]
    return sorted({*round_numbers, *observed, math.inf})


def _rows_along_curve(sweep: Sweep, most: int) -> Array:
    """`most` rows evenly spaced along the ROC curve, and about a fifth as many of its corners."""
    travelled = sweep.tpr + sweep.fpr  # From 0 at one end of the curve to 2 at the other.
    spaced = travelled.searchsorted(np.linspace(0, 2, most))
    hull = convex_hull(sweep.fp, sweep.tp)
    stride = math.ceil(5 * len(hull) / most)
    corners = [*hull[:2], *hull[::stride], *hull[-2:]]
    return np.unique(np.clip([*spaced, *corners], 1, None))  # Row 0 is infinity, not a score.


def _steps(low: Decimal, high: Decimal, step: Decimal) -> list[float]:
    """The numbers from `low` to `high`, both included, that are `step` apart."""
    return [float(low + n * step) for n in range(int((high - low) / step) + 1)]


def short_threshold(sweep: Sweep, row: int) -> float:
    """The score of this row, rounded down as far as it can be and still flag the same cases."""
    score = Decimal(str(sweep.thresholds[row]))
    for digits in range(3, 18):
        place = Decimal(10) ** (score.adjusted() - digits + 1)
        short = float((score / place).to_integral_value(ROUND_FLOOR) * place)
        if sweep._rows_at(short) == row:
            return short
    return float(score)


def written(threshold: float) -> str:
    """A threshold in full, so that the number on screen is the number used."""
    # Adding 0 turns -0.0 into 0.0.
    return repr(threshold + 0.0).removesuffix(".0").replace("inf", "∞")


def counts_table(sweep: Sweep, stops: list[float]) -> Spec:
    """Each stop's threshold, its place along the score axis, and its four counts."""
    rows = sweep._rows_at(stops)
    return {
        "thresholds": [repr(stop).replace("inf", "Infinity") for stop in stops],
        "labels": [written(stop) for stop in stops],
        "places": places(sweep, stops),
        **{cell: getattr(sweep, cell)[rows].tolist() for cell in CELLS},
    }


def places(sweep: Sweep, values: list[float]) -> list[float]:
    """From 0 at the left end of the axis to 1 at the right; just outside for what lies beyond."""
    low, high, _ = score_axis(sweep)
    found = [float((Decimal(value) - low) / (high - low)) for value in values]
    return [round(min(max(place, -0.03), 1.03), 4) for place in found]


def ticks(sweep: Sweep) -> list[tuple[float, str]]:
    """The place and the label of each tick."""
    low, high, step = score_axis(sweep)
    values = _steps(low, high, step)
    return list(zip(places(sweep, values), map(written, values), strict=True))
