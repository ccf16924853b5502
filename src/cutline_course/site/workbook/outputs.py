"""Run an assignment's given cells, so that its page can show what they give.

They run in this process, since starting a kernel for each master would double the build's time.
"""

import base64
import contextlib
import io
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from IPython.core.formatters import DisplayFormatter
from nbformat import NotebookNode
from nbformat.v4 import new_output

from cutline_course.handouts.data_files import files_beside
from cutline_course.masters.assignment import Assignment
from cutline_course.masters.master_run import beside, execute, new_namespace
from cutline_course.masters.statements import statements_of
from cutline_course.site.workbook.runnable import is_answer, is_given
from cutline_course.sources.notebooks import grade_id
from cutline_course.sources.reading_code import names_changed, names_used

SHOWN_AS = ["text/html", "text/markdown", "text/plain"]


@dataclass(frozen=True)
class Shown:
    outputs: list[NotebookNode]
    uses_an_answer: bool


def given_outputs(assignment: Assignment, *, solutions: bool) -> dict[int, Shown]:
    """What each given cell shows, by the cell's position.

    A solution that is hidden or secret is never run, so nothing that it makes can be shown.
    """
    cells = assignment.master.cells
    last_given = max((n for n, cell in enumerate(cells) if is_given(cell)), default=-1)
    libraries = _imported_names(cells)
    names = new_namespace()
    answered: set[str] = set()  # The names whose values depend on an answer.
    withheld: set[str] = set()  # Those of them that depend on a solution which is not run.
    shown = {}
    with _copy_of_folder(assignment.path) as master, beside(master):
        for place, cell in enumerate(cells[: last_given + 1]):
            if cell.cell_type != "code" or not (is_given(cell) or is_answer(cell)):
                continue
            used, changed = names_used(cell.source), names_changed(cell.source) - libraries
            uses_an_answer = bool(used & answered)
            if is_answer(cell) or uses_an_answer:
                answered |= changed
            if used & withheld or _is_hidden_solution(cell, assignment, solutions=solutions):
                withheld |= changed
                continue
            outputs = _Recorder().run(cell.source, names)
            if is_given(cell):
                shown[place] = Shown(outputs, uses_an_answer)
    return shown


def _is_hidden_solution(cell: NotebookNode, assignment: Assignment, *, solutions: bool) -> bool:
    check = assignment.checks.get(grade_id(cell))
    return is_answer(cell) and (not solutions or (check is not None and check.is_secret))


def _imported_names(cells: list[NotebookNode]) -> set[str]:
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    statements = [statement for source in code for statement in statements_of(source)]
    return set().union(*(statement.makes for statement in statements if statement.is_import))


@contextlib.contextmanager
def _copy_of_folder(master: Path) -> Iterator[Path]:
    """Gives the master's path in a copy of its folder, where a cell may write what it likes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for file in files_beside(master.parent):
            target = Path(scratch, file.relative_to(master.parent))
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        yield Path(scratch, master.name)


class _Recorder(io.TextIOBase):
    """Gathers what one cell prints, displays and draws, as a notebook's outputs."""

    def __init__(self) -> None:
        self.outputs: list[NotebookNode] = []

    def run(self, source: str, names: dict[str, Any]) -> list[NotebookNode]:
        """The cell's outputs. If it fails, as it may away from a real kernel, there are none."""
        import matplotlib.pyplot as plt

        names["display"] = self.display
        stdout: Any = self
        with (
            contextlib.redirect_stdout(stdout),
            contextlib.redirect_stderr(io.StringIO()),
            warnings.catch_warnings(action="ignore"),
            patch("sys.stdin", io.StringIO()),
            patch.object(plt, "show", self.show_figures),
        ):
            try:
                value = execute(source, names)
                is_silenced = source.rstrip().endswith(";")
                if value is not None and not (is_silenced or plt.get_fignums()):
                    self.display(value)
                self.show_figures()
            except (Exception, SystemExit):
                plt.close("all")
                return []
        return self.outputs

    def write(self, text: str) -> int:
        if not self.outputs or self.outputs[-1].output_type != "stream":
            self.outputs.append(new_output("stream", name="stdout", text=""))
        self.outputs[-1].text += text
        return len(text)

    def display(self, *values: Any) -> None:
        for value in values:
            bundle, _ = DisplayFormatter().format(value)
            data = {kind: bundle[kind] for kind in SHOWN_AS if kind in bundle}
            self.outputs.append(new_output("display_data", data=data))

    def show_figures(self, *_: Any, **__: Any) -> None:
        import matplotlib.pyplot as plt

        for number in plt.get_fignums():
            picture = io.BytesIO()
            plt.figure(number).savefig(picture, format="png", bbox_inches="tight")
            data = {"image/png": base64.b64encode(picture.getvalue()).decode()}
            self.outputs.append(new_output("display_data", data=data))
        plt.close("all")
