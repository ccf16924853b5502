"""Find the table in a text file or on each sheet of a workbook."""

import csv
import io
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
from cutline._report._words import MISSING, NO_SCORE, is_number, key, words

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
        raise ValueError(
            "This is not a text file in a known encoding. Save it as UTF-8 CSV, or xlsx."
        )
    with path.open(encoding=decoded.encoding.replace("utf_8", "utf-8-sig")) as file:
        has_comments = "# " in str(decoded)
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
            lines = [line.removeprefix("# ") for line in lines]  # NumPy comments out its header.
            reader = csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=True)
            rows = list(reader)
            start, header = _find_header(rows, asked)
            file.seek(0)
            cells = pd.read_csv(
                _without_comments(file.read(), dialect.delimiter) if has_comments else file,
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


def _without_comments(text: str, delimiter: str) -> io.StringIO:
    """Empty each line that starts with "# ", unless it could be a case with an odd name."""

    def blank(line: re.Match[str]) -> str:
        is_case = delimiter != " " and any(map(is_number, line[0].split(delimiter)[1:]))
        return line[0] if is_case else ""

    return io.StringIO(re.sub(r'(?m)^# [^"\n]*$', blank, text))


def _find_header(rows: list[list[str]], asked: list[str]) -> tuple[int, list[str]]:
    """The row at which the data starts, and the header above it, if there is one."""
    filled = [[cell.strip() for cell in row if cell.strip()] for row in rows]
    width = Counter(len(row) for row in filled if len(row) > 1).most_common(1)
    wide = [n for n, row in enumerate(filled) if width and len(row) >= max(2, width[0][0] // 2)]
    numeric = [n for n in wide if any(map(is_number, filled[n]))]
    seen = Counter(key(cell) for n in numeric for cell in {*filled[n]} if not is_number(cell))

    def shape(n: int) -> tuple[str, ...]:
        return tuple(
            "number" if is_number(cell) else "class" if seen[key(cell)] > 1 else "text"
            for cell in filled[n]
        )

    def is_known(name: str) -> bool:
        is_usual = any(p.search(words(name)) for p in (_words.TRUTH, _words.SCORE))
        is_name = not is_number(name) and key(name) not in _words.YES and seen[key(name)] < 2
        return is_name and (key(name) in map(key, asked) or (is_usual and " " not in name))

    def could_be_header(n: int) -> bool:
        # A header may hold numbers, as "label,0,1" does, but a title or a case is more likely to.
        for cell in filled[n]:
            if key(cell) in NO_SCORE or (is_number(cell) and not key(cell).isdecimal()):
                return n not in numeric and any(map(is_known, filled[n]))
        is_case = n in numeric or any(seen[key(cell)] > 1 for cell in filled[n])
        return not _is_rule(filled[n]) and (not is_case or any(map(is_known, filled[n])))

    # A title may hold numbers too, so the data starts with the first row of the usual shape.
    data = len(rows)
    if numeric:
        shapes = Counter(map(shape, numeric[::-1]))
        data = next(n for n in numeric if shape(n) == shapes.most_common(1)[0][0])
        # pandas heads nameless columns with 0, 1 and so on.
        is_counted = filled[0] == [*map(str, range(len(filled[0])))] and len(numeric) > 2
        if is_counted and numeric[0] == 0:
            columns = zip(*(rows[n] for n in numeric[1:]), strict=False)
            if any(all("." in cell for cell in column) for column in columns):
                return 1, rows[0]
    above = [n for n in wide if n < data and could_be_header(n)]
    if not above:
        return (wide[0] if wide else len(rows)), []
    header = max(above, key=lambda n: (n not in numeric and any(map(is_known, filled[n])), n))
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
