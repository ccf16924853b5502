"""Find the table in a text file or on each sheet of a workbook."""

import csv
import re
import zipfile
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
import clevercsv
import pandas as pd

from cutline._report import _words
from cutline._report._words import MISSING, is_number, key, words

MOST_BYTES = 10**9
TOP = 200  # The rows that are looked at to find the header.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252"]


@dataclass
class Table:
    """`cells` has a numbered column for each name, and is indexed by row number in the file."""

    names: list[str]
    cells: pd.DataFrame
    sheet: str = ""


def read_tables(path: Path, asked: list[str], *, as_text: bool) -> list[Table]:
    """`asked` are the column names that the user gave, which help to find the header."""
    if not path.is_file():
        raise ValueError(f"There is no file at {path}. Check the name and the folder.")
    _check_size(path.stat().st_size, "is")
    if zipfile.is_zipfile(path) or path.suffix.lower() in (".xlsx", ".xls"):
        return _read_workbook(path, asked)
    return [_read_text(path, asked, as_text)]


def _check_size(size: int, verb: str) -> None:
    if size > MOST_BYTES:
        raise ValueError(
            f"The file {verb} {size / 1e9:.1f} GB, and the limit is {MOST_BYTES / 1e9:g} GB. "
            "Save only the label and score columns as CSV, or a random sample of the rows."
        )


def _read_workbook(path: Path, asked: list[str]) -> list[Table]:
    from python_calamine import CalamineError

    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(part.file_size for part in archive.infolist()), "unpacks to")
        sheets = pd.read_excel(
            path, None, header=None, engine="calamine", dtype=object, keep_default_na=False
        )
    except (zipfile.BadZipFile, CalamineError):
        raise ValueError("This is not a readable xlsx workbook. Save it as xlsx or CSV.") from None
    tables = []
    for sheet, cells in sheets.items():
        start, header = _find_header(cells.head(TOP).map(str).to_numpy().tolist(), asked)
        body = cells.iloc[start:].set_axis(cells.index[start:] + 1)
        tables.append(_name_columns(body.mask(body.isin(MISSING)), header, sheet))
    return tables


def _read_text(path: Path, asked: list[str], as_text: bool) -> Table:
    decoded = charset_normalizer.from_path(path, cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in str(decoded)[:10_000]:
        raise ValueError("This is not a text file or a workbook. Save it as UTF-8 CSV, or xlsx.")
    with path.open(encoding=decoded.encoding.replace("utf_8", "utf-8-sig")) as file:
        del decoded
        lines = list(islice(file, TOP))
        # The last of these lines are the least likely to be a title.
        sample = "".join(
            [re.sub(" +", " ", line.lstrip(" ")) for line in lines if line.strip()][-30:]
        )
        dialect = clevercsv.Sniffer().sniff(sample[:20_000], delimiters=list(",;\t| "))
        if not (dialect and dialect.delimiter):
            raise ValueError(
                "The file is empty, or has no columns. It needs true labels and scores, "
                "separated by commas, semicolons, tabs or spaces."
            )
        spaced = dialect.delimiter == " "
        try:
            lines = [line.strip() + "\n" for line in lines] if spaced else lines
            reader = csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=True)
            rows = list(reader)
            start, header = _find_header(rows, asked)
            file.seek(0)
            cells = pd.read_csv(
                file,
                sep=r"\s+" if spaced else dialect.delimiter,
                names=range(max(map(len, [header, *rows[start:]]))),
                skiprows=start,
                skip_blank_lines=False,
                skipinitialspace=True,
                na_values=MISSING,
                keep_default_na=False,
                low_memory=False,
                dtype=str if as_text else None,
            )
        except (csv.Error, pd.errors.ParserError) as error:
            cause = str(error).rpartition("error: ")[2].strip()
            raise ValueError(
                f"The rows do not line up ({cause}). Mend that row's quotes."
            ) from None
    return _name_columns(cells.set_axis(cells.index + start + 1), header)


def _find_header(rows: list[list[str]], asked: list[str]) -> tuple[int, list[str]]:
    """The row at which the data starts, and the header above it, if there is one."""
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    width = Counter(len(row) for row in filled if len(row) > 1).most_common(1)
    wide = [n for n, row in enumerate(filled) if width and len(row) >= max(2, width[0][0] // 2)]
    data = next((n for n in wide if any(map(is_number, filled[n]))), len(rows))

    def names_known(row: list[str]) -> int:
        wanted = {key(name) for name in asked if not is_number(name)}
        names = [cell for cell in row if key(cell) not in _words.YES and len(cell) < 40]
        return sum(
            key(name) in wanted or any(p.search(words(name)) for p in (_words.TRUTH, _words.SCORE))
            for name in names
        )

    # A header may hold numbers, as in "label,0,1", but then its name does not recur below it.
    above = [n for n in wide if n < data and not _is_rule(filled[n])]
    if data < len(rows) and not any(names_known(filled[n]) for n in above):
        below = {cell for row in filled[data + 1 :] for cell in row}
        if names_known([cell for cell in filled[data] if cell not in below]):
            above = [data]
    if not above:
        return (wide[0] if wide else len(rows)), []
    header = max(
        above, key=lambda n: (names_known(filled[n]) > 0, not set(filled[n]) & {*MISSING}, n)
    )
    rules = [n for n in range(header + 1, min(header + 2, len(rows))) if _is_rule(filled[n])]
    return header + 1 + len(rules), [cell.strip() for cell in rows[header]]


def _is_rule(row: list[str]) -> bool:
    return bool(re.fullmatch(r"[-=:+ ]{3,}", "".join(row)))


def _name_columns(cells: pd.DataFrame, header: list[str], sheet: str = "") -> Table:
    cells = cells.dropna(how="all")
    if not header:
        return Table([f"column {n + 1}" for n in range(cells.shape[1])], cells, sheet)
    extra = cells.iloc[:, len(header) :].dropna(how="all")
    if len(extra) == len(cells) > 0 and cells.shape[1] == len(header) + 1 and cells[0].is_unique:
        header = ["", *header]  # R leaves its row names without a heading.
    elif len(extra):
        raise ValueError(
            f"Row {extra.index[0]} has more cells than the header. If the numbers have decimal "
            "commas, save the file with semicolons or tabs between the columns."
        )
    return Table(header, cells.iloc[:, : len(header)], sheet)
