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
    most: float | None


@dataclass(frozen=True)
class Roster:
    """A gradebook's assignments, and each student's row by their id. It is empty if not one."""

    columns: list[Column]
    rows: dict[str, list[str]]


@dataclass(frozen=True)
class Lms:
    name: str
    mark: re.Pattern[str]  # Matches the names at the top of its download.
    read: Callable[[Path, list[PurePosixPath]], list[Submission]]
    roster: Callable[[Sheet], Roster] | None = None
    gradebook: str = ""  # What to export from it, to have marks filled in.
