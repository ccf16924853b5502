"""Put one submitted notebook through nbgrader, in a course folder of its own."""

import logging
import os
import shutil
import sysconfig
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.api import Gradebook
from nbgrader.converters import Autograde, GenerateAssignment, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import SaveAutoGrades
from nbgrader.utils import setenv
from traitlets.config import Config

from cutline.course import CourseError
from cutline.course.grading.guarded_kernel import STOPPED, GuardedExecute
from cutline.course.notebooks import grade_id, grading, read_notebook

# nbgrader treats names as patterns, so it is given plain ones and never a student's.
NAME = "work"
NOTEBOOK = f"{NAME}/{NAME}.ipynb"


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


def _convert(converter: type, root: Path, config: Config) -> None:
    log = logging.Logger("nbgrader", logging.CRITICAL)
    config.CourseDirectory.update(root=str(root), assignment_id=NAME)
    converter(coursedir=CourseDirectory(config=config), config=config, log=log).start()


def prepare(master: Path, root: Path) -> None:
    """Make a course folder whose gradebook knows this master's tests."""
    others = shutil.ignore_patterns(".*", "*.ipynb", "__pycache__")
    shutil.copytree(master.parent, root / "source" / NAME, ignore=others)
    shutil.copyfile(master, root / "source" / NOTEBOOK)
    # nbgrader runs `alembic` from PATH, which lacks this environment unless it was activated.
    with setenv(PATH=os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])):
        try:
            _convert(GenerateAssignment, root, Config())
        except NbGraderException:
            raise CourseError(
                f"nbgrader cannot use {master.name} as a master. Check that each graded cell has "
                "points and an id of its own, and that its BEGIN and END markers pair up."
            ) from None


def restore_tests(submitted: NotebookNode, master: NotebookNode) -> tuple[NotebookNode, list[str]]:
    """The student's code, with exactly one true copy of each locked cell in its place."""
    answers = {grade_id(cell): cell for cell in master.cells if grading(cell).get("solution")}
    locked = {grade_id(c): c for c in master.cells if grade_id(c) and grade_id(c) not in answers}
    fates: dict[str, list[str]] = {}
    for name, true in locked.items():
        copies = [cell.source.strip() for cell in submitted.cells if grade_id(cell) == name]
        visible = true.source.partition("### BEGIN HIDDEN TESTS")[0].strip()
        if len(copies) != 1 or not copies[0].startswith(visible):
            fate = ["missing", "edited"][len(copies)] if len(copies) < 2 else "duplicated"
            fates.setdefault(fate, []).append(name)
    notes = [f"Restored {fate} cells: {', '.join(names)}." for fate, names in fates.items()]

    own = [c for c in submitted.cells if c.cell_type == "code" and grade_id(c) not in locked]
    last = {grade_id(cell): index for index, cell in enumerate(own) if grade_id(cell) in answers}
    placed = [(index, 1, new_code_cell(cell.source)) for index, cell in enumerate(own)]
    for name, index in last.items():
        placed[index][2].metadata.nbgrader = answers[name].metadata.nbgrader
    # A locked cell runs as late as it can: just before the answer that follows its own.
    place = 0
    for cell in master.cells:
        if grade_id(cell) in answers:
            own_answer = last.get(grade_id(cell), len(own))
            place = min((index for index in last.values() if index > own_answer), default=len(own))
        elif grade_id(cell):
            placed.append((place, 0, cell))
    placed.sort(key=lambda entry: entry[:2])
    return new_notebook(cells=[cell for *_, cell in placed], metadata=master.metadata), notes


def autograde(submission: Path, root: Path, timeout: float) -> Result:
    """Grade in `root`, a fresh copy of a prepared folder."""
    master = read_notebook(root / "source" / NOTEBOOK)
    notebook, notes = restore_tests(read_notebook(submission), master)
    (root / "submitted" / NAME / NAME).mkdir(parents=True)
    nbformat.write(notebook, root / "submitted" / NAME / NOTEBOOK)
    config = Config()
    config.Autograde.autograde_preprocessors = [GuardedExecute, SaveAutoGrades]
    config.GuardedExecute.seconds = timeout
    _convert(Autograde, root, config)

    with Gradebook(f"sqlite:///{root / 'gradebook.db'}") as gradebook:
        grades = gradebook.find_submission_notebook(NAME, NAME, NAME).grades
        scores = {grade.name: (grade.score, grade.max_score) for grade in grades}
    cells = read_notebook(root / "autograded" / NAME / NOTEBOOK).cells
    ran = {grade_id(cell): cell for cell in cells}
    for cell in cells:
        if (error := _error(cell)) and error.ename == STOPPED:
            which = f"The cell {grade_id(cell)}" if grade_id(cell) else "A cell"
            notes.append(f"{which} {error.evalue}, and was left out.")
    marks, answer = [], ""
    for cell in master.cells:
        name = grade_id(cell)
        answer = name if grading(cell).get("solution") else answer
        if name in scores:
            score, most = scores[name]
            own = ran.get(answer, new_code_cell())
            message = "" if score == most else _why(own, ran.get(name, new_code_cell()))
            marks.append(Mark(answer or name, score, most, message, own.source[:5000]))
    return Result(marks, notes)


def _error(cell: NotebookNode) -> NotebookNode | None:
    return next((out for out in cell.get("outputs", []) if out.output_type == "error"), None)


def _why(answer: NotebookNode, test: NotebookNode) -> str:
    """Why a test failed. An error in the answer's own cell comes first, as the root cause."""
    error = _error(answer) or _error(test)
    if error is None:
        said = [out.text for out in test.get("outputs", []) if out.get("name") == "stderr"]
        return "".join(said)[:2000] or "Not marked automatically."
    if error.ename == STOPPED:
        return f"Your code {error.evalue}."
    if error.ename == "AssertionError" and error.evalue:
        return str(error.evalue[:2000])
    return f"Your code stops with an error.\n  {error.ename}: {error.evalue[:2000]}"
