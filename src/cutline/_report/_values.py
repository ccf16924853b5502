"""Read a column's cells as labels or as scores."""

import numpy as np
import pandas as pd

from cutline._inputs import Array, _listed
from cutline._report._words import NO, NO_SCORE, YES, key


def read_labels(column: "pd.Series[str]") -> tuple[Array, list[str]]:
    """Each row's class as a number, -1 if it is missing, and each class's first spelling."""
    codes, values = pd.factorize(column)
    spellings: dict[str, str] = {}
    keys = {key(value) for value in values}
    missing = NO_SCORE - ({"-"} if "+" in keys else set())
    if not (keys & YES and keys & NO):
        missing = missing - {"none"}
    for value in values:
        if key(value) not in missing:
            text = str(value).strip()
            spellings.setdefault(
                key(value), text if isinstance(value, str) else text.removesuffix(".0")
            )
    numbers = {name: number for number, name in enumerate(spellings)}
    classes = np.array([*(numbers.get(key(value), -1) for value in values), -1])
    return classes[codes], list(spellings.values())


def positive_classes(labels: list[str], pos_label: object, name: str) -> list[int]:
    """Which of these labels are positive. Yes and no may each be spelled in several ways."""
    keys = [key(label) for label in labels]
    if set(keys) <= YES | NO and not {"0", "-1"} <= set(keys):
        side = YES if pos_label is None or key(pos_label) in YES else NO
        if pos_label is None or key(pos_label) in side:
            return [number for number, label in enumerate(keys) if label in side]
    if pos_label is None or key(pos_label) not in keys:
        problem = (
            "Say which" if pos_label is None else f"{pos_label!r} is not among them. Say which"
        )
        raise ValueError(
            f"The labels in {name!r} are {_listed(labels)}. {problem} is positive with --pos-label."
        )
    return [keys.index(key(pos_label))]


def read_scores(column: "pd.Series[str]", name: str, decimal: str | None) -> Array:
    """Floats, with NaN where a score is missing."""
    if column.dtype.kind in "biuf":
        scores = column.to_numpy(float)
    else:
        text = column.dropna().astype(str).str.strip().str.replace("−", "-")
        text = text[~text.str.lower().isin(NO_SCORE)]
        is_percent = text.str.endswith("%")
        digits = _with_decimal_points(text.str.removesuffix("%").str.strip(), name, decimal)
        numbers = pd.to_numeric(digits, errors="coerce").astype(float)
        if numbers.isna().any():
            row = numbers.index[numbers.isna()][0]
            raise ValueError(
                f"Row {row} has the text {text[row][:60]!r} in the score column {name!r}. "
                "Make it a number or leave it empty, or choose another column with --score."
            )
        numbers[is_percent] = (numbers[is_percent] / 100).round(15)
        scores = numbers.reindex(column.index).to_numpy(float)
    if np.isinf(scores).any():
        row = column.index[np.isinf(scores).argmax()]
        raise ValueError(f"Row {row} has an infinite score in {name!r}. Make it finite, or empty.")
    return scores


def _with_decimal_points(
    text: "pd.Series[str]", name: str, decimal: str | None
) -> "pd.Series[str]":
    commas = text[text.str.contains(",", regex=False)]
    if decimal is None and len(commas):
        grouped = commas.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?").all()
        has_points = text.str.contains(".", regex=False).any()
        if (grouped and not has_points) or (not grouped and has_points):
            raise ValueError(
                f"Row {commas.index[0]} has {commas.iloc[0]!r} in {name!r}, where the comma could "
                "mark decimals or thousands. Say which sign is the decimal one with --decimal."
            )
        decimal = "." if grouped else ","
    if decimal is None:
        return text
    thousands = r"," if decimal == "." else r"\."
    # A sign that is not between thousands is left, to be refused as text or read as a point.
    ungrouped = text.str.replace(rf"(?<=\d)(?<!^0){thousands}(?=\d{{3}}(?!\d))", "", regex=True)
    return ungrouped.str.replace(decimal, ".")
