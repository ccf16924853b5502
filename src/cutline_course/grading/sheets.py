"""Read and write CSV files for a spreadsheet. One that is read and rewritten keeps its format."""

import csv
import io
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from charset_normalizer import CharsetMatch

from cutline_course import CourseError
from cutline_course.handouts.out_folder import write_whole

DELIMITERS = [",", "\t", ";"]


@dataclass
class Sheet:
    rows: list[list[str]]
    encoding: str = "utf-8-sig"  # Excel reads accents rightly only after a byte-order mark.
    delimiter: str = ","
    quoted: bool = False
    line_end: str = "\r\n"

    @property
    def headings(self) -> list[str]:
        return [heading.strip() for heading in self.rows[0]]

    def text_under(self, headings: Sequence[str], row: list[str]) -> str:
        """The row's cells under those of these headings that the sheet has, as one text."""
        cells = dict(zip(self.headings, row, strict=True))
        return " ".join(cells[heading].strip() for heading in headings if heading in cells)

    def write(self, path: Path) -> None:
        text = io.StringIO(newline="")
        quoting: Any = csv.QUOTE_ALL if self.quoted else csv.QUOTE_MINIMAL
        table = csv.writer(
            text, delimiter=self.delimiter, lineterminator=self.line_end, quoting=quoting
        )
        table.writerows(self.rows)
        write_whole(path, text.getvalue().encode(self.encoding, "replace"))


def new_sheet(rows: Iterable[Sequence[str | float | None]]) -> Sheet:
    return Sheet([list(map(as_cell, row)) for row in rows])


def as_cell(value: str | float | None) -> str:
    """A value as the text of a cell."""
    if value is None:
        return ""
    if not isinstance(value, str):
        return f"{value:g}"
    # A spreadsheet would run text that starts like a formula, unless an apostrophe comes first.
    return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value


def read_sheet(path: Path) -> Sheet:
    """Read a table and its format. Empty lines are dropped, and short rows are padded."""
    from cutline_report.reading.tables.file_bytes import find_encoding  # It is slow to load.

    found = find_encoding(path.read_bytes())
    text = str(found or "")
    if not (found and text.strip()) or "\0" in text:
        raise CourseError(f"{path.name} is empty, or is not text. Save it as CSV.")
    first_line = text.splitlines()[0]
    delimiter = max(DELIMITERS, key=first_line.count)
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
    except csv.Error as error:
        raise CourseError(
            f"{path.name} has a quote that is not closed ({error}). Mend that cell."
        ) from None
    width = max(map(len, rows))
    return Sheet(
        [row + [""] * (width - len(row)) for row in rows if row],
        _encoding_to_write(found),
        delimiter,
        quoted=all(cell.startswith('"') for cell in first_line.split(delimiter)),
        line_end="\r\n" if text.startswith(f"{first_line}\r\n") else "\n",
    )


def _encoding_to_write(found: CharsetMatch) -> str:
    """The encoding that was found, except that Windows-1252 becomes UTF-8, which importers want."""
    if "16" in found.encoding:
        return "utf-16"
    return "utf-8-sig" if found.bom else "utf-8"


def read_number(cell: str) -> float | None:
    """The number in a cell, which may have a decimal comma. None if there is no finite number."""
    try:
        number = float(cell.replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) else None
