"""Turn a file, as someone saved it, into `Predictions`.

Four short modules give the words that every step uses: `options`, `spelling`, `column_names` and
`table`. Read those, and then the steps of `_read`, in its order. A step that is a package starts
with its own list of steps. No step changes the table that it is given.
"""

from dataclasses import replace

from cutline_report.predictions import Predictions
from cutline_report.reading.cases import read_cases
from cutline_report.reading.columns import choose_columns
from cutline_report.reading.doubts import doubts
from cutline_report.reading.options import Choice, Options
from cutline_report.reading.picking import pick_rows
from cutline_report.reading.tables import read_tables
from cutline_report.reading.totals import drop_totals
from cutline_report.reading.truth_file import join_truth
from cutline_report.reading.worksheets import choose_sheet


def read_predictions(options: Options) -> Predictions:
    """Read a file. Where the user must choose, the refusal ends with a command to copy."""
    try:
        return _read(options)
    except Choice as choice:
        raise ValueError(f"{choice} For example:\n    {options.command(choice)}") from None


def _read(options: Options) -> Predictions:
    # These two branches can be left for last: one CSV file takes neither.
    tables = read_tables(options.path, options.asked, options.sign)  # tables/
    table = choose_sheet(tables, options.sheet, options.asked)  # worksheets
    if table.cells.empty:
        raise ValueError("The table has no rows of data. It needs a label and a score in each row.")
    table = join_truth(table, options)  # truth_file
    roles = choose_columns(table, options)  # columns/
    table = drop_totals(table, roles)  # totals
    table = pick_rows(table, options.conditions)  # picking
    predictions = read_cases(table, roles, options)  # cases/
    return replace(predictions, cautions=doubts(table, roles, predictions))  # doubts
