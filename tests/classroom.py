"""Made-up submissions, and their marks."""

import csv
import re

import nbformat

from cutline.course.assignment import student_copy


def blank(master):
    return student_copy(nbformat.read(master, 4), master.name)


def cell(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


def solved(master, **answers):
    """The student notebook with the master's answers, except for those given."""
    notebook = blank(master)
    for own, true in zip(notebook.cells, nbformat.read(master, 4).cells, strict=True):
        if true.metadata.get("nbgrader", {}).get("solution"):
            own.source = re.sub(r" *### \w+ SOLUTION\n?", "", true.source)
    for name, source in answers.items():
        cell(notebook, name).source = source
    return notebook


def hand_in(path, work):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(work if isinstance(work, str) else nbformat.v4.writes(work), "utf-8")


def rows(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
