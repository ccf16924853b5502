"""Find a student's answer to a question that a person must mark."""

from itertools import takewhile

from nbformat import NotebookNode

from cutline.course.assignment import Assignment
from cutline.course.grading.marks import MOST_TEXT, Mark
from cutline.course.notebooks import grade_id, grading


def is_written(cell: NotebookNode) -> bool:
    about = grading(cell)
    return bool(about.get("task") or (about.get("grade") and about.get("solution")))


def written_mark(submitted: NotebookNode, assignment: Assignment, name: str, most: float) -> Mark:
    """The answer is its own cell and any new cells below. One that is plainly blank scores 0."""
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
    given = {cell.source.strip() for cell in handed_out}
    own, *below = submitted.cells[len(ids) - 1 - ids[::-1].index(name) :]
    added = takewhile(lambda cell: not grade_id(cell) and cell.source.strip() not in given, below)
    texts = [cell.source.strip() for cell in [own, *added]]
    mark.answer = "\n\n".join(text for text in texts if text and text not in given)
    mark.answer = mark.answer[:MOST_TEXT]
    if not mark.answer and not is_task:
        mark.score, mark.message = 0, "No answer was written."
    return mark
