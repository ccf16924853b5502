"""Find the cells of a master that declare exercises, and run them."""

import contextlib
import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from nbformat import NotebookNode

from cutline.exercises._declaring import Exercise
from cutline.exercises._stock import DECLARATION
from cutline_course import CourseError
from cutline_course.sources.notebooks import grade_id, grading
from cutline_course.sources.reading_code import MAGIC

ANY_USE = re.compile(r"^[^#\"'\n]*\bexercise(\(| as \w)", re.MULTILINE)


def declares(cell: NotebookNode) -> bool:
    """Whether this is an `@exercise` cell. One with nbgrader's metadata is left to nbgrader."""
    return cell.cell_type == "code" and not grade_id(cell) and bool(ANY_USE.search(cell.source))


def declared_in(cell: NotebookNode, names: dict[str, Any]) -> list[tuple[str, Exercise]]:
    """The exercises of a cell that has just run, each with the name of its solution."""
    found = [(function, names[function]) for function in DECLARATION.findall(cell.source)]
    uses = len(ANY_USE.findall(cell.source))
    if len(found) < uses or not all(isinstance(one, Exercise) for _, one in found):
        raise ValueError(
            "Write each exercise as @exercise(...), by that name, directly above a def of its own."
        )
    return found


def declared_names(cell: NotebookNode) -> list[str]:
    """What students call each function that this cell declares, found without running it."""
    matches = DECLARATION.finditer(cell.source) if declares(cell) else ()
    return [(re.search(r"""\bname=["'](\w+)["']""", m[0]) or m)[1] for m in matches]


def run_master(path: Path, cells: list[NotebookNode]) -> Iterator[dict[str, Any]]:
    """The notebook's names after each cell in turn. Cells past the last declaration are not run."""
    last = max((n for n, cell in enumerate(cells, 1) if declares(cell)), default=0)
    names: dict[str, Any] = {"__name__": "__main__", "display": print}
    for number, cell in enumerate(cells, 1):
        if number <= last and cell.cell_type == "code" and not grading(cell).get("grade"):
            try:
                exec(MAGIC.sub("", cell.source), names)
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise CourseError(f"Cell {number} of {path.name} failed. {cause}") from None
        yield names


@contextlib.contextmanager
def beside(path: Path) -> Iterator[None]:
    """Run code as a kernel would: in the master's folder, with its modules, and unseen."""
    no_windows = patch.dict(os.environ, MPLBACKEND="agg")  # Or a plot would open one, and wait.
    sys.path.insert(0, str(path.parent))
    try:
        with no_windows, contextlib.chdir(path.parent), contextlib.redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.path.remove(str(path.parent))
