"""Pairs of a positive and a negative, drawn at random."""

import numpy as np

from cutline._html import Spec
from cutline._inputs import Array
from cutline._metrics.sweep import Sweep

DRAWS = 1000
CORNERS = 300


def pairs_spec(sweep: Sweep, seed: int, title: str) -> Spec:
    """The table for pairs.js, with one row per drawn pair."""
    across, up = np.random.default_rng(seed).random((2, DRAWS))
    positives, negatives = _pick(sweep, sweep.tp, up), _pick(sweep, sweep.fp, across)
    rows = np.unique(np.linspace(0, len(sweep.tp) - 1, CORNERS).round().astype(int))
    return {
        "title": str(title),
        "names": sweep.names,
        "auc": sweep.auc,
        "curve": np.column_stack([sweep.fpr, sweep.tpr])[rows].round(4).tolist(),
        "places": np.column_stack([across, up]).round(3).tolist(),
        "positives": [float(f"{score:.4g}") for score in positives],
        "negatives": [float(f"{score:.4g}") for score in negatives],
        # 1 if the positive scores higher, -1 if it scores lower, and 0 for a tie.
        "orders": ((positives > negatives).astype(int) - (positives < negatives)).tolist(),
    }


def _pick(sweep: Sweep, flagged: Array, places: Array) -> Array:
    """The scores at these places along one class, lined up from highest at 0 to lowest at 1."""
    ranks = (places * flagged[-1]).astype(int)
    return np.asarray(sweep.thresholds[flagged.searchsorted(ranks, side="right")])
