"""Put the master's tests among a student's cells, in the order in which they will run."""

import copy

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from nbgrader.utils import compute_checksum

from cutline_course.masters.assignment import visible_source
from cutline_course.sources.notebooks import grade_id, grading


def arrange(submitted: NotebookNode, master: NotebookNode) -> tuple[list[NotebookNode], list[str]]:
    """The cells to run, and notes on what had to be put right.

    The student's code runs in their order, as under Run All. A true test follows each of their
    checks, and comes once more before their next answer, for work that they added below the check.
    """
    code = [cell for cell in master.cells if cell.cell_type == "code" and grade_id(cell)]
    answers = {grade_id(cell): cell for cell in code if grading(cell).get("solution")}
    locked = {grade_id(cell): cell for cell in code if grade_id(cell) not in answers}
    notes = _fates_of_tests(submitted, locked)

    cells: list[NotebookNode] = []
    for cell in submitted.cells:
        name = grade_id(cell)
        if cell.cell_type != "code" and name in answers:
            notes.append(f"The answer {name} was in a {cell.cell_type} cell, and was run as code.")
        elif cell.cell_type != "code" and name not in locked:
            continue
        stands_for = [true for own, true in locked.items() if own == name or _calls(cell, true)]
        if name in answers:
            cells.append(new_code_cell(cell.source, metadata={"answer": name}))
        elif cell.cell_type == "code" and not any(_is_untouched(cell, t) for t in stands_for):
            # What they added to a check's cell may come before the check, or after it.
            cells += [copy.deepcopy(true) for true in stands_for if grading(true).get("grade")]
            cells.append(new_code_cell(cell.source, metadata={"answer": ""}))
        cells += map(copy.deepcopy, stands_for)

    answer = None
    for cell in code:
        name = grade_id(cell)
        if name in answers:
            answer = name
        elif grading(cell).get("grade") or name not in map(grade_id, cells):
            place = _end_of_section(cells, answer)
            since = [n for n in range(place) if not grade_id(cells[n])][-1:] or [0]
            if name not in map(grade_id, cells[since[0] : place]):
                cells.insert(place, copy.deepcopy(cell))
    return cells, notes


def _end_of_section(cells: list[NotebookNode], answer: str | None) -> int:
    """Where the answer after this one starts. What comes before every answer runs first."""
    if answer is None:
        return next((n for n, cell in enumerate(cells) if not grade_id(cell)), len(cells))
    last = {cell.metadata.get("answer"): n for n, cell in enumerate(cells)}
    own = last.get(answer, len(cells))
    return min((n for name, n in last.items() if name and n > own), default=len(cells))


def _calls(cell: NotebookNode, test: NotebookNode) -> bool:
    """Whether the student has this test in a cell that has lost its metadata, or of their own."""
    call = visible_source(test).replace("'", '"')
    return bool(grading(test).get("grade") and call and call in cell.source.replace("'", '"'))


def _is_untouched(cell: NotebookNode, true: NotebookNode) -> bool:
    """The checksum knows a cell that was handed out by an earlier version of the master."""
    if cell.source.strip() == visible_source(true):
        return True
    handed_out = copy.copy(true)
    handed_out["source"] = cell.source
    return bool(grading(cell).get("checksum") == compute_checksum(handed_out))


def _fates_of_tests(submitted: NotebookNode, locked: dict[str, NotebookNode]) -> list[str]:
    fates: dict[str, list[str]] = {}
    for name, true in locked.items():
        copies = [cell.source.strip() for cell in submitted.cells if grade_id(cell) == name]
        if grading(true).get("points") and not (
            len(copies) == 1 and copies[0].startswith(visible_source(true))
        ):
            fate = ["missing", "edited"][len(copies)] if len(copies) < 2 else "duplicated"
            fates.setdefault(fate, []).append(name)
    return [f"Restored {fate} cells: {', '.join(names)}." for fate, names in fates.items()]
