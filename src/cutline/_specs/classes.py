"""The confusion matrix of several classes, and each class's two-by-two matrix."""

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import Spec
from cutline._inputs import Array
from cutline._metrics.confusion import Confusion
from cutline._metrics.rates import CELLS
from cutline._specs.images import check_images, image_sheet
from cutline._wording import fraction

MOST_CLASSES = 12
EXAMPLES = 8


def classes_spec(
    actual: Array, predicted: Array, pos_label: object, images: ArrayLike | None, title: str
) -> Spec:
    """The table for classes.js. It opens on the commonest mistake."""
    labels = _classes(actual, predicted)
    size = len(labels)
    place = {label: n for n, label in enumerate(labels)}
    rows = np.array([place[label] for label in actual])
    columns = np.array([place[label] for label in predicted])
    cells = size * rows + columns  # Each case's cell, counting row by row.
    counts = np.bincount(cells, minlength=size**2).reshape(size, size)
    mistakes = counts - np.diag(counts.diagonal())
    folds = [Confusion.from_predictions(rows, columns, pos_label=n) for n in range(size)]
    spec = {
        "title": str(title),
        "names": [str(label) for label in labels],
        "counts": counts.tolist(),
        "start": divmod(int(mistakes.argmax()), size),
        "positive": place.get(pos_label, -1),
        "folds": [{cell: getattr(fold, cell) for cell in CELLS} for fold in folds],
        "rates": [fraction("recall"), fraction("precision")],
    }
    if images is not None:
        spec["examples"] = _examples(cells, size, check_images(images, len(cells)))
    return spec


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
