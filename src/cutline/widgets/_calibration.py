"""How far scores can be trusted as probabilities, as they are bent without changing order."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from cutline._metrics.sweep import Sweep
from cutline._specs.calibration import BENDS, TITLE, calibration_spec
from cutline.widgets._figure import Figure


class CalibrationExplorer(Figure):
    """A reliability diagram, Brier score and log loss, with a slider that bends the scores.

    A bend of k raises each score's odds to the power k. Above 1 that pushes the scores towards 0
    and 1, and below 1 it pulls them towards 0.5. With a single bend there is no slider. Bins
    that hold few of the cases are pooled with their neighbours.

    >>> CalibrationExplorer([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4])
    <CalibrationExplorer: Scores as probabilities>
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        pos_label: object = None,
        *,
        bends: Sequence[float] = BENDS,
        bins: int = 10,
        title: str = TITLE,
    ) -> None:
        sweep = Sweep(y_true, y_score, pos_label)
        # A bin of a handful of cases shows more noise than calibration.
        least = min(50, int(sweep.tp[-1] + sweep.fp[-1]) // 50)
        spec = calibration_spec(sweep, bends, bins=bins, least=least, title=title)
        super().__init__("calibration", spec)
