"""Do a lab as a student would, but in this process, and mark each step."""

import contextlib
import re

import nbformat
from chapters import probes, quoted
from classroom import assignment, blank, solved

from cutline.exercises._checking import judge
from cutline_course.masters.master_run import beside, new_namespace, run_cell
from cutline_course.sources.notebooks import grade_id, grading

STEP_NUMBER = re.compile(r"^## \d+\.", re.MULTILINE)  # As in "## 3. Find the baseline".


def steps(master):
    """The answer key of each autograded step, in the lab's order."""
    lab = assignment(master)
    return {name: lab.variables.get(name, check.key) for name, check in lab.checks.items()}


def mark(master, notebook, allowed_errors=()):
    """Run a student notebook. Give its variables, and the verdict at each step's check."""
    keys, names, verdicts = steps(master), new_namespace(), {}
    with beside(master):
        for cell in notebook.cells:
            if cell.cell_type != "code":
                continue
            if grading(cell).get("grade") and not grading(cell).get("solution"):
                step = grade_id(cell).removesuffix("_check")
                verdicts[step] = judge(names, keys[step])
            else:
                with contextlib.suppress(*allowed_errors):
                    run_cell(cell.source, names)
    return names, verdicts


def mark_solution(master, **answers):
    """Mark a notebook with this code at each step named, and the master's at the others."""
    return mark(master, solved(master, **answers))


def mark_blank(master):
    # A given cell stops if it uses an answer that is still missing.
    return mark(master, blank(master), allowed_errors=[Exception])


def mark_step(master, names, step, code):
    """The verdict on other code for one step, run on a shallow copy of a student's variables."""
    names = {**names, step: ...}
    with beside(master):
        run_cell(code, names)
        return judge(names, steps(master)[step])


def assert_slips_are_named(master, names, step, slips, tools):
    """Each wrong value gets a diagnosis with its words, and every declared mistake is met."""
    diagnoses = set()
    for value, words in slips.items():
        passed, message = mark_step(master, names, step, f"{tools}\n{step} = {value}")
        diagnosis = message.splitlines()[0]
        assert not passed and words in diagnosis, f"{value}: {message}"
        diagnoses.add(diagnosis)
    assert diagnoses >= set(steps(master)[step]["mistakes"])


def failures(verdicts):
    return {step: verdict.message for step, verdict in verdicts.items() if not verdict.passed}


def prose_faults(master, names):
    """What is wrong with the figures that a lab's text quotes, given a right solution's variables.

    The text ties each figure to an expression, as a chapter does: see `chapters.quoted`.
    """
    notebook = nbformat.read(master, 4)
    for cell in notebook.cells:
        cell.source = STEP_NUMBER.sub("##", cell.source)
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    comments = [match for source in prose for match in quoted.COMMENT.finditer(source)]
    return quoted.faults(notebook, [probes.evaluate(match[2], dict(names)) for match in comments])
