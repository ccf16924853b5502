"""The threshold explorer."""

from collections.abc import Sequence
from typing import Any

from ipywidgets import Layout, SelectionSlider, jslink
from numpy.typing import ArrayLike
from traitlets import Float, observe

from cutline._confusion import Confusion
from cutline._inputs import check_scores, check_threshold
from cutline._sweep import BACKWARDS, Sweep
from cutline._wording import fraction
from cutline.widgets._assets import Spec
from cutline.widgets._figure import Figure
from cutline.widgets._stops import choose_stops, written
from cutline.widgets._tables import check_images, counts_table, examples_table, scores_table

PANELS = ("scores", "roc", "pr", "matrix", "rates")


class Threshold(Float):  # type: ignore[type-arg]
    """A trait that takes the same values as `Sweep.at`."""

    def validate(self, obj: Any, value: Any) -> float:
        return check_threshold(value)


class ThresholdExplorer(Figure):
    """One threshold, and all that it changes: the scores, the matrix, the curves and the rates.

    `threshold` can be set to any number and observed; `slider` is the ipywidgets control, and
    `confusion` the matrix on show. `panels` picks from "scores", "roc", "pr", "matrix" and "rates".
    `rates` names the formulas to show, and `show_area` shades the area under each curve. With
    `images`, a grey image a case, the cases nearest the line appear beside it.

    >>> e = ThresholdExplorer([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4])
    >>> e.threshold = 0.3
    >>> e.confusion
    Confusion(tp=2, fn=0, fp=1, tn=1)
    """

    threshold = Threshold()

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        pos_label: object = None,
        threshold: float = 0.5,
        *,
        title: str = "Move the threshold",
        panels: Sequence[str] = ("scores", "roc", "matrix", "rates"),
        rates: Sequence[str] = ("tpr", "fpr", "precision", "accuracy"),
        show_area: bool = True,
        images: ArrayLike | None = None,
    ) -> None:
        if not set(panels) <= set(PANELS):
            raise ValueError(f"panels must be a list drawn from {PANELS}, not {panels!r}.")
        self._cases = check_scores(y_true, y_score, pos_label)
        self._sweep = sweep = Sweep._from_cases(self._cases)
        count = len(self._cases.scores)
        self._images = None if images is None else check_images(images, count)
        # In a large set each stop brings its own images, so fewer stops keep the page small.
        self._fixed_stops = choose_stops(sweep, 300 if images is None or count <= 1200 else 30)
        self._stops: list[float] = []
        self._moving = False
        self.slider = SelectionSlider(
            options=[0], description="Threshold", layout=Layout(width="auto", max_width="60em")
        )
        spec = {
            "title": str(title),
            "names": sweep.names,
            "panels": list(panels),
            "rates": [fraction(rate) for rate in ([rates] if isinstance(rates, str) else rates)],
            "scores": scores_table(sweep),
            "areas": {"roc": sweep.auc, "pr": sweep.average_precision} if show_area else {},
            "caution": BACKWARDS if sweep.auc < 0.5 else "",
        }
        super().__init__("threshold", spec, controls=[self.slider])
        self.threshold = threshold
        self._move_slider()
        # The browser carries the slider's position to the drawing, with no wait for the kernel.
        self._link = jslink((self.slider, "index"), (self._view, "position"))
        self.slider.observe(self._follow_slider, "value")

    @property
    def confusion(self) -> Confusion:
        """The confusion matrix at the current threshold."""
        return self._sweep.at(self.threshold)

    def _follow_slider(self, change: Any) -> None:
        if not self._moving:
            self.threshold = change.new

    @observe("threshold")
    def _move_slider(self, _change: Any = None) -> None:
        if self._stops and self.slider.value == self.threshold:
            return  # The slider led. An answer would jerk it back while it is being dragged.
        self._moving = True
        try:
            with self.slider.hold_sync(), self._view.hold_sync():
                if self.threshold not in self._stops:
                    self._stops = sorted({*self._fixed_stops, self.threshold})
                    self.slider.options = [(written(stop), stop) for stop in self._stops]
                    self._view.spec = {**self._view.spec, **self._tables()}
                self.slider.index = self._view.position = self._stops.index(self.threshold)
        finally:
            self._moving = False

    def _tables(self) -> Spec:
        stops = counts_table(self._sweep, self._stops)
        if self._images is None:
            return {"stops": stops}
        flagged = [tp + fp for tp, fp in zip(stops["tp"], stops["fp"], strict=True)]
        return {"stops": stops, "examples": examples_table(self._cases, self._images, flagged)}

    def _page_spec(self) -> Spec:
        return {**self._view.spec, "start": self._stops.index(self.threshold)}
