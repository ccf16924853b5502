"""Read the scores and the weights: exactly, or not at all."""

from typing import NamedTuple, NoReturn

import numpy as np
import pandas as pd

from cutline._inputs import Array, _listed, ranks_if_ordered
from cutline_report.reading.columns.profiles import Profile
from cutline_report.reading.options import Choice
from cutline_report.reading.spelling import IN_THOUSANDS, MISSING_NUMBER
from cutline_report.reading.table import Table

# Spreadsheets put a no-break space between thousands. A plain one may part two numbers.
THOUSANDS_SPACE = "[\u00a0\u202f]"


class DecimalSign(NamedTuple):
    likely: str
    in_doubt: str | None = None  # A sign in the cells that could mark decimals or thousands.


def read_numbers(table: Table, column: Profile, option: str, decimal: str | None) -> Array:
    """Floats, with NaN where one is missing."""
    cells = ranks_if_ordered(table.cells[column.place]).infer_objects()
    if cells.dtype.kind not in "biuf":
        cells = _from_text(cells, column.title, option, decimal, table.point_may_mark_thousands)
    # Widened, a float32 of 0.7 would fall short of a threshold of 0.7.
    is_narrow = str(cells.dtype).lower() == "float32"
    numbers = cells.to_numpy(np.float32 if is_narrow else float, na_value=np.nan)
    if np.isinf(numbers).any():
        row = cells.index[np.isinf(numbers).argmax()]
        raise ValueError(
            f"Row {row} has an infinite value in {column.title!r}. Make it finite, or empty."
        )
    return np.asarray(numbers)


def _from_text(
    cells: "pd.Series[str]",
    name: str,
    option: str,
    decimal: str | None,
    point_may_mark_thousands: bool,
) -> "pd.Series[float]":
    text = cells.dropna().astype(str).str.strip().str.replace("−", "-")
    text = text[~text.str.lower().isin(MISSING_NUMBER)]
    if text.str.fullmatch("true|false", case=False).all():
        return (text.str.lower() == "true").astype(float).reindex(cells.index)
    digits = text.str.removesuffix("%").str.strip().str.replace(THOUSANDS_SPACE, "", regex=True)
    sign = DecimalSign(decimal) if decimal else _likely_sign(digits, point_may_mark_thousands)
    numbers = _parse(digits, sign.likely)
    if numbers.isna().any():  # This comes first, since no decimal sign would mend it.
        _refuse_text(text[numbers.isna()], name, option)
    if sign.in_doubt:
        _ask_for_decimal_sign(digits, name, sign.in_doubt, sign.likely)
    is_percent = text.str.endswith("%")
    numbers[is_percent] = (numbers[is_percent] / 100).round(15)
    if not pd.api.types.is_string_dtype(cells):
        # A workbook's or JSON's own numbers stay as they are, whatever sign its text cells use.
        floats = cells[[isinstance(cell, float) for cell in cells.to_numpy(object)]].dropna()
        numbers.loc[floats.index] = floats.astype(float)
    return numbers.reindex(cells.index)


def _likely_sign(digits: "pd.Series[str]", point_may_mark_thousands: bool) -> DecimalSign:
    has_point, has_comma = (digits.str.contains(sign, regex=False) for sign in ".,")
    points_could_group = point_may_mark_thousands and _are_in_thousands(digits[has_point], ".")
    if points_could_group and _has_tens(digits[~has_point]):
        return DecimalSign(",", in_doubt=".")  # 1.264 beside 896 may be the larger of the two.
    if not has_comma.any():
        return DecimalSign(".")
    if not _are_in_thousands(digits[has_comma], ","):  # As 0,5 and 1.264,5 are not.
        has_a_lone_point = (has_point & ~has_comma).any()
        return DecimalSign(",", in_doubt="," if has_a_lone_point else None)
    if has_point.any():  # 1,264 beside 0.5 is a whole number.
        return DecimalSign(".")
    if _has_tens(digits[~has_comma]):  # 1,264 beside 896 is likely to be one too.
        return DecimalSign(".", in_doubt=",")
    return DecimalSign(",", in_doubt=",")


def _are_in_thousands(digits: "pd.Series[str]", sign: str) -> bool:
    return not digits.empty and bool(digits.str.fullmatch(IN_THOUSANDS[sign]).all())


def _has_tens(digits: "pd.Series[str]") -> bool:
    """Whether any is a whole number of two digits or more."""
    return bool(digits.str.fullmatch(r"-?\d\d+").any())


def _parse(digits: "pd.Series[str]", decimal: str) -> "pd.Series[float]":
    """NaN where a cell is no number."""
    thousands = "," if decimal == "." else "."
    if digits.str.contains(thousands, regex=False).any():
        # A sign that is not between thousands is left, to be refused as text or read as a point.
        between_thousands = rf"(?<=\d)(?<!^0)[{thousands}](?=\d{{3}}(?!\d))"
        digits = digits.str.replace(between_thousands, "", regex=True)
    return pd.to_numeric(digits.str.replace(decimal, "."), errors="coerce").astype(float)


def _refuse_text(text: "pd.Series[str]", name: str, option: str) -> NoReturn:
    row, value = text.index[0], text.iloc[0]
    if value.startswith("["):
        raise ValueError(
            f"Row {row} holds a list, {value[:60]}, in {name!r}, where one number is needed. "
            "If it has a score for each class, save the positive class's score in its own column."
        )
    others = f" Rows {_listed(list(text.index), 5)} hold no number there." if len(text) > 1 else ""
    raise ValueError(
        f"Row {row} has the text {value[:60]!r} in {name!r}.{others} Make it a number or leave it "
        f"empty, delete any row that is not a case, or choose another column with {option}."
    )


def _ask_for_decimal_sign(digits: "pd.Series[str]", name: str, sign: str, likely: str) -> NoReturn:
    doubtful = digits[digits.str.contains(sign, regex=False)]
    raise Choice(
        f"Row {doubtful.index[0]} has {doubtful.iloc[0]!r} in {name!r}, where the "
        f"{'comma' if sign == ',' else 'point'} could mark decimals or thousands. "
        "Say which sign is the decimal one with --decimal.",
        "--decimal",
        likely,
    )


def read_weights(table: Table, column: Profile, decimal: str | None) -> Array:
    weights = read_numbers(table, column, "--weight", decimal)
    if (weights < 0).any():
        row = table.cells.index[weights < 0][0]
        raise ValueError(f"Row {row} has a negative weight. Make it 0 or more, or check --weight.")
    return weights
