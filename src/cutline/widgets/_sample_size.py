"""How the doubt about a result shrinks as the test set grows."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec
from cutline._inputs import Array, Cases, check_scores, check_threshold
from cutline._metrics.sweep import Sweep
from cutline.widgets._figure import Figure

SIZES = (30, 50, 100, 150, 250, 500, 1000, 2500, 5000, 10_000)
FPRS = np.arange(101) / 100
RESAMPLES = 500


class SampleSizeExplorer(Figure):
    """Grow a test set, and watch the 95% intervals of accuracy, AUC and the ROC curve narrow.

    The cases are shuffled once, by `seed`, and each size takes the first so many. Sizes with fewer
    than two cases of a class are left out. Accuracy is measured at `threshold`, and the AUC has
    its logit interval.

    >>> SampleSizeExplorer([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6], threshold=4)
    <SampleSizeExplorer: A growing test set>
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        pos_label: object = None,
        threshold: float = 0.5,
        *,
        seed: int = 0,
        title: str = "A growing test set",
    ) -> None:
        cases = check_scores(y_true, y_score, pos_label)
        threshold = check_threshold(threshold)
        order = np.random.default_rng(seed).permutation(len(cases.scores))
        positive, scores = cases.is_positive[order], cases.scores[order]
        sizes = [n for n in SIZES if n < len(order) and 2 <= positive[:n].sum() <= n - 2]
        samples = [Cases(positive[:n], scores[:n], None, cases.names) for n in (*sizes, len(order))]
        sweeps = [Sweep._from_cases(sample) for sample in samples]
        super().__init__("sample-size", sample_size_spec(sweeps, threshold, seed, title))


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
