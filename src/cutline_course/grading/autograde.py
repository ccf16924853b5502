"""Run one submitted notebook, and score its tests by nbgrader's rules."""

import contextlib
import re
import shutil
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from cutline.exercises._checking import MISSING, UNTOUCHED
from cutline_course.grading.arranging import arrange
from cutline_course.grading.guarded_kernel import STOPPED, GuardedExecute, error_in, score
from cutline_course.grading.marks import MOST_TEXT, Mark, Result
from cutline_course.grading.submissions import HandedIn, files_under
from cutline_course.grading.written import is_written, written_mark
from cutline_course.masters.assignment import Assignment
from cutline_course.sources.notebooks import grade_id, grading, read_notebook

# The function was not written, or lacks something that another cell should have made.
UNFINISHED = re.compile(f"{MISSING}|{UNTOUCHED}|NameError|NotImplementedError:")


def autograde(
    file: HandedIn,
    beside: list[HandedIn],
    assignment: Assignment,
    folder: Path,
    timeout: float,
    warm_kernel: Connection | None = None,
) -> Result:
    """Grade in an empty folder, among the student's own files and those beside the master."""
    master, submitted = assignment.master, read_notebook(file.path)
    cells, notes = arrange(submitted, master)
    here = folder / file.name.parent
    # Files that were packed apart from the notebook are meant to lie beside it.
    own_zip = _unzipped(file.name)[0]
    copies = {}
    for other in sorted(beside, key=lambda other: _unzipped(other.name)[0] == own_zip):
        archive, inner = _unzipped(other.name)
        copies[folder / other.name if archive == own_zip else here / inner] = other.path
    # The master's files come last, so a student's copy never stands in for the tests' data.
    source = assignment.path.parent
    copies |= {here / path.relative_to(source): path for path in private_files(assignment.path)}
    here.mkdir(parents=True, exist_ok=True)
    for target, path in copies.items():
        if not {here / "cutline", here / "cutline.py"} & {target, *target.parents}:
            with contextlib.suppress(OSError):  # As in the notebook, a missing file fails its cell.
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target)
    notebook = new_notebook(metadata=master.metadata)
    notebook.cells = cells
    executor = GuardedExecute(seconds=timeout)
    executor.warm_kernel = warm_kernel
    executor.preprocess(notebook, {"metadata": {"path": str(here)}})

    for cell in cells:
        if (error := error_in(cell)) and error.ename == STOPPED:
            name = grade_id(cell) or cell.metadata.get("answer")
            which = f"The cell {name}" if name else "A cell"
            notes.append(f"{which} {error.evalue}, and was stopped there.")
    marks = [
        written_mark(submitted, assignment, name, float(grading(cell)["points"]))
        if is_written(cell)
        else _mark(cells, cell, name, answer)
        for name, answer, cell in _marked_cells(master)
    ]
    return Result(marks, list(dict.fromkeys(notes)))


def _unzipped(name: PurePosixPath) -> tuple[PurePosixPath | None, PurePosixPath]:
    """The zip that held a file, if any did, and its name in there."""
    archive = next((p for p in reversed(name.parents) if p.suffix.lower() == ".zip"), None)
    return archive, name.relative_to(archive) if archive else name


def unmarked(assignment: Assignment, score: float | None, note: str) -> Result:
    """The result when there is no notebook that can be run."""
    marks = [
        Mark(name, score, float(grading(cell)["points"]), "", "", handed_in=False)
        for name, _, cell in _marked_cells(assignment.master)
    ]
    return Result(marks, [note])


def private_files(master: Path) -> list[Path]:
    """All that a master's tests might read."""
    return [master.parent / n for n in files_under(master.parent) if n.suffix != ".ipynb"]


def _marked_cells(master: NotebookNode) -> list[tuple[str, str, NotebookNode]]:
    """Each cell that has points, after its mark's name and the id of the answer that it judges."""
    judged, answer = [], ""
    for cell in master.cells:
        if is_written(cell):
            judged.append((grade_id(cell), cell))
        elif grading(cell).get("grade"):
            judged.append((answer, cell))
        answer = grade_id(cell) if grading(cell).get("solution") else answer
    # A mark goes by its answer's name, unless that would name two.
    uses = Counter(answer for answer, _ in judged)
    return [(a if a and uses[a] == 1 else grade_id(cell), a, cell) for a, cell in judged]


def _mark(cells: list[NotebookNode], test: NotebookNode, name: str, answer: str) -> Mark:
    """The best of a test's tries. Of equals, the first that had a finished function to judge."""
    most = float(grading(test)["points"])
    tries = []
    for index, cell in enumerate(cells):
        if grade_id(cell) == grade_id(test) and cell.metadata.get("tried"):
            judged, written = _cells_of(answer, cells[:index])
            message = "" if score(cell) == most and not error_in(cell) else _why(cell)
            if UNFINISHED.search(message) and error_in(written):
                judged, message = written, _why(written)
            tries.append(Mark(name, score(cell), most, message, judged.source[:MOST_TEXT]))
    return max(
        tries, key=lambda mark: (mark.score, not mark.message, not UNFINISHED.search(mark.message))
    )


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
