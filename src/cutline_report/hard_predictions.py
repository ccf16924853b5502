"""Measure predicted classes: the matrix, each class's figures, and each group's accuracy."""

from statistics import fmean

import numpy as np

from cutline._inputs import Array
from cutline._metrics.intervals import wilson
from cutline._metrics.rates import ratio
from cutline_report.plain_data import LEVEL, Data, finite, gap, span, with_interval
from cutline_report.predictions import Guesses, Predictions


def measure_guesses(given: Predictions, guesses: Guesses) -> Data:
    """The findings about a column of predicted classes."""
    size = len(guesses.names)
    cells = size * guesses.actual + guesses.predicted  # Each case's cell, counting row by row.
    matrix: Array = np.bincount(cells, given.weights, minlength=size**2).reshape(size, size)
    rows = np.bincount(guesses.actual, minlength=size)

    in_use = [place for place in range(size) if matrix[place].any() or matrix[:, place].any()]
    order = sorted(in_use, key=lambda place: _natural_order(guesses.names[place]))
    classes: list[Data] = [
        {
            "name": guesses.names[place],
            "rows": int(rows[place]),
            **_share("precision", matrix[place, place], matrix[:, place].sum(), given),
            **_share("recall", matrix[place, place], matrix[place].sum(), given),
        }
        for place in order
    ]
    commonest_class = max(matrix.sum(axis=1))
    return {
        "predicted": guesses.column,
        **_share("accuracy", matrix.trace(), matrix.sum(), given),
        "baseline": finite(commonest_class / matrix.sum()),
        "balanced_accuracy": fmean(one["recall"] for one in classes if one["rows"]),
        "classes": classes,
        "matrix": matrix[np.ix_(order, order)].tolist(),
        "groups": _accuracy_by_group(given, guesses),
    }


def _share(name: str, part: float, whole: float, given: Predictions) -> Data:
    """The share under this name, and beside it its interval, unless the rows are weighted."""
    interval = wilson(part, whole, LEVEL) if given.weights is None else None
    return {name: finite(ratio(part, whole)), f"{name}_interval": span(interval)}


def _natural_order(name: str) -> tuple[int, str]:
    """A sort key that puts words first, and then numbers by size, so that 10 comes after 9."""
    digits = len(name) if name.isdecimal() else 0
    return digits, name.casefold()


def _accuracy_by_group(given: Predictions, guesses: Guesses) -> list[Data]:
    """Each group's accuracy, and how far it lies above that of the largest group."""
    if not given.groups:
        return []
    is_right = guesses.actual == guesses.predicted
    groups: list[Data] = []
    for number, name in enumerate(given.groups.names):
        is_member = given.groups.numbers == number
        weights = np.ones(is_member.sum()) if given.weights is None else given.weights[is_member]
        accuracy = _share("accuracy", weights[is_right[is_member]].sum(), weights.sum(), given)
        groups.append({"name": name, "rows": len(weights), **accuracy})

    largest = max(groups, key=lambda group: group["rows"])
    for group in groups:
        difference = gap(with_interval(group, "accuracy"), with_interval(largest, "accuracy"))
        group["gap"] = None if group is largest else {"against": largest["name"], **difference}
    return groups
