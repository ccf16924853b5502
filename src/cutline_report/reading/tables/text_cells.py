"""Read the cells below a text's header, with pandas."""

import re
from itertools import islice, zip_longest

import pandas as pd

from cutline_report.reading.options import Options
from cutline_report.reading.spelling import IN_THOUSANDS
from cutline_report.reading.table import columns_called
from cutline_report.reading.tables.delimiters import SPACES, Delimited
from cutline_report.reading.tables.header import Header

FROM_NUMPY = re.compile(r"-?\d\.\d{4,}e[-+]\d+")  # NumPy writes the class 1 as 1.000000e+00.
FRACTION = re.compile(r"-?\d+\.0*[1-9]\d*(e[-+]?\d+)?")
# Nothing is lost when pandas reads these. It would change 007, 1.0 and TRUE.
WHOLE_NUMBER_OR_WORD = re.compile(r"0|0\.0|-?[1-9]\d*|(?!true|false|inf)[a-z]+", re.IGNORECASE)


def read_cells(text: Delimited, header: Header, options: Options) -> pd.DataFrame:
    """One column for each cell of the widest first case, and each row under its number."""
    column_count = max(map(len, [header.names, *header.first_cases]))
    as_text = _columns_to_keep_as_text(text, header, column_count, options)
    first_row = header.rows_above_cases + 1
    lines = text.lines()
    list(islice(text.split(lines), header.rows_above_cases))  # skiprows miscounts quoted cells.
    try:
        cells = pd.read_csv(
            lines,
            sep=r"\s+" if text.delimiter == SPACES else text.delimiter,
            names=range(column_count),
            skip_blank_lines=False,
            skipinitialspace=True,
            dtype=dict.fromkeys(as_text, object) or None,  # Even an empty mapping slows pandas.
            na_values=[""],
            keep_default_na=False,  # NA may be a region.
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        raise ValueError(
            f"The rows do not line up ({_cause(error, first_row)}). Mend that row's quotes, or "
            "give --delimiter."
        ) from None
    if not isinstance(cells.index, pd.RangeIndex):  # pandas makes an index of any extra cells.
        raise ValueError(f"Row {first_row} has too many cells. Mend it, or give --delimiter.")
    cells.index += first_row
    return cells.copy()  # This gathers the columns in one array, which makes each later step quick.


def _columns_to_keep_as_text(
    text: Delimited, header: Header, column_count: int, options: Options
) -> set[int]:
    """Text is slow to read. So pandas may make numbers, but only where no spelling matters."""
    if options.decimal == ",":
        return set(range(column_count))
    names = [options.predicted, options.group, options.id, *options.conditions]
    matched_by_text = _places_of(names, header, column_count)
    labels = _places_of([options.label], header, column_count)

    def may_be_numbers(place: int, cells: list[str]) -> bool:
        if cells and all(map(FROM_NUMPY.fullmatch, cells)):
            return True
        if place in matched_by_text:
            return False
        if _are_whole_numbers_or_words(cells, text):
            return True
        return place not in labels and _has_a_sure_fraction(cells, text)

    columns = enumerate(zip_longest(*header.first_cases, fillvalue=""))
    return {n for n, column in columns if not may_be_numbers(n, list(filter(None, column)))}


def _places_of(asked: list[str | None], header: Header, column_count: int) -> set[int]:
    names = dict.fromkeys(range(column_count), "") | dict(enumerate(header.names))
    places = {place for name in asked if name for place in columns_called(names, name)}
    if header.names and column_count > len(header.names):
        # R's row names move each name one place on.
        places |= {place + 1 for place in places if place + 1 < column_count}
    return places


def _are_whole_numbers_or_words(cells: list[str], text: Delimited) -> bool:
    if text.point_may_mark_thousands:  # Then 1.264 may come further down, and be whole.
        return False
    return all(map(WHOLE_NUMBER_OR_WORD.fullmatch, cells))


def _has_a_sure_fraction(cells: list[str], text: Delimited) -> bool:
    """One such as 0.25 shows that the points in a column are decimal ones."""
    fractions = filter(FRACTION.fullmatch, cells)
    if not text.point_may_mark_thousands:
        return any(fractions)
    return any(not re.fullmatch(IN_THOUSANDS["."], fraction) for fraction in fractions)


def _cause(error: Exception, first_row: int) -> str:
    """pandas' words, with the file's row numbers. To pandas the first case is line 1, or row 0."""
    cause = str(error).rpartition("error: ")[2].strip()
    cause = re.sub(r"row (\d+)", lambda row: f"row {first_row + int(row[1])}", cause)
    return re.sub(r"line (\d+)", lambda line: f"row {first_row + int(line[1]) - 1}", cause)
