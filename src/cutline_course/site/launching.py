"""Open a site's notebooks in Colab or Binder, from the branch that holds the built site."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from cutline_course.handouts.own_wheel import write_wheel

BINDER_PYTHON = "python-3.11"


def _no_thebe(_app: Sphinx, config: Config) -> None:
    """Thebe would load scripts from a CDN, and the figures are live without it."""
    config.html_theme_options.get("launch_buttons", {})["thebe"] = False


def _launch_from_site(app: Sphinx) -> None:
    """The theme has made its links to the sources by now, so only the launch buttons change."""
    if app.config.site_branch:
        app.config.html_theme_options.update(
            repository_branch=app.config.site_branch, path_to_docs=""
        )
        if not app.config.course_contents.address:
            logging.getLogger(__name__).warning(
                "_config.yml sets site_branch, so it must also give the site's address, as "
                "baseurl under html. Notebooks install Cutline from there."
            )


def _hide_sources(app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    if page in app.config.course_contents.masters:
        context["page_source_suffix"] = (
            ""  # So the theme offers no source to see, edit or download.
        )


def _drop_buttons(app: Sphinx, page: str, _template: str, context: dict[str, Any], *_: Any) -> None:
    contents = app.config.course_contents
    if page in [*contents.chapters, *contents.masters]:
        context["sourcename"] = ""  # Otherwise Sphinx publishes the source over the handout.
    if app.config.site_branch:
        can_launch = "published" in app.env.metadata[page]
    else:
        can_launch = page not in contents.masters
    if not can_launch:
        buttons = context.get("header_buttons", [])
        buttons[:] = [button for button in buttons if button.get("label") != "launch-buttons"]


def _write_environment(app: Sphinx, error: Exception | None) -> None:
    site = Path(app.outdir)
    if error or app.builder.format != "html":
        return
    (site / ".nojekyll").touch()  # Otherwise GitHub Pages leaves out _static.
    if app.config.course_contents.address:
        wheel = write_wheel(site / "_static", solutions=False)
        (site / "binder").mkdir(exist_ok=True)
        (site / "binder" / "requirements.txt").write_text(f"./_static/{wheel.name}[notebooks]\n")
        (site / "binder" / "runtime.txt").write_text(f"{BINDER_PYTHON}\n")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("site_branch", "", "html")
    app.connect("config-inited", _no_thebe, priority=400)
    app.connect("builder-inited", _launch_from_site, priority=900)
    app.connect("html-page-context", _hide_sources, priority=400)
    app.connect("html-page-context", _drop_buttons, priority=900)
    app.connect("build-finished", _write_environment)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
