"""Find the header among a table's first rows, once `top_rows` has marked their cells."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from cutline_report.reading.column_names import hints_at_scores, meaning_of
from cutline_report.reading.spelling import MISSING_NUMBER, YES, ignoring_case_and_zeros
from cutline_report.reading.tables.top_rows import (
    TopRow,
    is_ruled_line,
    mark_rows,
    mostly_hold_numbers,
    take_top,
)


@dataclass(frozen=True)
class Header:
    names: list[str]  # Empty if the table has no header.
    rows_above_cases: int
    first_cases: list[list[str]]

    @property
    def width(self) -> int:
        """How many cells a whole row has."""
        return len(self.names) or max(map(len, self.first_cases), default=0)


def find_header(rows: Iterable[list[str]], asked: list[str]) -> Header:
    """Most often it is the one row of text above the first row with numbers."""
    top = take_top(rows)
    marked = mark_rows(top)
    if not marked:  # No row has two cells.
        return Header([], len(top), [])
    if _is_numbering_from_pandas(marked[0], marked[1:]):
        found: TopRow | None = marked[0]
    elif mostly_hold_numbers(marked):
        found = _names_above_cases(marked, asked)
    else:
        found = _names_among_text(marked, asked)
    if found is None:
        return Header([], marked[0].place, top[marked[0].place :])
    start = found.place + 1
    if start < len(top) and is_ruled_line(top[start]):
        start += 1
    return Header(top[found.place], start, top[start:])


def _is_numbering_from_pandas(row: TopRow, below: list[TopRow]) -> bool:
    """pandas heads nameless columns 0, 1 and so on. Above decimals or text, that is no case."""
    numbers = list(row.numbers.values())
    is_counting = len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]
    if not is_counting or row.place > 0 or row.repeated_texts or len(below) < 2:
        return False
    unlike_those_below = [_has_only_decimals_or_text(column, below) for column in row.numbers]
    # "ann,0,1" may be a case, so beside a name every number must be unlike those below.
    return all(unlike_those_below) if row.unique_texts else any(unlike_those_below)


def _has_only_decimals_or_text(column: int, rows: list[TopRow]) -> bool:
    return all("." in row.numbers[column] for row in rows if column in row.numbers)


def _names_above_cases(rows: list[TopRow], asked: list[str]) -> TopRow | None:
    """Each rule in turn narrows the choice. Of the rows that are left, take the lowest."""
    first_case = _first_of_the_usual_shape([row for row in rows if row.numbers])
    above = [row for row in rows if row.place < first_case.place]
    asked_counts = {row.place: _count_of_asked_names(row, asked) for row in above}
    left = [row for row in above if asked_counts[row.place] or _could_be_header(row, first_case)]
    if not left:
        return None
    left = [row for row in left if asked_counts[row.place] == max(asked_counts.values())]
    left = _below_the_last_gap(left, above)
    left = [row for row in left if not row.numbers and _has_a_well_known_name(row)] or left
    return left[-1]


def _first_of_the_usual_shape(rows: list[TopRow]) -> TopRow:
    """A title may hold numbers too, but not numbers and classes where most rows have them."""
    numbers = _usual_columns([row.numbers for row in rows])
    classes = _usual_columns([row.repeated_texts for row in rows])
    for row in rows:
        if numbers <= set(row.numbers) and classes <= set(row.repeated_texts):
            return row
    return rows[0]


def _usual_columns(rows: list[dict[int, str]]) -> set[int]:
    counts = Counter(column for row in rows for column in row)
    return {column for column, count in counts.items() if 2 * count >= len(rows)}


def _count_of_asked_names(row: TopRow, asked: list[str]) -> int:
    """How many of the names that the user gave are in a row."""
    if not asked:  # This saves time on a wide row.
        return 0
    exactly = set(row.unique_texts.values())
    loosely = set(map(ignoring_case_and_zeros, exactly)) - YES  # TRUE or Y may be a label.
    return sum(name in exactly or ignoring_case_and_zeros(name) in loosely for name in asked)


def _could_be_header(row: TopRow, case: TopRow) -> bool:
    if _names_the_scores(row, case):
        return True
    if _has_a_fraction(row, case) or _lacks_a_number(row, case):
        return False
    # A row with a whole number or a class in it, as in "label,0,1", needs a well-known name.
    return _has_only_unique_texts(row) or _has_a_well_known_name(row)


def _names_the_scores(row: TopRow, case: TopRow) -> bool:
    """Whether a name like score, or in a row of text like p_1, is above a number of the case."""
    names = [name for column, name in row.unique_texts.items() if column in case.numbers]
    if row.numbers:
        return any(meaning_of(name) == "scores" for name in names if " " not in name)
    return any(hints_at_scores(name) for name in names if " " not in name)


def _has_a_fraction(row: TopRow, case: TopRow) -> bool:
    """A number to the side of the case's, such as a cutoff, does not count."""
    numbers = [row.numbers[column] for column in row.numbers if column in case.numbers]
    return not all(ignoring_case_and_zeros(number).isdecimal() for number in numbers)


def _lacks_a_number(row: TopRow, case: TopRow) -> bool:
    texts = row.repeated_texts | row.unique_texts
    return any(_is_missing(texts[column]) for column in texts if column in case.numbers)


def _is_missing(text: str) -> bool:
    return text.casefold() in MISSING_NUMBER


def _has_only_unique_texts(row: TopRow) -> bool:
    texts = row.unique_texts.values()
    if row.numbers or row.repeated_texts or is_ruled_line(texts):
        return False
    return not any(map(_is_missing, texts))


def _has_a_well_known_name(row: TopRow) -> bool:
    """Such as label or score. But "true" may be a label, and "Risk scores" a title."""
    names = [text for text in row.unique_texts.values() if text.casefold() not in YES]
    has_labels = any(meaning_of(name) == "labels" for name in names)
    return has_labels or any(meaning_of(name) == "scores" for name in names if " " not in name)


def _below_the_last_gap(possible: list[TopRow], rows: list[TopRow]) -> list[TopRow]:
    """A blank row or a title parts settings from the table. Keep the rows below the last."""
    filled = {row.place for row in rows}
    gaps = [place for place in range(possible[-1].place) if place not in filled]
    return [row for row in possible if row.place > max(gaps, default=-1)]


def _names_among_text(rows: list[TopRow], asked: list[str]) -> TopRow | None:
    """With no numbers to go by: the first row with a name that we know, or else the first row."""
    most_asked = max(rows, key=lambda row: _count_of_asked_names(row, asked))
    if _count_of_asked_names(most_asked, asked):
        return most_asked
    known = [row for row in rows if _has_a_well_known_name(row)]
    if known:
        return known[0]
    return rows[0] if _has_only_unique_texts(rows[0]) else None
