"""Put names on the columns of cells."""

import pandas as pd

from cutline_report.reading.spelling import rough_number
from cutline_report.reading.table import Table, by_number


def name_columns(cells: pd.DataFrame, header: list[str]) -> Table:
    if not header:
        names = {place: by_number(place) for place in range(cells.shape[1])}
        return Table(names, cells, cautions=_about_a_first_row_that_counts(cells))
    if _has_row_names_from_r(cells, header):
        header = ["", *header]
    if cells.shape[1] > len(header):
        cells = _without_empty_extras(cells, len(header))
    return Table(_without_copies(header, cells), cells)


def _about_a_first_row_that_counts(cells: pd.DataFrame) -> list[str]:
    """Above whole numbers, 0, 1 and so on could be a case, or pandas' header."""
    if cells.empty or list(map(rough_number, cells.iloc[0])) != list(range(cells.shape[1])):
        return []
    row = cells.index[0]
    return [f"Row {row} counts from 0, and is taken for a case. If it is a header, delete it."]


def _has_row_names_from_r(cells: pd.DataFrame, header: list[str]) -> bool:
    """R gives them no heading, so every row has one cell more than the header."""
    if cells.empty or cells.shape[1] != len(header) + 1:
        return False
    return bool(cells[len(header)].notna().all()) and cells[0].is_unique


def _without_empty_extras(cells: pd.DataFrame, width: int) -> pd.DataFrame:
    """Rows may end in spare delimiters, but not in cells that have no heading."""
    extra = cells.iloc[:, width:].dropna(how="all")
    if len(extra):
        raise ValueError(
            f"Row {extra.index[0]} has more cells than the header. If the numbers have decimal "
            "commas, save the file with semicolons or tabs between the columns."
        )
    return cells.iloc[:, :width]


def _without_copies(header: list[str], cells: pd.DataFrame) -> dict[int, str]:
    """A column with the name and the cells of an earlier one would only be its rival."""
    names: dict[int, str] = {}
    first_called: dict[str, int] = {}
    for place, name in enumerate(header):
        first = first_called.setdefault(name, place)
        if first == place or not cells[place].equals(cells[first]):
            names[place] = name
    return names
