"""Turn a result into plain data, so that it can be stored in an answer key and compared.

Plain data is numbers, text, None, lists and dictionaries. A Series or a data frame becomes a
dictionary of its labels and its values, in which the entry `KIND` says which of the two it was.
"""

import dataclasses
import datetime
import enum
import math
import numbers
import os
import sys
from collections.abc import Iterable, Mapping
from typing import Any

KIND = "<kind>"
SERIES, TABLE = "a Series", "a data frame"
NUMBER, TEXT, NOTHING = "a single number", "text", "None"
SEQUENCE, DICTIONARY = "a sequence", "a dictionary"
MODEL, PLOT = "a model", "a plot"


class Incomparable(ValueError):
    """A result holds something that is not data, such as a model. The message says what."""


def is_from_pandas(value: Any, *classes: str) -> bool:
    # A page has no pandas, and a value cannot come from a library that was never imported.
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, tuple(getattr(pandas, c) for c in classes))


def plain(value: Any) -> Any:
    """The value as plain data, in which a tuple, an array and a list are all the same."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if is_from_pandas(value, "Series", "DataFrame"):
        return _labels_and_values(value)
    if hasattr(value, "fit") or isinstance(value, type):  # A forest would pass for a list of trees.
        raise Incomparable(describe_object(value))
    if hasattr(value, "toarray"):  # A sparse matrix.
        return plain(value.toarray())
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):  # A set has no order of its own.
        return sorted(map(plain, value), key=repr)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [plain(item) for item in value]
    if dataclasses.is_dataclass(value):
        compared = [field.name for field in dataclasses.fields(value) if field.compare]
        return {name: plain(getattr(value, name)) for name in compared}
    return _single_value(value)


def _single_value(value: Any) -> Any:
    if value is None or type(value) in (bool, int, float, str):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):  # pandas' marks for a missing value.
        return math.nan
    if isinstance(value, complex):
        return [value.real, value.imag]
    if isinstance(value, numbers.Number):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, datetime.timedelta):
        return value.total_seconds()
    if isinstance(value, enum.Enum):
        return plain(value.value)
    # Each of these has a standard spelling that says all there is to say about it.
    is_spelt = isinstance(value, str | datetime.date | datetime.time | os.PathLike)
    if is_spelt or is_from_pandas(value, "Interval", "Period"):
        return str(value)
    raise Incomparable(describe_object(value))


def _labels_and_values(table: Any) -> dict[str, Any]:
    rows = {"index": plain(table.index), "index_names": plain(list(table.index.names))}
    if table.ndim == 1:
        return {KIND: SERIES, **rows, "values": _cells(table)}
    columns = [_cells(column) for _, column in table.items()]
    return {KIND: TABLE, **rows, "columns": plain(table.columns), "values": columns}


def _cells(column: Any) -> list[Any]:
    """A column's values, with NaN for every kind of missing value."""
    return [math.nan if cell is None else plain(cell) for cell in column.tolist()]


def describe_object(value: Any) -> str:
    """What to call something that is not data."""
    if isinstance(value, type):
        return f"the class {value.__name__}"
    if hasattr(value, "fit"):
        return MODEL
    # An Axes, a Figure or one of seaborn's grids, or one of scikit-learn's displays.
    if any(hasattr(value, name) for name in ("get_xlabel", "savefig", "figure_")):
        return PLOT
    if hasattr(value, "figure"):
        return "a part of a plot"
    return "a function" if callable(value) else f"an object of the type {type(value).__name__}"


def form_of(data: Any) -> str:
    """What sort of thing some plain data is, in words."""
    if isinstance(data, dict):
        return str(data.get(KIND, DICTIONARY))
    if isinstance(data, list):
        return SEQUENCE
    if isinstance(data, str):
        return TEXT
    return NOTHING if data is None else NUMBER


def form_of_any(value: Any) -> str:
    """What sort of thing any value is, in words, whether or not it is data."""
    try:
        return form_of(plain(value))
    except Incomparable as error:
        is_container = isinstance(value, list | tuple | dict) or hasattr(value, "tolist")
        return f"a collection that holds {error}" if is_container else str(error)


def as_in_old_keys(value: Any) -> Any:
    """A result as it was recorded in answer keys that have no format number.

    Such keys are in notebooks that students already hold. They kept a Series' values and a data
    frame's column names, and of any other object only how it prints.
    """
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): as_in_old_keys(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str | set | frozenset):
        return [as_in_old_keys(item) for item in value]
    if value is None or isinstance(value, numbers.Number | set | frozenset):
        return plain(value)
    return str(value)
