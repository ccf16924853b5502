"""Canvas: one flat zip, and a CSV whose rows are matched by the id in the file names."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from cutline_course.grading.lms import Column, Lms, Roster
from cutline_course.grading.sheets import Sheet, read_number
from cutline_course.grading.submissions import HandedIn, Student, Submission, is_notebook

ANONYMOUS = "anon"
FILE = re.compile(
    # A short number before the two ids belongs to a group's name, such as team_3.
    r"(?P<late_anon>LATE_)?(?P<name>[^\W_]\w*?(?:_\d\d?(?=_\d{3,}_\d{3,}_))?|)(?P<late>_LATE)?"
    r"_(?P<id>\d+|(?<=anon_)[^\W_]+)_(?:(?P<attachment>\d+)_(?P<file>[^/]+)|(?P<entry>(text|link)\.html))$"
)
AGAIN = re.compile(r"-\d+(?=\.\w+$)")
HEADING = re.compile(r"(.*) \(\d+\)")


def read(folder: Path, names: list[PurePosixPath]) -> list[Submission]:
    found: dict[str, Submission] = {}
    matches = [match for name in names if len(name.parts) == 1 and (match := FILE.match(name.name))]
    for match in sorted(matches, key=lambda match: -int(match["attachment"] or 0)):
        own = found.setdefault(match["id"], Submission(Student(match["name"], match["id"])))
        name, late = (
            PurePosixPath(match["file"] or match["entry"]),
            match["late"] or match["late_anon"],
        )
        file = HandedIn(name, folder / match[0], late=bool(late))
        own.files.insert(0, file)  # So the latest comes last.
        if match["attachment"] and not own.reply_as:
            # Canvas takes the first two parts that are all digits for the ids.
            label = re.sub(r"^(?=\d*$)", "student", match["name"].replace("_", ""))
            own.reply_as = f"{label}_{match['id']}_{match['attachment']}_feedback.html"
    for own in found.values():
        # Canvas numbers a file that is handed in again, but a notebook uses its old name.
        old = {
            PurePosixPath(AGAIN.sub("", f.name.name)): f for f in own.files if not is_notebook(f)
        }
        taken = {file.name for file in own.files}
        own.files[:0] = [
            replace(f, name=n) for n, f in old.items() if n not in taken and n.suffix != ".zip"
        ]
    return list(found.values())


def roster(sheet: Sheet) -> Roster:
    headings, rows = sheet.headings, sheet.rows[1:]
    if "ID" not in headings:
        return Roster([], {})
    possible = next(
        (row for row in rows if "Points Possible" in map(str.strip, row)), [""] * len(headings)
    )
    columns = [
        Column(place, match[1], read_number(possible[place]))
        for place, heading in enumerate(headings)
        if (match := HEADING.fullmatch(heading))
    ]
    key = headings.index("ID")
    return Roster(
        columns, {row[key].strip().removesuffix(".0"): row for row in rows if row[key].strip()}
    )


CANVAS = Lms("Canvas", FILE, read, roster, "Grades → Export")
