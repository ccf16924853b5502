import json
import re
import sys

from project import PYODIDE, ROOT, all_text

from cutline_course.site.workbook.assets import CHECKER, PYODIDE_VERSION
from cutline_course.sources.reading_code import imports


def test_the_site_has_no_hidden_tests(site):
    text = all_text(site / "notebooks") + all_text(site / "_sources" / "notebooks")
    assert "Download the student notebook" in text
    assert not re.search(
        r"HIDDEN TESTS|hidden = |hidden=\[|_grade\(|@exercise|BEGIN SOLUTION", text
    )


def test_the_tests_use_the_pyodide_that_sites_load():
    assert json.loads((PYODIDE / "package.json").read_text("utf-8"))["version"] == PYODIDE_VERSION


def test_the_checker_needs_only_the_standard_library():
    for name in CHECKER:
        source = (ROOT / "src" / name).read_text("utf-8")
        assert imports(source) <= {*sys.stdlib_module_names, "cutline"}
        own = re.findall(r"from (cutline\.\S+)", source)
        assert {f"{module.replace('.', '/')}.py" for module in own} <= set(CHECKER)


def test_the_reference_shows_each_figures_parameters(site):
    text = all_text(site / "book")
    assert "cost_fn=1" in text and "**kwargs" not in text
