"""The screening picture: a million people, sorted into the four cells."""

import numpy as np

from cutline._html import Spec
from cutline._inputs import check_between
from cutline._wording import fraction
from cutline.widgets._figure import Figure

PEOPLE = 1_000_000
PREVALENCES = [n / 1000 for n in (1, 2, 5, 10, 20, 30, 50, 100, 150, 200, 300, 400, 500, 700, 900)]
RATES = [n / 1000 for n in (*range(0, 800, 50), *range(800, 1000, 10), 995, 999, 1000)]


class PopulationExplorer(Figure):
    """Screen a million people, with sliders for prevalence, sensitivity and specificity.

    >>> PopulationExplorer(prevalence=0.01, sensitivity=0.95, specificity=0.95)
    <PopulationExplorer: Screening a million people>
    """

    def __init__(
        self,
        *,
        prevalence: float = 0.01,
        sensitivity: float = 0.95,
        specificity: float = 0.95,
        title: str = "Screening a million people",
    ) -> None:
        sliders = [
            _slider("prevalence", prevalence, PREVALENCES),
            _slider("sensitivity", sensitivity, RATES),
            _slider("specificity", specificity, RATES),
        ]
        prevalences, sensitivities, specificities = (np.array(s["values"]) for s in sliders)
        ill = np.rint(PEOPLE * prevalences)[:, None]
        tp, tn = np.rint(ill * sensitivities), np.rint((PEOPLE - ill) * specificities)
        counts = {"tp": tp, "fn": ill - tp, "fp": PEOPLE - ill - tn, "tn": tn}
        spec = {
            "title": str(title),
            "people": PEOPLE,
            "sliders": sliders,
            "counts": {cell: table.astype(int).tolist() for cell, table in counts.items()},
            "rates": [fraction("precision"), fraction("npv")],
        }
        super().__init__("population", spec)


def _slider(name: str, start: float, usual: list[float]) -> Spec:
    values = sorted({*usual, check_between(name, start, 0, 1)})
    return {
        "name": name.capitalize(),
        "values": values,
        "labels": [f"{100 * value:g}%" for value in values],
        "start": values.index(start),
    }
