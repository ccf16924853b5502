"""Turn a file, as someone saved it, into `Predictions`.

Each module builds only on those before it, so they can be read in this order:

- The words that every step uses: `spelling`, `column_names`, `options` and `table`.
- `tables/` turns the bytes into a table.
- `columns/` gives each column its role.
- `totals` and `picking` set aside the rows that are not cases.
- `cases/` reads the chosen cells exactly, and makes the predictions.
- `doubts` gives a caution where another reading was possible.
- `worksheets` and `truth_file` do nothing unless there is a workbook or a second file.

No step changes the table that it is given.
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
    tables = read_tables(options.path, options, options.sign)
    table = choose_sheet(tables, options.sheet, options.asked)
    if table.cells.empty:
        raise ValueError("The table has no rows of data. It needs a label and a score in each row.")
    table = join_truth(table, options)
    roles = choose_columns(table, options)
    table = drop_totals(table, roles)
    table = pick_rows(table, options.conditions)
    predictions = read_cases(table, roles, options)
    return replace(predictions, cautions=doubts(table, roles, predictions))
