"""A table's first rows, with each cell marked as a number, a repeated text or a unique text."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from cutline_report.reading.spelling import ignoring_case_and_zeros, is_number

MOST_TOP_ROWS = 200
WIDE = 500  # Rows with this many cells are slow to look at,
MOST_WIDE_ROWS = 6  # and a few of them will do.


@dataclass(frozen=True)
class TopRow:
    """Each cell that is not empty is in one of the three mappings, by its column."""

    place: int
    numbers: dict[int, str]
    repeated_texts: dict[int, str]  # They repeat in their columns, as classes do.
    unique_texts: dict[int, str]  # They do not, so they may be the names of columns.

    @property
    def width(self) -> int:
        return len(self.numbers) + len(self.repeated_texts) + len(self.unique_texts)


def take_top(rows: Iterable[list[str]]) -> list[list[str]]:
    """The rows among which to look for the header, with each cell trimmed."""
    top, wide_rows = [], 0
    for row in islice(rows, MOST_TOP_ROWS):
        top.append([cell.strip() for cell in row])
        if len(row) - row.count("") >= WIDE:
            wide_rows += 1
        if wide_rows == MOST_WIDE_ROWS:
            break
    return top


def mark_rows(top: list[list[str]]) -> list[TopRow]:
    """Leave out the titles, and mark the cells of the rest."""
    rows = _without_titles([_mark_numbers(place, row) for place, row in enumerate(top)])
    cases = [row for row in rows if row.numbers] if mostly_hold_numbers(rows) else rows[1:]
    counts = Counter(
        (column, ignoring_case_and_zeros(text))
        for row in cases
        for column, text in row.unique_texts.items()
    )
    repeated = {cell for cell, count in counts.items() if count > 1}
    return [_mark_repeats(row, repeated) for row in rows]


def _mark_numbers(place: int, row: list[str]) -> TopRow:
    numbers = {column: cell for column, cell in enumerate(row) if is_number(cell)}
    text = {column: cell for column, cell in enumerate(row) if cell and column not in numbers}
    return TopRow(place, numbers, repeated_texts={}, unique_texts=text)


def _without_titles(rows: list[TopRow]) -> list[TopRow]:
    """A title fills one cell, or under half as many as most rows do."""
    widths = Counter(row.width for row in rows if row.width > 1)
    usual = max(widths, key=widths.__getitem__, default=0)
    return [row for row in rows if row.width >= max(2, usual // 2)]


def mostly_hold_numbers(rows: list[TopRow]) -> bool:
    """A table of true and predicted classes may be all text."""
    numeric = sum(1 for row in rows if row.numbers)
    return numeric > 0 and 2 * numeric >= len(rows) - 2  # Two may be a header and its ruled line.


def _mark_repeats(row: TopRow, repeated: set[tuple[int, str]]) -> TopRow:
    texts = row.unique_texts
    repeats = {n for n in texts if (n, ignoring_case_and_zeros(texts[n])) in repeated}
    return replace(
        row,
        repeated_texts={column: texts[column] for column in texts if column in repeats},
        unique_texts={column: texts[column] for column in texts if column not in repeats},
    )


def is_ruled_line(cells: Iterable[str]) -> bool:
    """As under the header of a table in Markdown."""
    return bool(re.fullmatch(r"[-=:+ ]{3,}", "".join(cells)))
