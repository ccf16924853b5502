"""A student who has only the site's address can run its notebooks."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from playwright.sync_api import expect
from project import CHAPTERS, MASTERS, all_text

RUN_CELLS = """
import nbformat, sys
from IPython import InteractiveShell
shell = InteractiveShell.instance()
for cell in [c for c in nbformat.read(sys.argv[1], 4).cells if c.cell_type == "code"][:4]:
    if not shell.run_cell(cell.source).success:
        break
"""


@pytest.fixture
def run_without_cutline(tmp_path):
    """Runs a notebook's opening as in a new Colab: Cutline is absent, and no index is asked."""
    library, folder = tmp_path / "library", tmp_path / "work"
    library.mkdir()
    folder.mkdir()
    for package in Path(nbformat.__file__).parents[1].iterdir():
        if "cutline" not in package.name:
            (library / package.name).symlink_to(package)
    pip = {"PIP_TARGET": str(library), "PIP_NO_DEPS": "1", "PIP_NO_INDEX": "1"}
    environment = os.environ | pip | {"PYTHONPATH": str(library), "no_proxy": "127.0.0.1"}

    def run(notebook):
        command = [sys.executable, "-S", "-c", RUN_CELLS, notebook]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        return done.stdout + done.stderr

    run.library = library
    return run


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value


def test_a_downloaded_notebook_installs_cutline_from_the_site(exercises, run_without_cutline):
    page = exercises()
    file = downloaded(page, page.get_by_role("link", name="Download the student notebook"))
    said = run_without_cutline(file.path())
    assert "Not attempted yet" in said
    assert (run_without_cutline.library / "cutline" / "exercises").is_dir()


def test_a_notebook_that_knows_no_site_says_what_to_do(site, run_without_cutline):
    said = run_without_cutline(site / "notebooks" / CHAPTERS[0].name)
    assert "Download it from your course's site" in said
    assert "Traceback" not in said


def test_both_of_a_chapters_downloads_know_the_site(visit, served):
    page = visit(f"{served}/notebooks/{CHAPTERS[0].stem}.html")
    files = [downloaded(page, page.get_by_role("link", name="Download the notebook"))]
    page.get_by_role("button", name="Download this page").click()
    files.append(downloaded(page, page.locator(".btn-download-source-button")))
    for file in files:
        assert file.suggested_filename == CHAPTERS[0].name
        assert f'site="{served}/"' in nbformat.read(file.path(), 4).cells[0].source


def test_the_page_gives_the_address_of_a_wheel_with_no_masters(visit, served, site):
    page = visit(f"{served}/notebooks/{CHAPTERS[0].stem}.html")
    page.get_by_role("link", name="How to run it").click()
    [wheel] = site.glob("_static/cutline-*.whl")
    command = f'pip install "cutline[notebooks] @ {served}/_static/{wheel.name}"'
    expect(page.locator("pre.commands")).to_contain_text([command, command])
    assert not [name for name in ZipFile(wheel).namelist() if name.endswith(".ipynb")]


def test_every_notebooks_page_links_to_the_way_to_run_it(site):
    pages = [f"notebooks/{path.stem}" for path in CHAPTERS]
    pages += [f"notebooks/exercises/{path.stem}" for path in MASTERS]
    articles = {
        page: (site / f"{page}.html").read_text("utf-8").split("<article")[1] for page in pages
    }
    assert [page for page, html in articles.items() if "ow to run it</a>" not in html] == []


def test_an_audit_shows_the_result_that_it_asks_about(site):
    assert "AUC in December: 0.84\n" in all_text(site / "notebooks" / "exercises")
