"""All that the threshold explorer's panels look up."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cutline._html import Spec
from cutline._inputs import Array
from cutline._metrics.sweep import BACKWARDS, Sweep
from cutline._specs.images import image_sheet
from cutline._specs.stops import choose_stops, counts_table, places, score_axis, ticks
from cutline._wording import fraction

TITLE = "Move the threshold"
PANELS = ("scores", "roc", "pr", "matrix", "rates")
RATES = ("tpr", "fpr", "precision", "accuracy")
BINS = 50
NEAREST = 5
MOST_DOTS = 150
MOST_LEVELS = 24  # How many dots high the two classes may stand together.


class Examples(NamedTuple):
    """Each case's class and image, highest score first."""

    is_positive: Array
    images: Array


def threshold_spec(
    sweep: Sweep,
    threshold: float,
    *,
    title: str = TITLE,
    panels: Sequence[str] = PANELS,
    rates: Sequence[str] = RATES,
    show_area: bool = True,
    examples: Examples | None = None,
) -> Spec:
    """The table for threshold.js. The slider starts at `threshold`, which is always a stop."""
    if not set(panels) <= set(PANELS):
        raise ValueError(f"panels must be a list drawn from {PANELS}, not {panels!r}.")
    # In a large set each stop brings its own images, so fewer stops keep the page small.
    most = 30 if examples and len(examples.images) > 1200 else 300
    stops = sorted({*choose_stops(sweep, most), threshold})
    counts = counts_table(sweep, stops)
    auc = sweep.auc
    spec = {
        "title": str(title),
        "names": sweep.names,
        "panels": list(panels),
        "rates": [fraction(rate) for rate in ([rates] if isinstance(rates, str) else rates)],
        "scores": _scores(sweep),
        "areas": {"roc": auc, "pr": sweep.average_precision} if show_area else {},
        "caution": BACKWARDS if auc < 0.5 else "",
        "stops": counts,
        "start": stops.index(threshold),
    }
    if examples:
        spec["examples"] = _nearest(examples, np.add(counts["tp"], counts["fp"]))
    return spec


def _scores(sweep: Sweep) -> Spec:
    """For each class, one dot per case if they can be counted, or else a histogram."""
    table = {"ticks": ticks(sweep)}
    has_whole_counts = sweep.tp.dtype.kind == "i"
    if has_whole_counts and sweep.tp[-1] + sweep.fp[-1] <= MOST_DOTS:
        dots = [_dots(sweep, flagged) for flagged in (sweep.tp, sweep.fp)]
        tallest_stacks = [max(level + 1 for _, level in lane) for lane in dots]
        if sum(tallest_stacks) <= MOST_LEVELS:
            return {**table, "dots": dots}
    # A bin starts at its edge, as a flag does, so the highest possible score needs one more.
    low, high, _ = score_axis(sweep)
    edges = [float(low + (high - low) * n / BINS) for n in range(BINS + 1)]
    rows = sweep._rows_at([*edges, np.inf])
    return {
        **table,
        "bars": [(-np.diff(flagged[rows])).tolist() for flagged in (sweep.tp, sweep.fp)],
    }


def _dots(sweep: Sweep, flagged: Array) -> list[tuple[float, int]]:
    """The place and the height in its stack of each case of one class, highest score first."""
    stacks: Counter[int] = Counter()
    dots = []
    for place in places(sweep, np.repeat(sweep.thresholds[1:], np.diff(flagged)).tolist()):
        stack = round(place * BINS)
        dots.append((place, stacks[stack]))
        stacks[stack] += 1
    return dots


def _nearest(examples: Examples, flagged: Array) -> Spec:
    """The cases nearest the line at some stop, by rank of score, and one sheet of their images."""
    around = np.add.outer(flagged, np.arange(-NEAREST, NEAREST))
    ranks = np.unique(around.clip(0, len(examples.images) - 1))
    return {
        "nearest": NEAREST,
        "ranks": ranks.tolist(),
        "positive": examples.is_positive[ranks].astype(int).tolist(),
        **image_sheet(examples.images[ranks]),
    }
