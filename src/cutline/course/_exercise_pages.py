"""Turn a master notebook into a page of the book, with no hidden test in it."""

import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from cutline.course._notebooks import grading
from cutline.course._release import student_copy


def _python(source: str) -> str:
    return f"````python\n{source}\n````"


def _dropdown(title: str, content: str) -> str:
    return f"::::{{dropdown}} {title}\n{content}\n::::"


def exercise_page(master: NotebookNode, name: str, *, solutions: bool) -> NotebookNode:
    """All Markdown, so that nothing is run. The student notebook lies beside the page."""
    blocks: list[str] = []
    hints: list[str] = []
    for true, blank in zip(master.cells, student_copy(master, name).cells, strict=True):
        if grading(true).get("solution"):
            blocks += [_python(blank.source), *(_dropdown("Hint", hint) for hint in hints)]
            if solutions:
                solved = re.sub(r"(?m)^ *### (BEGIN|END) SOLUTION\n?", "", true.source).rstrip()
                blocks.append(_dropdown("Solution", _python(solved)))
        elif true.cell_type == "markdown":
            hint = r"(?s)<details><summary>Hint</summary>(.*?)</details>"
            hints = re.findall(hint, blank.source)
            blocks.append(re.sub(hint, "", blank.source))
        elif not grading(true):
            blocks.append(_python(blank.source))
    link = f'<a href="{Path(name).name}" download>Download the student notebook</a>'
    blocks.insert(1, f"{link} to work in Jupyter, or to hand your answers in.")
    metadata = {**master.metadata, "mystnb": {"execution_mode": "off"}}
    page: NotebookNode = new_notebook(cells=list(map(new_markdown_cell, blocks)), metadata=metadata)
    return page
