"""The confusion matrix at every threshold."""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from cutline._inputs import Array, Cases, check_between, check_scores, check_threshold, check_whole
from cutline._metrics.auc import area_under, delong_interval
from cutline._metrics.bootstrap import Bootstrap, resampled_gains, summarise
from cutline._metrics.confusion import Confusion
from cutline._metrics.costs import first_lowest
from cutline._metrics.counting import count_at_each_score
from cutline._metrics.intervals import Interval
from cutline._metrics.rates import CELLS, Rates

if TYPE_CHECKING:
    import pandas as pd

SUMMARIES = ("youden", "f1", "accuracy", "balanced_accuracy", "mcc", "kappa")
BACKWARDS = (
    "The AUC is under 0.5: negatives tend to score higher than positives. "
    "Check that the scores are for the positive class, and that it is the right one."
)


class Sweep(Rates[Array]):
    """The four counts, and every rate, as the threshold falls through the scores.

    A case is flagged when its score is at or above the threshold. `thresholds` starts at infinity,
    where nothing is flagged, and then has each distinct score, falling. `pos_label` may be left
    out for booleans, {0, 1} and {-1, 1}. A case of weight 2 counts as two cases.

    >>> s = Sweep([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4])
    >>> s.thresholds, s.tp, s.fp
    (array([inf, 0.8, 0.4, 0.1]), array([0, 1, 2, 2]), array([0, 0, 1, 2]))
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
    ) -> None:
        cases = check_scores(y_true, y_score, pos_label, sample_weight)
        self.thresholds, self.tp, self.fp = count_at_each_score(cases)
        self.names = cases.names

    @classmethod
    def _from_counts(cls, thresholds: Array, tp: Array, fp: Array, names: tuple[str, str]) -> Self:
        sweep = cls.__new__(cls)
        sweep.thresholds, sweep.tp, sweep.fp, sweep.names = thresholds, tp, fp, names
        return sweep

    @classmethod
    def _from_cases(cls, cases: Cases) -> Self:
        return cls._from_counts(*count_at_each_score(cases), cases.names)

    @cached_property
    def fn(self) -> Array:  # type: ignore[override]
        """The positives that are not flagged."""
        return np.asarray(self.tp[-1] - self.tp)

    @cached_property
    def tn(self) -> Array:  # type: ignore[override]
        """The negatives that are not flagged."""
        return np.asarray(self.fp[-1] - self.fp)

    def _total(self, cells: list[str]) -> Array:
        # A class is the same size at every threshold, so its size need not be added up each time.
        if cells == ["tp", "fn"]:
            return np.broadcast_to(self.tp[-1], self.tp.shape)
        if cells == ["fp", "tn"]:
            return np.broadcast_to(self.fp[-1], self.fp.shape)
        return super()._total(cells)

    def _rows_at(self, thresholds: ArrayLike) -> Array:
        """For each threshold, the row of the lowest score that reaches it."""
        with np.errstate(over="ignore"):  # Compare in the scores' own precision, as NumPy does.
            cuts = np.asarray(thresholds, dtype=self.thresholds.dtype)
        return len(self.thresholds) - 1 - np.searchsorted(self.thresholds[::-1], cuts)

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix from flagging each case with score >= threshold.

        >>> Sweep([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]).at(0.5)
        Confusion(tp=1, fn=1, fp=0, tn=2)
        """
        row = self._rows_at(check_threshold(threshold))
        return Confusion(names=self.names, **{cell: getattr(self, cell)[row] for cell in CELLS})

    @property
    def auc(self) -> float:
        """The area under the ROC curve: the sum of each step in FPR times the mean TPR across it.

        >>> Sweep([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]).auc
        0.875
        """
        return float(area_under(np.diff(self.tp), np.diff(self.fp)))

    @property
    def average_precision(self) -> float:
        """The sum of each step in recall times the precision reached there, not a trapezoid.

        >>> round(Sweep([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]).average_precision, 3)
        0.833
        """
        return float((np.diff(self.tp) * self.ppv[1:]).sum() / self.tp[-1])

    def best_threshold(self, metric: str = "youden") -> float:
        """The threshold at which `metric` is highest. Of several that tie, the highest wins.

        `metric` is "youden", "f1", "accuracy", "balanced_accuracy", "mcc" or "kappa". The result is
        an observed score, or infinity if it is best to flag nothing. Choose on validation data.

        >>> Sweep([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]).best_threshold("f1")
        0.4
        """
        if metric not in SUMMARIES:
            raise ValueError(f"Cannot maximise {metric!r}. Choose from {', '.join(SUMMARIES)}.")
        values = getattr(self, metric)
        if np.isnan(values).all():
            raise ValueError(
                f"{metric} is undefined at every threshold, because all the scores are equal. "
                "Check the score column."
            )
        return float(self.thresholds[first_lowest(-values, scale=1)])

    def cheapest_threshold(self, *, cost_fp: float, cost_fn: float) -> float:
        """The threshold with the lowest cost_fp FP + cost_fn FN. Of ties, the highest wins.

        >>> Sweep([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]).cheapest_threshold(cost_fp=1, cost_fn=9)
        0.4
        """
        cost_fp = check_between("cost_fp", cost_fp, 0, np.inf)
        cost_fn = check_between("cost_fn", cost_fn, 0, np.inf)
        if cost_fp == cost_fn == 0:
            raise ValueError("Both costs are 0, so every threshold is free. Raise one of them.")
        costs = cost_fp * self.fp + cost_fn * self.fn
        return float(self.thresholds[first_lowest(costs, scale=costs.min())])

    def auc_interval(self, level: float = 0.95, method: str = "delong") -> Interval:
        """DeLong's interval, AUC ± z √(var(V₊) / P + var(V₋) / N), clipped to lie from 0 to 1.

        For each of the P positives, V₊ is the share of negatives that it outscores, a tie counting
        half. For each of the N negatives, V₋ is the share of positives that outscore it.

        With `method="logit"`, the same standard error is used on the scale log(AUC / (1 - AUC)).
        That interval needs no clipping, and is the better one with few cases or a high AUC.

        >>> low, high = Sweep([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6]).auc_interval()
        >>> round(low, 4), high
        (0.5809, 1.0)
        """
        if method not in ("delong", "logit"):
            raise ValueError(f'method must be "delong" or "logit", not {method!r}.')
        return delong_interval(*self._gains(), level, logit=method == "logit")

    def bootstrap(
        self,
        statistic: "str | Callable[[Sweep], ArrayLike]" = "auc",
        *,
        resamples: int = 2000,
        level: float = 0.95,
        seed: int = 0,
        stratified: bool = True,
    ) -> Bootstrap:
        """A statistic on many redrawn test sets, and the middle `level` of its values.

        `statistic` is "auc", "average_precision", or a function from a `Sweep` to a number or an
        array. Cases are drawn with replacement. If `stratified`, each class keeps its size, which
        suits AUC, TPR and FPR. Use `stratified=False` for precision, AP, accuracy or cost: the
        prevalence then varies, as it does between random test sets. A resample that lacks a class
        is drawn again.

        >>> s = Sweep([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6])
        >>> result = s.bootstrap(lambda resampled: resampled.at(4).tpr)
        >>> len(result.values), result.high
        (2000, 1.0)
        """
        if not (callable(statistic) or statistic in ("auc", "average_precision")):
            raise ValueError(
                f'statistic must be "auc", "average_precision" or a function, not {statistic!r}. '
                "For a rate, give its threshold too, as in lambda s: s.at(0.5).f1."
            )
        batches = resampled_gains(*self._gains(), resamples, seed, stratified=stratified)
        if statistic == "auc":  # The area can be had for a whole batch at once.
            areas = (area for batch in batches for area in area_under(*batch).tolist())
            return summarise(areas, level)
        measure = attrgetter(statistic) if isinstance(statistic, str) else statistic
        gains = (pair for batch in batches for pair in zip(*batch, strict=True))
        return summarise((measure(self._with_gains(*pair)) for pair in gains), level)

    def _gains(self) -> tuple[Array, Array]:
        """How many positives and how many negatives were observed at each score."""
        check_whole([self.tp, self.fp])
        return np.diff(self.tp).astype(np.int64), np.diff(self.fp).astype(np.int64)

    def _rising(self) -> tuple[Array, Array, Array]:
        """Each score from the lowest up, and the weight of the positives and negatives there."""
        positives, negatives = (np.diff(count)[::-1].astype(float) for count in (self.tp, self.fp))
        return self.thresholds[:0:-1].astype(float), positives, negatives

    def _with_gains(self, positives: Array, negatives: Array) -> Self:
        """A sweep of the same scores with these counts at each. A score with none is dropped."""
        rows = np.append(True, positives + negatives > 0)
        tp, fp = (np.append(0, gain.cumsum())[rows] for gain in (positives, negatives))
        return self._from_counts(self.thresholds[rows], tp, fp, self.names)

    def to_frame(self) -> "pd.DataFrame":
        """A table with one row per threshold: the four counts, TPR, FPR and PPV.

        >>> Sweep([1, 0], [0.8, 0.1]).to_frame()
           threshold  tp  fn  fp  tn  tpr  fpr  ppv
        0        inf   0   1   0   1  0.0  0.0  NaN
        1        0.8   1   0   0   1  1.0  0.0  1.0
        2        0.1   1   0   1   0  1.0  1.0  0.5
        """
        import pandas as pd

        columns = {name: getattr(self, name) for name in (*CELLS, "tpr", "fpr", "ppv")}
        return pd.DataFrame({"threshold": self.thresholds, **columns})

    def __repr__(self) -> str:
        auc = self.auc
        summary = (
            f"<Sweep: {self.tp[-1]:,} positives, {self.fp[-1]:,} negatives, "
            f"{len(self.thresholds):,} thresholds, AUC {auc:.3f}>"
        )
        return f"{summary}\n{BACKWARDS}" if auc < 0.5 else summary
