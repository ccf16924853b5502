"""The rows of a text that pandas would not tell from cases."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import pandas as pd

from cutline_report.reading.spelling import is_number
from cutline_report.reading.tables.delimiters import SPACES, Delimited
from cutline_report.reading.tables.header import Header

COMMENT = re.compile(rb'(?m)^# [^"\r\n]*(?=\r?$)')


def without_comments(text: Delimited, header: Header) -> Delimited:
    """Empty each line that starts with "# ", unless it could be a case with an odd name."""
    if b"#" not in text.content:
        return text
    seen = Counter(cell for row in header.first_cases for cell in row[1:] if cell)

    def kept(comment: re.Match[bytes]) -> bytes:
        is_case = _could_be_case(comment[0].decode(), text.delimiter, header.width, seen)
        return comment[0] if is_case else b""

    return replace(text, content=COMMENT.sub(kept, text.content))


def _could_be_case(line: str, delimiter: str, width: int, seen: Counter[str]) -> bool:
    if delimiter == SPACES:  # Then the # would be a cell by itself.
        return False
    cells = [cell.strip() for cell in line.split(delimiter)]
    has_a_value = any(is_number(cell) or seen[cell] > 1 for cell in cells[1:])
    is_prose = f"{delimiter} " in line
    return has_a_value or (len(cells) == width and not is_prose)


def check_quotes(text: Delimited, header: Header) -> list[str]:
    """A stray quote swallows the rows below it. Refuse it or, if it is closed, caution."""
    if b'"' not in text.content:
        return []
    for number, row in _numbered_cases(text, header):
        if _holds_whole_rows(row, text.delimiter, header.width):
            if not _is_well_formed(text):
                raise ValueError(
                    f"Row {number} opens a quote that runs on through the rows below. Remove "
                    'that quote, or put the whole cell in quotes and write the one inside as "".'
                )
            return [
                f"Row {number} has a quoted cell of several lines, which counts as one case. If "
                "those lines are cases of their own, remove the quotes."
            ]
    return []


def _numbered_cases(text: Delimited, header: Header) -> Iterator[tuple[int, list[str]]]:
    return islice(enumerate(text.rows(), 1), header.rows_above_cases, None)


def _holds_whole_rows(row: list[str], delimiter: str, width: int) -> bool:
    """Whether, without its quotes, it would be several rows, each with a number."""
    unquoted = delimiter.join(row)
    if "\n" not in unquoted:
        return False
    rows = [line.split(delimiter) for line in unquoted.split("\n") if line.strip()]
    return len(rows) > 1 and all(len(one) >= width and any(map(is_number, one)) for one in rows)


def _is_well_formed(text: Delimited) -> bool:
    """Whether each quote that opens a cell is closed at the end of a cell."""
    try:
        for _ in text.rows(strict=True):
            pass
    except csv.Error:
        return False
    return True


def blank_and_short_rows(
    text: Delimited, header: Header, cells: pd.DataFrame
) -> tuple[list[int], list[int]]:
    """The numbers of each. pandas fills both kinds out with empty cells."""
    blank: list[int] = []
    short: list[int] = []
    if cells[header.width - 1].notna().all():  # Then there are none, and a slow pass is saved.
        return blank, short
    for number, row in _numbered_cases(text, header):
        if not "".join(row).strip():
            blank.append(number)
        elif len(row) < header.width:
            short.append(number)
    return blank, short
