"""The AUC as a chance, found by drawing pairs."""

import numpy as np
from numpy.typing import ArrayLike

from cutline._inputs import Array, Cases, check_scores
from cutline._sweep import Sweep
from cutline.widgets._assets import Spec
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
        cases = check_scores(y_true, y_score, pos_label)
        sweep = Sweep._from_cases(cases)
        across, up = np.random.default_rng(seed).random((2, DRAWS))
        positives, negatives = _pick(cases, True, up), _pick(cases, False, across)
        rows = np.unique(np.linspace(0, len(sweep.tp) - 1, CORNERS).round().astype(int))
        spec: Spec = {
            "title": str(title),
            "names": cases.names,
            "auc": sweep.auc,
            "curve": np.column_stack([sweep.fpr, sweep.tpr])[rows].round(4).tolist(),
            "places": np.column_stack([across, up]).round(3).tolist(),
            "positives": [float(f"{score:.4g}") for score in positives],
            "negatives": [float(f"{score:.4g}") for score in negatives],
            "orders": ((positives > negatives).astype(int) - (positives < negatives)).tolist(),
        }
        super().__init__("pairs", spec)


def _pick(cases: Cases, positive: bool, places: Array) -> Array:
    """The scores at these places along one class, lined up from highest at 0 to lowest at 1."""
    scores = np.sort(cases.scores[cases.is_positive == positive])[::-1]
    return np.asarray(scores[(places * len(scores)).astype(int)])
