"""Made-up submissions, and their marks."""

import copy
import csv
import re
from functools import cache

import nbformat

from cutline_course.masters.assignment import read_assignment

assignment = cache(read_assignment)


def blank(master):
    return copy.deepcopy(assignment(master).student)


def cell(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


def solved(master, **answers):
    """The student notebook with the master's answers, except for those given."""
    notebook = blank(master)
    for own, true in zip(notebook.cells, assignment(master).master.cells, strict=True):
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


def write_master(path, *code):
    """A master as JupyterLab saves one: a task, and cells with no metadata."""
    cells = [nbformat.v4.new_markdown_cell("# Homework"), *map(nbformat.v4.new_code_cell, code)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    metadata = {"kernelspec": kernel, "language_info": {"name": "python"}}
    hand_in(path, nbformat.v4.new_notebook(cells=cells, metadata=metadata))
    return path


def below(notebook, name, *sources):
    """Add cells of the student's own, below a cell that was handed out."""
    place = notebook.cells.index(cell(notebook, name)) + 1
    notebook.cells[place:place] = map(nbformat.v4.new_code_cell, sources)
    return notebook
