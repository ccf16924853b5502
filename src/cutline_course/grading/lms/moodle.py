"""Moodle: a folder or a prefix for each participant, and the grading worksheet."""

import re
from pathlib import Path, PurePosixPath

from cutline_course.grading.lms import Column, Lms, Roster
from cutline_course.grading.sheets import Sheet, read_number
from cutline_course.grading.submissions import HandedIn, Student, Submission

# Ann Lee_1001_assignsubmission_file
PARTICIPANT = re.compile(r"(?P<name>[^/]*)_(?P<id>\d+)_assignsubmission_[a-z]+")
# Ann Lee_1001_assignsubmission_file/homework.ipynb. The joint is "/", "_/" before Moodle 4.1,
# or "_" in a download with no folders.
FILE = re.compile(rf"{PARTICIPANT.pattern}(?P<joint>_?/|_)(?P<file>.+)", re.DOTALL)
IDENTIFIER = re.compile(r"\D+(?P<id>\d+)")  # "Participant 1001", in the worksheet's first column.
FIRST_PLACE_OF_MAXIMUM = 3  # The worksheet's earlier columns never hold the maximum grade.


def read(folder: Path, names: list[PurePosixPath]) -> list[Submission]:
    by_id: dict[str, Submission] = {}
    for name in names:
        if match := FILE.fullmatch(str(name)):
            student = Student(match["name"], match["id"])
            submission = by_id.setdefault(student.id, Submission(student))
            submission.files.append(HandedIn(PurePosixPath(match["file"]), folder / name))
            # The feedback keeps the download's joint, which suits that version of Moodle.
            prefix = f"{student.name}_{student.id}_assignsubmission_file"
            submission.reply_as = f"{prefix}{match['joint']}feedback.html"
    return list(by_id.values())


def roster(sheet: Sheet) -> Roster:
    """Find the grade's column by what the cells hold, since headings are in the site's language."""
    headings, *rows = sheet.rows
    by_id = {}
    for row in rows:
        if match := IDENTIFIER.fullmatch(row[0].strip()):
            by_id[match["id"]] = row
    # The maximum is the last column with the same number in every row. The grade is just before it.
    for place in reversed(range(FIRST_PLACE_OF_MAXIMUM, len(headings))):
        numbers = {read_number(row[place]) for row in by_id.values()}
        if len(numbers) == 1 and None not in numbers:
            return Roster([Column(place - 1, title="", most=numbers.pop())], by_id)
    return Roster([], {})


MOODLE = Lms("Moodle", PARTICIPANT, read, roster, "Download grading worksheet")
