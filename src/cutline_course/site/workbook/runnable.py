"""Decide which of an assignment's code can run in its page, and which needs a notebook."""

import ast
import json
import posixpath
import re
import sys

from nbformat import NotebookNode

from cutline.exercises._packing import FRAME
from cutline.exercises._stock import stock_exercise, stock_masters
from cutline_course.handouts.handout import files_within
from cutline_course.handouts.solutions import without_model_answers
from cutline_course.masters.assignment import Assignment
from cutline_course.masters.statements import statements_of
from cutline_course.sources.notebooks import grade_id, grading
from cutline_course.sources.reading_code import MAGIC, imports, names_made, names_used

PACKAGES_IN_PAGE = {*sys.stdlib_module_names, "numpy"}
# from cutline.exercises import check
CHECK_IMPORT = re.compile(r"^from cutline\.exercises import .*", re.MULTILINE)
READS_A_FILE = re.compile(
    r"""(?:\bPath\(["'](?P<owner>[^"']+)["']\)\.)?"""  # Path("scores.csv").read_text()
    r"\b(?:open|load|loadtxt|genfromtxt|read_text|read_bytes)\("  # np.loadtxt(name)
    r"""(?:\s*["'](?P<argument>[^"']+)["']\s*[,)])?"""  # np.loadtxt("scores.csv")
)
LARGEST_FILE_IN_PAGE = 5_000_000  # In bytes.


class GivenCode:
    """Reads the given cells from the top, and remembers what the page must leave out of them."""

    def __init__(self, files: list[str]) -> None:
        self.files = files  # Those that the page can read.
        # The names made by the statements left out, each with its need: {"table": "pandas"}.
        self.lost: dict[str, str] = {}

    def read(self, cell: NotebookNode) -> str:
        """Gives the cell's statements that a page can run, and notes the others' names as lost."""
        source = MAGIC.sub("", without_check_import(cell.source))
        try:
            statements = [ast.unparse(node) for node in ast.parse(source).body]
        except SyntaxError:
            return ""
        kept = []
        for statement in statements:
            lacking = self.lacking(statement)
            if lacking:
                for name in names_made(statement):
                    self.lost[name] = lacking
            else:
                kept.append(statement)
        if kept == statements:
            return source.strip()  # As it was written, with its comments.
        return "\n".join(kept)

    def lacking(self, source: str) -> str:
        """What some code needs that a page does not have, such as "pandas and a file"."""
        packages = sorted(imports(source) - PACKAGES_IN_PAGE)
        lacking = [name.replace("sklearn", "scikit-learn") for name in packages]
        if not _paths_read(source) <= set(self.files):
            lacking.append("a file")
        for name in sorted(names_used(source)):
            if name in self.lost:
                lacking += self.lost[name].split(" and ")
        without_repeats = dict.fromkeys(lacking)
        return " and ".join(without_repeats)


def _paths_read(source: str) -> set[str]:
    """The paths that some code reads. One that its call does not spell out is given as "."."""
    calls = READS_A_FILE.finditer(source)
    return {posixpath.normpath(call["owner"] or call["argument"] or ".") for call in calls}


def files_in_page(assignment: Assignment) -> list[str]:
    """The handout's files that are small enough for a page to fetch, by their paths from it."""
    # A course may hide its model answers, and then a file that only they name is not published.
    cells = [
        NotebookNode(cell_type=cell.cell_type, source=without_model_answers(cell.source))
        for cell in assignment.student.cells
    ]
    named = files_within(assignment.path.parent, assignment.path, NotebookNode(cells=cells))
    return [
        name
        for name, file in named.items()
        if file not in assignment.files_written and file.stat().st_size <= LARGEST_FILE_IN_PAGE
    ]


def is_answer(cell: NotebookNode) -> bool:
    """Whether this is a cell that the student fills in."""
    return bool(grading(cell).get("solution"))


def is_given(cell: NotebookNode) -> bool:
    """Whether this is code that the instructor hands out, to be run as it is."""
    is_test = grading(cell).get("grade")
    sets_up_checks = "_answer_keys" in cell.source
    return cell.cell_type == "code" and not (is_answer(cell) or is_test or sets_up_checks)


def without_check_import(source: str) -> str:
    """The code less its import of `check`, whose place a page's buttons take."""
    return CHECK_IMPORT.sub("", source)


def needs(assignment: Assignment) -> dict[str, str]:
    """What each answer needs that a page does not have. It is empty if the page can check it."""
    given = GivenCode(files_in_page(assignment))
    found = {}
    for cell in assignment.master.cells:
        if is_given(cell):
            given.read(cell)
        elif is_answer(cell):
            need = found[grade_id(cell)] = _need_of(cell, assignment, given)
            if need:  # A later box could not use what this answer makes.
                statements = [s for s in statements_of(cell.source) if not s.is_import]
                given.lost |= {name: need for s in statements for name in s.makes}
    return found


def _need_of(answer: NotebookNode, assignment: Assignment, given: GivenCode) -> str:
    check = assignment.checks.get(grade_id(answer))
    if check is None:
        return "Jupyter"
    code = [answer.source]
    if observe := check.key.get("observe"):
        code += [observe["helpers"], observe["source"], *observe["borrows"]]
    holds_a_frame = FRAME in json.dumps(check.key)
    return check.needs or given.lacking("\n".join(code)) or ("pandas" if holds_a_frame else "")


def draft_keys(assignment: Assignment) -> dict[str, str]:
    """For each answer that the page can check, the key under which the browser stores it."""
    keys = {}
    for name, need in needs(assignment).items():
        if need:
            continue
        if _is_the_books_own(assignment, name):
            keys[name] = name
        else:
            keys[name] = f"{assignment.path.stem}/{name}"
    return keys


def _is_the_books_own(assignment: Assignment, name: str) -> bool:
    """Whether this is an exercise of the stock course, and not another that shares its name."""
    stock_master = stock_masters().get(name)
    if stock_master is None:
        return False
    check = assignment.checks[name]
    is_in_its_own_master = stock_master.name == assignment.path.name
    if not (check.by_name or is_in_its_own_master):
        return False
    return bool(stock_exercise(name).parameters == check.key.get("parameters"))
