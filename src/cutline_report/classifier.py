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
    """Score X with the model, and pair the scores with the true labels y."""
    method = _scoring_method(model)
    classes = np.asarray(model.classes_).tolist()
    positive = 1 if pos_label is None else pos_label
    if positive not in classes:
        raise ValueError(f"Give pos_label as one of the model's classes: {_listed(classes)}.")
    if method != "predict_proba" and len(classes) > 2 and "'ovo'" in repr(model):
        raise ValueError("This model scores pairs of classes. Use decision_function_shape='ovr'.")

    table = np.asarray(getattr(model, method)(X))
    if table.ndim == 1:  # With two classes, decision_function gives the second class's score alone.
        table = np.column_stack([-table, table])
    scores = table[:, classes.index(positive)]
    # The scores keep X's index, to be checked against that of y.
    column = pd.Series(scores, X.index) if hasattr(X, "iloc") else scores
    given = from_arrays(y, {method: column}, pos_label, groups, sample_weight)
    given.source = type(model).__name__

    stated = _stated_threshold(model, method)
    if stated is not None:
        flagged = np.asarray(model.predict(X)) == positive
        given.threshold = _threshold_in_use(stated, method, scores, flagged)
    return given


def _scoring_method(model: Any) -> str:
    """The name of the method that gives scores. The one that the model itself cuts comes first."""
    preferred = getattr(_deciding_step(model), "response_method", "auto")
    methods = [name for name in (preferred, *METHODS) if name in METHODS and hasattr(model, name)]
    if not methods or not hasattr(model, "classes_"):
        raise ValueError(
            "The model must be a classifier that has been fitted, and that has predict_proba "
            "or decision_function. Call model.fit(X_train, y_train) first."
        )
    return methods[0]


def _deciding_step(model: Any) -> Any:
    """The step that turns scores into classes, inside any pipeline, search or frozen model."""
    if hasattr(model, "steps"):
        return _deciding_step(model.steps[-1][1])
    if type(model).__name__ == "FrozenEstimator":
        return _deciding_step(model.estimator)
    if hasattr(model, "best_estimator_"):
        return _deciding_step(model.best_estimator_)
    return model


def _stated_threshold(model: Any, method: str) -> float | None:
    """A tuned or a fixed threshold, or else 0 for the decision function of two classes."""
    step = _deciding_step(model)
    threshold = getattr(step, "best_threshold_", getattr(step, "threshold", None))
    if threshold in (None, "auto") and method == "decision_function" and len(model.classes_) == 2:
        return 0.0
    return float(threshold) if isinstance(threshold, int | float | np.number) else None


def _threshold_in_use(
    stated: float, method: str, scores: Array, flagged: Array
) -> tuple[float, str] | None:
    """A threshold that flags just the cases that the model does, and the words that explain it."""
    # The stated threshold may be for the other class, and so be mirrored for this one.
    mirrored = round(1 - stated, 12) if method == "predict_proba" else -stated
    lowest_flagged = scores[flagged].min(initial=np.inf)
    for threshold in (stated, mirrored, lowest_flagged):
        if np.isfinite(threshold) and np.array_equal(scores >= threshold, flagged):
            reason = OWN if threshold == stated else f"{OWN}, seen from this class"
            return float(threshold), reason
    return None
