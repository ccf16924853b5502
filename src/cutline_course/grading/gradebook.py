"""Write a class's results: two tables, a page for each student, the summary and the answers."""

from collections import Counter
from itertools import groupby
from pathlib import Path

from cutline_course.grading.marks import Mark, Row
from cutline_course.grading.rendering import TEMPLATES
from cutline_course.grading.sheets import new_sheet

FEEDBACK_TITLE = "Feedback for"
MOST_MISTAKES = 20

ExerciseKey = tuple[str, str]  # The assignment's name, and the exercise's.


def write_gradebook(rows: list[Row], out: Path) -> None:
    """Write every table and page. Each student's rows must be next to each other."""
    by_student = [list(own_rows) for _, own_rows in groupby(rows, lambda row: row.student)]
    _write_grades(rows, out / "grades.csv")
    _write_exercises(by_student, out / "exercises.csv")
    _write_feedback(by_student, out / "feedback")
    _write_summary(rows, out / "summary.html")
    _write_answers(rows, out / "answers.html")


def _write_grades(rows: list[Row], path: Path) -> None:
    headings = ["student", "assignment", "score", "max_score", "note", "id", "late", "waiting"]
    lines: list[list[str | float]] = [
        [
            row.student.name,
            row.assignment,
            row.result.score,
            row.max_score,
            row.note,
            row.student.id,
            "late" if row.late else "",
            row.result.waiting,
        ]
        for row in rows
    ]
    new_sheet([headings, *lines]).write(path)


def _write_exercises(by_student: list[list[Row]], path: Path) -> None:
    """A row for each student and a column for each exercise. A waiting mark is left empty."""
    # Every student has the same exercises, in the same order.
    exercises = [
        f"{row.assignment}/{mark.exercise}" for row in by_student[0] for mark in row.result.marks
    ]
    lines: list[list[str | float | None]] = [["student", "id", *exercises]]
    for rows in by_student:
        student = rows[0].student
        scores = [mark.score for row in rows for mark in row.result.marks]
        lines.append([student.name, student.id, *scores])
    new_sheet(lines).write(path)


def _write_feedback(by_student: list[list[Row]], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    # An earlier run's pages are known by their title. Any other file is the instructor's.
    for old in folder.glob("*.html"):
        if f"<title>{FEEDBACK_TITLE} ".encode() in old.read_bytes():
            old.unlink()
    for rows in by_student:
        student = rows[0].student
        page = TEMPLATES.render_page("feedback.html", f"{FEEDBACK_TITLE} {student.name}", rows=rows)
        (folder / student.page).write_text(page, "utf-8", "replace")


def _write_summary(rows: list[Row], path: Path) -> None:
    """The most missed exercises, the commonest mistakes, and each student's score."""
    marks = [((row.assignment, mark.exercise), mark) for row in rows for mark in row.result.marks]
    # A written question is left out until all of its answers are marked.
    being_marked = {exercise for exercise, mark in marks if mark.question and mark.score is None}
    tried: Counter[ExerciseKey] = Counter()
    missed: Counter[ExerciseKey] = Counter()
    mistakes: Counter[tuple[ExerciseKey, str]] = Counter()
    for exercise, mark in marks:
        if exercise in being_marked or not mark.handed_in:
            continue
        tried[exercise] += 1
        if mark.standing == "failed":
            missed[exercise] += 1
            if mark.message:
                first_line = mark.message.partition("\n")[0]
                mistakes[exercise, first_line] += 1
    summary = TEMPLATES.render_page(
        "summary.html",
        "Class summary",
        rows=rows,
        has_several_assignments=len({row.assignment for row in rows}) > 1,
        has_written=any(mark.question for _, mark in marks),
        waiting=sum(mark.score is None for _, mark in marks),
        tried=tried,
        missed=missed.most_common(),
        mistakes=mistakes.most_common(MOST_MISTAKES),
    )
    path.write_text(summary, "utf-8", "replace")


def _write_answers(rows: list[Row], path: Path) -> None:
    """All the written answers, question by question. With none, there is no page."""
    questions: dict[ExerciseKey, list[tuple[Row, Mark]]] = {}
    for row in rows:
        for mark in row.result.marks:
            if mark.question:
                questions.setdefault((row.assignment, mark.exercise), []).append((row, mark))
    path.unlink(missing_ok=True)
    if questions:
        page = TEMPLATES.render_page("answers.html", "Written answers", questions=questions)
        path.write_text(page, "utf-8", "replace")
