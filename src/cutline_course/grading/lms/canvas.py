"""Canvas: one flat zip, and a CSV whose rows are matched by the id in the file names."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from cutline_course.grading.lms import Column, Lms, Roster, matches_at_top
from cutline_course.grading.sheets import Sheet, read_number
from cutline_course.grading.submissions import HandedIn, Student, Submission, is_notebook

ANONYMOUS = "anon"
# leeann_LATE_1001_52007_homework.ipynb, LATE_anon_x7Kq2_52007_homework.ipynb, leeann_1001_text.html
FILE = re.compile(
    r"""
    (?P<late_anon>LATE_)?
    (?P<name>
        [^\W_]\w*?
        (?:_\d\d?(?=_\d{3,}_\d{3,}_))?  # A short number before both ids ends a name like team_3.
        |                               # The name may also be empty.
    )
    (?P<late>_LATE)?
    _(?P<id>\d+|(?<=anon_)[^\W_]+)      # Only an anonymous id may have letters.
    _(?:
        (?P<attachment>\d+)_(?P<file>[^/]+)  # An uploaded file. Later ones have higher numbers.
        |(?P<entry>(text|link)\.html)        # Text or a link that was typed into Canvas.
    )$
    """,
    re.VERBOSE,
)
COPY_NUMBER = re.compile(r"-\d+(?=\.\w+$)")  # The "-2" of "helpers-2.py".
HEADING = re.compile(r"(?P<title>.*) \(\d+\)")  # Homework 1 (4711)


def read(folder: Path, names: list[PurePosixPath]) -> list[Submission]:
    """A submission for each id, with its files from the earliest to the latest."""
    matches = matches_at_top(FILE, names)
    latest_first = sorted(matches, key=lambda match: int(match["attachment"] or 0), reverse=True)
    by_id: dict[str, Submission] = {}
    for match in latest_first:
        submission = by_id.setdefault(match["id"], Submission(Student(match["name"], match["id"])))
        name = PurePosixPath(match["file"] or match["entry"])
        late = bool(match["late"] or match["late_anon"])
        submission.files.insert(0, HandedIn(name, folder / match[0], late=late))
        if match["attachment"] and not submission.reply_as:
            submission.reply_as = _feedback_name(match)
    for submission in by_id.values():
        submission.files = _under_first_names(submission.files) + submission.files
    return list(by_id.values())


def _feedback_name(match: re.Match[str]) -> str:
    """The name under which Canvas will attach a page to this student's upload."""
    # Canvas takes the first two parts that are all digits for the ids, so the label must not be.
    label = match["name"].replace("_", "")
    if not label or label.isdecimal():
        label = f"student{label}"
    return f"{label}_{match['id']}_{match['attachment']}_feedback.html"


def _under_first_names(files: list[HandedIn]) -> list[HandedIn]:
    """The latest copy of each module or data file that Canvas has numbered, without its number.

    Canvas numbers a file that is handed in again, but a notebook still uses the first name.
    """
    latest = {}
    for file in files:
        if not is_notebook(file):
            first_name = PurePosixPath(COPY_NUMBER.sub("", file.name.name))
            latest[first_name] = file
    taken = {file.name for file in files}
    return [
        replace(file, name=name)
        for name, file in latest.items()
        if name not in taken and name.suffix != ".zip"
    ]


def roster(sheet: Sheet) -> Roster:
    headings, rows = sheet.headings, sheet.rows[1:]
    if "ID" not in headings:
        return Roster([], {})
    columns = []
    for place, heading in enumerate(headings):
        if match := HEADING.fullmatch(heading):
            columns.append(Column(place, match["title"], _points_possible(rows, place)))
    id_place = headings.index("ID")
    by_id = {}
    for row in rows:
        if student_id := row[id_place].strip():
            by_id[student_id.removesuffix(".0")] = row  # A spreadsheet may save 1001 as 1001.0.
    return Roster(columns, by_id)


def _points_possible(rows: list[list[str]], place: int) -> float | None:
    for row in rows:
        if any(cell.strip() == "Points Possible" for cell in row):
            return read_number(row[place])
    return None


CANVAS = Lms("Canvas", FILE, read, roster, "Grades → Export")
