"""Read the cells below a text's header, with pandas."""

import re
from itertools import islice

import pandas as pd

from cutline_report.reading.column_names import meaning_of
from cutline_report.reading.table import columns_called
from cutline_report.reading.tables.delimiters import SPACES, Delimited
from cutline_report.reading.tables.header import Header
from cutline_report.reading.tables.top_rows import WIDE

# pandas loses nothing of these: numbers such as 1, 0.25 and 1.2345, and most words.
PLAIN = re.compile(r"-?\d|-?0\.\d+|-?\d\.\d{4,}(e[-+]?\d+)?|(?i:(?!true|false|inf)[a-z]+)")


def read_cells(text: Delimited, header: Header, asked: list[str]) -> pd.DataFrame:
    """One column for each cell of the widest first case, and each row under its number."""
    width = max(map(len, [header.names, *header.first_cases]))
    as_text = _columns_to_keep_as_text(header, width, asked)
    first_row = header.rows_above_cases + 1
    lines = text.lines()
    list(islice(text.split(lines), header.rows_above_cases))  # skiprows miscounts quoted cells.
    try:
        cells = pd.read_csv(
            lines,
            sep=r"\s+" if text.delimiter == SPACES else text.delimiter,
            names=range(width),
            skip_blank_lines=False,
            skipinitialspace=True,
            dtype=dict.fromkeys(as_text, object) or None,  # Even an empty mapping slows pandas.
            na_values=[""],
            keep_default_na=False,  # NA may be a region.
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        cause = str(error).rpartition("error: ")[2].strip()
        raise ValueError(
            f"The rows do not line up ({cause}). Mend that row's quotes, or give --delimiter."
        ) from None
    if not isinstance(cells.index, pd.RangeIndex):  # pandas makes an index of any extra cells.
        raise ValueError(f"Row {first_row} has too many cells. Mend it, or give --delimiter.")
    cells.index += first_row
    return cells.copy()  # This gathers the columns in one array, which makes each later step quick.


def _columns_to_keep_as_text(header: Header, width: int, asked: list[str]) -> set[int]:
    """pandas would make 7 of the id 007, and would not ask whether 1.264 is a whole number."""
    places = set(range(width))
    if width >= WIDE and width == len(header.names):
        # Text is slow to read, and among so many columns, only these will get a role.
        names = dict(enumerate(header.names))
        places = {place for place in names if meaning_of(names[place]) in ("labels", "scores")}
        places.update(place for name in asked for place in columns_called(names, name))
    return {place for place in places if not _is_plain(place, header.first_cases)}


def _is_plain(place: int, rows: list[list[str]]) -> bool:
    cells = [row[place] for row in rows if place < len(row) and row[place]]
    return all(map(PLAIN.fullmatch, cells))
