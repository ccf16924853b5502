"""What the mistakes cost at each threshold, as their prices and the prevalence change."""

from numpy.typing import ArrayLike

from cutline._metrics.sweep import Sweep
from cutline._specs.cost import TITLE, cost_spec
from cutline.widgets._figure import Figure


class CostExplorer(Figure):
    """Find the cheapest threshold, with sliders for the two costs and the prevalence.

    The prevalence starts at the data's own, unless you give another. Choose on validation data.

    >>> CostExplorer([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4], cost_fn=10)
    <CostExplorer: The cheapest threshold>
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        pos_label: object = None,
        *,
        cost_fn: float = 1,
        cost_fp: float = 1,
        prevalence: float | None = None,
        title: str = TITLE,
    ) -> None:
        sweep = Sweep(y_true, y_score, pos_label)
        spec = cost_spec(
            sweep, cost_fn=cost_fn, cost_fp=cost_fp, prevalence=prevalence, title=title
        )
        super().__init__("cost", spec)
