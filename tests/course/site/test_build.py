import json
import re

from project import PYODIDE, all_text

from cutline.course.site.workbook.assets import PYODIDE_VERSION


def test_the_site_has_no_hidden_tests(site):
    text = all_text(site / "notebooks") + all_text(site / "_sources" / "notebooks")
    assert "Download the student notebook" in text
    assert not re.search(r"HIDDEN TESTS|hidden = |BEGIN SOLUTION", text)


def test_the_tests_use_the_pyodide_that_sites_load():
    assert json.loads((PYODIDE / "package.json").read_text("utf-8"))["version"] == PYODIDE_VERSION
