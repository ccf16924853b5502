"""Bytes become a `Table`, or one for each sheet of a workbook.

A text goes through `file_bytes`, `delimiters`, `top_rows`, `header`, `odd_rows`, `text_cells` and
`headings`. The other formats, in `workbooks` and `records`, use some of the same steps.
"""

from dataclasses import replace
from pathlib import Path

from cutline_report.reading.options import Options
from cutline_report.reading.table import Table
from cutline_report.reading.tables.delimiters import Delimited, find_delimiter
from cutline_report.reading.tables.file_bytes import as_utf8, read_bytes
from cutline_report.reading.tables.header import find_header
from cutline_report.reading.tables.headings import name_columns
from cutline_report.reading.tables.odd_rows import (
    blank_and_short_rows,
    check_quotes,
    without_comments,
)
from cutline_report.reading.tables.records import is_json, is_parquet, read_json, read_parquet
from cutline_report.reading.tables.text_cells import read_cells
from cutline_report.reading.tables.workbooks import is_workbook, read_workbook


def read_tables(path: Path, options: Options, delimiter: str | None) -> list[Table]:
    """The path and the delimiter come apart from the options, since --truth is a second file."""
    content = read_bytes(path)
    if is_workbook(content, path):
        return read_workbook(content, options.asked)
    if is_parquet(content):
        return [read_parquet(content, path)]
    content = as_utf8(content)
    if is_json(content):
        return [read_json(content)]
    return [_read_delimited(content, options, delimiter)]


def _read_delimited(content: bytes, options: Options, delimiter: str | None) -> Table:
    text = Delimited(content, delimiter or find_delimiter(content))
    header = find_header(text.rows_including_comments(), options.asked)
    if not header.width:
        raise ValueError(
            "The file has only one column, and it needs true labels and scores. If it has more, "
            "say what separates them with --delimiter."
        )
    text = without_comments(text, header)
    cautions = check_quotes(text, header)
    cells = read_cells(text, header, options)
    blank_rows, short_rows = blank_and_short_rows(text, header, cells)
    if blank_rows:
        cells = cells.drop(blank_rows, errors="ignore")
    table = name_columns(cells, header.names)
    return replace(
        table,
        point_may_mark_thousands=text.point_may_mark_thousands,
        short_rows=short_rows,
        cautions=table.cautions + cautions,
    )
