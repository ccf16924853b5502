import re
import subprocess
import sys

import nbformat
import pytest
from project import CHAPTERS, LABS, MASTERS, ROOT

from cutline import widgets

FIGURES = tuple(f"<{name}:" for name in widgets.__all__)


@pytest.mark.parametrize("path", CHAPTERS + MASTERS, ids=lambda p: f"{p.parent.name}/{p.stem}")
def test_stored_notebook_is_clean(path):
    notebook = nbformat.read(path, 4)
    assert path.stat().st_size < 500_000
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        if path in LABS:
            assert not cell.get("outputs"), "A lab is stored with no outputs. Clear them."
        else:
            assert cell.cell_type != "code" or cell.execution_count, "Run: make refresh"
        for output in cell.get("outputs", []):
            assert output.get("name") != "stderr"
            if output.get("data", {}).pop("image/png", None):
                assert len(cell.metadata.mystnb.image.alt) > 20
            if output.get("data", {}).get("text/plain", "").startswith(FIGURES):
                assert "run the cells" in output.data.get("text/html", ""), "Run: make refresh"
            assert not re.search(r"<script|Warning|site-packages|/(home|tmp|Users)/", str(output))


@pytest.mark.slow
def test_nbval_fails_on_a_wrong_stored_number(tmp_path):
    stored = nbformat.v4.new_output("stream", text="6 7 3 15\n")
    cell = nbformat.v4.new_code_cell("print(6, 7, 3, 14)", execution_count=1, outputs=[stored])
    metadata = nbformat.read(CHAPTERS[1], 4).metadata
    wrong = nbformat.v4.new_notebook(cells=[cell], metadata=metadata)
    nbformat.write(wrong, tmp_path / "wrong.ipynb")
    (tmp_path / "conftest.py").write_bytes((ROOT / "notebooks" / "conftest.py").read_bytes())
    command = [sys.executable, "-m", "pytest", "--nbval", "-q"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in run.stdout
    assert "6 7 3 15" in run.stdout
