"""A threshold explorer for any two digits, refitted whenever a control moves."""

from typing import Any

import numpy as np
from ipywidgets import Dropdown, HBox, Layout

from cutline import datasets
from cutline.widgets._display import WITH_CONTROLS, FigureBox
from cutline.widgets._threshold import ThresholdExplorer


class DigitPairExplorer(FigureBox):
    """Logistic regression on any two digits, refitted as `positive` and `negative` change.

    Those two are ipywidgets controls, and `explorer` is the current `ThresholdExplorer`. Seven in
    ten of the pair's images in MNIST's test split train the model, and the rest are shown.
    """

    def __init__(self, positive: int = 9, negative: int = 4) -> None:
        if positive == negative or not {positive, negative} <= set(range(10)):
            raise ValueError(
                f"Give two different digits from 0 to 9, not {positive} and {negative}."
            )
        self._images, self._digits = datasets.load_mnist(None, "test")
        self.positive = Dropdown(options=range(10), value=positive, description="Positive")
        self.negative = Dropdown(options=range(10), value=negative, description="Negative")
        self._controls = HBox([self.positive, self.negative], layout=Layout(flex_flow="row wrap"))
        self.explorer = self._fit()
        super().__init__([self._controls, self.explorer])
        self.add_class(WITH_CONTROLS)
        for control in self._controls.children:
            control.observe(self._refit, "value")

    def _refit(self, change: Any) -> None:
        if self.positive.value == self.negative.value:
            # Picking the other control's digit swaps the two, and that change does the refit.
            other = self.negative if change.owner is self.positive else self.positive
            other.value = change.old
        else:
            replaced, self.explorer = self.explorer, self._fit()
            self.children = [self._controls, self.explorer]
            replaced._close_widgets()

    def to_html(self) -> str:
        """A whole page with the current pair's explorer."""
        return self.explorer.to_html()

    def _fragment(self) -> str:
        return self.explorer._fragment()

    def __repr__(self) -> str:
        return "<DigitPairExplorer: Any two digits>"

    def _fit(self) -> ThresholdExplorer:
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import train_test_split

        positive, negative = self.positive.value, self.negative.value
        pair = np.isin(self._digits, [positive, negative])
        X, y = self._images[pair] / 255, self._digits[pair]
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
        model = LogisticRegression(max_iter=1000).fit(X_train, y_train == positive)
        score, title = model.predict_proba(X_test)[:, 1], f"{positive} against {negative}"
        rates = ["sensitivity", "specificity"]
        return ThresholdExplorer(y_test, score, positive, title=title, rates=rates, images=X_test)
