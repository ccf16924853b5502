"""Read text whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import charset_normalizer
import clevercsv
import pandas as pd

from cutline_report.reading.header import TOP, find_header
from cutline_report.reading.words import MISSING, is_number

ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]
QUOTED = re.compile(r'"[^"]*"')
# A column of these can be read as numbers at once, with no doubt about what they mean.
PLAIN = re.compile(r"-?\d|-?0\.\d+|-?\d\.\d{4,}(e[-+]?\d+)?")


def decode(content: bytes) -> bytes:
    """The same text in UTF-8, with no byte-order mark."""
    found = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if found is None or "\0" in str(found)[:10_000]:
        raise ValueError(
            "This is not a text file in a known encoding. Save it as UTF-8 CSV, or xlsx."
        )
    return content if found.encoding == "ascii" else str(found).encode()


def read_text_table(
    content: bytes, asked: list[str], delimiter: str | None
) -> tuple[list[str], pd.DataFrame, str, list[int]]:
    """The header, the rows below it that are not blank, the delimiter, and the short rows."""
    csv.field_size_limit(max(len(content), csv.field_size_limit()))
    delimiter = delimiter or _delimiter("".join(islice(_lines(content), TOP)))
    # NumPy comments out its header.
    rows = list(islice(_rows((n.removeprefix("# ") for n in _lines(content)), delimiter), TOP))
    start, header = find_header(rows, asked)
    if b"# " in content:
        content = _without_comments(content, delimiter, rows[start:])
    width = max(map(len, [header, *rows[start:]]))
    plain = [
        n
        for n in range(width)
        if all(PLAIN.fullmatch(row[n]) for row in rows[start:] if n < len(row) and row[n])
    ]
    try:
        cells = pd.read_csv(
            _lines(content),
            sep=r"\s+" if delimiter == " " else delimiter,
            names=range(width),
            skiprows=start,
            skip_blank_lines=False,
            skipinitialspace=True,
            # Any other column stays as it is written: 007 may be an id, and NA a region.
            dtype={n: str for n in range(width) if n not in plain},
            na_values={n: MISSING if n in plain else [""] for n in range(width)},  # type: ignore[misc]
            keep_default_na=False,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        _odd_rows(content, delimiter, start, len(header))  # It may name the row more exactly.
        cause = str(error).rpartition("error: ")[2].strip()
        raise ValueError(
            f"The rows do not line up ({cause}). Mend that row's quotes, or give --delimiter."
        ) from None
    cells.index += start + 1
    may_be_odd = b'"' in content or cells.iloc[:, (len(header) or width) - 1].isna().any()
    blank, short = _odd_rows(content, delimiter, start, len(header)) if may_be_odd else ([], [])
    return header, cells.drop(blank, errors="ignore") if blank else cells, delimiter, short


def _lines(content: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(content), "utf-8")


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[list[str]]:
    lines = (f"{line.strip()}\n" for line in lines) if delimiter == " " else lines
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _delimiter(top: str) -> str:
    """Quoted text says nothing of it, and the last lines are the least likely to be a title."""
    lines = [line for line in QUOTED.sub("text", top).split("\n") if line.strip()][-30:]
    if not lines:
        raise ValueError(
            "The file is empty. It needs a row for each case, with a label and a score."
        )
    sample = "\n".join(re.sub(r"[^,;\t|\d]{9,}", "text", line)[:2000] for line in lines)
    signs = [sign for sign in ",;\t|" if 2 * sum(sign in line for line in lines) >= len(lines)]
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=signs) if signs else None
    return str((dialect and dialect.delimiter) or " ")


def _without_comments(content: bytes, delimiter: str, top: list[list[str]]) -> bytes:
    """Empty each line that starts with "# ", unless it could be a case with an odd name."""

    seen = Counter(cell.strip() for row in top for cell in row[1:] if cell.strip())

    def blank(line: re.Match[bytes]) -> bytes:
        cells = [cell.strip() for cell in line[0].decode().split(delimiter)[1:]]
        is_case = delimiter != " " and any(is_number(cell) or seen[cell] > 1 for cell in cells)
        return line[0] if is_case else b""

    return re.sub(rb'(?m)^# [^"\r\n]*(?=\r?$)', blank, content)


def _odd_rows(
    content: bytes, delimiter: str, start: int, width: int
) -> tuple[list[int], list[int]]:
    """What pandas does not tell: which rows are blank, which are short, and any stray quote."""
    blank, short = [], []
    rows = enumerate(_rows(_lines(content), delimiter), 1)
    for number, row in islice(rows, start, None):
        text = delimiter.join(row)
        if not text.strip(f" \t{delimiter}"):
            blank.append(number)
        elif "\n" in text and _are_rows(text.strip("\n").split("\n"), delimiter, width or len(row)):
            raise ValueError(
                f"Row {number} opens a quote that runs on through the rows below. Remove that "
                'quote, or put the whole cell in quotes and write the one inside as "".'
            )
        elif len(row) < width:
            short.append(number)
    return blank, short


def _are_rows(lines: list[str], delimiter: str, width: int) -> bool:
    rows = [line.split(delimiter) for line in lines if line.strip()]
    return len(rows) > 1 and all(len(row) >= width and any(map(is_number, row)) for row in rows)
