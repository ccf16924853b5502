"""Keep the rows that --where picks."""

from dataclasses import replace

import pandas as pd

from cutline._inputs import _listed
from cutline_report.reading.spelling import one_spelling_for_each
from cutline_report.reading.table import Table


def pick_rows(table: Table, conditions: dict[str, list[str]]) -> Table:
    """Keep the rows that hold, in each of these columns, one of its values."""
    keep = pd.Series(True, table.cells.index)
    for name, wanted in conditions.items():
        keep &= _holds_one_of(table.cells[table.place_of(name, "--where")], wanted, name)
    if keep.all():
        return table
    tally = replace(table.tally, rows_not_picked=table.tally.rows_not_picked + int((~keep).sum()))
    return replace(table, cells=table.cells[keep], tally=tally)


def _holds_one_of(column: "pd.Series[str]", wanted: list[str], name: str) -> "pd.Series[bool]":
    values = list(column.dropna().unique())
    keys = one_spelling_for_each([*values, *wanted])
    present = {keys[value] for value in values}
    if unknown := [value for value in wanted if value and keys[value] not in present]:
        raise ValueError(
            f"No row has {unknown[0]!r} in {name!r}. Its values are {_listed(values)}."
        )
    picked = {keys[value] for value in wanted}
    kept = [value for value in values if keys[value] in picked]
    return column.isin(kept) | (column.isna() & ("" in wanted))
