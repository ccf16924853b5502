"""Read notebooks, and tell their cells apart."""

import warnings
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from cutline_course import CourseError

LINES_A_CELL = 10_000  # MyST-NB numbers a notebook's lines as if each cell had this many.


def read_notebook(path: Path) -> NotebookNode:
    try:
        with warnings.catch_warnings(action="ignore"):  # Copied cells repeat their ids.
            notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
        for cell in notebook.cells:
            if not (isinstance(cell.source, str) and cell.cell_type):
                raise ValueError("a cell has no text")
    except Exception:  # nbformat raises whatever the damage happens to cause.
        raise CourseError(f"{path.name} is empty, damaged or not a notebook.") from None
    return notebook


def grading(cell: NotebookNode) -> dict[str, Any]:
    """A cell's nbgrader metadata, which a student may have removed or mangled."""
    metadata = cell.get("metadata")
    found = metadata.get("nbgrader") if isinstance(metadata, dict) else None
    return found if isinstance(found, dict) else {}


def grade_id(cell: NotebookNode) -> str:
    return str(grading(cell).get("grade_id", ""))


def points(notebook: NotebookNode) -> float:
    return sum(float(grading(c)["points"]) for c in notebook.cells if grading(c).get("grade"))
