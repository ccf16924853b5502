"""Hand out the assignments."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from cutline.course import CourseError
from cutline.course.assignment import read_assignment
from cutline.course.notebooks import grading, read_notebook


def release(masters: list[Path], out: Path, *, for_nbgrader: bool = False) -> None:
    """Write the student notebooks or, for a course that runs nbgrader itself, its sources."""
    for master in masters:
        target = out / master.name
        if target.exists() and (for_nbgrader or not _is_blank(read_notebook(target))):
            what = "exists" if for_nbgrader else "is not a blank student notebook"
            raise CourseError(
                f"{target} {what}, and would be overwritten. Choose another folder for --out."
            )
    assignments = list(map(read_assignment, masters))
    out.mkdir(parents=True, exist_ok=True)
    for one in assignments:
        nbformat.write(one.master if for_nbgrader else one.student, out / one.path.name)


def _is_blank(notebook: NotebookNode) -> bool:
    answers = [cell for cell in notebook.cells if grading(cell).get("solution")]
    return bool(answers) and all(grading(c).get("checksum") == compute_checksum(c) for c in answers)
