"""The regions that k-NN gives to each species, refitted whenever a control moves."""

from typing import Any

import numpy as np
from ipywidgets import Dropdown, HBox, IntSlider, Layout

from cutline import datasets
from cutline._html import Spec
from cutline._inputs import Array
from cutline.widgets._display import WITH_CONTROLS
from cutline.widgets._figure import Figure

GRID = 90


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
        controls = HBox([self.k, self.x, self.y], layout=Layout(flex_flow="row wrap"))
        super().__init__("regions", self._fit([self.k.value]), controls=[controls])
        self.add_class(WITH_CONTROLS)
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
