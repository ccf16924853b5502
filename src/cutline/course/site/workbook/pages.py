"""Turn a master notebook into a page of the book, with no hidden test in it."""

import json
import re
from html import escape
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from cutline._html import fragment, to_json
from cutline.course.notebooks import grade_id, grading
from cutline.course.site.workbook.assets import runs_in_page
from cutline.exercises import _stock

HINT = re.compile(r"<details><summary>Hint</summary>(.*?)</details>", re.DOTALL)


def _python(source: str) -> str:
    return f"````python\n{source}\n````"


def _raw(html: str) -> str:
    return f"````{{raw}} html\n{html}\n````"


def _dropdown(title: str, content: str) -> str:
    return f"::::{{dropdown}} {title}\n{content}\n::::"


def _answer_box(cell: NotebookNode, link: str) -> list[str]:
    name = grade_id(cell)
    if runs_in_page(name):
        # The table stays text until it reaches Python, which unlike JavaScript can read its NaNs.
        spec = {"name": name, "starter": cell.source, "table": json.dumps(_stock()[name].table())}
        return [_raw(fragment("exercise", spec))]
    needs = _stock()[name].needs if name in _stock() else "Jupyter"
    offer = f"This one needs {needs}, so do it in the {link}student notebook</a>."
    return [_python(cell.source), offer]


def exercise_page(
    master: NotebookNode, student: NotebookNode, file: str, *, solutions: bool
) -> NotebookNode:
    """All Markdown, so that nothing is run. The student notebook lies beside the page."""
    link = f'<a href="{quote(Path(file).name)}" download>'
    blocks: list[str] = []
    hints: list[str] = []
    for true, blank in zip(master.cells, student.cells, strict=True):
        if grading(true).get("solution"):
            blocks += [*_answer_box(blank, link), *(_dropdown("Hint", hint) for hint in hints)]
            if solutions:
                solved = re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", true.source).rstrip()
                blocks.append(_dropdown("Solution", _python(solved)))
        elif true.cell_type == "markdown":
            hints = HINT.findall(blank.source)
            blocks.append(HINT.sub("", blank.source))
        elif not grading(true):
            blocks += ["In the notebook, you can then run this:", _python(blank.source)]
    blocks.insert(1, f"Work here, or in Jupyter: {link}Download the student notebook</a>.")
    name = escape(Path(file).name)
    stored = f'<script type="application/json" id="student-notebook" data-name="{name}">'
    blocks += [
        "## Handing in\n\nThis is the student notebook, with your code from this page in it.",
        _raw(f"{stored}{to_json(student)}</script>{fragment('hand-in', {})}"),
    ]
    metadata = {**master.metadata, "mystnb": {"execution_mode": "off"}}
    page: NotebookNode = new_notebook(cells=list(map(new_markdown_cell, blocks)), metadata=metadata)
    return page
