"""An interactive page on the user's own predictions."""

import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Self
from uuid import uuid4

import numpy as np
from numpy.typing import ArrayLike

from cutline._html import fragment, render, render_page
from cutline._inputs import _listed, check_scores
from cutline._metrics.sweep import Sweep
from cutline._report import _findings
from cutline._report._columns import Predictions, read_predictions
from cutline.widgets._calibration import calibration_spec
from cutline.widgets._cost import cost_spec
from cutline.widgets._threshold_spec import threshold_spec

RATE_NAMES = {"recall": "Recall (sensitivity, TPR)", "npv": "Negative predictive value"}


class Report:
    """The book's explorers, intervals and cautions, for your own classifier.

    Make one with `from_file` or `from_classifier`, then print it or `save` it.
    """

    def __init__(self, _predictions: Predictions) -> None:
        self._input: Path | None = None
        self._given = given = _predictions
        self._sweeps: dict[str, Sweep] = {}
        self._reasons: dict[str, str] = {}
        self._measured: list[dict[str, Any]] = []
        self._cautions = _findings.few_cases(given.is_positive)
        # What the metrics would warn of, the report says as a caution.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            for name, scores in given.scores.items():
                threshold, self._reasons[name] = _findings.starting_threshold(scores)
                self._sweeps[name] = sweep = Sweep(given.is_positive, scores)
                self._measured.append({"name": name, **_findings.measure(sweep, threshold)})
                about = f"{name}: " if len(given.scores) > 1 else ""
                self._cautions += [about + c for c in _findings.cautions(sweep, threshold)]
            self._comparisons = _findings.comparisons(given.is_positive, given.scores)

    @classmethod
    def from_file(
        cls,
        path: str | PathLike[str],
        *,
        label: str | None = None,
        score: str | Sequence[str] = (),
        pos_label: object = None,
        sheet: str | None = None,
        decimal: str | None = None,
    ) -> Self:
        """Read a CSV, TSV, text table or xlsx. The options are those of ``cutline report``."""
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
        scores = [score] if isinstance(score, str) else score
        report = cls(read_predictions(Path(path), label, scores, pos_label, sheet, decimal))
        report._input = Path(path).resolve()
        return report

    @classmethod
    def from_classifier(cls, model: Any, X: Any, y: ArrayLike, pos_label: object = None) -> Self:
        """Score test cases with a fitted scikit-learn classifier.

        The scores are the positive class's column of `predict_proba`, or of `decision_function`
        if the model has no probabilities.
        """
        method = next(
            (m for m in ("predict_proba", "decision_function") if hasattr(model, m)), None
        )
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
            raise ValueError(
                "This model scores pairs of classes. Use decision_function_shape='ovr'."
            )
        scores = np.asarray(getattr(model, method)(X))
        # With two classes, decision_function gives the second class's score alone.
        scores = np.column_stack([-scores, scores]) if scores.ndim == 1 else scores
        column = scores[:, classes.index(positive)]
        if hasattr(X, "iloc"):  # The scores keep X's index, to be checked against that of y.
            column = X.iloc[:, 0].to_frame().assign(score=column)["score"]
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            cases = check_scores(y, column, pos_label, name="X")
        return cls(
            Predictions(
                source=type(model).__name__,
                label=str(getattr(y, "name", None) or "y"),
                positive=str(classes[classes.index(positive)]),
                negatives=[str(name) for name in classes if name != positive],
                is_positive=cases.is_positive,
                scores={method: cases.scores},
            )
        )

    def to_dict(self) -> dict[str, Any]:
        """The figures, as ``cutline report --json`` prints them. An undefined one is None."""
        given = self._given
        return {
            "source": given.source,
            "rows": len(given.is_positive),
            "rows_left_out": given.rows_left_out,
            "total_rows_ignored": given.total_rows_ignored,
            "label": given.label,
            "pos_label": given.positive,
            "positives": int(given.is_positive.sum()),
            "auc": self._measured[0]["auc"],
            "scores": self._measured,
            "comparisons": self._comparisons,
            "cautions": self._cautions,
        }

    def to_html(self) -> str:
        """A whole page that works offline."""
        figures = {}
        for (name, sweep), measured in zip(self._sweeps.items(), self._measured, strict=True):
            figures[name] = {
                "reason": self._reasons[name],
                "threshold": fragment("threshold", threshold_spec(sweep, measured["threshold"])),
                "cost": fragment("cost", cost_spec(sweep)),
                "calibration": _findings.are_probabilities(sweep)
                and fragment("calibration", calibration_spec(sweep, bends=[1])),
            }
        return render_page(
            "report.html",
            f"Report on {self._given.source}",
            negatives=_listed(self._given.negatives),
            figures=figures,
            rate_names=RATE_NAMES,
            **self.to_dict(),
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the page, whole or not at all."""
        target = Path(path).resolve()
        if (
            self._input
            and self._input.exists()
            and target.exists()
            and target.samefile(self._input)
        ):
            raise ValueError(
                "The report would overwrite its own input. Choose another name with -o."
            )
        if not target.parent.is_dir() or (target.exists() and not target.is_file()):
            raise ValueError(
                f"Cannot write to {path}. Give -o a file name in a folder that exists."
            )
        partial = target.with_name(f".{uuid4().hex}.partial")
        try:
            partial.write_text(self.to_html(), "utf-8", "replace")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)

    def __repr__(self) -> str:
        lines = render("report.txt", **self.to_dict()).strip().splitlines()
        # A name in a file must not be able to send commands to a terminal.
        return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)
