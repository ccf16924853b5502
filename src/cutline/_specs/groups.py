"""Each group's counts and intervals, at thresholds that all the groups share."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec
from cutline._inputs import Array, check_threshold
from cutline._metrics.groups import Group
from cutline._metrics.intervals import wilson
from cutline._metrics.rates import CELLS, share_cells
from cutline._metrics.sweep import Sweep
from cutline._specs.stops import short_threshold, written

TITLE = "Compare the groups"
# Each rate's heading, and the cells above and below the line in its fraction.
RATES = {
    "Share flagged": (["tp", "fp"], list(CELLS)),
    "TPR": share_cells("tpr"),
    "FPR": share_cells("fpr"),
    "Precision": share_cells("precision"),
}
# Every group has a row at every stop, so more groups get fewer stops and the page stays small.
MOST_ROWS = 1000
MOST_STOPS = 200


def group_spec(groups: Sequence[Group], threshold: float, *, title: str = TITLE) -> Spec:
    """The table for groups.js. The sliders start at `threshold`, which is always a stop."""
    threshold = check_threshold(threshold)
    stops = sorted({*_shared_stops(groups), threshold})
    return {
        "title": str(title),
        "weighted": any(group.is_weighted for group in groups),
        "rates": [
            {"name": name, "part": part, "whole": whole} for name, (part, whole) in RATES.items()
        ],
        "labels": [written(stop) for stop in stops],
        "start": stops.index(threshold),
        "groups": [_group_table(group, stops) for group in groups],
    }


def _shared_stops(groups: Sequence[Group]) -> list[float]:
    """Every score if there are few, or else some from all along each group's ROC curve."""
    most = min(MOST_STOPS, MOST_ROWS // len(groups))
    scores = np.unique(np.concatenate([_spaced_scores(group, most) for group in groups]))
    kept = np.unique(np.linspace(0, len(scores) - 1, most).round().astype(int))
    thresholds = np.insert(scores[kept][::-1], 0, np.inf)
    counts = [_counts(group, thresholds) for group in groups]
    tp, fp = (np.sum([one[cell] for one in counts], axis=0) for cell in ("tp", "fp"))
    pooled = Sweep._from_counts(thresholds, tp, fp, groups[0].sweep.names)
    return [math.inf, *(short_threshold(pooled, row) for row in range(1, len(thresholds)))]


def _spaced_scores(group: Group, most: int) -> Array:
    """Up to about `most` of a group's scores, the lowest among them."""
    sweep = group.sweep
    if len(sweep.thresholds) <= most + 1:
        return sweep.thresholds[1:]
    travelled = sweep.tp / (group.positives or 1) + sweep.fp / (group.negatives or 1)
    rows = travelled.searchsorted(np.linspace(0, travelled[-1], most))
    return sweep.thresholds[[*rows.clip(1), -1]]


def _counts(group: Group, thresholds: ArrayLike) -> dict[str, Array]:
    rows = group.sweep._rows_at(thresholds)
    tp, fp = group.sweep.tp[rows], group.sweep.fp[rows]
    return {"tp": tp, "fn": group.positives - tp, "fp": fp, "tn": group.negatives - fp}


def _group_table(group: Group, stops: list[float]) -> Spec:
    """A group's TP and FP at each stop. The first stop flags every case, so it gives the totals."""
    counts, auc = _counts(group, stops), group.auc
    intervals = None
    if not group.is_weighted:  # Wilson's interval is for counted cases, not for sums of weights.
        intervals = [_ends(counts, part, whole) for part, whole in RATES.values()]
    return {
        "name": group.name,
        "rows": group.rows,
        "prevalence": group.at(math.inf).prevalence,
        "auc": None if math.isnan(auc) else auc,
        "tp": counts["tp"].tolist(),
        "fp": counts["fp"].tolist(),
        "intervals": intervals,
    }


def _ends(counts: dict[str, Array], part: list[str], whole: list[str]) -> list[int | None]:
    """The low and then the high end of a rate's interval at each stop, in thousandths."""
    above = np.sum([counts[cell] for cell in part], axis=0).tolist()
    below = np.sum([counts[cell] for cell in whole], axis=0).tolist()
    ends = (end for k, n in zip(above, below, strict=True) for end in wilson(k, n, 0.95))
    return [None if math.isnan(end) else round(1000 * end) for end in ends]
