"""Open a site's notebooks in Colab or Binder, from the branch that holds the built site."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from cutline_course.handouts.own_wheel import wheel_name

BINDER_PYTHON = "python-3.11"


def _no_thebe(_app: Sphinx, config: Config) -> None:
    """Turn Thebe off. It would load scripts from a CDN, and the figures are live without it."""
    config.html_theme_options.get("launch_buttons", {})["thebe"] = False


def _launch_from_site(app: Sphinx) -> None:
    """Point the launch buttons at the branch that holds the built site, if the course has one."""
    if not app.config.site_branch:
        return
    # The theme has made its links to the sources by now, so only the launch buttons change.
    app.config.html_theme_options.update(repository_branch=app.config.site_branch, path_to_docs="")
    if not app.config.course_contents.address:
        logging.getLogger(__name__).warning(
            "_config.yml sets site_branch, so it must also give the site's address, as "
            "baseurl under html. Notebooks install Cutline from there."
        )


def _hide_master(app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    """Keep the theme from offering a master to see, edit or download."""
    if page in app.config.course_contents.masters:
        context["page_source_suffix"] = ""


def _keep_handout(app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    """Keep Sphinx from publishing a notebook's source over its handout."""
    contents = app.config.course_contents
    if page in contents.chapters or page in contents.masters:
        context["sourcename"] = ""


def _drop_buttons(app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    """Take the launch buttons off a page that has nothing to launch."""
    if not _can_launch(app, page):
        buttons = context.get("header_buttons", [])
        buttons[:] = [button for button in buttons if button.get("label") != "launch-buttons"]


def _can_launch(app: Sphinx, page: str) -> bool:
    if app.config.site_branch:  # The buttons open the handout, so there must be one.
        return "published" in app.env.metadata[page]
    # The buttons open the page's source, and a master's has the solutions.
    return page not in app.config.course_contents.masters


def _write_environment(app: Sphinx, error: Exception | None) -> None:
    """Write what GitHub Pages and Binder need of the site."""
    site = Path(app.outdir)
    if error or app.builder.format != "html":
        return
    (site / ".nojekyll").touch()  # Otherwise GitHub Pages leaves out _static.
    if app.config.course_contents.address:
        (site / "binder").mkdir(exist_ok=True)
        (site / "binder" / "requirements.txt").write_text(f"./_static/{wheel_name()}[notebooks]\n")
        (site / "binder" / "runtime.txt").write_text(f"{BINDER_PYTHON}\n")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("site_branch", "", "html")
    # Handlers run from the lowest priority up, and most of the theme's have about 500.
    app.connect("config-inited", _no_thebe, priority=400)
    app.connect("builder-inited", _launch_from_site, priority=900)
    app.connect("html-page-context", _hide_master, priority=400)
    app.connect("html-page-context", _keep_handout, priority=900)
    app.connect("html-page-context", _drop_buttons, priority=900)
    app.connect("build-finished", _write_environment)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
