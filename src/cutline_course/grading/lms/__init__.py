"""A module for each learning management system: how to read its download and its gradebook."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cutline_course.grading.sheets import Sheet
from cutline_course.grading.submissions import Submission


@dataclass(frozen=True)
class Column:
    """Where a gradebook keeps one assignment's marks."""

    place: int
    title: str  # Empty in a file that is for one assignment.
    most: float | None  # The points that it is out of, if the gradebook says.


@dataclass(frozen=True)
class Roster:
    """A gradebook's assignments, and each student's row by their id.

    Both are empty for a sheet that is not this system's gradebook.
    """

    columns: list[Column]
    rows: dict[str, list[str]]


@dataclass(frozen=True)
class Lms:
    name: str
    top_name: re.Pattern[str]  # Matches the files or folders at the top of its download.
    read: Callable[[Path, list[PurePosixPath]], list[Submission]]
    roster: Callable[[Sheet], Roster] | None = None  # None if it imports no gradebook.
    export_menu: str = ""  # What an instructor chooses in it, to export the gradebook.


def matches_at_top(pattern: re.Pattern[str], names: list[PurePosixPath]) -> list[re.Match[str]]:
    """The match for each file that fits the pattern, and is in no subfolder."""
    tried = [pattern.match(name.name) for name in names if len(name.parts) == 1]
    return [match for match in tried if match]
