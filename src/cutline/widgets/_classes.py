"""The confusion matrix of several classes, and the two-by-two matrix inside it for each."""

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec
from cutline._inputs import Array, check_columns, check_predictions
from cutline._metrics.confusion import Confusion
from cutline._metrics.rates import CELLS
from cutline._wording import fraction
from cutline.widgets._figure import Figure
from cutline.widgets._images import check_images, image_sheet

MOST_CLASSES = 12
EXAMPLES = 8


class ClassExplorer(Figure):
    """Choose a cell to see its first images, or a class to collapse the matrix to two by two.

    Truth is in rows and prediction in columns, both sorted. It opens on the commonest mistake,
    collapsed for `pos_label` if that is given.

    >>> ClassExplorer(["cat", "dog", "fox", "fox"], ["cat", "fox", "fox", "dog"])
    <ClassExplorer: Every class against every other>
    """

    def __init__(
        self,
        y_true: ArrayLike,
        y_pred: ArrayLike,
        pos_label: object = None,
        *,
        images: ArrayLike | None = None,
        title: str = "Every class against every other",
    ) -> None:
        actual, predicted = check_columns({"y_true": y_true, "y_pred": y_pred}).values()
        check_predictions(actual, predicted, actual[0] if pos_label is None else pos_label, None)
        labels = _classes(actual, predicted)
        size, place = len(labels), {label: n for n, label in enumerate(labels)}
        cells = np.array(
            [size * place[a] + place[p] for a, p in zip(actual, predicted, strict=True)]
        )
        counts = np.bincount(cells, minlength=size**2).reshape(size, size)
        folds = [Confusion.from_predictions(cells // size, cells % size, n) for n in range(size)]
        spec = {
            "title": str(title),
            "names": [str(label) for label in labels],
            "counts": counts.tolist(),
            "start": divmod(int((counts - np.diag(counts.diagonal())).argmax()), size),
            "positive": place.get(pos_label, -1),
            "folds": [{cell: getattr(fold, cell) for cell in CELLS} for fold in folds],
            "rates": [fraction("recall"), fraction("precision")],
        }
        if images is not None:
            spec["examples"] = _examples(cells, size, check_images(images, len(cells)))
        super().__init__("classes", spec)


def _classes(actual: Array, predicted: Array) -> list[object]:
    found = {*actual.tolist(), *predicted.tolist()}
    if not 2 <= len(found) <= MOST_CLASSES:
        raise ValueError(
            f"The figure can show 2 to {MOST_CLASSES} classes, and the labels have {len(found):,}. "
            "For any other number, use scikit-learn's ConfusionMatrixDisplay."
        )
    return sorted(found, key=lambda label: (isinstance(label, str), label))


def _examples(cells: Array, size: int, images: Array) -> Spec:
    """One sheet of each cell's first images, row by row, and where each cell's run starts."""
    runs = [np.flatnonzero(cells == cell)[:EXAMPLES] for cell in range(size**2)]
    starts = np.cumsum([0, *map(len, runs)]).tolist()
    return {"starts": starts, **image_sheet(images[np.concatenate(runs)])}
