"""The threshold at which mistakes cost least."""

from collections.abc import Sequence

import numpy as np

from cutline._inputs import Array


def first_lowest(values: Array, scale: float) -> int:
    """Where the lowest value first occurs, ignoring differences that are only rounding error."""
    return int(np.argmax(values <= np.nanmin(values) + 4 * np.finfo(float).eps * scale))


def cheapest_rows(
    tp: Array, fp: Array, misses: Sequence[float], alarms: Sequence[float], shares: Sequence[float]
) -> Array:
    """A sweep's cheapest row for each cost of a miss, cost of a false alarm and prevalence, p.

    A case costs p FNR miss + (1 - p) FPR alarm on average. Of ties, the highest threshold wins.
    """
    corners = convex_hull(fp, tp)
    fnr, fpr = (tp[-1] - tp[corners]) / tp[-1], fp[corners] / fp[-1]
    rows = np.empty((len(misses), len(alarms), len(shares)), int)
    for miss, alarm, share in np.ndindex(rows.shape):
        costs = shares[share] * misses[miss] * fnr + (1 - shares[share]) * alarms[alarm] * fpr
        rows[miss, alarm, share] = corners[first_lowest(costs, scale=4 * costs.min())]
    return rows


def convex_hull(x: Array, y: Array) -> Array:
    """The rows at the corners of an ROC curve's upper convex hull. No other can be cheapest.

    >>> convex_hull(np.array([0, 0, 1, 1, 2]), np.array([0, 1, 1, 2, 2]))
    array([0, 1, 3, 4])
    """
    rows = np.arange(len(x))
    # A corner turns right. Drop all other points at once, for as long as that gains much.
    while len(rows) > 1000:
        across, up = np.diff(x).astype(float), np.diff(y).astype(float)
        keep = np.concatenate([[True], up[:-1] * across[1:] > up[1:] * across[:-1], [True]])
        rows, x, y = rows[keep], x[keep], y[keep]
        if keep.mean() > 0.9:
            break
    # Then walk along what is left, and take back each point at which the path did not turn right.
    hull: list[tuple[int, float, float]] = []
    for row, right, top in zip(rows.tolist(), x.tolist(), y.tolist(), strict=True):
        while len(hull) > 1:
            (_, x0, y0), (_, x1, y1) = hull[-2:]
            turns_right = (y1 - y0) * (right - x1) > (top - y1) * (x1 - x0)
            if turns_right:
                break
            hull.pop()
        hull.append((row, right, top))
    return np.array([row for row, _, _ in hull])
