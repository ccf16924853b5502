"""The file in which an instructor gives marks and comments. A regrade only ever adds to it."""

import hashlib
import re
from pathlib import Path

from cutline_course import CourseError
from cutline_course.grading.marks import Mark, Row
from cutline_course.grading.sheets import Sheet, as_cell, read_number, read_sheet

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
    headings = [heading.lower() for heading in sheet.headings]
    lines = [dict(zip(headings, line, strict=True)) for line in sheet.rows[1:]]
    marks, assignments = _marks_by_key(rows), {_key(row.assignment) for row in rows}
    warnings, listed, scored = [], set(), set()
    for number, (line, cells) in enumerate(zip(lines, sheet.rows[1:], strict=True), 2):
        where, names = f"Row {number} of {FILE}", [line[name] for name in NEEDED[:3]]
        found = marks.get(_key(*names), [])
        if len(found) != 1:
            # A row that we wrote for another assignment is no slip.
            is_elsewhere = line["version"] and _key(line["assignment"]) not in assignments
            if (line["score"] or line["comment"]) and not is_elsewhere:
                why = "fits several students, so add the id" if found else "fits no one's exercise"
                warnings.append(f"{where} was not used: “{', '.join(names)}” {why}.")
            continue
        [(row, mark)] = found
        listed.add(id(mark))
        mark.comment = line["comment"].strip() or mark.comment
        if line["score"].strip():
            if id(mark) in scored:
                raise CourseError(f"{where} marks the same answer as an earlier row. Clear one.")
            scored.add(id(mark))
            _set_score(mark, line, where, row)
        if line["score"].strip() and line["version"].strip() not in ("", _version(mark)):
            warnings.append(
                f"{where} still counts, but {row.student}'s answer has changed. "
                "Check it, then clear its version."
            )
        else:
            cells[headings.index("version")] = _version(mark)

    new = [
        _line(r, m)
        for r in rows
        for m in r.result.marks
        if m.question and m.score is None and id(m) not in listed
    ]
    new.sort(key=lambda line: (line["assignment"], line["exercise"]))
    sheet.rows += [[line.get(heading, "") for heading in headings] for line in new]
    # Writing it needlessly would fail while a spreadsheet has it open.
    if not (out / FILE).exists() or sheet.rows != read_by_hand(out).rows:
        sheet.encoding = "utf-8-sig"
        sheet.write(out / FILE)
    return warnings


def _line(row: Row, mark: Mark) -> dict[str, str]:
    cells = [str(row.student), row.assignment, mark.exercise, "", f"{mark.max_score:g}", ""]
    return dict(zip(HEADINGS, map(as_cell, [*cells, _version(mark)]), strict=True))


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


def _set_score(mark: Mark, line: dict[str, str], where: str, row: Row) -> None:
    if read_number(line["max_score"]) not in (None, mark.max_score):
        raise CourseError(f"{where} needs a max_score of {mark.max_score:g}. Check its score too.")
    score = read_number(cell := line["score"])
    if score is None or not 0 <= score <= mark.max_score:
        raise CourseError(
            f"{where} has the score {cell!r}. Give a number from 0 to {mark.max_score:g}."
        )
    if mark.score not in (None, score):
        row.result.notes.append(
            f"The instructor changed the mark for {mark.exercise} from {mark.score:g}."
        )
    mark.score = score
