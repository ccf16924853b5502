"""The AUC as a chance, found by drawing pairs."""

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec
from cutline._inputs import Array
from cutline._metrics.sweep import Sweep
from cutline.widgets._figure import Figure

DRAWS = 1000
CORNERS = 300


class PairExplorer(Figure):
    """Draw a positive and a negative at random, and watch the share in the right order settle.

    Each pair is also a point in the ROC square, beneath the curve when the positive scores higher.
    The reader can negate the scores. `seed` fixes the draws.

    >>> PairExplorer([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4])
    <PairExplorer: Drawing pairs>
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        pos_label: object = None,
        *,
        seed: int = 0,
        title: str = "Drawing pairs",
    ) -> None:
        super().__init__("pairs", pairs_spec(Sweep(y_true, y_score, pos_label), seed, title))


def pairs_spec(sweep: Sweep, seed: int, title: str) -> Spec:
    """The table for pairs.js, with a row a drawn pair."""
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
        "orders": ((positives > negatives).astype(int) - (positives < negatives)).tolist(),
    }


def _pick(sweep: Sweep, flagged: Array, places: Array) -> Array:
    """The scores at these places along one class, lined up from highest at 0 to lowest at 1."""
    ranks = (places * flagged[-1]).astype(int)
    return np.asarray(sweep.thresholds[flagged.searchsorted(ranks, side="right")])
