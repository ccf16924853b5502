"""Figures that fit a new model whenever a control moves."""

from typing import Any

import numpy as np
from ipywidgets import Dropdown, HBox, IntSlider, Layout

from cutline import datasets
from cutline._inputs import Array
from cutline.widgets._assets import Spec
from cutline.widgets._figure import Figure
from cutline.widgets._threshold import ThresholdExplorer

GRID = 90
WRAP = {"flex_flow": "row wrap"}


class NeighbourExplorer(Figure):
    """The decision regions of k-NN on the irises, refitted as `k`, `x` and `y` change.

    Those three are ipywidgets controls. A page with no kernel has a slider over several k, for
    the features chosen when the page was made.
    """

    def __init__(self) -> None:
        self._iris = datasets.load_iris()
        features = list(self._iris.columns[:4])
        self.k = IntSlider(3, 1, 120, description="k", continuous_update=False)
        self.x = Dropdown(options=features, value="sepal_length", description="Across")
        self.y = Dropdown(options=features, value="sepal_width", description="Up")
        controls = HBox([self.k, self.x, self.y], layout=Layout(**WRAP))
        super().__init__("regions", self._fit([self.k.value]), controls=[controls])
        for control in controls.children:
            control.observe(self._refit, "value")

    def _refit(self, _change: Any) -> None:
        self._view.spec = self._fit([self.k.value])

    def _page_spec(self) -> Spec:
        return self._fit(sorted({1, 3, 5, 9, 15, 25, 45, 75, 120, self.k.value}))

    def _fit(self, ks: list[int]) -> Spec:
        from sklearn.model_selection import train_test_split
        from sklearn.neighbors import KNeighborsClassifier

        X = self._iris[[self.x.value, self.y.value]].to_numpy()
        species, y = np.unique(self._iris["species"].to_numpy(str), return_inverse=True)
        X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=0)
        low, high = X.min(axis=0) - 0.2, X.max(axis=0) + 0.2
        centres = (np.arange(GRID) + 0.5) / GRID
        grid = low + (high - low) * np.dstack(np.meshgrid(centres, centres[::-1])).reshape(-1, 2)
        fits = []
        for k in ks:
            model = KNeighborsClassifier(k).fit(X_train, y_train)
            fits.append(
                {
                    "k": k,
                    "rows": [_runs(row) for row in model.predict(grid).reshape(GRID, GRID)],
                    "training": [int((model.predict(X_train) == y_train).sum()), len(y_train)],
                    "test": [int((model.predict(X_test) == y_test).sum()), len(y_test)],
                }
            )
        return {
            "title": "What k nearest neighbours would predict everywhere",
            "species": species.tolist(),
            "axes": [f"{control.value.replace('_', ' ')} (cm)" for control in (self.x, self.y)],
            "ticks": [
                [((cm - a) / (b - a), str(cm)) for cm in range(9) if a <= cm <= b]
                for a, b in zip(low, high, strict=True)
            ],
            "flowers": np.column_stack([(X_train - low) / (high - low), y_train]).round(3).tolist(),
            "fits": fits,
            "start": ks.index(self.k.value),
        }


def _runs(row: Array) -> list[tuple[int, int]]:
    """Where each stretch of one class starts in a row of the grid, and its class."""
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    return list(zip(starts.tolist(), row[starts].tolist(), strict=True))


class DigitPairExplorer(Figure):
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
        self._controls = HBox([self.positive, self.negative], layout=Layout(**WRAP))
        self.explorer = self._fit()
        super().__init__("threshold", {"title": "Any two digits"})
        self.children = [self._controls, self.explorer]
        for control in self._controls.children:
            control.observe(self._refit, "value")

    def _refit(self, change: Any) -> None:
        if self.positive.value == self.negative.value:
            # Picking the other control's digit swaps the two, and that change does the refit.
            other = self.negative if change.owner is self.positive else self.positive
            other.value = change.old
        else:
            self.explorer = self._fit()
            self.children = [self._controls, self.explorer]

    def _page_spec(self) -> Spec:
        return self.explorer._page_spec()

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
