"""The figures in a real JupyterLab and a real Notebook 7, with a kernel."""

import json
import os
import re
import subprocess
import sys
import time

import nbformat
import pytest
from browser.checks import counts
from playwright.sync_api import expect
from project import CHAPTERS

CELLS = [
    """from cutline import ThresholdExplorer, datasets
f = datasets.load_iris_lecture()
e = ThresholdExplorer(f.species, f.versicolor_votes_k5 / 5, "versicolor")
e""",
    "print('kernel has', e.threshold, repr(e.confusion))",
    "e.threshold = 0.777",
    """from cutline.widgets import Question
Question("key", "Which?", {"a": "Not a.", "b": "It is b."}, answer="b")""",
    """from bokeh.plotting import figure
from cutline.widgets import BokehFigure
plot = figure(height=100)
plot.line([0, 1], [0, 1])
BokehFigure(plot, "A line")""",
]


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options],
        cwd=home,
        env=os.environ | dict.fromkeys(folders, str(home / ".jupyter")),
    )
    try:
        deadline = time.monotonic() + 60
        while not list(home.glob(".jupyter/jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        yield home, json.loads(next(home.glob(".jupyter/jpserver-*.json")).read_text())
    finally:
        server.terminate()
        server.wait()


@pytest.fixture
def open_notebook(visit, jupyter):
    home, server = jupyter

    def open_it(app, name, sources, new_cell=nbformat.v4.new_code_cell):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = [new_cell(source) for source in sources]
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), home / name)
        url = f"{server['url']}{app}/{name}?reset&token={server['token']}"
        page = visit(url, height=2000, console=False)
        page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for(state="attached")
        return page

    return open_it


def run(page, index):
    """Run a cell to its end. Jupyter drops the request while it is still starting, so ask again."""
    cell = page.locator(".jp-Cell").nth(index)
    prompt = cell.locator(".jp-InputPrompt")
    before = prompt.text_content()
    for _ in range(30):
        cell.locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        page.wait_for_timeout(1000)
        expect(prompt).not_to_contain_text("*", timeout=60_000)
        if prompt.text_content() != before:
            return
    pytest.fail(f"Jupyter did not run cell {index}.")


@pytest.mark.parametrize("app", ["lab/tree", "notebooks"])
def test_slider_and_kernel_follow_each_other(open_notebook, app):
    page = open_notebook(app, f"{app[:3]}.ipynb", CELLS)
    run(page, 0)
    root = page.locator(".cutline-explorer")
    expect(root).to_have_attribute("data-threshold", "0.5", timeout=60_000)
    expect(page.get_by_role("slider")).to_have_count(1)

    for threshold in ("0.45", "0.4"):
        page.locator(".widget-slider").get_by_role("slider").press("ArrowLeft")
        expect(root).to_have_attribute("data-threshold", threshold)
    assert counts(root) == [12, 1, 3, 14]
    page.wait_for_timeout(500)  # Widgets hold a change back until the last one is answered.
    run(page, 1)
    expect(page.get_by_text("kernel has 0.4 Confusion(tp=12, fn=1, fp=3, tn=14)")).to_be_visible()

    run(page, 2)
    expect(root).to_have_attribute("data-threshold", "0.777")
    expect(page.locator(".widget-readout")).to_have_text("0.777")
    assert counts(root) == [3, 10, 2, 15]

    field = root.locator(".field")
    field.click(position={"x": 0.2 * field.bounding_box()["width"], "y": 20})
    expect(page.locator(".widget-readout")).to_have_text("0.2")
    page.wait_for_timeout(500)
    run(page, 1)
    expect(page.get_by_text("kernel has 0.2 Confusion(tp=13, fn=0, fp=4, tn=13)")).to_be_visible()

    run(page, 3)
    page.get_by_label("a", exact=True).press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".feedback")).to_have_text("Right. It is b.")
    run(page, 4)
    expect(page.locator(".bokeh canvas").first).to_be_visible(timeout=30_000)


def test_refitting_from_the_controls(open_notebook):
    cells = [
        f"from cutline import widgets\nwidgets.{name}Explorer()"
        for name in ("Neighbour", "DigitPair")
    ]
    page = open_notebook("lab/tree", "refit.ipynb", cells)
    run(page, 0)
    page.get_by_label("Up", exact=True).select_option("petal_width", timeout=60_000)
    expect(page.locator(".regions")).to_contain_text("petal width", timeout=30_000)
    run(page, 1)
    page.get_by_label("Positive", exact=True).select_option("7", timeout=60_000)
    expect(page.locator(".cutline-explorer .title")).to_have_text("7 against 4", timeout=30_000)


def test_a_chapter_shows_no_raw_markup(open_notebook):
    prose = [c.source for c in nbformat.read(CHAPTERS[1], 4).cells if c.cell_type == "markdown"]
    page = open_notebook(
        "lab/tree", "prose.ipynb", ["\n\n".join(prose)], nbformat.v4.new_markdown_cell
    )
    shown = page.locator(".jp-RenderedMarkdown")
    expect(shown).to_contain_text("a true positive rate of 0.462. It flagged")
    expect(shown).not_to_contain_text(re.compile(r"<!--|\$|\]\(|\*\*|:::"), use_inner_text=True)
