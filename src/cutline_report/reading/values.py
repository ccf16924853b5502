"""Read a column's cells as labels, predictions, groups or numbers."""

import re

import numpy as np
import pandas as pd

from cutline._inputs import MOST_GROUPS, Array, Membership, _listed, check_groups, ranks_if_ordered
from cutline_report.reading.words import NO, NO_SCORE, YES, Choice, are_yes_and_no, key

MOST_CLASSES = 1000
THOUSANDS = r"[-+]?[1-9]\d{0,2}(\.\d{3})+"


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


def read_guesses(
    truths: "pd.Series[str]", guesses: "pd.Series[str]", name: str
) -> tuple[Array, Array, list[str]]:
    """Each row's true class and its predicted class, as places in one list of classes."""
    classes, labels = read_labels(pd.concat([truths.astype(object), guesses.astype(object)]))
    keys = [key(label) for label in labels]
    if are_yes_and_no(set(keys)):  # As with yes beside TRUE.
        sides = [label in YES for label in keys]
        labels = [labels[sides.index(side)] for side in dict.fromkeys(sides)]
        classes = np.array([*(int(side != sides[0]) for side in sides), -1])[classes]
    actual, predicted = np.split(classes, 2)
    own, theirs = ([labels[n] for n in np.unique(part) if n >= 0] for part in (actual, predicted))
    fractions = [label for label in set(theirs) - set(own) if re.fullmatch(r"-?\d*[.,]\d+", label)]
    if fractions or len(labels) > MOST_CLASSES:
        raise ValueError(
            f"{name!r} holds {_listed(theirs, 3)}, which are not classes, or are more than "
            f"{MOST_CLASSES:,} of them. If they are scores, name the column with --score."
        )
    if len(labels) > 2 and not set(own) & set(theirs):
        raise ValueError(
            f"The labels are {_listed(own)}, but {name!r} holds {_listed(theirs)}. Give "
            "--predicted a column that names the classes as the labels do."
        )
    return actual, predicted, labels


def read_groups(column: "pd.Series[str]", name: str) -> Membership:
    """Letter case and stray spaces make no new group. Only an empty cell has none."""
    codes, values = pd.factorize(column, sort=isinstance(column.dtype, pd.CategoricalDtype))
    spellings: dict[str, object] = {}
    for value in values:
        text = str(value).strip()
        spellings.setdefault(
            key(value), int(key(value)) if re.fullmatch(r"0|[1-9]\d*", key(value)) else text
        )
    groups = np.array([*(spellings[key(value)] for value in values), None], object)
    try:
        found = check_groups(*[groups[: None if (codes < 0).any() else -1]] * 3)
    except ValueError:
        raise ValueError(
            f"{name!r} has {len(spellings):,} different values, and --group can compare "
            f"{MOST_GROUPS}. Choose another column, or put its values into bands."
        ) from None
    return Membership(found.names, found.numbers[codes])


def positive_classes(labels: list[str], pos_label: object, name: str) -> list[int]:
    """Which of these labels are positive. Yes and no may each be spelled in several ways."""
    keys = [key(label) for label in labels]
    if are_yes_and_no(set(keys)):
        side = YES if pos_label is None or key(pos_label) in YES else NO
        if pos_label is None or key(pos_label) in side:
            return [number for number, label in enumerate(keys) if label in side]
    if pos_label is None or key(pos_label) not in keys:
        problem = (
            "Say which" if pos_label is None else f"{pos_label!r} is not among them. Say which"
        )
        words = (
            f"The labels in {name!r} are {_listed(labels)}. {problem} is positive with --pos-label."
        )
        raise Choice(words, "--pos-label", labels[0])
    return [keys.index(key(pos_label))]


def read_scores(
    column: "pd.Series[str]", name: str, option: str, decimal: str | None, *, may_group: bool
) -> Array:
    """Floats, with NaN where one is missing."""
    column = ranks_if_ordered(column)
    column = column.infer_objects() if column.dtype == object else column
    if column.dtype.kind in "biuf":
        scores = column.to_numpy(
            np.float32 if str(column.dtype).lower() == "float32" else float, na_value=np.nan
        )
    else:
        text = column.dropna().astype(str).str.strip().str.replace("−", "-")
        text = text[~text.str.lower().isin(NO_SCORE)]
        is_percent = text.str.endswith("%")
        digits = text.str.removesuffix("%").str.strip()
        if may_group and decimal is None:
            _ask_if_thousands(digits, name)
        digits = _with_decimal_points(digits, name, decimal)
        numbers = pd.to_numeric(digits, errors="coerce").astype(float)
        if numbers.isna().any():
            row = numbers.index[numbers.isna()][0]
            raise ValueError(
                f"Row {row} has the text {text[row][:60]!r} in {name!r}. "
                f"Make it a number or leave it empty, or choose another column with {option}."
            )
        numbers[is_percent] = (numbers[is_percent] / 100).round(15)
        scores = numbers.reindex(column.index).to_numpy(float)
    if np.isinf(scores).any():
        row = column.index[np.isinf(scores).argmax()]
        raise ValueError(f"Row {row} has an infinite value in {name!r}. Make it finite, or empty.")
    return np.asarray(scores)


def _ask_if_thousands(text: "pd.Series[str]", name: str) -> None:
    """1.264 beside 896 may be the larger of the two."""
    has_point = text.str.contains(".", regex=False)
    pointed, whole = text[has_point], text[~has_point]
    if (
        len(pointed)
        and pointed.str.fullmatch(THOUSANDS).all()
        and whole.str.fullmatch(r"-?\d\d+").any()
    ):
        raise Choice(
            f"Row {pointed.index[0]} has {pointed.iloc[0]!r} in {name!r}, where the point could "
            "mark decimals or thousands. Say which sign is the decimal one with --decimal.",
            "--decimal",
            ",",
        )


def _with_decimal_points(
    text: "pd.Series[str]", name: str, decimal: str | None
) -> "pd.Series[str]":
    commas = text[text.str.contains(",", regex=False)]
    if decimal is None and len(commas):
        grouped = commas.str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?").all()
        has_points = text.str.contains(".", regex=False).any()
        if (grouped and not has_points) or (not grouped and has_points):
            raise Choice(
                f"Row {commas.index[0]} has {commas.iloc[0]!r} in {name!r}, where the comma could "
                "mark decimals or thousands. Say which sign is the decimal one with --decimal.",
                "--decimal",
                ",",
            )
        decimal = "." if grouped else ","
    if decimal is None:
        return text
    thousands = r"," if decimal == "." else r"\."
    # A sign that is not between thousands is left, to be refused as text or read as a point.
    ungrouped = text.str.replace(rf"(?<=\d)(?<!^0){thousands}(?=\d{{3}}(?!\d))", "", regex=True)
    return ungrouped.str.replace(decimal, ".")
