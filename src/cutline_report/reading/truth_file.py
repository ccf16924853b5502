"""Join the labels in a second file to the predictions, by their ids.

This comes before the columns get their roles, so that the later steps see one table.
"""

from dataclasses import replace

import pandas as pd

from cutline._inputs import _listed
from cutline_report.reading.options import Options
from cutline_report.reading.picking import pick_rows
from cutline_report.reading.table import Table
from cutline_report.reading.tables import read_tables
from cutline_report.reading.worksheets import likely_sheets


def join_truth(table: Table, options: Options) -> Table:
    """Put the columns of any --truth file beside the rows that have the same id."""
    if not (options.truth and options.id):
        return table
    truth = _only_sheet(read_tables(options.truth, options, delimiter=None), options.id)
    if truth.cells.empty:
        raise ValueError("The --truth file has no rows of data. It needs ids and labels.")
    # Rows that --where drops may repeat an id, as in a file of several models' scores. So
    # pick by the first file's columns now. The usual step will pick by the second's.
    conditions = {n: v for n, v in options.conditions.items() if table.has_own_column(n)}
    table = pick_rows(table, conditions)

    ids = _ids(table, options.id, "The file of predictions")
    known = _ids(truth, options.id, "The --truth file")
    matches = int(ids.isin(known).sum())
    if not matches:
        raise ValueError(
            f"No id is in both files. One has {_listed(ids.head(3).tolist())} and the other "
            f"{_listed(known.head(3).tolist())}. Check --id."
        )
    tally = replace(
        table.tally,
        ids_without_truth=len(table.cells) - matches,
        ids_without_prediction=len(truth.cells) - matches,
    )

    id_place = truth.place_of(options.id, "--id")
    others = [place for place in truth.names if place != id_place]
    by_id = truth.cells.loc[known.index, others].set_axis(pd.Index(known))
    added = by_id.reindex(pd.Index(ids)).set_axis(ids.index)
    names = dict(enumerate((truth.names[place] for place in others), table.cells.shape[1]))
    cells = table.cells.join(added.set_axis(list(names), axis=1))
    cautions = table.cautions + [f"In the --truth file: {caution}" for caution in truth.cautions]
    return replace(table, cells=cells, truth_names=names, cautions=cautions, tally=tally)


def _only_sheet(tables: list[Table], id_column: str) -> Table:
    likely = likely_sheets(tables, [id_column])
    if len(likely) > 1:
        raise ValueError(
            f"The --truth file could have its labels on {_listed([t.sheet for t in likely])}. "
            "Save the right sheet as a file of its own."
        )
    return likely[0]


def _ids(table: Table, column: str, file: str) -> "pd.Series[str]":
    """Each row's id as text, less those that have none."""
    cells = table.cells[table.place_of(column, "--id")]
    ids = cells.dropna().astype(str).str.strip().str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    if len(repeated := ids[ids.duplicated(keep=False)]):
        first, second = repeated.index[repeated == repeated.iloc[0]][:2]
        raise ValueError(
            f"{file} repeats the id {repeated.iloc[0]!r}, in rows {first} and {second}, so the "
            "rows cannot be paired. Keep one row for each id."
        )
    return ids
