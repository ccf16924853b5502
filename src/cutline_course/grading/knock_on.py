"""Trace lost marks back to the earlier slip that cost them, such as a wrong path."""

import re
from collections import defaultdict

from nbformat import NotebookNode

from cutline_course.grading.guarded_kernel import STOPPED, error_in, statements
from cutline_course.grading.marks import MOST_TEXT, Mark
from cutline_course.sources.notebooks import grade_id, grading
from cutline_course.sources.reading_code import (
    names_assigned,
    names_made,
    names_used,
    parsed,
    without_magics,
)

WORD = re.compile(r"[^\W\d]\w*")  # "train_auc", in code that Python cannot read.
LONGEST_QUOTE = 200


def explain_knock_ons(failed: list[Mark], cells: list[NotebookNode]) -> list[str]:
    """Add its earlier cause to each mark that has one, and give a note on each cause.

    `failed` has the marks that tests refused, and `cells` is the notebook after its run.
    """
    affected = defaultdict(list)
    wrong_answers = {mark.exercise for mark in failed}
    for mark in failed:
        behind = _cells_behind(mark, cells)
        used = names_used(mark.answer).union(*(names_used(cell.source) for cell in behind))
        wrong = [name for name in map(_answer_in, behind) if name in wrong_answers & used]
        broken = _first_broken(behind, names_used(mark.answer))
        if broken is not None:
            cause = _describe_break(broken)
        elif wrong and wrong[0] != mark.exercise:
            cause = f"The earlier answer `{wrong[0]}` is not right."
        else:
            continue
        affected[cause].append(mark.exercise)
        if broken is not None and "NameError" in mark.message:
            mark.message = f"This could not run. {cause}"
        else:
            mark.message += f"\n  {cause} This answer uses it, so that may be why."
    return [
        f"{cause} That may have cost the marks for: {', '.join(names)}."
        for cause, names in affected.items()
    ]


def _answer_in(cell: NotebookNode) -> str:
    return str(cell.metadata.get("answer", ""))


def _cells_behind(mark: Mark, cells: list[NotebookNode]) -> list[NotebookNode]:
    """The earlier cells that made the names which an answer uses, or which those use in turn."""
    sources = [cell.source[:MOST_TEXT] for cell in cells]
    if not mark.answer or mark.answer not in sources:
        return []
    wanted, found = names_used(mark.answer), []
    for cell in reversed(cells[: sources.index(mark.answer)]):
        if not grading(cell).get("grade") and _names_set(cell.source) & wanted:
            found.append(cell)
            wanted |= names_used(cell.source)
    return found[::-1]


def _first_broken(behind: list[NotebookNode], names: set[str]) -> NotebookNode | None:
    """The first of these cells that stopped before making something that is needed after it."""
    for place, cell in enumerate(behind):
        later = behind[place + 1 :]
        needed = names.union(*(names_used(other.source) for other in later))
        made_anyway = set().union(*(names_made(other.metadata.get("ran", "")) for other in later))
        not_made = set().union(*map(_names_set, _not_run(cell))) - made_anyway
        if error_in(cell) and not_made & needed:
            return cell
    return None


def _describe_break(cell: NotebookNode) -> str:
    """A sentence that names a cell, the line at which it stopped, and why."""
    name = grade_id(cell) or _answer_in(cell)
    which = f"The cell for `{name}`" if name else "An earlier cell"
    error = error_in(cell)
    assert error is not None
    why = f"it {error.evalue}" if error.ename == STOPPED else f"{error.ename}: {error.evalue}"
    line = _first_line_of_code(_not_run(cell)[0])
    return f"{which} stopped at `{line}` ({_first_line_of_code(why)})."


def _first_line_of_code(text: str) -> str:
    lines = [line.strip() for line in text.splitlines()]
    return next((line[:LONGEST_QUOTE] for line in lines if line and line[0] != "#"), "")


def _not_run(cell: NotebookNode) -> list[str]:
    """The cell's statements, from the one at which it stopped."""
    ran = cell.metadata.get("ran", "")
    remaining = statements(cell.source)
    while remaining and ran.startswith(f"{remaining[0]}\n"):
        ran = ran.removeprefix(f"{remaining.pop(0)}\n")
    return remaining


def _names_set(source: str) -> set[str]:
    """The names that code would make or fill in. If it is unreadable, any word in it may be."""
    if parsed(source).body or not _first_line_of_code(without_magics(source)):
        return names_assigned(source)
    return set(WORD.findall(source))
