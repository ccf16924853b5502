"""Moodle: a folder or a prefix for each participant, and the grading worksheet."""

import re
from pathlib import Path, PurePosixPath

from cutline_course.grading.lms import Column, Lms, Roster
from cutline_course.grading.sheets import Sheet, read_number
from cutline_course.grading.submissions import HandedIn, Student, Submission

PARTICIPANT = r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+"
FILE = re.compile(rf"{PARTICIPANT}(?P<joint>_?/|_)(?P<file>.+)", re.DOTALL)


def read(folder: Path, names: list[PurePosixPath]) -> list[Submission]:
    found: dict[str, Submission] = {}
    for match in filter(None, map(FILE.fullmatch, map(str, names))):
        own = found.setdefault(match["id"], Submission(Student(match["name"], match["id"])))
        own.files.append(HandedIn(PurePosixPath(match["file"]), folder / match[0]))
        # Before 4.1 a folder's name ends in an underscore, and a flat name suits every version.
        own.reply_as = (
            f"{match['name']}_{match['id']}_assignsubmission_file{match['joint']}feedback.html"
        )
    return list(found.values())


def roster(sheet: Sheet) -> Roster:
    """Headings are in the site's language, so columns are known by what they hold."""
    headings, *rows = sheet.rows
    ids = {match[1]: row for row in rows if (match := re.fullmatch(r"\D+(\d+)", row[0].strip()))}
    for place in range(len(headings) - 1, 2, -1) if ids else []:
        values = {read_number(row[place]) for row in ids.values()}
        # The maximum is the last column of one number throughout, and follows the grade.
        if len(values) == 1 and None not in values:
            return Roster([Column(place - 1, "", values.pop())], ids)
    return Roster([], {})


MOODLE = Lms("Moodle", re.compile(PARTICIPANT), read, roster, "Download grading worksheet")
