"""A chapter or a student notebook as students get it, to run wherever they work."""

import copy
import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urljoin

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from cutline_course.handouts.cross_references import Addresses, retell_cells
from cutline_course.handouts.data_files import handout_files, named_files
from cutline_course.handouts.own_wheel import wheel_name
from cutline_course.sources.contents import EXERCISES, Contents
from cutline_course.sources.notebooks import read_notebook

if TYPE_CHECKING:
    from cutline_course.masters.assignment import Assignment

INSTALL = """# Run this first. It installs the course's Cutline where that is missing, as in Colab.
if not __import__("importlib.util").util.find_spec("cutline"):
    %pip install --quiet "cutline[chapters] @ {wheel}"
"""
FETCH = """
from pathlib import Path as _Path
from urllib.request import urlretrieve as _fetch

for _file, _address in {files}.items():
    if not _Path(_file).exists():
        _Path(_file).parent.mkdir(parents=True, exist_ok=True)
        _fetch(_address, _file)
"""


@dataclass(frozen=True)
class Handout:
    name: str
    notebook: NotebookNode
    files: dict[str, Path]  # By their paths from the notebook.

    def write(self, folder: Path) -> list[Path]:
        """Gives all that it wrote."""
        folder.mkdir(parents=True, exist_ok=True)
        nbformat.write(self.notebook, folder / self.name)
        for name, file in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / name)
        return [(folder / name).resolve() for name in [self.name, *self.files]]


def chapter_handout(page: str, contents: Contents, addresses: Addresses | None = None) -> Handout:
    path = contents.notebook(page)
    notebook = read_notebook(path)
    files = files_within(contents.course, path, named_files(notebook, path.parent))
    return _settled(Handout(path.name, notebook, files), page, contents, addresses)


def exercise_handout(
    assignment: "Assignment", contents: Contents, addresses: Addresses | None = None
) -> Handout:
    path, student = assignment.path, copy.deepcopy(assignment.student)
    files = files_within(path.parent, path, handout_files(path, student))
    # The site's wheel has no stock masters, in which `check` would look these up.
    keys = {name: json.dumps(c.key) for name, c in assignment.checks.items() if c.by_name}
    more = f"\n_answer_keys = {keys}" if keys else ""
    return _settled(
        Handout(path.name, student, files), EXERCISES + path.stem, contents, addresses, more
    )


def files_within(folder: Path, notebook: Path, files: set[Path]) -> dict[str, Path]:
    """Those inside this folder, by their paths from the notebook."""
    own = [f for f in sorted(files) if Path(os.path.normpath(f)).is_relative_to(folder)]
    return {file.relative_to(notebook.parent).as_posix(): file for file in own}


def _settled(
    handout: Handout, page: str, contents: Contents, addresses: Addresses | None, more: str = ""
) -> Handout:
    """With true links and, if the site's address is known, a first cell that sets it up."""
    site = contents.address
    if not site or addresses:
        retell_cells(handout.notebook, page, contents, addresses)
        return handout
    retell_cells(handout.notebook, page, contents, lambda target: f"{site}{quote(target)}.html")
    source = INSTALL.format(wheel=f"{site}_static/{wheel_name()}")
    if handout.files and page in contents.pages:
        files = {name: urljoin(site + quote(page), quote(name)) for name in handout.files}
        source += FETCH.format(files=json.dumps(files, indent=4, ensure_ascii=False))
    handout.notebook.cells.insert(0, new_code_cell((source + more).strip(), id="install-cutline"))
    return handout
