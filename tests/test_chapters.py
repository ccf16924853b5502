import json
import re
import subprocess
import sys

import nbformat
import pytest
import quoted
from nbclient import NotebookClient
from project import CHAPTERS, MASTERS, ROOT, stem


def evaluate_comments(notebook):
    """Run a chapter, and evaluate each comment where it stands: (kind, text before it, values)."""
    cells, comments = [], []
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cells.append(cell)
            continue
        for match in quoted.COMMENT.finditer(cell.source):
            cells.append(nbformat.v4.new_code_cell(f"print([float(v) for v in [{match[2]}]])"))
            comments.append((match[1], cell.source[: match.start()], cells[-1]))
    NotebookClient(nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata)).execute()
    return [(kind, text, json.loads(cell.outputs[0].text)) for kind, text, cell in comments]


def faults_in_prose(notebook):
    faults, known = [], {0, 1, 2}  # These three belong to the formulas.
    for kind, text, values in evaluate_comments(notebook):
        if kind == "?":
            faults += [f"untrue: ...{text[-60:]}"] * (not all(values))
            continue
        for number, computed in zip(quoted.numbers(text)[-len(values) :], values, strict=True):
            known.add(quoted.value(number))
            if not quoted.agrees(number, computed):
                faults.append(f"{number} should be {computed}: ...{text[-60:]}")
    # Any other number must repeat a checked one, or be a given that the code also states.
    for cell in notebook.cells:
        if cell.cell_type == "code" and "Question(" not in cell.source:
            known.update(map(float, re.findall(r"\b\d[\d_]*(?:\.\d+)?\b", cell.source)))
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            loose = [n for n in quoted.numbers(cell.source) if quoted.value(n) not in known]
            faults += [f"{number} is not checked: {cell.source[:60]}..." for number in loose]
    return faults


@pytest.mark.parametrize("path", CHAPTERS, ids=stem)
def test_quoted_figures_are_the_computed_ones(path):
    faults = faults_in_prose(nbformat.read(path, 4))
    assert not faults, "\n".join(faults)


def test_wrong_and_unchecked_figures_are_caught():
    prose = "Right: 46.2%<!--= x -->. Wrong: 0.47<!--= x -->. False<!--? x > 1 -->. Loose: 0.25."
    cells = [nbformat.v4.new_code_cell("x = 6 / 13"), nbformat.v4.new_markdown_cell(prose)]
    faults = faults_in_prose(nbformat.v4.new_notebook(cells=cells))
    assert [fault.split()[0] for fault in faults] == ["0.47", "untrue:", "0.25"]


@pytest.mark.parametrize("path", CHAPTERS + MASTERS, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_stored_notebook_is_clean(path):
    notebook = nbformat.read(path, 4)
    assert path.stat().st_size < 500_000
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        assert cell.cell_type != "code" or cell.execution_count, "Run: make refresh"
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr"
            if output.get("data", {}).pop("image/png", None):
                assert len(cell.metadata.mystnb.image.alt) > 20
            assert not re.search(r"<script|Warning|site-packages|/(home|tmp|Users)/", str(output))


def test_nbval_fails_on_a_wrong_stored_number(tmp_path):
    chapter = CHAPTERS[1].read_text("utf-8")
    assert chapter.count("6 7 3 14") == 1
    (tmp_path / "wrong.ipynb").write_text(chapter.replace("6 7 3 14", "6 7 3 15"), "utf-8")
    (tmp_path / "conftest.py").write_bytes((ROOT / "notebooks" / "conftest.py").read_bytes())
    command = [sys.executable, "-m", "pytest", "--nbval", "-q"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in run.stdout
    assert "6 7 3 15" in run.stdout
