"""Blackboard's Original view: a flat zip of attempts, and the Grade Center's own file."""

import re
from pathlib import Path, PurePosixPath

from cutline_course.grading.lms import Column, Lms, Roster, matches_at_top
from cutline_course.grading.sheets import Sheet, read_number
from cutline_course.grading.submissions import HandedIn, Student, Submission

# Homework 1_alee_attempt_2025-03-01-09-30-00_homework.ipynb, whose prefix is "Homework 1_alee".
# Each attempt also has a receipt, whose name ends in ".txt" straight after the time.
FILE = re.compile(r"(?P<prefix>.+_.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))$")
# A receipt's first line: "Name: Ann Lee (alee)".
RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.+) \((?P<username>\S+)\)\s*$", re.MULTILINE)
# Homework 1 [Total Pts: 10 Score] |4711
HEADING = re.compile(r"(?P<title>.*) \[[^\d\]]*(?P<points>[\d.,]+)[^\]]*\] *\|\d+")


def read(folder: Path, names: list[PurePosixPath]) -> list[Submission]:
    """A submission for each username, with the files of all its attempts."""
    matches = matches_at_top(FILE, names)
    receipts = {
        match["prefix"]: (folder / match[0]).read_text("utf-8-sig", "replace")
        for match in matches
        if not match["file"]
    }
    shared_title = _shared_title([match["prefix"] for match in matches])
    by_username: dict[str, Submission] = {}
    for match in matches:
        prefix = match["prefix"]
        student = _student(prefix, receipts.get(prefix, ""), shared_title)
        title = prefix.removesuffix(f"_{student.id}")
        submission = by_username.setdefault(student.id, Submission(student, title=title))
        if match["file"]:
            name = PurePosixPath(match["file"])
            submission.files.append(HandedIn(name, folder / match[0], attempt=match["time"]))
    return list(by_username.values())


def _shared_title(prefixes: list[str]) -> str:
    """The words with which every prefix starts, short of its last word."""
    # A title and a username may both hold underscores, so one prefix alone cannot be split.
    word_lists = [prefix.split("_")[:-1] for prefix in prefixes]
    shared = []
    for words in zip(*word_lists, strict=False):
        if len(set(words)) > 1:
            break
        shared.append(words[0])
    return "_".join(shared)


def _student(prefix: str, receipt: str, shared_title: str) -> Student:
    """Whom the receipt names, if the prefix agrees. Otherwise the username is their name too."""
    named = RECEIPT.match(receipt)
    if named and prefix.endswith(f"_{named['username']}"):
        return Student(named["name"], named["username"])
    username = prefix.removeprefix(f"{shared_title}_")
    return Student(username, username)


def roster(sheet: Sheet) -> Roster:
    headings, rows = sheet.headings, sheet.rows[1:]
    if "Username" not in headings:
        return Roster([], {})
    columns = []
    for place, heading in enumerate(headings):
        match = HEADING.fullmatch(heading)
        is_a_total = "up to" in heading
        if match and not is_a_total:
            columns.append(Column(place, match["title"], read_number(match["points"])))
    id_place = headings.index("Username")
    return Roster(columns, {row[id_place].strip(): row for row in rows if row[id_place].strip()})


BLACKBOARD = Lms("Blackboard", FILE, read, roster, "Grade Center → Work Offline → Download")
