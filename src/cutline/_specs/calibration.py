"""The reliability diagram, Brier score and log loss, for each bend of the scores."""

from collections.abc import Sequence

import numpy as np

from cutline._html import Spec
from cutline._inputs import Array, check_between
from cutline._metrics.reliability import bend, brier_score, log_loss, pooled, reliability
from cutline._metrics.sweep import Sweep

BENDS = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5)
TITLE = "Scores as probabilities"


def calibration_spec(
    sweep: Sweep,
    bends: Sequence[float] = BENDS,
    *,
    bins: int = 10,
    least: int = 1,
    widest: float = 1,
    title: str = TITLE,
) -> Spec:
    """The table for calibration.js, with one row per bend. The slider starts nearest to 1."""
    lowest, highest = sweep.thresholds[-1], sweep.thresholds[1]
    if lowest < 0 or highest > 1:
        raise ValueError(
            f"Calibration needs probabilities from 0 to 1, but the scores run from {lowest} to "
            f"{highest}. Use a column of predict_proba, and write 95% as 0.95."
        )
    if not isinstance(bins, int | np.integer) or not 2 <= bins <= 50:
        raise ValueError(f"bins must be a whole number from 2 to 50, not {bins!r}.")
    if np.ndim(bends) != 1 or not len(bends):
        raise ValueError(f"bends must list one or more numbers, such as [1], not {bends!r}.")
    powers = sorted({check_between("Each bend", k, 0, np.inf, ends=False) for k in bends})
    scores, positives, negatives = sweep._rising()
    floor = float(np.finfo(sweep.thresholds.dtype).eps)
    return {
        "title": str(title),
        "slider": {
            "name": "Bend",
            "labels": [f"{k:g} ({_manner(k)})" for k in powers],
            "start": int(np.abs(np.log(powers)).argmin()),
        },
        "rows": [
            _row(bend(scores, k), positives, negatives, bins, least, floor, widest) for k in powers
        ],
        "roc": _roc_points(sweep),
        "least": least,
        "top": 1,  # Where the reliability diagram's axes end.
        "widest": widest,  # And where the histogram's does.
        "auc": sweep.auc,
        "prevalence": float(sweep.tp[-1] / (sweep.tp[-1] + sweep.fp[-1])),
        "certainAndWrong": _certain_and_wrong(scores, positives, negatives),
    }


def _roc_points(sweep: Sweep) -> list[list[float]]:
    """Up to 400 points, each an FPR and a TPR, that are evenly spaced along the ROC curve."""
    travelled = sweep.tpr + sweep.fpr
    rows = np.unique(np.searchsorted(travelled, np.linspace(0, 2, 400)))
    points: list[list[float]] = (
        np.column_stack([sweep.fpr[rows], sweep.tpr[rows]]).round(4).tolist()
    )
    return points


def _certain_and_wrong(scores: Array, positives: Array, negatives: Array) -> float:
    """How many positives scored 0 and negatives scored 1. Any makes the log loss infinite."""
    return float(positives[scores == 0].sum() + negatives[scores == 1].sum())


def _manner(power: float) -> str:
    if power == 1:
        return "unbent"
    return "overconfident" if power > 1 else "underconfident"


def _row(
    scores: Array,
    positives: Array,
    negatives: Array,
    bins: int,
    least: int,
    floor: float,
    widest: float,
) -> Spec:
    points = reliability(scores, positives, negatives, bins, widest)
    return {
        "sizes": [point.size for point in points],
        "points": [list(point) for point in pooled(points, least)],
        "brier": brier_score(scores, positives, negatives),
        "logLoss": log_loss(scores, positives, negatives, floor),
    }
