"""Blackboard's Original view: a flat zip of attempts, and the Grade Center's own file."""

import re
from itertools import takewhile
from pathlib import Path, PurePosixPath

from cutline_course.grading.lms import Column, Lms, Roster
from cutline_course.grading.sheets import Sheet, read_number
from cutline_course.grading.submissions import HandedIn, Student, Submission

FILE = re.compile(r"(?P<name>.+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))$")
RECEIPT = re.compile(r"[^:\n]+: *(.+) \((\S+)\)\s*$", re.MULTILINE)  # Name: Ann Lee (alee)
HEADING = re.compile(r"(.*) \[[^\d\]]*([\d.,]+)[^\]]*\] *\|\d+")


def read(folder: Path, names: list[PurePosixPath]) -> list[Submission]:
    matches = [match for name in names if len(name.parts) == 1 and (match := FILE.match(name.name))]
    receipts = {
        match["name"]: RECEIPT.match((folder / match[0]).read_text("utf-8-sig", "replace"))
        for match in matches
        if not match["file"]
    }
    # A title and a username may both hold underscores. The title is what all the names share.
    parts = [match["name"].split("_")[:-1] for match in matches]
    agreed = takewhile(lambda words: len(set(words)) == 1, zip(*parts, strict=False))
    shared = "_".join(words[0] for words in agreed)
    found: dict[str, Submission] = {}
    for match in matches:
        username = name = match["name"].removeprefix(f"{shared}_")
        receipt = receipts.get(match["name"])
        if receipt and match["name"].endswith(f"_{receipt[2]}"):
            name, username = receipt.groups()
        title = match["name"].removesuffix(f"_{username}")
        own = found.setdefault(username, Submission(Student(name, username), title=title))
        if match["file"]:
            own.files.append(
                HandedIn(PurePosixPath(match["file"]), folder / match[0], match["time"])
            )
    return list(found.values())


def roster(sheet: Sheet) -> Roster:
    headings, rows = sheet.headings, sheet.rows[1:]
    if "Username" not in headings:
        return Roster([], {})
    columns = [
        Column(place, match[1], read_number(match[2]))
        for place, heading in enumerate(headings)
        if (match := HEADING.fullmatch(heading)) and "up to" not in heading  # Those are totals.
    ]
    key = headings.index("Username")
    return Roster(columns, {row[key].strip(): row for row in rows if row[key].strip()})


BLACKBOARD = Lms("Blackboard", FILE, read, roster, "Grade Center → Work Offline → Download")
