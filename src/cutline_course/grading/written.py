"""Find a student's answer to a question that a person must mark."""

import re
from itertools import takewhile

from nbformat import NotebookNode

from cutline_course.grading.marks import MOST_TEXT, Mark
from cutline_course.handouts.solutions import without_model_answers
from cutline_course.masters.assignment import Assignment
from cutline_course.sources.notebooks import grade_id, grading

LINK = re.compile(r"!?\[(?P<text>[^\[\]]*)\]\([^)]*\)")  # [ROC curves](roc.ipynb)


def is_written(cell: NotebookNode) -> bool:
    """Whether a person marks this cell: it is nbgrader's "task" or "manually graded answer"."""
    about = grading(cell)
    return bool(about.get("task") or (about.get("grade") and about.get("solution")))


def written_mark(submitted: NotebookNode, assignment: Assignment, name: str, points: float) -> Mark:
    """A mark that holds the answer and waits for a score. A plainly blank answer scores 0."""
    handed_out = assignment.student.cells
    place = [grade_id(cell) for cell in handed_out].index(name)
    # A task's cell holds the question. Any other answer's cell comes below its question.
    is_task = grading(handed_out[place]).get("task")
    up_to_question = handed_out[: place + 1] if is_task else handed_out[:place]
    prose = [cell.source for cell in up_to_question if cell.cell_type == "markdown"]
    mark = Mark(name, None, points, message="", answer="", question=prose[-1] if prose else name)
    mark.guide = assignment.guides.get(name, "")

    places = [place for place, cell in enumerate(submitted.cells) if grade_id(cell) == name]
    if not places:
        mark.message = "Its cell is missing, so the answer must be found in the notebook."
        return mark

    given = {_wording(cell) for cell in handed_out}
    mark.answer = _answer_around(places[-1], submitted.cells, given)[:MOST_TEXT]
    if mark.answer or is_task:
        return mark
    if any(_is_new_prose(cell, given) and cell.source.strip() for cell in submitted.cells):
        mark.message = "Its cell is blank, but the notebook has other new text. Look for it there."
    else:
        mark.score, mark.message = 0, "No answer was written."
    return mark


def _answer_around(place: int, cells: list[NotebookNode], given: set[str]) -> str:
    """What the student wrote in the answer's own cell, and in any new cells next to it."""
    # New code above the answer belongs to the exercise before it.
    above = list(takewhile(lambda cell: _is_new_prose(cell, given), reversed(cells[:place])))
    below = list(takewhile(lambda cell: _is_new(cell, given), cells[place + 1 :]))
    parts = [*reversed(above), cells[place], *below]
    texts = [cell.source.strip() for cell in parts if _wording(cell) not in given]
    return "\n\n".join(text for text in texts if text)


def _is_new(cell: NotebookNode, given: set[str]) -> bool:
    """Whether the student added this cell. `given` is the wording of each cell handed out."""
    return not grade_id(cell) and _wording(cell) not in given


def _is_new_prose(cell: NotebookNode, given: set[str]) -> bool:
    return cell.cell_type != "code" and _is_new(cell, given)


def _wording(cell: NotebookNode) -> str:
    """A cell's text without its links and model answers, which a handout may have changed."""
    return LINK.sub(r"\g<text>", without_model_answers(str(cell.source))).strip()
