"""The figure in which a rate lights up its cells."""

from cutline._metrics.confusion import Confusion
from cutline._metrics.rates import CELLS
from cutline._wording import WORDING, fraction
from cutline.widgets._figure import Figure


class RateExplorer(Figure):
    """Pick one of the eight rates, and see which cells of the matrix it divides.

    >>> RateExplorer(Confusion(tp=6, fn=7, fp=3, tn=14))
    <RateExplorer: Pick a rate>
    """

    def __init__(self, confusion: Confusion, *, title: str = "Pick a rate") -> None:
        if not isinstance(confusion, Confusion):
            raise ValueError("RateExplorer needs a Confusion, as in Confusion(tp=6, fn=7, ...).")
        spec = {
            "title": str(title),
            "names": confusion.names,
            "counts": {cell: getattr(confusion, cell) for cell in CELLS},
            "rates": [wording._asdict() | fraction(rate) for rate, wording in WORDING.items()],
        }
        super().__init__("rates", spec)
