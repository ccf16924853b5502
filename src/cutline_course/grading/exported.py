"""Read the gradebook that an instructor exported from their LMS, and fill in one column."""

import re
from dataclasses import dataclass
from pathlib import Path

from cutline_course import CourseError
from cutline_course.grading.lms import Column, Lms, Roster
from cutline_course.grading.marks import Row
from cutline_course.grading.sheets import Sheet, read_number, read_sheet

EXCUSED = "EX"
WORD = re.compile(r"[^\W_]+")  # Letters and digits: "homework" and "1", in "homework_1".
DECIMAL_COMMA = re.compile(r"\d+,\d\d")  # 10,00


@dataclass
class Exported:
    """An instructor's own gradebook, and the column of it to fill."""

    name: str
    sheet: Sheet
    rows: dict[str, list[str]]  # The sheet's own rows, by student id. To change one changes it.
    column: Column


def read_exported(path: Path, lms: Lms | None, titles: list[str], chosen: str | None) -> Exported:
    """Read a gradebook, and find the column that was `chosen`, or that has one of the `titles`."""
    if not (lms and lms.roster):
        raise CourseError(
            "--gradebook needs a download of Canvas, Moodle or Blackboard, to match ids."
        )
    sheet = read_sheet(path)
    roster = lms.roster(sheet)
    if not (roster.columns and roster.rows):
        raise CourseError(
            f"{path.name} is not a {lms.name} gradebook with students and a column of points, "
            f"and its headings in the first row. In {lms.name}, use {lms.export_menu}."
        )
    if chosen:
        column = _column_called([chosen], roster, sheet)
    elif _has_one_safe_column(roster):
        column = roster.columns[0]
    else:
        column = _column_called(titles, roster, sheet)
    return Exported(path.name, sheet, roster.rows, column)


def _has_one_safe_column(roster: Roster) -> bool:
    """Whether there is just one column, and it has no title to match or no marks to lose."""
    if len(roster.columns) != 1:
        return False
    [column] = roster.columns
    is_empty = all(read_number(row[column.place]) is None for row in roster.rows.values())
    return is_empty or not column.title


def _column_called(titles: list[str], roster: Roster, sheet: Sheet) -> Column:
    """The one column whose title, or whole heading, has the same words as one of these."""
    wanted = [_words(title) for title in titles]
    headings = sheet.rows[0]
    named = [
        column
        for column in roster.columns
        if _words(column.title) in wanted or _words(headings[column.place]) in wanted
    ]
    if len(named) != 1:
        choices = "".join(f"\n    {headings[column.place]}" for column in named or roster.columns)
        raise CourseError(f"Which column of the gradebook is this? Give --column one of:{choices}")
    return named[0]


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def fill_column(exported: Exported, rows: list[Row]) -> list[str]:
    """Enter each final mark, scaled to the column's maximum. Return what to tell the instructor."""
    place = exported.column.place
    out_of = rows[0].max_score if exported.column.most is None else exported.column.most
    decimal_sign = _decimal_sign(exported.sheet)
    graded = {row.student.id: row for row in rows}

    excused, replaced, only_in_download = [], [], []
    for student_id, row in graded.items():
        cells = exported.rows.get(student_id)
        if cells is None:
            only_in_download.append(str(row.student))
        elif cells[place].strip() == EXCUSED:
            excused.append(str(row.student))
        elif row.result.is_final:
            scaled = round(row.result.score * out_of / (row.max_score or 1), 2)
            if read_number(cells[place]) not in (None, scaled):
                replaced.append(f"{row.student} from {cells[place]}")
            cells[place] = f"{scaled:g}".replace(".", decimal_sign)
    only_in_gradebook = [
        " ".join(cells[:2]).strip()  # The first two columns say who the student is.
        for student_id, cells in exported.rows.items()
        if student_id not in graded
    ]

    messages = [f"Filled the column “{exported.sheet.headings[place]}”, out of {out_of:g}."]
    for heading, names in [
        ("Excused, and left so", excused),
        ("Had another mark, now replaced", replaced),
        ("Only in the gradebook, and left as they were", only_in_gradebook),
        ("Only in the download, so their marks are NOT in it", only_in_download),
    ]:
        if names:
            messages.append(f"{heading} ({len(names)}): {'; '.join(names)}")
    return messages


def _decimal_sign(sheet: Sheet) -> str:
    """The sign with which the LMS wrote its numbers, and so will read them."""
    has_comma = any(DECIMAL_COMMA.fullmatch(cell) for cells in sheet.rows for cell in cells)
    return "," if has_comma else "."
