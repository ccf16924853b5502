"""Find a student's answer to a question that a person must mark."""

import re
from itertools import takewhile

from nbformat import NotebookNode

from cutline_course.grading.marks import MOST_TEXT, Mark
from cutline_course.masters.assignment import Assignment
from cutline_course.sources.notebooks import grade_id, grading


def is_written(cell: NotebookNode) -> bool:
    about = grading(cell)
    return bool(about.get("task") or (about.get("grade") and about.get("solution")))


def _wording(cell: NotebookNode) -> str:
    """A cell's text, less the addresses of its links, which a handout may have changed."""
    return re.sub(r"\]\([^)]*\)", "]", str(cell.source)).strip()


def written_mark(submitted: NotebookNode, assignment: Assignment, name: str, most: float) -> Mark:
    """The answer is its own cell and any new cells beside it. A plainly blank one scores 0."""
    handed_out = assignment.student.cells
    place = list(map(grade_id, handed_out)).index(name)
    is_task = grading(handed_out[place]).get("task")
    asking = [c for c in handed_out[: place + bool(is_task)] if c.cell_type == "markdown"]
    question = asking[-1].source if asking else name
    mark = Mark(name, None, most, "", "", question)

    ids = list(map(grade_id, submitted.cells))
    if name not in ids:
        mark.message = "Its cell is missing, so the answer must be found in the notebook."
        return mark
    given = {_wording(cell) for cell in handed_out}

    def is_new(cell: NotebookNode) -> bool:
        return not grade_id(cell) and _wording(cell) not in given

    cells, own = submitted.cells, len(ids) - 1 - ids[::-1].index(name)
    # New code above the answer belongs to the exercise before it.
    above = takewhile(lambda c: is_new(c) and c.cell_type != "code", reversed(cells[:own]))
    parts = [*reversed(list(above)), cells[own], *takewhile(is_new, cells[own + 1 :])]
    texts = [cell.source.strip() for cell in parts if _wording(cell) not in given]
    mark.answer = "\n\n".join(filter(None, texts))[:MOST_TEXT]
    if mark.answer or is_task:
        return mark
    if any(is_new(c) and c.cell_type != "code" and c.source.strip() for c in cells):
        mark.message = "Its cell is blank, but the notebook has other new text. Look for it there."
    else:
        mark.score, mark.message = 0, "No answer was written."
    return mark
