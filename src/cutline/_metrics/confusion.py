"""The confusion matrix: four counts."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from cutline._inputs import UNNAMED, Names, check_between, check_predictions, check_whole
from cutline._metrics.intervals import Interval, wilson
from cutline._metrics.rates import CELLS, Rates, share_cells


@dataclass(frozen=True, kw_only=True)
class Confusion(Rates[float]):
    """True and false positives and negatives, and the rates that follow from them.

    `names` says what to call the positive and the negative class on screen.

    >>> print(Confusion(tp=6, fn=7, fp=3, tn=14))
                       Predicted positive  Predicted negative
    Actually positive                TP 6                FN 7
    Actually negative                FP 3               TN 14
    """

    tp: float
    fn: float
    fp: float
    tn: float
    names: Names = field(default=UNNAMED, compare=False, repr=False)

    def __post_init__(self) -> None:
        for cell in CELLS:
            count = check_between(cell, getattr(self, cell), 0, np.inf)
            object.__setattr__(self, cell, int(count) if count.is_integer() else count)

    @classmethod
    def from_predictions(
        cls,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        pos_label: object = None,
        sample_weight: ArrayLike | None = None,
    ) -> Self:
        """Count the four outcomes, with `pos_label` as positive and all other labels negative.

        >>> Confusion.from_predictions(["cat", "cat", "dog"], ["cat", "dog", "dog"], "cat")
        Confusion(tp=1, fn=1, fp=0, tn=1)
        """
        positive, flagged, weights, names = check_predictions(
            y_true, y_pred, pos_label, sample_weight
        )
        # A case's two answers make a number from 0, for TN, to 3, for TP.
        tn, fp, fn, tp = np.bincount(2 * positive + flagged, weights, minlength=4)
        return cls(tp=tp, fn=fn, fp=fp, tn=tn, names=names)

    def at_prevalence(self, prevalence: float) -> Self:
        """The counts to expect from the same test on as many cases, this share of them positive.

        TPR and FPR are kept, so precision becomes p TPR / (p TPR + (1 - p) FPR).

        >>> test = Confusion(tp=95, fn=5, fp=5, tn=95)
        >>> round(test.at_prevalence(0.01).precision, 3)
        0.161
        """
        prevalence = check_between("prevalence", prevalence, 0, 1)
        if not 0 < self.prevalence < 1:
            raise ValueError(
                "This matrix lacks one of the two classes, so it does not say how the test "
                "treats that class. Measure the test on positives and negatives first."
            )
        total = self.tp + self.fn + self.fp + self.tn
        positives, negatives = total * prevalence, total * (1 - prevalence)
        return type(self)(
            tp=positives * self.tpr,
            fn=positives * self.fnr,
            fp=negatives * self.fpr,
            tn=negatives * self.tnr,
            names=self.names,
        )

    def interval(self, rate: str, level: float = 0.95) -> Interval:
        """The Wilson interval for a rate that is a share of cases, such as "tpr" or "accuracy".

        For k cases of n, it is (k + z²/2 ± z √(k (n - k) / n + z²/4)) / (n + z²). The counts must
        be cases that you observed, not those expected by `at_prevalence`.

        >>> low, high = Confusion(tp=6, fn=7, fp=3, tn=14).interval("tpr")
        >>> round(low, 3), round(high, 3)
        (0.232, 0.709)
        """
        part, whole = share_cells(rate)
        check_whole([getattr(self, cell) for cell in CELLS])
        return wilson(self._total(part), self._total(whole), level)

    def _counts(self) -> dict[str, str]:
        """Each cell's count, as text to show."""
        counts = {cell: getattr(self, cell) for cell in CELLS}
        return {
            cell: f"{n:,.2f}".removesuffix(".00") if n >= 1 else f"{n:.3g}"
            for cell, n in counts.items()
        }

    def __str__(self) -> str:
        tp, fn, fp, tn = (f"{cell.upper()} {count}" for cell, count in self._counts().items())
        positive, negative = self.names
        rows = [
            ["", f"Predicted {positive}", f"Predicted {negative}"],
            [f"Actually {positive}", tp, fn],
            [f"Actually {negative}", fp, tn],
        ]
        side, left, right = (max(map(len, column)) for column in zip(*rows, strict=True))
        return "\n".join(f"{a:<{side}}  {b:>{left}}  {c:>{right}}" for a, b, c in rows)

    def _repr_html_(self) -> str:
        from cutline._html import render  # Only a notebook needs this, and it loads Jinja.

        return render("matrix.html", names=self.names, counts=self._counts())
