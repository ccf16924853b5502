"""The plan in docs/architecture.md, as checks."""

import ast
import subprocess
import sys
from collections import Counter

import pytest
from project import ROOT

MODULES = list((ROOT / "src" / "cutline").rglob("*.py"))
WIDGETS = {"anywidget", "ipywidgets", "IPython", "cutline.widgets"}
LIBRARIES = {"sklearn", "scipy", "pandas", "bokeh", "matplotlib"}


@pytest.mark.parametrize(
    ("code", "needed", "unwanted"),
    [
        ("from cutline import Sweep", "numpy", {"jinja2", *LIBRARIES}),
        ("import cutline; cutline.Confusion(tp=1, fn=2, fp=3, tn=4)._repr_html_()", "jinja2", ()),
        ("from cutline._html import page; page('A title', 'A body')", "jinja2", LIBRARIES),
    ],
)
def test_the_metrics_and_the_templates_load_no_widgets(code, needed, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert needed in loaded
    assert not loaded & {*WIDGETS, *unwanted}


def test_no_module_or_type_shares_a_name_with_another():
    names = Counter(path.stem.lstrip("_") for path in MODULES if path.stem != "__init__")
    for path in MODULES:
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                names[node.name] += 1
            elif isinstance(node, ast.Assign):
                aliases = map(ast.unparse, node.targets)
                names.update(n for n in aliases if n[0].isupper() and not n.isupper())
    assert [name for name, count in names.items() if count > 1] == []
