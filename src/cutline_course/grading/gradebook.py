"""Write a class's results: two tables, a page for each student, the summary and the answers."""

from collections import Counter
from itertools import groupby
from pathlib import Path

from cutline_course.grading.marks import Mark, Row
from cutline_course.grading.rendering import TEMPLATES
from cutline_course.grading.sheets import new_sheet

FEEDBACK_TITLE = "Feedback for"
MOST_MISTAKES = 20


def write_gradebook(rows: list[Row], out: Path) -> None:
    students = [list(own) for _, own in groupby(rows, lambda row: row.student)]
    _write_grades(rows, out / "grades.csv")
    _write_exercises(students, out / "exercises.csv")
    _write_feedback(students, out / "feedback")
    _write_summary(rows, out / "summary.html")
    _write_answers(rows, out / "answers.html")


def _write_grades(rows: list[Row], path: Path) -> None:
    headings = ["student", "assignment", "score", "max_score", "note", "id", "late", "waiting"]
    lines: list[list[str | float]] = [
        [
            r.student.name,
            r.assignment,
            r.result.score,
            r.max_score,
            r.note,
            r.student.id,
            "late" * r.late,
            r.result.waiting,
        ]
        for r in rows
    ]
    new_sheet([headings, *lines]).write(path)


def _write_exercises(students: list[list[Row]], path: Path) -> None:
    """Every student has the same marks, in the same order. A waiting one is left empty."""
    names = [f"{row.assignment}/{m.exercise}" for row in students[0] for m in row.result.marks]
    lines: list[list[str | float | None]] = [
        [own[0].student.name, own[0].student.id, *(m.score for r in own for m in r.result.marks)]
        for own in students
    ]
    new_sheet([["student", "id", *names], *lines]).write(path)


def _write_feedback(students: list[list[Row]], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.html"):
        if f"<title>{FEEDBACK_TITLE} ".encode() in old.read_bytes():
            old.unlink()
    for own in students:
        page = TEMPLATES.render_page(
            "feedback.html", f"{FEEDBACK_TITLE} {own[0].student.name}", rows=own
        )
        (folder / own[0].student.page).write_text(page, "utf-8", "replace")


def _write_summary(rows: list[Row], path: Path) -> None:
    marks = [((row.assignment, mark.exercise), mark) for row in rows for mark in row.result.marks]
    unfinished = {where for where, mark in marks if mark.score is None and mark.question}
    judged = [(where, mark) for where, mark in marks if where not in unfinished and mark.handed_in]
    failed = [(where, mark) for where, mark in judged if mark.standing == "failed"]
    told = Counter((where, m.message.partition("\n")[0]) for where, m in failed if m.message)
    summary = TEMPLATES.render_page(
        "summary.html",
        "Class summary",
        rows=rows,
        several=len({row.assignment for row in rows}) > 1,
        has_written=any(mark.question for _, mark in marks),
        waiting=sum(mark.score is None for _, mark in marks),
        tried=Counter(where for where, _ in judged),
        missed=Counter(where for where, _ in failed).most_common(),
        mistakes=told.most_common(MOST_MISTAKES),
    )
    path.write_text(summary, "utf-8", "replace")


def _write_answers(rows: list[Row], path: Path) -> None:
    questions: dict[tuple[str, str], list[tuple[Row, Mark]]] = {}
    for row in rows:
        for mark in row.result.marks:
            if mark.question:
                questions.setdefault((row.assignment, mark.exercise), []).append((row, mark))
    path.unlink(missing_ok=True)
    if questions:
        page = TEMPLATES.render_page("answers.html", "Written answers", questions=questions)
        path.write_text(page, "utf-8", "replace")
