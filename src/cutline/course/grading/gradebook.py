"""Write a class's results: the CSV, a page for each student, and the summary."""

import csv
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from cutline._html import render_page
from cutline.course.grading.autograde import Result


class Row(NamedTuple):
    student: str
    assignment: str
    max_score: float
    result: Result


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def write_gradebook(rows: list[Row], out: Path) -> None:
    # Excel reads accents rightly only after a byte-order mark.
    with (out / "grades.csv").open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        table = csv.writer(file)
        table.writerow(["student", "assignment", "score", "max_score", "note"])
        for student, assignment, most, result in rows:
            cells = student, assignment, f"{result.score:g}", f"{most:g}", " ".join(result.notes)
            table.writerow(map(_as_text, cells))

    (out / "feedback").mkdir(exist_ok=True)
    for student, own in groupby(rows, lambda row: row.student):
        page = render_page("feedback.html", f"Feedback for {student}", rows=list(own))
        (out / "feedback" / f"{student}.html").write_text(page, "utf-8", "replace")

    marks = [((row.assignment, mark.exercise), mark) for row in rows for mark in row.result.marks]
    failed = [(where, mark) for where, mark in marks if mark.score < mark.max_score]
    summary = render_page(
        "summary.html",
        "Class summary",
        rows=rows,
        tried=Counter(where for where, _ in marks),
        missed=Counter(where for where, _ in failed).most_common(),
        mistakes=Counter((w, mark.message.partition("\n")[0]) for w, mark in failed).most_common(
            20
        ),
    )
    (out / "summary.html").write_text(summary, "utf-8", "replace")
