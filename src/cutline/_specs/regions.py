"""The species that k-NN predicts at each point of a grid, for several values of k."""

from typing import TYPE_CHECKING

import numpy as np

from cutline._html import Spec
from cutline._inputs import Array

if TYPE_CHECKING:
    from pandas import DataFrame

GRID = 90


def regions_spec(iris: "DataFrame", features: list[str], ks: list[int], start: int) -> Spec:
    """The table for regions.js, with a fit for each k. The slider starts where k is `start`."""
    # scikit-learn is slow to import, and no other figure's table needs it.
    from sklearn.model_selection import train_test_split
    from sklearn.neighbors import KNeighborsClassifier

    X = iris[features].to_numpy()
    species, y = np.unique(iris["species"].to_numpy(str), return_inverse=True)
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
        "axes": [f"{feature.replace('_', ' ')} (cm)" for feature in features],
        "ticks": [_ticks(first, last) for first, last in zip(low, high, strict=True)],
        "flowers": np.column_stack([(X_train - low) / (high - low), y_train]).round(3).tolist(),
        "fits": fits,
        "start": ks.index(start),
    }


def _ticks(low: float, high: float) -> list[tuple[float, str]]:
    """The place, from 0 to 1, and the label of each whole centimetre on an axis."""
    return [((cm - low) / (high - low), str(cm)) for cm in range(9) if low <= cm <= high]


def _runs(row: Array) -> list[tuple[int, int]]:
    """Where each stretch of one class starts in a row of the grid, and its class."""
    starts = np.flatnonzero(np.diff(row, prepend=-1))
    return list(zip(starts.tolist(), row[starts].tolist(), strict=True))
