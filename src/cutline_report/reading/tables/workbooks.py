"""Read the table on each sheet of an xlsx workbook."""

import io
import zipfile
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from cutline_report.reading.table import Table
from cutline_report.reading.tables.file_bytes import check_size
from cutline_report.reading.tables.header import find_header
from cutline_report.reading.tables.headings import name_columns
from cutline_report.reading.tables.top_rows import MOST_TOP_ROWS


def is_workbook(content: bytes, path: Path) -> bool:
    return content.startswith(b"PK\3\4") or path.suffix.lower() in (".xlsx", ".xls")


def read_workbook(content: bytes, asked: list[str]) -> list[Table]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), "unpacks to")
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, TypeError):
        raise ValueError(
            "This is no readable xlsx workbook. Unzip it, or save it as xlsx or CSV."
        ) from None
    return [_read_worksheet(sheet, asked) for sheet in book.worksheets]


def _read_worksheet(sheet: Any, asked: list[str]) -> Table:
    """Row by row, since a reader that fills in the empty cells can run out of memory."""
    sheet.reset_dimensions()
    numbered = enumerate(sheet.iter_rows(values_only=True), 1)
    filled = {number: row for number, row in numbered if any(map(_cell_text, row))}
    # A blank row helps to find the header, so the first of each gap is kept.
    numbers = sorted({*filled, *(number + 1 for number in filled)})
    header = find_header((list(map(_cell_text, filled.get(n, ()))) for n in numbers), asked)
    width = max(map(_filled_width, islice(filled.values(), MOST_TOP_ROWS)), default=0)
    body = {n: filled[n][:width] for n in numbers[header.rows_above_cases :] if n in filled}
    cells = pd.DataFrame(list(body.values()), list(body), dtype=object)
    cells = cells.reindex(columns=range(width))
    names = header.names[:width]
    if names:
        names += [""] * (width - len(names))
    return replace(name_columns(cells, names), sheet=sheet.title)


def _cell_text(cell: object) -> str:
    return "" if cell is None else str(cell).strip()


def _filled_width(row: tuple[object, ...]) -> int:
    return next((n for n in range(len(row), 0, -1) if _cell_text(row[n - 1])), 0)
