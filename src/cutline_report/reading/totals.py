"""Cut off the totals and notes below a table, but only with plain proof that they are no cases."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from decimal import Decimal

import pandas as pd

from cutline_report.reading.column_names import words
from cutline_report.reading.columns import Roles
from cutline_report.reading.spelling import (
    NO,
    YES,
    are_yes_and_no,
    ignoring_case_and_zeros,
    is_number,
    rough_number,
)
from cutline_report.reading.table import Table

MOST_TOTALS = 10
TOTAL = re.compile(r"(grand )?(totals?|sum)")
FIGURE = re.compile(r"count|mean|average|avg|(roc )?auc|accuracy|precision|recall|positives")


@dataclass(frozen=True)
class LastRow:
    """One of a table's last rows."""

    label: str  # In its plainest spelling, or empty.
    cells: dict[Hashable, object]  # Those that are not empty, by column.
    number: int
    above: pd.DataFrame

    @property
    def texts(self) -> list[str]:
        return [cell for cell in self.cells.values() if isinstance(cell, str)]


def drop_totals(table: Table, roles: Roles) -> Table:
    """The totals start at the first summary that has no case at or below it."""
    labels = table.cells[roles.label.place]
    counts = _count_labels(labels)
    rows = _last_rows_with_lone_labels(table.cells, labels, counts)
    for n, row in enumerate(rows):
        classes = set(counts) - {lower.label for lower in rows[n:]}
        if len(classes) > 1 and _is_summary(row, classes, table, roles):
            return _cut_off_from(row, table)
    if len(labels) > 2:
        # A sum of labels may happen to be a class, as when one case is positive.
        last = _row_at(len(labels) - 1, table.cells, labels)
        if is_number(last.label) and _is_headed_total(last) and _adds_up(last):
            return _cut_off_from(last, table)
    return table


def _count_labels(labels: "pd.Series[str]") -> Counter[str]:
    counts: Counter[str] = Counter()
    for label, count in labels.value_counts().items():
        counts[ignoring_case_and_zeros(label)] += count
    del counts[""]
    return +counts  # A category may have no cases.


def _last_rows_with_lone_labels(
    cells: pd.DataFrame, labels: "pd.Series[str]", counts: Counter[str]
) -> list[LastRow]:
    """A class has several cases, so the label of a total is empty or unique."""
    highest = max(2, len(cells) - MOST_TOTALS)  # At least two rows are cases.
    start = len(cells)
    while start > highest and counts[_label_at(start - 1, labels)] <= 1:
        start -= 1
    return [_row_at(position, cells, labels) for position in range(start, len(cells))]


def _label_at(position: int, labels: "pd.Series[str]") -> str:
    label = labels.iloc[position]
    return ignoring_case_and_zeros(label) if pd.notna(label) else ""


def _row_at(position: int, cells: pd.DataFrame, labels: "pd.Series[str]") -> LastRow:
    return LastRow(
        label=_label_at(position, labels),
        cells=dict(cells.iloc[position].dropna().items()),
        number=cells.index[position],
        above=cells.iloc[:position],
    )


def _is_summary(row: LastRow, classes: set[str], table: Table, roles: Roles) -> bool:
    """`classes` are the labels of the rows above."""
    return (
        _is_headed_total(row)
        or _names_a_figure(row)
        or (_follows_a_gap(row, table) and _has_no_class(row, classes))
        or _is_note(row)
        or _has_formula(row, roles)
        or _adds_up(row)
    )


def _is_headed_total(row: LastRow) -> bool:
    return any(TOTAL.fullmatch(words(text)) for text in row.texts)


def _names_a_figure(row: LastRow) -> bool:
    # A class may be called average, so the label itself does not count.
    beside_label = [text for text in row.texts if ignoring_case_and_zeros(text) != row.label]
    return any(FIGURE.fullmatch(words(text)) for text in beside_label)


def _follows_a_gap(row: LastRow, table: Table) -> bool:
    """Whether a blank row or a comment comes before this one, and not before every row."""
    if table.tally.rows_not_picked:  # Then --where has left gaps of its own.
        return False
    two_above, one_above = row.above.index[-2:]
    return bool(row.number - one_above > 1 and one_above - two_above == 1)


def _has_no_class(row: LastRow, classes: set[str]) -> bool:
    is_neither_yes_nor_no = are_yes_and_no(classes) and row.label not in YES | NO
    return not row.label or is_neither_yes_nor_no or bool(FIGURE.fullmatch(words(row.label)))


def _is_note(row: LastRow) -> bool:
    return len(row.cells) == len(row.texts) == 1 and not is_number(row.texts[0])


def _has_formula(row: LastRow, roles: Roles) -> bool:
    cells = [row.cells.get(column.place) for column in [roles.label, *roles.scores]]
    return any(str(cell).startswith("=") for cell in cells)


def _adds_up(row: LastRow) -> bool:
    """Whether each number in a row is the sum or the mean of the column above it."""
    totals = {place: rough_number(cell) for place, cell in row.cells.items() if is_number(cell)}
    return bool(totals) and all(_is_sum_or_mean(totals[n], row.above[n]) for n in totals)


def _is_sum_or_mean(total: float, column: "pd.Series[str]") -> bool:
    """It must be right to the digits shown, and to within half a percent."""
    numbers = column if column.dtype.kind in "biuf" else column.map(rough_number)
    numbers = numbers.astype(float).dropna()
    last_digit = 10.0 ** int(Decimal(f"{total:.12g}").as_tuple().exponent)
    rounding = min(last_digit, 0.01 * abs(total)) / 1.99  # Just over half, since floats round.
    figures = (numbers.sum(), numbers.mean()) if len(numbers) else ()
    return any(abs(figure - total) <= rounding for figure in figures)


def _cut_off_from(row: LastRow, table: Table) -> Table:
    tally = replace(table.tally, total_rows_ignored=len(table.cells) - len(row.above))
    return replace(table, cells=row.above, tally=tally)
