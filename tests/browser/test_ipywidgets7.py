"""What Colab would be sent: cells run with its ipywidgets, and each output in a frame of its own.

Colab itself is not tried.
"""

import os
from html import escape

import nbformat
import pytest
from browser.checks import assert_explorer_agrees, counts
from classroom import blank, solved
from nbclient import NotebookClient
from playwright.sync_api import expect
from project import MASTERS, ROOT

from cutline import datasets, widgets

pytestmark = pytest.mark.slow

IPYWIDGETS_7 = ROOT / ".ipywidgets7_cache"
SETUP = """from bokeh.plotting import figure
from cutline import Confusion, datasets
from cutline.widgets import *
flowers = datasets.load_iris_lecture()
actual, score = flowers.species == "versicolor", flowers.versicolor_votes_k5 / 5
plot = figure(height=200, tooltips=[("Across", "@x")])
plot.hover.renderers = [plot.line([0, 1, 2], [0, 1, 4])]
e = ThresholdExplorer(actual, score, threshold=0.6)"""
FIGURES = {
    "BokehFigure": "BokehFigure(plot, 'A line')",
    "CalibrationExplorer": "CalibrationExplorer(actual, score)",
    "ClassExplorer": "ClassExplorer(flowers.species, flowers.prediction_k3)",
    "CostExplorer": "CostExplorer(actual, score)",
    "DigitPairExplorer": "DigitPairExplorer(9, 4)",
    "GroupExplorer": "GroupExplorer(actual, score, flowers.index % 2)",
    "NeighbourExplorer": "NeighbourExplorer()",
    "NumericQuestion": "NumericQuestion('n', 'Half?', {0.5: 'Yes.'}, 0.5, hint='No.')",
    "PairExplorer": "PairExplorer(actual, score)",
    "PopulationExplorer": "PopulationExplorer()",
    "Question": "Question('q', 'Which?', {'a': 'Not a.', 'b': 'It is b.'}, 'b')",
    "RateExplorer": "RateExplorer(Confusion(tp=6, fn=7, fp=3, tn=14))",
    "SampleSizeExplorer": "SampleSizeExplorer([*actual] * 10, [*score] * 10)",
    "SliderExplorer": "SliderExplorer('A', lambda _, n: f'At {n}', {'N': [1, 2, 3]}, start=[2])",
    "ThresholdExplorer": "e",
}
FROM_PYTHON = {
    "set": "e.threshold = 0.3\nprint(e.slider.value, repr(e.confusion))",
    "shown again": "e",
    "slid": "e.slider.value = 0.8\nprint(e.threshold, repr(e.confusion))",
}


def run(notebook, **options):
    assert IPYWIDGETS_7.exists(), "Run: make test"
    path = os.pathsep.join(filter(None, [str(IPYWIDGETS_7), os.environ.get("PYTHONPATH")]))
    notebook.cells.append(nbformat.v4.new_code_cell("import ipywidgets\nipywidgets.__version__"))
    client = NotebookClient(notebook, coalesce_streams=True, store_widget_state=False, **options)
    client.execute(env=os.environ | {"PYTHONPATH": path})
    assert notebook.cells.pop().outputs[0].data["text/plain"] == "'7.7.1'"
    return notebook.cells


@pytest.fixture(scope="module")
def outputs():
    sources = {"setup": SETUP, **FIGURES, **FROM_PYTHON}
    cells = run(nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources.values())]))
    return {name: cell.outputs for name, cell in zip(sources, cells, strict=True)}


@pytest.fixture
def framed(outputs, visit, tmp_path):
    """Opens a cell's only output in a frame that shares nothing, and gives the drawing."""

    def open_output(name):
        (output,) = outputs[name]
        assert set(output.data) == {"text/plain", "text/html"}  # Colab would prefer a widget.
        html = escape(output.data["text/html"])
        frame = f'<iframe sandbox="allow-scripts" width="1000" height="700" srcdoc="{html}">'
        page = tmp_path / "output.html"
        page.write_text(f'<!doctype html><meta charset="utf-8">{frame}</iframe>', "utf-8")
        return visit(page.as_uri()).frame_locator("iframe").locator(".cutline")

    return open_output


@pytest.mark.parametrize("name", widgets.__all__)
def test_every_figure_is_live(framed, name):
    root = framed(name)
    slider = root.get_by_role("slider")
    other = root.locator(".reveal-answer, input[type=radio]:not(:checked), .panels, td button")
    expect(slider.or_(other).first).to_be_attached(timeout=30_000)
    before = root.text_content()
    if slider.count():
        at_end = slider.first.input_value() == slider.first.get_attribute("max")
        slider.first.press("Home" if at_end else "End")
    else:
        other.last.click()
    expect(root).not_to_have_text(before)


def test_the_explorer_counts_rightly(framed):
    root, flowers = framed("ThresholdExplorer"), datasets.load_iris_lecture()
    expect(root).to_have_attribute("data-threshold", "0.6")
    assert_explorer_agrees(root, flowers.species == "versicolor", flowers.versicolor_votes_k5 / 5)


def test_python_can_set_and_read_the_threshold(outputs, framed):
    assert outputs["set"][0].text == "0.3 Confusion(tp=12, fn=1, fp=3, tn=14)\n"
    assert outputs["slid"][0].text == "0.8 Confusion(tp=3, fn=10, fp=2, tn=15)\n"
    root = framed("shown again")
    expect(root).to_have_attribute("data-threshold", "0.3")
    assert counts(root) == [12, 1, 3, 14]


@pytest.mark.parametrize(("work", "stream"), [(solved, "stdout"), (blank, "stderr")])
def test_exercises_check(work, stream):
    cells = run(work(MASTERS[2]), allow_errors=work is blank)
    checks = [cell for cell in cells if cell.source.startswith("check(")]
    assert len(checks) >= 4
    for cell in checks:
        (verdict,) = cell.outputs
        assert verdict.name == stream
