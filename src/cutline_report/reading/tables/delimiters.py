"""What separates the cells of a text file, and its rows when they are split there."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import clevercsv

SPACES = " "  # As a delimiter, it stands for any run of them.
SIGNS = ",;\t|"
QUOTED = re.compile(r'"([^"]*"|(?<![^,;\t|\n]")[^"]*\Z)')  # The sample may end inside a cell.
FIRST_CELLS = re.compile(rf"([^{SIGNS}]*[{SIGNS}]?){{,25}}")
_WITH_COMMA = r"-?\d+,(\d+%?|\d{3}\.\d+)"  # As 0,5 and 1,264.5 are.
NUMBER_BESIDE_A_SPACE = re.compile(rf"(?<= ){_WITH_COMMA}(?!\S)|^{_WITH_COMMA}(?= )")


def find_delimiter(content: bytes) -> str:
    """CleverCSV chooses among the signs that are on most lines. With none, it is spaces."""
    lines = _sample(content)
    signs = [sign for sign in SIGNS if 2 * sum(sign in line for line in lines) >= len(lines)]
    dialect = clevercsv.Sniffer().sniff("\n".join(lines), delimiters=signs) if signs else None
    return str(dialect.delimiter) if dialect and dialect.delimiter else SPACES


def _sample(content: bytes) -> list[str]:
    """Some early lines, less the signs that are inside quotes or numbers."""
    opening = io.TextIOWrapper(io.BytesIO(content), "utf-8").readlines(200_000)[:200]
    unquoted = QUOTED.sub("text", "".join(opening))
    filled = [line.strip(" ") for line in unquoted.split("\n") if line.strip()]
    below_any_title = filled[-30:]
    starts = [next(FIRST_CELLS.finditer(line))[0] for line in below_any_title]
    return [NUMBER_BESIDE_A_SPACE.sub("0", start) for start in starts]


@dataclass(frozen=True)
class Delimited:
    """A text in UTF-8, and its delimiter."""

    content: bytes
    delimiter: str

    @property
    def point_may_mark_thousands(self) -> bool:
        """Where 1.264 is a whole number, the comma is the decimal sign, and so no delimiter."""
        return self.delimiter != ","

    def lines(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.content), "utf-8")

    def rows(self, *, strict: bool = False) -> Iterator[list[str]]:
        return self.split(self.lines(), strict=strict)

    def rows_including_comments(self) -> Iterator[list[str]]:
        """NumPy puts "# " before its header, so a comment must be read as a row to find that."""
        return self.split(line.removeprefix("# ") for line in self.lines())

    def split(self, lines: Iterable[str], *, strict: bool = False) -> Iterator[list[str]]:
        csv.field_size_limit(max(len(self.content), csv.field_size_limit()))
        if self.delimiter == SPACES:
            lines = (f"{line.strip()}\n" for line in lines)
        return csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=strict)
