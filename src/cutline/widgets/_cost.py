"""What the mistakes cost at each threshold, as their prices and the prevalence change."""

import numpy as np
from numpy.typing import ArrayLike

from cutline._inputs import Array, check_between
from cutline._sweep import Sweep, first_lowest
from cutline.widgets._assets import Spec
from cutline.widgets._figure import Figure
from cutline.widgets._population import PREVALENCES
from cutline.widgets._stops import _short_threshold, choose_stops, score_axis, written
from cutline.widgets._tables import _places, counts_table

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
    rows = _cheapest_rows(sweep, *(slider["values"] for slider in sliders))
    winners, winner_at = np.unique(rows.ravel(), return_inverse=True)
    cuts = [_short_threshold(sweep, row) if row else np.inf for row in winners.tolist()]
    stops = sorted({*choose_stops(sweep, 200), *cuts})
    table = counts_table(sweep, stops)
    low, high, step = score_axis(sweep)
    ticks = [float(low + n * step) for n in range(int((high - low) / step) + 1)]
    return {
        "title": str(title),
        "sliders": sliders,
        "stops": {key: table[key] for key in ("labels", "places", "tp", "fp")},
        "ticks": list(zip(_places(sweep, ticks), map(written, ticks), strict=True)),
        "cheapest": np.searchsorted(stops, cuts)[winner_at].reshape(rows.shape).tolist(),
    }


def _cost_slider(name: str, start: float) -> Spec:
    values = sorted({*COSTS, start})
    labels = [f"{value:,g}" for value in values]
    return {"name": name, "values": values, "labels": labels, "start": values.index(start)}


def _cheapest_rows(
    sweep: Sweep, misses: list[float], alarms: list[float], prevalences: list[float]
) -> Array:
    """The sweep's cheapest row at each setting of the sliders. Of ties, the highest threshold."""
    corners = convex_hull(sweep)
    tp, fp = sweep.tp[corners], sweep.fp[corners]
    fnr, fpr = (tp[-1] - tp) / tp[-1], fp / fp[-1]
    rows = np.empty((len(misses), len(alarms), len(prevalences)), int)
    for i, j, k in np.ndindex(rows.shape):
        costs = prevalences[k] * misses[i] * fnr + (1 - prevalences[k]) * alarms[j] * fpr
        rows[i, j, k] = corners[first_lowest(costs, scale=4 * costs.min())]
    return rows


def convex_hull(sweep: Sweep) -> Array:
    """The rows at the corners of the ROC curve's upper convex hull. No other can be cheapest.

    >>> convex_hull(Sweep([1, 0, 1, 0], [4, 3, 2, 1]))
    array([0, 1, 3, 4])
    """
    rows, x, y = np.arange(len(sweep.tp)), sweep.fp, sweep.tp
    # A corner turns right. Drop all other points at once, for as long as that gains much.
    while len(rows) > 1000:
        across, up = np.diff(x).astype(float), np.diff(y).astype(float)
        keep = np.concatenate([[True], up[:-1] * across[1:] > up[1:] * across[:-1], [True]])
        rows, x, y = rows[keep], x[keep], y[keep]
        if keep.mean() > 0.9:
            break
    hull: list[tuple[int, float, float]] = []
    for row, right, top in zip(rows.tolist(), x.tolist(), y.tolist(), strict=True):
        while len(hull) > 1:
            (_, x0, y0), (_, x1, y1) = hull[-2:]
            if (y1 - y0) * (right - x1) > (top - y1) * (x1 - x0):
                break
            hull.pop()
        hull.append((row, right, top))
    return np.array([row for row, _, _ in hull])
