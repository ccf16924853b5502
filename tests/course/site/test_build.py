import json
import re
import shutil
import subprocess
import sys

from bs4 import BeautifulSoup
from project import MASTERS, PYODIDE, ROOT, all_text

from cutline_course.site.workbook.assets import CHECKER, PYODIDE_VERSION


def test_the_site_has_no_hidden_tests(site):
    text = all_text(site / "notebooks") + all_text(site / "_sources" / "notebooks")
    assert "Download the student notebook" in text
    assert not re.search(
        r"HIDDEN TESTS|hidden = |hidden=\[|_grade\(|@exercise|BEGIN SOLUTION", text
    )


def test_a_solution_is_shown_as_code(site):
    page = (site / "notebooks" / "exercises" / f"{MASTERS[0].stem}.html").read_text("utf-8")
    folded = BeautifulSoup(page, "html.parser").select("details .highlight-python")
    assert any("return right / len(actual)" in code.text for code in folded)


def test_the_tests_use_the_pyodide_that_sites_load():
    assert json.loads((PYODIDE / "package.json").read_text("utf-8"))["version"] == PYODIDE_VERSION


def test_the_checker_needs_only_the_standard_library(tmp_path):
    for name in CHECKER:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / "src" / name, tmp_path / name)
    # -S hides every installed package, and -E any PYTHONPATH.
    command = [sys.executable, "-S", "-E", "-c", "import cutline_course.site.workbook.in_page"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr == ""


def test_the_reference_shows_each_figures_parameters(site):
    text = all_text(site / "book")
    assert "cost_fn=1" in text and "**kwargs" not in text
