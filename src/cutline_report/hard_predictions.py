"""Measure predicted classes: the matrix, each class's figures, and each group's accuracy."""

from statistics import fmean

import numpy as np

from cutline._inputs import Array
from cutline._metrics.intervals import Interval, difference_interval, wilson
from cutline._metrics.rates import ratio
from cutline_report.plain_data import LEVEL, Data, finite, span
from cutline_report.predictions import Guesses, Predictions


def measure_guesses(given: Predictions, guesses: Guesses) -> Data:
    def share(name: str, part: float, whole: float) -> Data:
        interval = wilson(part, whole, LEVEL) if given.weights is None else None
        return {name: finite(ratio(part, whole)), f"{name}_interval": span(interval)}

    size = len(guesses.names)
    cells = size * guesses.actual + guesses.predicted
    matrix: Array = np.bincount(cells, given.weights, size**2).reshape(size, size)
    rows = np.bincount(guesses.actual, minlength=size)
    order = sorted(range(size), key=lambda n: _natural(guesses.names[n]))
    order = [n for n in order if matrix[n].any() or matrix[:, n].any()]
    classes: list[Data] = [
        {"name": guesses.names[n], "rows": int(rows[n])}
        | share("precision", matrix[n, n], matrix[:, n].sum())
        | share("recall", matrix[n, n], matrix[n].sum())
        for n in order
    ]
    groups = []
    for number, name in enumerate(given.groups.names if given.groups else []):
        own = given.groups.numbers == number  # type: ignore[union-attr]
        weights = np.ones(own.sum()) if given.weights is None else given.weights[own]
        right = weights[(guesses.actual == guesses.predicted)[own]].sum()
        groups.append(
            {"name": name, "rows": len(weights), **share("accuracy", right, weights.sum())}
        )
    for one in groups:
        one["gap"] = _gap(one, max(groups, key=lambda group: group["rows"]))
    return {
        "predicted": guesses.column,
        **share("accuracy", matrix.trace(), matrix.sum()),
        "baseline": finite(max(matrix.sum(axis=1)) / matrix.sum()),
        "balanced_accuracy": fmean(c["recall"] for c in classes if c["rows"]),
        "classes": classes,
        "matrix": matrix[np.ix_(order, order)].tolist(),
        "groups": groups,
    }


def _natural(name: str) -> tuple[int, str]:
    """So that class 10 comes after class 9."""
    return len(name) * name.isdecimal(), name.casefold()


def _gap(own: Data, largest: Data) -> Data | None:
    if own is largest:
        return None
    ends = None
    if own["accuracy_interval"]:
        first, second = (Interval(*group["accuracy_interval"]) for group in (own, largest))
        ends = difference_interval(own["accuracy"], first, largest["accuracy"], second)
    gap = own["accuracy"] - largest["accuracy"]
    return {"against": largest["name"], "value": gap, "interval": span(ends)}
