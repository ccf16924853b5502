"""A million people's four counts, for every prevalence, sensitivity and specificity."""

import numpy as np

from cutline._html import Spec
from cutline._inputs import check_between
from cutline._wording import fraction

PEOPLE = 1_000_000
PREVALENCES = [n / 1000 for n in (1, 2, 5, 10, 20, 30, 50, 100, 150, 200, 300, 400, 500, 700, 900)]
RATES = [n / 1000 for n in (*range(0, 800, 50), *range(800, 1000, 10), 995, 999, 1000)]


def population_spec(prevalence: float, sensitivity: float, specificity: float, title: str) -> Spec:
    """The table for population.js. A cell's counts are looked up by prevalence, then by rate."""
    sliders = [
        _slider("prevalence", prevalence, PREVALENCES),
        _slider("sensitivity", sensitivity, RATES),
        _slider("specificity", specificity, RATES),
    ]
    prevalences, sensitivities, specificities = (np.array(s["values"]) for s in sliders)
    ill = np.rint(PEOPLE * prevalences)[:, None]
    healthy = PEOPLE - ill
    tp, tn = np.rint(ill * sensitivities), np.rint(healthy * specificities)
    counts = {"tp": tp, "fn": ill - tp, "fp": healthy - tn, "tn": tn}
    return {
        "title": str(title),
        "people": PEOPLE,
        "sliders": sliders,
        "counts": {cell: table.astype(int).tolist() for cell, table in counts.items()},
        "rates": [fraction("precision"), fraction("npv")],
    }


def _slider(name: str, start: float, usual: list[float]) -> Spec:
    values = sorted({*usual, check_between(name, start, 0, 1)})
    return {
        "name": name.capitalize(),
        "values": values,
        "labels": [f"{100 * value:g}%" for value in values],
        "start": values.index(start),
    }
