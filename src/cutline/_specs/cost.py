"""The cheapest threshold for every pair of costs and every prevalence."""

import numpy as np

from cutline._html import Spec
from cutline._inputs import check_between
from cutline._metrics.costs import cheapest_rows
from cutline._metrics.sweep import Sweep
from cutline._specs.population import PREVALENCES
from cutline._specs.stops import choose_stops, counts_table, short_threshold, ticks

COSTS = (1, 2, 3, 5, 10, 20, 50, 100, 1000)
TITLE = "The cheapest threshold"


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
    cost_fn = check_between("cost_fn", cost_fn, 0, np.inf, ends=False)
    cost_fp = check_between("cost_fp", cost_fp, 0, np.inf, ends=False)
    sliders = [
        _cost_slider("Cost of a miss", cost_fn),
        _cost_slider("Cost of a false alarm", cost_fp),
        _prevalence_slider(start, own),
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


def _prevalence_slider(start: float, own: float) -> Spec:
    """`own` is the prevalence in the data, which is always on offer."""
    values = sorted({*PREVALENCES, own, start})
    labels = [f"{100 * value:.3g}%" for value in values]
    labels[values.index(own)] += " (data)"
    return {"name": "Prevalence", "values": values, "labels": labels, "start": values.index(start)}
