"""Accuracy, AUC and the ROC curve, with their intervals, for each size of test set."""

import warnings

import numpy as np

from cutline._html import Spec
from cutline._inputs import Array
from cutline._metrics.sweep import Sweep

SIZES = (30, 50, 100, 150, 250, 500, 1000, 2500, 5000, 10_000)
FPRS = np.arange(101) / 100
RESAMPLES = 500


def sample_size_spec(sweeps: list[Sweep], threshold: float, seed: int, title: str) -> Spec:
    """The table for sample-size.js, with a row for the sweep of each size."""
    rows = [_sample_row(sweep, threshold, seed) for sweep in sweeps]
    return {"title": str(title), "fprs": FPRS.tolist(), "rows": rows}


def _heights(sweep: Sweep) -> Array:
    """The ROC curve's height at each of FPRS. Where it is upright, the top."""
    return np.asarray(np.interp(FPRS, sweep.fpr, sweep.tpr))


def _sample_row(sweep: Sweep, threshold: float, seed: int) -> Spec:
    with warnings.catch_warnings():  # The figure gives this warning itself, at the sizes it fits.
        warnings.filterwarnings("ignore", "DeLong's variance is 0")
        auc_interval = sweep.auc_interval(method="logit")
    matrix = sweep.at(threshold)
    band = sweep.bootstrap(_heights, resamples=RESAMPLES, seed=seed)
    lines = {"curve": _heights(sweep), "low": band.low, "high": band.high}
    return {
        "size": int(sweep.tp[-1] + sweep.fp[-1]),
        "positives": int(sweep.tp[-1]),
        "right": matrix.tp + matrix.tn,
        "accuracy": [matrix.accuracy, *matrix.interval("accuracy")],
        "auc": [sweep.auc, *auc_interval],
        **{name: heights.round(3).tolist() for name, heights in lines.items()},
    }
