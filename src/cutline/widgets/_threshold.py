"""The threshold explorer."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ipywidgets import Layout, SelectionSlider, jslink
from numpy.typing import ArrayLike
from traitlets import Float, observe

from cutline._html import Spec
from cutline._inputs import check_scores, check_threshold
from cutline._metrics.confusion import Confusion
from cutline._metrics.sweep import Sweep
from cutline._specs.images import check_images
from cutline._specs.threshold import RATES, TITLE, Examples, threshold_spec
from cutline.widgets._figure import Figure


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

    In Colab, and with ipywidgets 7, moving the slider changes the drawing but not `threshold`.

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
        title: str = TITLE,
        panels: Sequence[str] = ("scores", "roc", "matrix", "rates"),
        rates: Sequence[str] = RATES,
        show_area: bool = True,
        images: ArrayLike | None = None,
    ) -> None:
        cases = check_scores(y_true, y_score, pos_label)
        self._sweep = Sweep._from_cases(cases)
        examples = None
        if images is not None:
            order = cases.scores.argsort(kind="stable")[::-1]
            examples = Examples(cases.is_positive[order], check_images(images, len(order))[order])
        self._spec_at = partial(
            threshold_spec,
            self._sweep,
            title=title,
            panels=panels,
            rates=rates,
            show_area=show_area,
            examples=examples,
        )
        self._stops: list[float] = []
        self._moving = False
        self.slider = SelectionSlider(
            options=[0], description="Threshold", layout=Layout(width="auto", max_width="60em")
        )
        super().__init__("threshold", {}, controls=[self.slider])
        self.threshold = threshold
        self._move_slider()
        # The browser carries the slider's position to the drawing, with no wait for the kernel.
        self._link = jslink((self.slider, "index"), (self._drawing, "position"))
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
            with self.slider.hold_sync(), self._drawing.hold_sync():
                if self.threshold not in self._stops:
                    spec = self._spec_at(self.threshold)
                    stops = spec["stops"]
                    self._stops = list(map(float, stops["thresholds"]))
                    self.slider.options = list(zip(stops["labels"], self._stops, strict=True))
                    self._drawing.spec = spec
                self.slider.index = self._drawing.position = self._stops.index(self.threshold)
        finally:
            self._moving = False

    def _close_widgets(self) -> None:
        """Let the kernel and the browser free every part. `confusion` can still be read."""
        self._link.close()
        self._drawing.close()
        for widget in (self, self._view, self.slider):
            widget.close()
            widget.layout.close()
        self.slider.style.close()

    def _page_spec(self) -> Spec:
        return {**self._drawing.spec, "start": self._stops.index(self.threshold)}
