"""The page "Running it yourself", which every site has, and the wheel that it tells of."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from cutline_course.handouts.own_wheel import wheel_name, write_wheel
from cutline_course.site.files import TEMPLATES
from cutline_course.sources.contents import RUNNING

TITLE = "Running it yourself"
PLACE = '<div id="ways-to-run"></div>'  # Where a course's own page asks for the text.


def _text(app: Sphinx) -> str:
    site = app.config.course_contents.address
    return TEMPLATES.render("running.html", site=site, wheel=wheel_name())


def _fill_in(app: Sphinx, _page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    if PLACE in context.get("body", ""):
        context["body"] = context["body"].replace(PLACE, _text(app))


def _page_if_unlisted(app: Sphinx) -> Iterator[tuple[str, dict[str, str], str]]:
    """Chapters link to the page, so a course that does not list it gets it all the same."""
    if RUNNING not in app.env.found_docs:
        body = f"<section><h1>{TITLE}</h1>{PLACE}</section>"
        yield RUNNING, {"title": TITLE, "body": body}, "page.html"


def _add_wheel(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html":
        write_wheel(Path(app.outdir, "_static"), solutions=False)


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_js_file("own-address.js")
    app.connect("html-collect-pages", _page_if_unlisted)
    app.connect("html-page-context", _fill_in, priority=400)
    app.connect("build-finished", _add_wheel)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
