"""Run one submitted notebook, and score its tests by nbgrader's rules."""

import re
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from cutline.course.assignment import Assignment
from cutline.course.grading.arranging import arrange
from cutline.course.grading.guarded_kernel import STOPPED, GuardedExecute, error_in, score
from cutline.course.notebooks import grade_id, grading, read_notebook
from cutline.exercises._checking import MISSING, UNTOUCHED

MOST_TEXT = 20_000
# The function was not written, or lacks something that another cell should have made.
UNFINISHED = re.compile(f"{MISSING}|{UNTOUCHED}|NameError|NotImplementedError:")


@dataclass
class Mark:
    exercise: str
    score: float
    max_score: float
    message: str
    code: str


@dataclass
class Result:
    marks: list[Mark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def score(self) -> float:
        return sum(mark.score for mark in self.marks)


def autograde(submission: Path, assignment: Assignment, folder: Path, timeout: float) -> Result:
    """Grade in `folder`, which is made afresh with the files that lie beside the master."""
    master = assignment.master
    cells, notes = arrange(read_notebook(submission), master)
    others = shutil.ignore_patterns(".*", "*.ipynb", "__pycache__")
    shutil.copytree(assignment.path.parent, folder, ignore=others)
    notebook = new_notebook(metadata=master.metadata)
    notebook.cells = cells
    GuardedExecute(seconds=timeout).preprocess(notebook, {"metadata": {"path": str(folder)}})

    for cell in cells:
        if (error := error_in(cell)) and error.ename == STOPPED:
            name = grade_id(cell) or cell.metadata.get("answer")
            which = f"The cell {name}" if name else "A cell"
            notes.append(f"{which} {error.evalue}, and was stopped there.")
    marks, answer = [], ""
    for cell in master.cells:
        answer = grade_id(cell) if grading(cell).get("solution") else answer
        if grading(cell).get("grade") or grading(cell).get("task"):
            marks.append(_mark(cells, cell, answer))
    return Result(marks, list(dict.fromkeys(notes)))


def _mark(cells: list[NotebookNode], test: NotebookNode, answer: str) -> Mark:
    """The best of a test's tries. Of equals, the first that had a finished function to judge."""
    name, most = answer or grade_id(test), float(grading(test)["points"])
    tries = []
    for index, cell in enumerate(cells):
        if grade_id(cell) == grade_id(test) and cell.metadata.get("tried"):
            judged, written = _cells_of(answer, cells[:index])
            message = "" if score(cell) == most else _why(cell)
            if UNFINISHED.search(message) and error_in(written):
                judged, message = written, _why(written)
            tries.append(Mark(name, score(cell), most, message, judged.source[:MOST_TEXT]))
    if not tries:
        code = _cells_of(answer, cells)[0].source[:MOST_TEXT]
        return Mark(name, 0, most, "Not marked automatically.", code)
    return max(tries, key=lambda mark: (mark.score, not UNFINISHED.search(mark.message)))


def _cells_of(answer: str, cells: list[NotebookNode]) -> tuple[NotebookNode, NotebookNode]:
    """The cell that last gave this name its meaning, and the last that was meant to."""
    name = re.escape(answer)
    binds = re.compile(rf"^\s*def\s+{name}\s*\(|^{name}\s*=[^=]", re.MULTILINE)
    own = [cell for cell in cells if not grade_id(cell) and answer]
    meant = [c for c in own if c.metadata.answer == answer or binds.search(c.source)]
    bound = [cell for cell in meant if binds.search(cell.metadata.get("ran", ""))]
    return (bound or meant or [new_code_cell()])[-1], (meant or [new_code_cell()])[-1]


def _why(cell: NotebookNode) -> str:
    error = error_in(cell)
    if error is None:
        said = [out.text for out in cell.outputs if out.get("name") == "stderr"]
        return "".join(said)[:MOST_TEXT] or "The test gave part of the marks."
    if error.ename == STOPPED:
        return f"Your code {error.evalue}."
    if error.ename == "AssertionError" and error.evalue:
        return str(error.evalue[:MOST_TEXT])
    return f"Your code stops with an error.\n  {error.ename}: {error.evalue[:2000]}"
