"""Every rate, written once, for one confusion matrix or for an array of them."""

from typing import Generic, TypeVar, cast

import numpy as np

from cutline._inputs import Array, check_between

Count = TypeVar("Count", float, Array)

CELLS = ("tp", "fn", "fp", "tn")

# Most rates are a share: these cells, out of those cells.
SHARES = {
    "tpr": (["tp"], ["tp", "fn"]),
    "fnr": (["fn"], ["tp", "fn"]),
    "fpr": (["fp"], ["fp", "tn"]),
    "tnr": (["tn"], ["fp", "tn"]),
    "ppv": (["tp"], ["tp", "fp"]),
    "fdr": (["fp"], ["tp", "fp"]),
    "npv": (["tn"], ["fn", "tn"]),
    "false_omission_rate": (["fn"], ["fn", "tn"]),
    "accuracy": (["tp", "tn"], ["tp", "fn", "fp", "tn"]),
    "prevalence": (["tp", "fn"], ["tp", "fn", "fp", "tn"]),
}
SHARES |= {
    "recall": SHARES["tpr"],
    "sensitivity": SHARES["tpr"],
    "specificity": SHARES["tnr"],
    "precision": SHARES["ppv"],
}


def share_cells(rate: str) -> tuple[list[str], list[str]]:
    """The cells above and below the line in a rate's fraction."""
    if rate not in SHARES:
        raise ValueError(f"{rate!r} is not a share of cases. Choose from {', '.join(SHARES)}.")
    return SHARES[rate]


def ratio(top: Count, bottom: Count | float) -> Count:
    """Divide, and let 0/0 be NaN without a warning."""
    with np.errstate(divide="ignore", invalid="ignore"):
        result = np.true_divide(top, bottom)
    return cast(Count, result if np.ndim(result) else float(result))


class Rates(Generic[Count]):
    """The rates of four counts: numbers on a `Confusion`, and arrays on a `Sweep`.

    A rate of 0/0 is NaN. The examples use ``c = Confusion(tp=6, fn=7, fp=3, tn=14)``.
    """

    tp: Count
    fn: Count
    fp: Count
    tn: Count

    def _total(self, cells: list[str]) -> Count:
        first, *rest = (getattr(self, cell) for cell in cells)
        return cast(Count, sum(rest, first))

    def _share(self, rate: str) -> Count:
        part, whole = SHARES[rate]
        return ratio(self._total(part), self._total(whole))

    def _floats(self) -> tuple[Count, Count, Count, Count]:
        # Products of large counts would overflow, and of tiny ones vanish. A power of 2 is exact.
        scale = 2.0 ** -np.frexp(self._total(list(CELLS)))[1]
        return self.tp * scale, self.fn * scale, self.fp * scale, self.tn * scale

    @property
    def tpr(self) -> Count:
        """True positive rate, TP / (TP + FN). Also `recall` and `sensitivity`.

        >>> round(c.tpr, 3)
        0.462
        """
        return self._share("tpr")

    @property
    def fnr(self) -> Count:
        """False negative rate, FN / (TP + FN): the share of positives missed.

        >>> round(c.fnr, 3)
        0.538
        """
        return self._share("fnr")

    @property
    def fpr(self) -> Count:
        """False positive rate, FP / (FP + TN): the share of negatives flagged.

        >>> round(c.fpr, 3)
        0.176
        """
        return self._share("fpr")

    @property
    def tnr(self) -> Count:
        """True negative rate, TN / (FP + TN). Also `specificity`.

        >>> round(c.tnr, 3)
        0.824
        """
        return self._share("tnr")

    @property
    def ppv(self) -> Count:
        """Positive predictive value, TP / (TP + FP). Also `precision`.

        >>> round(c.ppv, 3)
        0.667
        """
        return self._share("ppv")

    @property
    def fdr(self) -> Count:
        """False discovery rate, FP / (TP + FP): the share of flags that are wrong.

        >>> round(c.fdr, 3)
        0.333
        """
        return self._share("fdr")

    @property
    def npv(self) -> Count:
        """Negative predictive value, TN / (FN + TN).

        >>> round(c.npv, 3)
        0.667
        """
        return self._share("npv")

    @property
    def false_omission_rate(self) -> Count:
        """The share of unflagged cases that are positive, FN / (FN + TN).

        >>> round(c.false_omission_rate, 3)
        0.333
        """
        return self._share("false_omission_rate")

    @property
    def accuracy(self) -> Count:
        """The share of predictions that are right, (TP + TN) / (TP + FN + FP + TN).

        >>> round(c.accuracy, 3)
        0.667
        """
        return self._share("accuracy")

    @property
    def prevalence(self) -> Count:
        """The share of cases that are positive, (TP + FN) / (TP + FN + FP + TN).

        >>> round(c.prevalence, 3)
        0.433
        """
        return self._share("prevalence")

    recall = sensitivity = tpr
    specificity = tnr
    precision = ppv

    @property
    def balanced_accuracy(self) -> Count:
        """The mean of the two classes' accuracies, (TPR + TNR) / 2.

        >>> round(c.balanced_accuracy, 3)
        0.643
        """
        return ratio(self.tpr + self.tnr, 2)

    @property
    def youden(self) -> Count:
        """Youden's J, TPR - FPR: the height of the ROC point above the diagonal.

        >>> round(c.youden, 3)
        0.285
        """
        return self.tpr - self.fpr

    @property
    def f1(self) -> Count:
        """The harmonic mean of precision and recall, 2 TP / (2 TP + FN + FP).

        >>> round(c.f1, 3)
        0.545
        """
        return self.f_beta(1)

    def f_beta(self, beta: float) -> Count:
        """(1 + b²) TP / ((1 + b²) TP + b² FN + FP). A `beta` (b) above 1 favours recall.

        >>> round(c.f_beta(2), 3)
        0.492
        """
        weight = check_between("beta", beta, 0, np.inf) ** 2
        return ratio((1 + weight) * self.tp, (1 + weight) * self.tp + weight * self.fn + self.fp)

    @property
    def mcc(self) -> Count:
        """Matthews correlation, (TP TN - FP FN) / √((TP + FN)(FP + TN)(TP + FP)(FN + TN)).

        >>> round(c.mcc, 3)
        0.308
        """
        tp, fn, fp, tn = self._floats()
        spread: Count = np.sqrt((tp + fn) * (fp + tn) * (tp + fp) * (fn + tn))
        return ratio(tp * tn - fp * fn, spread)

    @property
    def kappa(self) -> Count:
        """Cohen's kappa, (accuracy - chance) / (1 - chance).

        Chance is the accuracy expected from flagging as many cases at random. In counts, kappa is
        2 (TP TN - FP FN) / ((TP + FP)(FP + TN) + (TP + FN)(FN + TN)).

        >>> round(c.kappa, 3)
        0.296
        """
        tp, fn, fp, tn = self._floats()
        room: Count = (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn)
        return ratio(2 * (tp * tn - fp * fn), room)

    @property
    def positive_likelihood_ratio(self) -> Count:
        """TPR / FPR: the factor by which a flag multiplies the odds of being positive.

        >>> round(c.positive_likelihood_ratio, 3)
        2.615
        """
        return ratio(self.tpr, self.fpr)

    @property
    def negative_likelihood_ratio(self) -> Count:
        """FNR / TNR: the factor by which no flag multiplies the odds of being positive.

        >>> round(c.negative_likelihood_ratio, 3)
        0.654
        """
        return ratio(self.fnr, self.tnr)
