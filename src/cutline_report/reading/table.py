"""The table that each step hands to the next."""

from dataclasses import dataclass, field

import pandas as pd

from cutline._inputs import _listed
from cutline_report.predictions import Tally
from cutline_report.reading.options import Choice
from cutline_report.reading.spelling import ignoring_case, ignoring_case_and_zeros


@dataclass(frozen=True)
class Table:
    """A column goes by its place, from 0, since names may repeat. A row goes by its number."""

    names: dict[int, str]
    cells: pd.DataFrame  # An empty cell is NaN. The index holds each row's number in the file.
    truth_names: dict[int, str] = field(default_factory=dict)  # Columns from a --truth file.
    sheet: str = ""
    point_may_mark_thousands: bool = False  # So that 1.264 could be a whole number.
    short_rows: list[int] = field(default_factory=list)  # They have too few cells.
    cautions: list[str] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)  # Counts of the rows that were set aside.

    def has_own_column(self, name: str) -> bool:
        """Whether the file itself, and not a --truth file, has a column of this name."""
        return ignoring_case(name) in map(ignoring_case, self.names.values())

    def place_of(self, name: str, option: str) -> int:
        """The column that an option names. If both files have it, the first file's is meant."""
        names = self.names if self.has_own_column(name) else self.names | self.truth_names
        return find_column(names, name, option)


def find_column(names: dict[int, str], name: str, option: str) -> int:
    """The place of the one column that goes by this name. Otherwise, refuse."""
    found = columns_called(names, name)
    if not found:
        raise ValueError(
            f"No column is called {name!r}. Give {option} a column's number, counting from 1, "
            f"or one of {_listed(list(names.values()), 30)}."
        )
    if len(found) > 1:
        numbers = " and ".join(str(place + 1) for place in found)
        problem = f"Columns {numbers} are each called {name!r}."
        message = f"{problem} Give {option} one of those numbers."
        raise Choice(message, option, by_number(found[0]), instead_of=name)
    return found[0]


def columns_called(names: dict[int, str], name: str) -> list[int]:
    """Those with exactly this name, or else with nearly this name, or else with this number."""
    loosely = ignoring_case_and_zeros(name)
    number = ignoring_case(name).removeprefix("column ")
    return (
        [place for place in names if names[place] == name]
        or [place for place in names if ignoring_case_and_zeros(names[place]) == loosely]
        or [place for place in names if str(place + 1) == number]
    )


def by_number(place: int) -> str:
    """What a column is called when it has no name of its own."""
    return f"column {place + 1}"
