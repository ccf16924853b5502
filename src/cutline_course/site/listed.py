"""Put into the site what _toc.yml lists, as students should get it."""

import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from cutline_course import CourseError
from cutline_course.handouts.cross_references import retell, retell_cells
from cutline_course.handouts.handout import Handout, chapter_handout, exercise_handout
from cutline_course.handouts.solutions import shows_solutions_of
from cutline_course.site import leftovers
from cutline_course.site.freshness import chapter_data_digest, master_data_digest
from cutline_course.sources.contents import Contents, read_contents
from cutline_course.sources.notebooks import grade_id


def _note_contents(app: Sphinx, config: Config) -> None:
    """Keep the course's contents as a setting, so that if they change every page is read again."""
    config.course_contents = read_contents(Path(app.srcdir))


def _stale_pages(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    """The pages to read again even though their own sources have not changed."""
    contents: Contents = app.config.course_contents
    notebooks = [page for page in contents.chapters + contents.masters if page in env.found_docs]
    with_stale_handouts = [page for page in notebooks if _handout_is_stale(app, page)]
    # These quote the titles of chapters, which may have changed. They are quick to read.
    retold = [page for page in env.found_docs if env.metadata[page].get("has_titles")]
    return with_stale_handouts + retold


def _handout_is_stale(app: Sphinx, page: str) -> bool:
    """Whether a file published with the page is gone, or the page's data has changed."""
    about = app.env.metadata.get(page, {})
    published = [Path(app.outdir, name) for name in about.get("published", [])]
    if not all(file.exists() for file in published):
        return True
    return about.get("data") != _digest_of_data(page, app.config.course_contents)


def _digest_of_data(page: str, contents: Contents) -> str:
    digest = master_data_digest if page in contents.masters else chapter_data_digest
    return digest(contents.notebook(page))


def _read_page(app: Sphinx, page: str, source: list[str]) -> None:
    """Replace a page's text, which Sphinx hands over as `source[0]`, with what the site shows."""
    contents: Contents = app.config.course_contents
    written = source[0]
    if str(app.env.doc2path(page)).endswith(".ipynb"):
        notebook = _notebook_to_show(app, page, written)
        retell_cells(notebook, page, contents)
        source[0] = nbformat.writes(notebook)
    else:
        source[0] = retell(written, page, contents)
        app.env.metadata[page]["has_titles"] = source[0] != written


def _notebook_to_show(app: Sphinx, page: str, written: str) -> NotebookNode:
    """Publish a notebook's handout, if it has one, and give the notebook that its page shows."""
    contents: Contents = app.config.course_contents
    try:
        if page in contents.masters:
            return _exercise_page(app, page, contents)
        notebook: NotebookNode = nbformat.reads(written, as_version=4)
        if page in contents.chapters:
            _publish(app, page, chapter_handout(page, contents))
        return notebook
    except CourseError as error:
        # The build goes on, so that it reports every fault.
        logging.getLogger(__name__).warning(str(error))
        return _title_only(page)


def _title_only(page: str) -> NotebookNode:
    notebook: NotebookNode = new_notebook(cells=[new_markdown_cell(f"# {Path(page).name}")])
    notebook.metadata["mystnb"] = {"execution_mode": "off"}
    return notebook


def _exercise_page(app: Sphinx, page: str, contents: Contents) -> NotebookNode:
    """Publish a master's student notebook, and give the page that stands in the master's place."""
    # nbgrader is slow to import, and most rebuilds do not need it.
    from cutline_course.masters.assignment import read_assignment
    from cutline_course.site.workbook.outputs import given_outputs
    from cutline_course.site.workbook.pages import exercise_page
    from cutline_course.site.workbook.runnable import draft_keys

    assignment = read_assignment(contents.notebook(page))
    solutions = app.config.solutions and shows_solutions_of(assignment.path, contents)
    handout = exercise_handout(assignment, contents, solutions=solutions)
    _publish(app, page, handout)
    starters = {grade_id(cell): cell.source for cell in assignment.student.cells}
    drafts = {key: starters[name] for name, key in draft_keys(assignment).items()}
    app.env.metadata[page]["drafts"] = drafts
    outputs = given_outputs(assignment, solutions=solutions) if contents.runs(page) else {}
    return exercise_page(assignment, handout, outputs, solutions=solutions)


def _publish(app: Sphinx, page: str, handout: Handout) -> None:
    """Put the notebook and its data beside its page, and record them for the next build."""
    contents: Contents = app.config.course_contents
    site = Path(app.outdir).resolve()
    notebook, *data_files = handout.write((site / page).parent)
    published = [notebook, *data_files]
    if page in contents.chapters:
        download = site / "_sources" / f"{page}.ipynb"  # Where the theme's download button leads.
        download.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(notebook, download)
        published.append(download)
    about = app.env.metadata[page]
    about["published"] = [file.relative_to(site).as_posix() for file in published]
    about["data"] = _digest_of_data(page, contents)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("course_contents", None, "env", [Contents])
    app.connect("config-inited", _note_contents)
    app.connect("env-get-outdated", _stale_pages)
    app.connect("source-read", _read_page)
    app.connect("env-before-read-docs", leftovers.drop_search_index)
    app.connect("env-updated", leftovers.drop_unlisted)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
