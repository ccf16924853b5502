"""The site holds what _toc.yml lists, as students should get it, and nothing older."""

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
from cutline_course.handouts.data_files import data_digest
from cutline_course.handouts.handout import Handout, chapter_handout, exercise_handout
from cutline_course.sources.contents import Contents, read_contents

SPHINX_OWN = ("index.html", "search.html", "genindex.html", "py-modindex.html")


def _note_contents(app: Sphinx, config: Config) -> None:
    """A change to this value makes Sphinx read every page again."""
    config.course_contents = read_contents(Path(app.srcdir))


def _stale_pages(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    contents: Contents = app.config.course_contents
    stale = []
    for page in [*contents.chapters, *contents.masters]:
        about = env.metadata.get(page, {})
        lost = not all(Path(app.outdir, name).exists() for name in about.get("published", []))
        if page in env.found_docs and (lost or about.get("data") != _data(contents, page)):
            stale.append(page)
    # A table of chapters quotes their titles, and such pages are quick to read.
    return stale + [page for page in env.found_docs if env.metadata[page].get("has_titles")]


def _data(contents: Contents, page: str) -> str:
    return data_digest(contents.notebook(page), loose=page in contents.masters)


def _read_page(app: Sphinx, page: str, source: list[str]) -> None:
    contents: Contents = app.config.course_contents
    if not str(app.env.doc2path(page)).endswith(".ipynb"):
        written, source[0] = source[0], retell(source[0], page, contents)
        app.env.metadata[page]["has_titles"] = written != source[0]
        return
    try:
        if page in contents.masters:
            notebook = _exercise_page(app, page, contents)
        else:
            notebook = nbformat.reads(source[0], as_version=4)
            if page in contents.chapters:
                _publish(app, page, chapter_handout(page, contents))
    except CourseError as error:
        # The build goes on, so that it reports every fault.
        logging.getLogger(__name__).warning(str(error))
        notebook = new_notebook(cells=[new_markdown_cell(f"# {Path(page).name}")])
        notebook.metadata["mystnb"] = {"execution_mode": "off"}
    retell_cells(notebook, page, contents)
    source[0] = nbformat.writes(notebook)


def _exercise_page(app: Sphinx, page: str, contents: Contents) -> NotebookNode:
    """What stands in a master's place, so that no master reaches the site."""
    # nbgrader is slow to import, and most rebuilds do not need it.
    from cutline_course.masters.assignment import read_assignment
    from cutline_course.site.workbook.pages import draft_keys, exercise_page

    assignment = read_assignment(contents.notebook(page))
    handout = exercise_handout(assignment, contents)
    _publish(app, page, handout)
    app.env.metadata[page]["drafts"] = list(draft_keys(assignment).values())
    return exercise_page(assignment, handout, solutions=app.config.solutions)


def _publish(app: Sphinx, page: str, handout: Handout) -> None:
    """Put the notebook beside its page, with its data."""
    site = Path(app.outdir).resolve()
    written = handout.write((site / page).parent)
    if page in app.config.course_contents.chapters:
        written.append(site / "_sources" / f"{page}.ipynb")  # The theme's download button.
        written[-1].parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(written[0], written[-1])
    about = app.env.metadata[page]
    about["published"] = [file.relative_to(site).as_posix() for file in written]
    about["data"] = _data(app.config.course_contents, page)


def _drop_search_index(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    # Sphinx keeps an old index's words, which may come from solutions that are now left out.
    if set(pages) >= env.found_docs:
        Path(app.outdir, "searchindex.js").unlink(missing_ok=True)


def _drop_unlisted(app: Sphinx, env: BuildEnvironment) -> None:
    """Sphinx never deletes the page of a dropped source, and it may hold solutions."""
    site = Path(app.outdir)
    wanted = {
        *SPHINX_OWN,
        *(f"slides/{Path(c).name}.html" for c in app.config.course_contents.chapters),
    }
    for page in env.found_docs:
        wanted.update([f"{page}.html", *env.metadata[page].get("published", [])])
        if page not in app.config.course_contents.masters:
            wanted.add(f"_sources/{page}{Path(env.doc2path(page)).suffix}")
    for file in list(site.rglob("*")):
        name = file.relative_to(site).as_posix()
        is_page = name.endswith(".html") and not name.startswith(("_", "."))
        is_ours = is_page or name.startswith(("notebooks/", "_sources/"))
        if is_ours and file.is_file() and name not in wanted:
            file.unlink()


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("course_contents", None, "env", [Contents])
    app.connect("config-inited", _note_contents)
    app.connect("env-get-outdated", _stale_pages)
    app.connect("source-read", _read_page)
    app.connect("env-before-read-docs", _drop_search_index)
    app.connect("env-updated", _drop_unlisted)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
