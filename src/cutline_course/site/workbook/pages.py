"""Turn an assignment into a page of the book, with no hidden test in it."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from cutline._html import to_json
from cutline.exercises._stock import stock_exercise, stock_masters
from cutline_course.handouts.handout import Handout
from cutline_course.masters.assignment import Assignment
from cutline_course.sources.notebooks import LINES_A_CELL, grade_id, grading, read_notebook
from cutline_course.sources.reading_code import MAGIC, imports, names_made, names_used

HINT = re.compile(r"<details>\s*<summary>Hint</summary>(.*?)</details>", re.DOTALL)
DETAILS = re.compile(r"<details>\s*<summary>([^<]*)</summary>(.*?)</details>", re.DOTALL)
MARKERS = re.compile(r"(?m)^ *### (BEGIN|END) SOLUTION\n?")
CHECK_IMPORT = re.compile(r"(?m)^from cutline\.exercises import .*")
IN_PAGE = {*sys.stdlib_module_names, "numpy"}
# A page has no files, so code that reads one is for the notebook.
READS_A_FILE = re.compile(r"\b(open|load|loadtxt|genfromtxt|read_text|read_bytes)\(")


def _lacking(source: str, lost: dict[str, str]) -> str:
    """What this code needs that a page does not have."""
    packages = sorted(imports(source) - IN_PAGE)
    lacking = [name.replace("sklearn", "scikit-learn") for name in packages]
    lacking += ["a file"] * bool(READS_A_FILE.search(source))
    lacking += [lost[name] for name in sorted(names_used(source) & lost.keys())]
    return " and ".join(dict.fromkeys(lacking))


def _is_given(cell: NotebookNode) -> bool:
    """Whether this is code that the instructor hands out, to be run as it is."""
    own = grading(cell).get("solution") or grading(cell).get("grade")
    return cell.cell_type == "code" and not own and "_answer_keys" not in cell.source


def _given(cell: NotebookNode, lost: dict[str, str]) -> str:
    """The statements that a page can run. `lost` gains the others' names, and their needs."""
    source = MAGIC.sub("", CHECK_IMPORT.sub("", cell.source))
    try:
        statements = ast.parse(source).body
    except SyntaxError:
        return ""
    kept = []
    for text in map(ast.unparse, statements):
        if lacking := _lacking(text, lost):
            lost.update(dict.fromkeys(names_made(text), lacking))
        else:
            kept.append(text)
    return source.strip() if len(kept) == len(statements) else "\n".join(kept)


def needs(assignment: Assignment, name: str) -> str:
    """Why this answer cannot be checked in the page. It is empty if it can."""
    if name not in assignment.checks:
        return "Jupyter"
    cells = assignment.master.cells
    place = list(map(grade_id, cells)).index(name)
    lost: dict[str, str] = {}
    for cell in filter(_is_given, cells[:place]):
        _given(cell, lost)
    return assignment.checks[name].needs or _lacking(cells[place].source, lost)


def draft_keys(assignment: Assignment) -> dict[str, str]:
    """Where each answer in the page is stored. Only the book's own exercises have bare names."""
    keys = {}
    for name, check in assignment.checks.items():
        if name in map(grade_id, assignment.master.cells) and not needs(assignment, name):
            stock = stock_masters().get(name)
            in_place = stock and (check.by_name or stock.name == assignment.path.name)
            same = in_place and stock_exercise(name).parameters == check.key["parameters"]
            keys[name] = name if same else f"{assignment.path.stem}/{name}"
    return keys


def _python(source: str) -> str:
    return f"````python\n{source}\n````"


def _raw(html: str) -> str:
    return f"````{{raw}} html\n{html}\n````"


def _dropdown(title: str, content: str) -> str:
    return f"::::{{dropdown}} {title}\n{content}\n::::"


