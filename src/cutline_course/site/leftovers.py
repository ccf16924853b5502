"""Delete what an earlier build left in the site. Sphinx would not, and it may hold solutions."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from cutline_course.sources.contents import RUNNING, Contents

SPHINX_OWN_PAGES = ("index.html", "search.html", "genindex.html", "py-modindex.html")


def drop_search_index(app: Sphinx, env: BuildEnvironment, pages_to_read: list[str]) -> None:
    """Start the search index afresh if every page is about to be read."""
    # Sphinx keeps an old index's words, which may come from solutions that are now left out.
    if env.found_docs.issubset(pages_to_read):
        Path(app.outdir, "searchindex.js").unlink(missing_ok=True)


def drop_unlisted(app: Sphinx, env: BuildEnvironment) -> None:
    """Delete the pages, decks and handouts of whatever _toc.yml no longer lists."""
    site = Path(app.outdir)
    wanted = _wanted_files(env, app.config.course_contents)
    for file in list(site.rglob("*")):
        name = file.relative_to(site).as_posix()
        if file.is_file() and _comes_from_a_page(name) and name not in wanted:
            file.unlink()


def _wanted_files(env: BuildEnvironment, contents: Contents) -> set[str]:
    """The files that the listed pages put into the site, by their paths within it."""
    wanted = {*SPHINX_OWN_PAGES, f"{RUNNING}.html"}
    for chapter in contents.chapters:
        wanted.add(f"slides/{Path(chapter).name}.html")
    # Sphinx keeps its own copy of each picture that a page shows, and each file that it links to.
    wanted.update(f"_images/{name}" for _pages, name in env.images.values())
    wanted.update(f"_downloads/{Path(name).as_posix()}" for _pages, name in env.dlfiles.values())
    for page in env.found_docs:
        wanted.add(f"{page}.html")
        wanted.update(env.metadata[page].get("published", []))
        if page not in contents.masters:
            suffix = Path(env.doc2path(page)).suffix
            wanted.add(f"_sources/{page}{suffix}")
    return wanted


def _comes_from_a_page(name: str) -> bool:
    """Whether a file of the site is a page, a deck, a handout, or a page's source or file."""
    if name.startswith(("notebooks/", "_sources/", "_images/", "_downloads/")):
        return True
    # Folders such as _static and .git hold no pages, whatever their files are called.
    return name.endswith(".html") and not name.startswith(("_", "."))
