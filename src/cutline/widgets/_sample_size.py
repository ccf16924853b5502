"""How the doubt about a result shrinks as the test set grows."""

import numpy as np
from numpy.typing import ArrayLike

from cutline._inputs import Cases, check_scores, check_threshold
from cutline._metrics.sweep import Sweep
from cutline._specs.sample_size import SIZES, sample_size_spec
from cutline.widgets._figure import Figure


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
