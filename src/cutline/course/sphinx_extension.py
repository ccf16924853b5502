"""What the book needs beyond configuration: pages that work with no kernel and no network."""

import hashlib
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from cutline.widgets._bokeh import bokeh_js

STATIC = Path(__file__).with_name("static")


def mathjax_js() -> Path:
    """MathJax as one file. It draws in SVG, so it fetches no fonts."""
    name = "sphinx-mathjax-offline"
    return Path(str(distribution(name).locate_file(f"{name}/static/mathjax/tex-svg-full.js")))


def _package_fingerprint() -> str:
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*")):
        if path.suffix in (".py", ".js", ".css", ".html") and "course" not in path.parts[-3:-1]:
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _configure(app: Sphinx, config: Config) -> None:
    config.mathjax_path = mathjax_js().name
    # Stored outputs hold the figures' scripts, so they go stale when the package changes.
    cache = Path(app.outdir).parent / ".jupyter_cache" / _package_fingerprint()
    config.nb_execution_cache_path = str(cache)
    config.html_static_path.append(str(STATIC / "book"))
    config.html_favicon = config.html_favicon or str(STATIC / "book" / "icon.svg")


def _drop_widget_state(_app: Sphinx, env: BuildEnvironment) -> None:
    for metadata in getattr(env, "nb_metadata", {}).values():
        metadata.get("js_files", {}).pop("ipywidgets_state", None)


def _choose_scripts(
    app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: nodes.document | None
) -> None:
    if 'data-figure="bokeh"' in context.get("body", ""):
        app.add_js_file(bokeh_js().name)
    # Thebe is never used here, and its settings script throws because it is declared twice.
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes.get('body', '')}".lower()
    ]


def _copy_libraries(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        for library in (mathjax_js(), bokeh_js()):
            shutil.copyfile(library, Path(app.outdir) / "_static" / library.name)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_css_file("cutline.css")
    app.connect("config-inited", _configure)
    app.connect("env-updated", _drop_widget_state)
    app.connect("html-page-context", _choose_scripts, priority=900)
    app.connect("build-finished", _copy_libraries)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
