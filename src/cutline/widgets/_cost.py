"""What the mistakes cost at each threshold, as their prices and the prevalence change."""

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec
from cutline._inputs import check_between
from cutline._metrics.costs import cheapest_rows
from cutline._metrics.sweep import Sweep
from cutline.widgets._figure import Figure
from cutline.widgets._population import PREVALENCES
from cutline.widgets._stops import choose_stops, counts_table, short_threshold, ticks

COSTS = (1, 2, 3, 5, 10, 20, 50, 100, 1000)
TITLE = "The cheapest threshold"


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


def cost_spec(
    sweep: Sweep,
    *,
    cost_fn: float = 1,
    cost_fp: float = 1,
    prevalence: float | None = None,
    title: str = TITLE,
) -> Spec:
    """The table for cost.js. `cheapest[miss][alarm][prevalence]` is a place among the stops."""
    own = float(sweep.tp[-1] / (sweep.tp[-1] + sweep.fp[-1]))
    start = own if prevalence is None else check_between("prevalence", prevalence, 0, 1, ends=False)
    shares = sorted({*PREVALENCES, own, start})
    sliders = [
        _cost_slider("Cost of a miss", check_between("cost_fn", cost_fn, 0, np.inf, ends=False)),
        _cost_slider(
            "Cost of a false alarm", check_between("cost_fp", cost_fp, 0, np.inf, ends=False)
        ),
        {
            "name": "Prevalence",
            "values": shares,
            "labels": [f"{100 * share:.3g}%" + " (data)" * (share == own) for share in shares],
            "start": shares.index(start),
        },
    ]
    rows = cheapest_rows(sweep.tp, sweep.fp, *(slider["values"] for slider in sliders))
    winners, winner_at = np.unique(rows.ravel(), return_inverse=True)
    cuts = [short_threshold(sweep, row) if row else np.inf for row in winners.tolist()]
    stops = sorted({*choose_stops(sweep, 200), *cuts})
    table = counts_table(sweep, stops)
    return {
        "title": str(title),
        "sliders": sliders,
        "stops": {key: table[key] for key in ("labels", "places", "tp", "fp")},
        "ticks": ticks(sweep),
        "cheapest": np.searchsorted(stops, cuts)[winner_at].reshape(rows.shape).tolist(),
    }


def _cost_slider(name: str, start: float) -> Spec:
    values = sorted({*COSTS, start})
    labels = [f"{value:,g}" for value in values]
    return {"name": name, "values": values, "labels": labels, "start": values.index(start)}
