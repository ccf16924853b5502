"""The file in which an instructor gives marks and comments. A regrade only ever adds to it."""

import hashlib
import re
from pathlib import Path

from cutline.course import CourseError
from cutline.course.grading.marks import Mark, Row
from cutline.course.grading.sheets import Sheet, as_cell, read_number, read_sheet

FILE = "by-hand.csv"
HEADINGS = ["student", "assignment", "exercise", "score", "max_score", "comment", "version"]
NEEDED = ["student", "assignment", "exercise", "score"]


def read_by_hand(out: Path) -> Sheet:
    if not (out / FILE).exists():
        return Sheet([list(HEADINGS)])
    sheet = read_sheet(out / FILE)
    headings = sheet.rows[0] = [heading.strip() for heading in sheet.rows[0]]
    if missing := [name for name in NEEDED if name not in map(str.lower, headings)]:
        raise CourseError(
            f"{FILE} has no column {missing[0]}. Its first row must be: {','.join(HEADINGS)}"
        )
    for number, line in enumerate(sheet.rows[1:], 2):
        cells = dict(zip(map(str.lower, headings), map(str.strip, line), strict=True))
        if cells.get("") or not re.fullmatch(r"(v[0-9a-f]{6})?", cells.get("version", "")):
            raise CourseError(
                f"Row {number} of {FILE} has too many cells. Write 1.5 with a point, and put "
                "quotes around a comment that has a comma."
            )
    for name in [name for name in HEADINGS if name not in map(str.lower, headings)]:
        for row in sheet.rows:
            row.append(name if row is headings else "")
    return sheet


def apply_by_hand(rows: list[Row], out: Path) -> list[str]:
    """Put the file's marks into the rows, and give it a line for each waiting answer.

    Gives what the instructor should check.
    """
    sheet = read_by_hand(out)
    before = [list(line) for line in sheet.rows]
    column = {name.lower(): place for place, name in enumerate(sheet.rows[0])}
    marks = _marks_by_key(rows)
    warnings, seen = [], dict[int, int]()
    for number, line in enumerate(sheet.rows[1:], 2):
        student, assignment, exercise, score, comment, version = (
            line[column[name]].strip() for name in [*NEEDED, "comment", "version"]
        )
        where = f"Row {number} of {FILE}"
        found = marks.get(_key(student, assignment, exercise), [])
        if len(found) != 1:
            is_elsewhere = _key(assignment) not in {_key(row.assignment) for row in rows}
            if (score or comment) and not (is_elsewhere and version):
                why = "fits several students, so add the id" if found else "fits no one's exercise"
                warnings.append(
                    f"{where} was not used: “{student}, {assignment}, {exercise}” {why}."
                )
            continue
        [(row, mark)] = found
        if not score:
            line[column["version"]] = _version(mark)
        else:
            if seen.get(id(mark)):
                raise CourseError(
                    f"{where} marks the same answer as row {seen[id(mark)]}. Clear one score."
                )
            if read_number(line[column["max_score"]]) not in (None, mark.max_score):
                raise CourseError(
                    f"{where} should have a max_score of {mark.max_score:g}. Check its score too."
                )
            _set_score(mark, score, where, row)
            if version not in ("", _version(mark)):
                warnings.append(
                    f"{where} still counts, but {student}'s answer has changed. "
                    "Check it, then clear its version."
                )
            line[column["version"]] = version or _version(mark)
        mark.comment = comment or mark.comment
        seen[id(mark)] = number if score else seen.get(id(mark), 0)

    unlisted = [(r, m) for r in rows for m in r.result.marks if m.score is None and m.question]
    for row, mark in sorted(unlisted, key=lambda pair: (pair[0].assignment, pair[1].exercise)):
        if id(mark) not in seen:
            cells: tuple[str | float, ...] = (
                str(row.student),
                row.assignment,
                mark.exercise,
                "",
                mark.max_score,
                "",
                _version(mark),
            )
            new = dict(zip(HEADINGS, map(as_cell, cells), strict=True))
            sheet.rows.append([new.get(name.lower(), "") for name in sheet.rows[0]])
    if sheet.rows != before or not (out / FILE).exists():
        sheet.encoding = "utf-8-sig"  # A new name may not fit the encoding that it was saved in.
        sheet.write(out / FILE)
    return warnings


def _marks_by_key(rows: list[Row]) -> dict[tuple[str, ...], list[tuple[Row, Mark]]]:
    """A student goes by their name, their id or both. So may two students."""
    marks: dict[tuple[str, ...], list[tuple[Row, Mark]]] = {}
    for row in rows:
        names = {str(row.student), row.student.name, row.student.id} - {""}
        for mark in row.result.marks:
            for key in {_key(name, row.assignment, mark.exercise) for name in names}:
                marks.setdefault(key, []).append((row, mark))
    return marks


def _key(*cells: str) -> tuple[str, ...]:
    """The same after a spreadsheet has dropped a leading apostrophe or zeros."""
    return tuple(cell.strip().lstrip("'0").casefold() for cell in cells)


def _version(mark: Mark) -> str:
    """Of the answer. The letter keeps a spreadsheet from reading it as a number."""
    return "v" + hashlib.sha256(mark.answer.encode(errors="replace")).hexdigest()[:6]


def _set_score(mark: Mark, cell: str, where: str, row: Row) -> None:
    score = read_number(cell)
    if score is None or not 0 <= score <= mark.max_score:
        raise CourseError(
            f"{where} has the score {cell!r}. Give a number from 0 to {mark.max_score:g}."
        )
    if mark.score not in (None, score):
        row.result.notes.append(
            f"The instructor changed the mark for {mark.exercise} from {mark.score:g}."
        )
    mark.score = score
