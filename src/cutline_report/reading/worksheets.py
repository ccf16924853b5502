"""Choose which sheet of a workbook to read."""

from cutline._inputs import _listed
from cutline_report.reading.columns.profiles import profile_columns
from cutline_report.reading.options import Choice
from cutline_report.reading.spelling import ignoring_case
from cutline_report.reading.table import Table


def choose_sheet(tables: list[Table], sheet: str | None, asked: list[str]) -> Table:
    """The sheet that the user named, or the only likely one."""
    if sheet is not None and not tables[0].sheet:
        raise ValueError("--sheet is for workbooks, and this is not one. Leave it out.")
    if sheet is None:
        found = likely_sheets(tables, asked)
    else:
        found = [table for table in tables if ignoring_case(table.sheet) == ignoring_case(sheet)]
    if len(found) == 1:
        return found[0]
    problem = f"There is no sheet {sheet!r}" if sheet else "It is unclear which sheet to read"
    names = _listed([table.sheet for table in found or tables])
    longest = max(likely_sheets(found or tables, asked), key=lambda table: len(table.cells))
    raise Choice(f"{problem}. Choose with --sheet: {names}.", "--sheet", longest.sheet)


def likely_sheets(tables: list[Table], asked: list[str]) -> list[Table]:
    """Those with the columns asked for, or else with labels and scores, or else with any rows."""
    filled = [table for table in tables if not table.cells.empty] or tables
    if len(filled) == 1:
        return filled
    return (
        [table for table in filled if asked and all(map(table.has_own_column, asked))]
        or [table for table in filled if _has_labels_and_scores(table)]
        or filled
    )


def _has_labels_and_scores(table: Table) -> bool:
    columns = profile_columns(table)
    labels = {column for column in columns if column.could_be_true_labels}
    scores = {column for column in columns if column.could_be_scores}
    return bool(labels and scores) and len(labels | scores) > 1  # One column cannot be both.
