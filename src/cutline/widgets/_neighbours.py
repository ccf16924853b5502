"""The regions that k-NN gives to each species, refitted whenever a control moves."""

from typing import Any

from ipywidgets import Dropdown, HBox, IntSlider, Layout

from cutline import datasets
from cutline._html import Spec
from cutline._specs.regions import regions_spec
from cutline.widgets._display import WITH_CONTROLS
from cutline.widgets._figure import Figure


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
        self._drawing.spec = self._fit([self.k.value])

    def _page_spec(self) -> Spec:
        return self._fit(sorted({1, 3, 5, 9, 15, 25, 45, 75, 120, self.k.value}))

    def _fit(self, ks: list[int]) -> Spec:
        return regions_spec(self._iris, [self.x.value, self.y.value], ks, self.k.value)
