"""Read Parquet and JSON, in which the columns already have names."""

import io
import json
import re
from pathlib import Path
from typing import Any

import pandas as pd

from cutline_report.reading.table import Table
from cutline_report.reading.tables.headings import name_columns

# JSON under a comment or a code fence is still JSON, so that the refusal can name that line.
JSON_OPENING = re.compile(rb'\s*\[\s*[{[]|(\s*(# |//|```).*\n)*\s*\{\s*"')


def is_parquet(content: bytes) -> bool:
    return content.startswith(b"PAR1\x15")


def read_parquet(content: bytes, path: Path) -> Table:
    if not content.endswith(b"PAR1"):
        raise ValueError(f"{path.name} is cut short. Copy it again.")
    try:
        frame = pd.read_parquet(io.BytesIO(content))
    except (OSError, TypeError, ValueError, NotImplementedError):
        raise ValueError(
            f"pandas cannot read {path.name}. It may be damaged, or have a repeated name or a "
            "column of an unusual type. Save it again, with only the columns that are needed."
        ) from None
    return _as_table(frame)


def _as_table(frame: pd.DataFrame) -> Table:
    """A named index becomes a column, and a list in a cell becomes text."""
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    names = list(map(str, frame.columns))
    cells = frame.set_axis(range(len(names)), axis=1).set_axis(frame.index + 1)
    for place in cells.columns[cells.dtypes == "object"]:
        cells[place] = cells[place].map(lambda v: v if pd.api.types.is_scalar(v) else str(v))
    return name_columns(cells, names)


def is_json(content: bytes) -> bool:
    return bool(JSON_OPENING.match(content))


def read_json(content: bytes) -> Table:
    """One record a line, or one list of records, or one mapping of columns."""
    try:
        whole = json.loads(content)
    except json.JSONDecodeError:
        whole = _read_json_lines(content)
    try:
        return _as_table(_as_frame(whole))
    except (ValueError, TypeError, AttributeError):
        raise ValueError(
            "This JSON is not a table. Write one record a line, for each case."
        ) from None


def _read_json_lines(content: bytes) -> list[Any]:
    records = []
    for number, line in enumerate(content.splitlines(), 1):
        if not line.strip():
            continue
        try:
            records.append(json.loads(line))
        except json.JSONDecodeError as error:
            raise ValueError(
                f"Line {number} is not a whole JSON record ({error.msg}). Write one record a "
                "line, or one list of records, and nothing else."
            ) from None
    return records


def _as_frame(whole: Any) -> pd.DataFrame:
    rows, names = whole, None
    if isinstance(whole, dict) and "data" in whole and ("columns" in whole or "schema" in whole):
        rows, names = whole["data"], whole.get("columns")  # As pandas can write it.
    frame = pd.DataFrame(rows, columns=names, dtype=object)  # So a large id stays exact.
    is_nested = any(isinstance(cell, dict) for cell in frame.head(200).to_numpy().ravel())
    return pd.json_normalize(frame.to_dict("records")) if is_nested else frame  # type: ignore[arg-type]
