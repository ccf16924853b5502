"""Pack the inputs of a check as plain data, and unpack them wherever the check runs."""

from collections.abc import Iterable, Mapping
from typing import Any

from cutline.exercises._plain import KIND, is_from_pandas, plain

FRAME, COLUMN, ARRAY = "packed data frame", "packed Series", "packed array"


def pack_case(value: Any) -> Any:
    """A case's arguments. A data frame will come back as one, and any other sequence as a list."""
    if is_from_pandas(value, "DataFrame"):
        return _pack_frame(value)
    if is_from_pandas(value, "Series"):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): pack_case(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [pack_case(item) for item in value]
    return plain(value)


def pack_variable(value: Any) -> Any:
    """A variable that `observe` uses. An array and a Series will also come back as they are."""
    if is_from_pandas(value, "Series"):
        return {KIND: COLUMN, "frame": _pack_frame(value.to_frame()), "name": plain(value.name)}
    if type(value).__name__ == "ndarray":
        return {KIND: ARRAY, "values": plain(value), "dtype": str(value.dtype)}
    return pack_case(value)


def unpack(data: Any) -> Any:
    if isinstance(data, list):
        return [unpack(item) for item in data]
    if not isinstance(data, dict):
        return data
    if data.get(KIND) == FRAME:
        return _unpack_frame(data)
    if data.get(KIND) == COLUMN:
        return unpack(data["frame"]).iloc[:, 0].rename(data["name"])
    if data.get(KIND) == ARRAY:
        import numpy as np

        return np.array(data["values"], dtype=data["dtype"])
    return {key: unpack(item) for key, item in data.items()}


def _pack_frame(frame: Any) -> dict[str, Any]:
    return {
        KIND: FRAME,
        "index": _pack_labels(frame.index),
        "columns": _pack_labels(frame.columns),
        "values": [_pack_column(column) for _, column in frame.items()],
    }


def _unpack_frame(data: dict[str, Any]) -> Any:
    import pandas as pd

    index = _unpack_labels(data["index"])
    columns = [_unpack_column(column).set_axis(index) for column in data["values"]]
    frame = pd.concat(columns, axis="columns") if columns else pd.DataFrame(index=index)
    return frame.set_axis(_unpack_labels(data["columns"]), axis="columns")


def _pack_labels(labels: Any) -> list[dict[str, Any]]:
    """Each level of an index, as a column."""
    return [_pack_column(labels.get_level_values(level)) for level in range(labels.nlevels)]


def _unpack_labels(levels: Iterable[dict[str, Any]]) -> Any:
    import pandas as pd

    columns = [_unpack_column(level) for level in levels]
    return pd.MultiIndex.from_arrays(columns) if len(columns) > 1 else pd.Index(columns[0])


def _pack_column(column: Any) -> dict[str, Any]:
    packed = {"name": plain(column.name), "dtype": str(column.dtype)}
    if packed["dtype"] == "category":
        categorical = column.array
        packed["categories"] = _pack_column(categorical.categories)
        return packed | {"codes": plain(categorical.codes), "ordered": categorical.ordered}
    if packed["dtype"].startswith("interval"):
        ends = {"left": plain(column.array.left), "right": plain(column.array.right)}
        return packed | ends | {"closed": column.array.closed}
    return packed | {"values": plain(column.tolist())}


def _unpack_column(data: dict[str, Any]) -> Any:
    import pandas as pd

    values = data.get("values")
    if "categories" in data:
        categories = pd.Index(_unpack_column(data["categories"]))
        values = pd.Categorical.from_codes(data["codes"], categories, data["ordered"])
    elif "closed" in data:
        values = pd.arrays.IntervalArray.from_arrays(data["left"], data["right"], data["closed"])
    elif data["dtype"].startswith("timedelta"):
        values = pd.to_timedelta(data["values"], unit="s")
    name = tuple(data["name"]) if isinstance(data["name"], list) else data["name"]
    return pd.Series(values, dtype=data["dtype"], name=name)
