"""Make the students' notebooks from the masters, as nbgrader does."""

import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.utils import compute_checksum

from cutline.course import CourseError
from cutline.course.notebooks import grading, read_notebook


def student_copy(master: NotebookNode, name: str) -> NotebookNode:
    """No solution, hidden test or stored output."""
    notebook = copy.deepcopy(master)
    try:
        for step in (
            steps.LockCells,
            steps.ClearSolutions,
            steps.ClearOutput,
            steps.ClearHiddenTests,
            steps.ClearMarkScheme,
            steps.ComputeChecksums,
        ):
            notebook, _ = step().preprocess(notebook, {})
    except RuntimeError as error:
        raise CourseError(f"nbgrader cannot release {name}: {error}") from None
    notebook.metadata.pop("widgets", None)
    return notebook


def release(masters: list[Path], out: Path) -> None:
    for master in masters:
        target = out / master.name
        if target.exists() and not _is_blank(read_notebook(target)):
            raise CourseError(
                f"{target} is not a blank student notebook, and would be overwritten. "
                "Choose another folder for --out."
            )
    out.mkdir(parents=True, exist_ok=True)
    for master in masters:
        nbformat.write(student_copy(read_notebook(master), master.name), out / master.name)


def _is_blank(notebook: NotebookNode) -> bool:
    answers = [cell for cell in notebook.cells if grading(cell).get("solution")]
    return bool(answers) and all(grading(c).get("checksum") == compute_checksum(c) for c in answers)
