"""Take a fitted scikit-learn classifier's scores, and the threshold that it really uses."""

from typing import Any

import numpy as np
import pandas as pd

from cutline._inputs import Array, _listed
from cutline_report.predictions import Predictions, from_arrays

METHODS = ("predict_proba", "decision_function")
OWN = "which is the model's own"


def from_classifier(
    model: Any, X: Any, y: Any, pos_label: object, groups: Any, sample_weight: Any
) -> Predictions:
    decider = _decider(model)
    asked = getattr(decider, "response_method", "auto")
    method = next((m for m in (asked, *METHODS) if m in METHODS and hasattr(model, m)), None)
    if method is None or not hasattr(model, "classes_"):
        raise ValueError(
            "The model must be a classifier that has been fitted, and that has predict_proba "
            "or decision_function. Call model.fit(X_train, y_train) first."
        )
    classes = np.asarray(model.classes_).tolist()
    positive = 1 if pos_label is None else pos_label
    if positive not in classes:
        raise ValueError(f"Give pos_label as one of the model's classes: {_listed(classes)}.")
    if method != "predict_proba" and len(classes) > 2 and "'ovo'" in repr(model):
        raise ValueError("This model scores pairs of classes. Use decision_function_shape='ovr'.")
    table = np.asarray(getattr(model, method)(X))
    # With two classes, decision_function gives the second class's score alone.
    table = np.column_stack([-table, table]) if table.ndim == 1 else table
    scores = table[:, classes.index(positive)]
    # The scores keep X's index, to be checked against that of y.
    column = pd.Series(scores, X.index) if hasattr(X, "iloc") else scores
    given = from_arrays(y, {method: column}, pos_label, groups, sample_weight)
    given.source = type(model).__name__
    own = getattr(decider, "best_threshold_", getattr(decider, "threshold", None))
    if own in (None, "auto") and method == "decision_function" and len(classes) == 2:
        own = 0
    if isinstance(own, int | float | np.number):
        flagged = np.asarray(model.predict(X)) == positive
        given.threshold = _matching(float(own), method, scores, flagged)
    return given


def _decider(model: Any) -> Any:
    """The step that turns scores into classes, inside any pipeline, search or frozen model."""
    if hasattr(model, "steps"):
        return _decider(model.steps[-1][1])
    if type(model).__name__ == "FrozenEstimator":
        return _decider(model.estimator)
    return _decider(model.best_estimator_) if hasattr(model, "best_estimator_") else model


def _matching(own: float, method: str, scores: Array, flagged: Array) -> tuple[float, str] | None:
    """The threshold that gives the model's predictions. Its own may be for the other class."""
    mirrored = round(1 - own, 12) if method == "predict_proba" else -own
    for threshold in (own, mirrored, scores[flagged].min(initial=np.inf)):
        if np.isfinite(threshold) and np.array_equal(scores >= threshold, flagged):
            return float(threshold), OWN if threshold == own else f"{OWN}, seen from this class"
    return None