def exercise_page(assignment: Assignment, handout: Handout, *, solutions: bool) -> NotebookNode:
    """All Markdown, so that nothing is run. The handout lies beside the page."""
    keys = draft_keys(assignment)
    steps: list[dict[str, Any]] = []  # What the page runs, in order.
    blocks = list(_blocks(assignment, keys, steps, solutions=solutions))
    introduction, *sections = re.split(r"(?m)^(?=## )", blocks[0], maxsplit=1)
    blocks[:1] = [introduction, _opening(assignment, handout, len(keys)), *sections]
    answers = [grade_id(c) for c in assignment.master.cells if grading(c).get("solution")]
    elsewhere = [name for name in answers if name not in keys]
    spec = {
        "file": handout.name,
        "notebook": handout.notebook,
        "steps": steps,
        "elsewhere": elsewhere,
    }
    stored = f'<script type="application/json" id="workbook">{to_json(spec)}</script>'
    blocks += ["## Handing in", _raw(f'{stored}<div data-figure="hand-in"></div>')]
    metadata = {**assignment.master.metadata, "mystnb": {"execution_mode": "off"}}
    metadata["source_map"] = _source_map(blocks, read_notebook(assignment.path))
    page: NotebookNode = new_notebook(cells=list(map(new_markdown_cell, blocks)), metadata=metadata)
    return page


def _source_map(blocks: list[str], master: NotebookNode) -> list[int]:
    """So that a fault in a block is reported at the cell of the master in which it is written."""
    lines = [LINES_A_CELL]
    for block in blocks:
        opening = block.split("\n")[block.startswith("::::")].strip()
        holders = (
            n for n, cell in enumerate(master.cells, 1) if opening and opening in cell.source
        )
        lines.append(
            next((n * LINES_A_CELL for n in holders if n * LINES_A_CELL >= lines[-1]), lines[-1])
        )
    return lines[1:]


def _notebook_link(assignment: Assignment, text: str) -> str:
    return f'<a class="student-notebook" href="{quote(assignment.path.name)}" download>{text}</a>'


def _opening(assignment: Assignment, handout: Handout, boxes: int) -> str:
    where = "Work here, or in Jupyter" if boxes else "Work in Jupyter"
    text = f"{where}: {_notebook_link(assignment, 'Download the student notebook')}."
    if handout.files:
        links = [f'<a href="{quote(name)}" download>{escape(name)}</a>' for name in handout.files]
        text += f" Save these with it: {', '.join(links)}."
    if boxes > 1:
        text += " As in a notebook, the boxes run from the top, and each can use those above it."
    if any(check.has_hidden for check in assignment.checks.values()):
        text += " The grader also tries some hidden cases: the same rules, with other numbers."
    return text


def _blocks(
    assignment: Assignment, keys: dict[str, str], steps: list[dict[str, Any]], *, solutions: bool
) -> Iterator[str]:
    """The Markdown for each cell in turn. `steps` gains the code that the page runs."""
    hints: list[str] = []
    lost: dict[str, str] = {}
    for true, blank in zip(assignment.master.cells, assignment.student.cells, strict=True):
        name = grade_id(true)
        if name in keys:
            # The key stays text until it reaches Python, which unlike JavaScript can read its NaNs.
            key = json.dumps(assignment.checks[name].key)
            steps.append({"name": name, "storeAs": keys[name], "key": key, "code": blank.source})
            yield _raw(f'<div data-figure="exercise"><pre>{escape(blank.source)}</pre></div>')
        elif grading(true).get("solution"):
            yield from [_python(blank.source)] * (true.cell_type == "code")
            link = _notebook_link(assignment, "student notebook")
            yield f"This one needs {needs(assignment, name)}, so do it in the {link}."
        elif true.cell_type == "markdown":
            hints = HINT.findall(blank.source)
            yield DETAILS.sub(lambda m: _dropdown(m[1], m[2]), HINT.sub("", blank.source))
        elif _is_given(true) and CHECK_IMPORT.sub("", blank.source).strip():
            if set(keys) - {step.get("name") for step in steps}:
                steps.append({"code": f"{_given(blank, lost)}\n_lost = {sorted(lost)}"})
                lead = "This runs before your answers below"
                yield lead + (
                    f". The page leaves out what needs {min(lost.values())}:" if lost else ":"
                )
            elif keys:
                yield "In the notebook, you can then run this:"
            yield _python(blank.source)
        if grading(true).get("solution"):
            yield from (_dropdown("Hint", hint) for hint in hints)
            hints = []
            if solutions:
                answer = MARKERS.sub("", true.source).rstrip()
                yield _dropdown("Solution", _python(answer) if true.cell_type == "code" else answer)
