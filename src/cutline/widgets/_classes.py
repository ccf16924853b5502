"""The confusion matrix of several classes, and the two-by-two matrix inside it for each."""

from numpy.typing import ArrayLike

from cutline._inputs import check_columns, check_predictions
from cutline._specs.classes import classes_spec
from cutline.widgets._figure import Figure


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
        super().__init__("classes", classes_spec(actual, predicted, pos_label, images, title))
