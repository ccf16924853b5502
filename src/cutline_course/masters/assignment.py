"""A master notebook, read once for the student notebook, the page and the grader.

Each `@exercise` cell becomes the answer cell and the test cell of an ordinary nbgrader master.
Cells that already have nbgrader's metadata stay as they are.
"""

import copy
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader import preprocessors as steps
from nbgrader.nbgraderformat import MetadataValidator, ValidationError

from cutline.exercises._results import AnswerKey
from cutline.exercises._stock import stock_exercise
from cutline_course import CourseError
from cutline_course.masters.declarations import (
    beside,
    declared_in,
    declared_names,
    declares,
    run_master,
)
from cutline_course.masters.handout_code import answer_source, with_imports
from cutline_course.sources.notebooks import grade_id, grading, read_notebook

HIDDEN = "### BEGIN HIDDEN TESTS"
SET_UP = """# Run this cell first. It holds the cases that each check tries.
from cutline.exercises import check

_answer_keys = {{
{keys}}}"""
# The underscores leave the student's own names alone.
TEST = f"""check("{{name}}")
{HIDDEN}
from json import loads as _loads
from cutline.exercises import grade as _grade

assert _grade(_loads({{key!r}}))
### END HIDDEN TESTS"""


@dataclass(frozen=True)
class Check:
    """What a student can try on one answer, before the grader tries any hidden cases."""

    key: AnswerKey
    has_hidden: bool
    needs: str = ""
    by_name: bool = False  # The master has no cases of its own, and names one of the book's.


@dataclass(frozen=True)
class Assignment:
    path: Path
    master: NotebookNode  # As nbgrader wants it.
    student: NotebookNode  # Cell for cell the same, with no solution, hidden test or output.
    checks: dict[str, Check]  # By the grade id of the answer.


def read_assignment(path: Path) -> Assignment:
    path = path.resolve()
    master = read_notebook(path)
    master.metadata.pop("widgets", None)
    try:
        with beside(path):
            checks = _written_checks(master.cells)
            master.cells, declared = _expand(path, master.cells, checks)
    except ValueError as error:
        raise CourseError(f"In {path.name}: {error}") from None
    return Assignment(path, master, _student_copy(master, path.name), checks | declared)


def grade_ids(path: Path) -> set[str]:
    """The ids by which a submission for this master is known, found without running it."""
    cells = read_notebook(path).cells
    names = [name for cell in cells for name in declared_names(cell)]
    return {*map(grade_id, cells), *names, *(f"{name}_check" for name in names)} - {""}


def visible_source(cell: NotebookNode) -> str:
    return str(cell.source).partition(HIDDEN)[0].strip()


def _graded_cell(name: str, source: str, **kind: Any) -> NotebookNode:
    plain = {"grade": False, "solution": False, "task": False, "locked": True}
    nbgrader = plain | kind | {"grade_id": name, "schema_version": 3}
    cell: NotebookNode = new_code_cell(source, metadata={"nbgrader": nbgrader})
    cell.id = re.sub(r"[^A-Za-z0-9]", "-", name)[-64:]
    return cell


def _expand(
    path: Path, cells: list[NotebookNode], written: dict[str, Check]
) -> tuple[list[NotebookNode], dict[str, Check]]:
    expanded: list[NotebookNode] = []
    private: list[str] = []
    checks = {}
    for cell, names in zip(cells, run_master(path, cells), strict=True):
        if not declares(cell):
            if private and cell.cell_type == "code":
                handed_out = [c.source for c in expanded if c.cell_type == "code"]
                cell.source = with_imports(cell.source, private, handed_out)
            expanded.append(cell)
            continue
        private.append(cell.source)
        for function, declared in declared_in(cell, names):
            name = declared.name
            if name in checks or name in map(grade_id, cells):
                raise ValueError(f"Two exercises are called {name}. Rename one.")
            declared.require_fair()
            checks[name] = Check(declared.table(), bool(declared.hidden), declared.needs)
            answer = answer_source(private, function, name)
            test = TEST.format(name=name, key=json.dumps(declared.table(declared.hidden)))
            expanded += [
                _graded_cell(name, answer, solution=True, locked=False),
                _graded_cell(f"{name}_check", test, grade=True, points=declared.points),
            ]
    if checks:
        named = {name: check for name, check in written.items() if check.by_name} | checks
        keys = "".join(f"    {name!r}: {json.dumps(c.key)!r},\n" for name, c in named.items())
        name = "set_up_checks" if "set_up" in map(grade_id, cells) else "set_up"
        set_up = _graded_cell(name, SET_UP.format(keys=keys))
        set_up.metadata["jupyter"] = {"source_hidden": True}
        expanded.insert(int(expanded[0].cell_type == "markdown"), set_up)
    return expanded, checks


def _written_checks(cells: list[NotebookNode]) -> dict[str, Check]:
    """The checks of test cells that are just `check("one of the book's")` or `check({table})`."""
    checks = {}
    for cell in cells:
        call = re.fullmatch(r"check\((.*)\)", visible_source(cell), re.DOTALL)
        if call and grading(cell).get("grade"):
            try:
                which = eval(f"({call[1]})", {})
            except Exception:  # It uses the notebook's own names, so only a notebook can run it.
                continue
            key = stock_exercise(which).table() if isinstance(which, str) else which
            checks[key["name"]] = Check(key, HIDDEN in cell.source, by_name=isinstance(which, str))
    return checks


def _student_copy(master: NotebookNode, name: str) -> NotebookNode:
    notebook = copy.deepcopy(master)
    try:
        MetadataValidator().validate_nb(notebook)
        for step in (
            steps.LockCells,
            steps.ClearSolutions,
            steps.ClearOutput,
            steps.ClearHiddenTests,
            steps.ClearMarkScheme,
            steps.ComputeChecksums,
        ):
            notebook, _ = step().preprocess(notebook, {})
    except (RuntimeError, ValidationError) as error:
        raise CourseError(
            f"nbgrader cannot use {name} as a master: {str(error).splitlines()[0]}. Check that "
            "each graded cell has points and an id of its own, and that its markers pair up."
        ) from None
    return notebook
