"""Write what goes back to the LMS: its gradebook, with final marks only, and the feedback."""

import re
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from cutline_course import CourseError
from cutline_course.grading.lms import Column, Lms, Roster
from cutline_course.grading.lms.canvas import ANONYMOUS, CANVAS
from cutline_course.grading.marks import Row
from cutline_course.grading.sheets import Sheet, new_sheet, read_number, read_sheet

WRITTEN = ".written"  # Lists the last run's files, so that none is left to be uploaded by mistake.
EXCUSED = "EX"


@dataclass
class Exported:
    """An instructor's own gradebook, and the column of it to fill."""

    name: str
    sheet: Sheet
    rows: dict[str, list[str]]
    column: Column


def read_exported(path: Path, lms: Lms | None, titles: list[str], chosen: str | None) -> Exported:
    """`titles` are what the assignment may be called there, unless the instructor has chosen."""
    if not (lms and lms.roster):
        raise CourseError(
            "--gradebook needs a download of Canvas, Moodle or Blackboard, to match ids."
        )
    sheet = read_sheet(path)
    roster = lms.roster(sheet)
    if not (roster.columns and roster.rows):
        raise CourseError(
            f"{path.name} is not a {lms.name} gradebook with students and a column of points, "
            f"and its headings in the first row. In {lms.name}, use {lms.gradebook}."
        )
    return Exported(path.name, sheet, roster.rows, _column(roster, sheet, titles, chosen))


def _column(roster: Roster, sheet: Sheet, titles: list[str], chosen: str | None) -> Column:
    def words(text: str) -> str:
        return " ".join(re.findall(r"[^\W_]+", text.casefold()))

    # A lone column needs no matching title if it has none, or holds no marks to be lost.
    only, *others = roster.columns
    is_empty = all(read_number(row[only.place]) is None for row in roster.rows.values())
    if not (others or chosen) and (is_empty or not only.title):
        return only
    wanted = set(map(words, [chosen] if chosen else titles))
    named = [c for c in roster.columns if wanted & {words(c.title), words(sheet.rows[0][c.place])}]
    if len(named) != 1:
        headings = "".join(f"\n    {sheet.rows[0][c.place]}" for c in named or roster.columns)
        raise CourseError(f"Which column of the gradebook is this? Give --column one of:{headings}")
    return named[0]


def write_upload(
    rows: list[Row], lms: Lms | None, exported: Exported | None, out: Path
) -> list[str]:
    """Gives what to tell the instructor."""
    folder, said, written = out / "upload", [], []
    if (folder / WRITTEN).exists():
        for name in (folder / WRITTEN).read_text("utf-8").splitlines():
            (folder / Path(name).name).unlink(missing_ok=True)
    if not (lms and lms.roster):
        return []
    folder.mkdir(exist_ok=True)
    if exported:
        said += _fill(exported, rows)
        exported.sheet.write(folder / exported.name)
        written.append(exported.name)
    elif lms is CANVAS and any(row.student.name != ANONYMOUS for row in rows):
        _canvas_sheet(rows).write(folder / "grades.csv")
        written.append("grades.csv")
    elif lms is CANVAS:
        said.append(
            "Anonymous ids match no row of Canvas's gradebook, so enter marks from grades.csv."
        )
    else:
        said.append(
            f"For a file that {lms.name} imports, add --gradebook. It comes from {lms.gradebook}."
        )
    if replies := [row for row in rows if row.submission.reply_as and row.result.is_final]:
        with ZipFile(folder / "feedback.zip", "w", ZIP_DEFLATED) as feedback:
            for row in replies:
                feedback.write(out / "feedback" / row.student.page, row.submission.reply_as)
        written.append("feedback.zip")
    (folder / WRITTEN).write_text("\n".join(written), "utf-8")
    return said + [f"Upload to {lms.name}: {folder / name}" for name in written]


def _canvas_sheet(rows: list[Row]) -> Sheet:
    """An empty cell would clear a mark in Canvas, so a student who is waiting has no row."""
    final = [(r.student.name, r.student.id, "", r.result.score) for r in rows if r.result.is_final]
    headings = "Student", "ID", "Section", rows[0].assignment
    sheet = new_sheet([headings, ("Points Possible", "", "", rows[0].max_score), *final])
    sheet.encoding = "utf-8"
    return sheet


def _fill(exported: Exported, rows: list[Row]) -> list[str]:
    column, ours = exported.column, {row.student.id: row for row in rows}
    most = rows[0].max_score if column.most is None else column.most
    # Where a sheet writes its numbers with a comma, the LMS reads them so.
    has_comma = any(re.fullmatch(r"\d+,\d\d", c) for line in exported.sheet.rows for c in line)
    excused, changed = [], []
    for key, row in ours.items():
        line = exported.rows.get(key)
        if line and line[column.place].strip() == EXCUSED:
            excused.append(str(row.student))
        elif line and row.result.is_final:
            scaled = round(row.result.score * most / (row.max_score or 1), 2)
            if read_number(line[column.place]) not in (None, scaled):
                changed.append(f"{row.student} from {line[column.place]}")
            line[column.place] = f"{scaled:g}".replace(".", "," if has_comma else ".")
    only = {
        "Excused, and left so": excused,
        "Had another mark, now replaced": changed,
        "Only in the gradebook, and left as they were": [
            f"{' '.join(line[:2])}".strip()
            for key, line in exported.rows.items()
            if key not in ours
        ],
        "Only in the download, so their marks are NOT in it": [
            str(row.student) for key, row in ours.items() if key not in exported.rows
        ],
    }
    lists = [
        f"{where} ({len(names)}): {'; '.join(names)}" for where, names in only.items() if names
    ]
    return [
        f"Filled the column “{exported.sheet.headings[column.place]}”, out of {most:g}.",
        *lists,
    ]
