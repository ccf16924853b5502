"""A chapter or a student notebook as students get it, to run wherever they work."""

import copy
import inspect
import json
import os
import shutil
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urljoin

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from cutline_course import CourseError
from cutline_course.handouts import first_cell
from cutline_course.handouts.cross_references import Addresses, retell_cells
from cutline_course.handouts.data_files import named_files
from cutline_course.handouts.own_wheel import wheel_name
from cutline_course.handouts.solutions import shows_solutions_of, without_model_answers
from cutline_course.sources.contents import EXERCISES, Contents
from cutline_course.sources.notebooks import read_notebook

if TYPE_CHECKING:
    from cutline_course.masters.assignment import Assignment

# In a download from a page, web/workbook/download.js fills in `site="",`.
GET_READY = """_get_ready(
    site={site},
    wheel={wheel},
    files={files},
)"""


@dataclass(frozen=True)
class Handout:
    name: str
    notebook: NotebookNode
    files: dict[str, Path]  # By their paths from the notebook.

    def write(self, folder: Path) -> list[Path]:
        """Write the notebook and its files, and give their paths, with the notebook's first."""
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(self.notebook, folder / self.name)
        for name, file in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)
        return [(folder / name).resolve() for name in [self.name, *self.files]]


def chapter_handout(page: str, contents: Contents, addresses: Addresses | None = None) -> Handout:
    path = contents.notebook(page)
    notebook = read_notebook(path)
    handout = Handout(path.name, notebook, files_within(contents.course, path, notebook))
    _fit_to_its_place(handout, page, contents, addresses)
    return handout


def exercise_handout(
    assignment: "Assignment",
    contents: Contents,
    addresses: Addresses | None = None,
    *,
    solutions: bool = True,
) -> Handout:
    """The student notebook. Its model answers are left out if the course or `solutions` says so."""
    require_fit_to_hand_out(assignment)
    path, student = assignment.path, copy.deepcopy(assignment.student)
    if not (solutions and shows_solutions_of(path, contents)):
        for cell in student.cells:
            if cell.cell_type == "markdown":
                cell.source = without_model_answers(cell.source)
    named = files_within(path.parent, path, student)
    files = {name: file for name, file in named.items() if file not in assignment.files_written}
    handout = Handout(path.name, student, files)
    # The site's wheel has no stock masters, in which `check` would look these up.
    keys = {name: json.dumps(c.key) for name, c in assignment.checks.items() if c.by_name}
    set_up = f"\n_answer_keys = {keys}" if keys else ""
    _fit_to_its_place(handout, EXERCISES + path.stem, contents, addresses, set_up)
    return handout


def require_fit_to_hand_out(assignment: "Assignment") -> None:
    if assignment.objections:
        raise CourseError("\n".join(assignment.objections))


def files_within(limit: Path, path: Path, notebook: NotebookNode) -> dict[str, Path]:
    """The files inside the folder `limit` that the notebook at this path names, by those names."""
    files = {}
    for file in sorted(named_files(notebook, path.parent)):
        if Path(os.path.normpath(file)).is_relative_to(limit):
            files[Path(os.path.relpath(file, path.parent)).as_posix()] = file
    return files


def _fit_to_its_place(
    handout: Handout, page: str, contents: Contents, addresses: Addresses | None, set_up: str = ""
) -> None:
    """Make its links true, and give it a first cell that gets whatever it needs and lacks."""
    site = contents.address
    if site and not addresses:
        addresses = partial(_address_in_site, site)
    retell_cells(handout.notebook, page, contents, addresses)

    is_published = page in contents.pages
    files = {name: urljoin(quote(page), quote(name)) for name in handout.files if is_published}
    call = GET_READY.format(
        site=json.dumps(site),
        wheel=json.dumps(wheel_name()),
        files=json.dumps(files, ensure_ascii=False),
    )
    # Each of these folds the cell: the first in Colab, and the second in JupyterLab.
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    source = f"{_first_cell_code()}\n\n\n{call}{set_up}"
    handout.notebook.cells.insert(0, new_code_cell(source, id="install-cutline", metadata=folded))


def _address_in_site(site: str, page: str) -> str:
    return f"{site}{quote(page)}.html"


def _first_cell_code() -> str:
    """The source of first_cell.py, below its docstring."""
    return inspect.getsource(first_cell).split('"""', 2)[2].strip()
