"""What the book needs beyond configuration: exercise pages, decks, and no kernel or network."""

import os
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import inspect

from cutline._html import fragment
from cutline_course.site import terms
from cutline_course.site.files import STATIC, TEMPLATES
from cutline_course.site.workbook.assets import write_assets
from cutline_course.sources.contents import EXERCISES
from cutline_course.sources.folders import output_cache

OVERVIEW = '<div id="progress-overview"></div>'
REVEAL = "sphinx_revealjs/_static/revealjs"
CODEMIRROR = "nbclassic/static/components/codemirror"
# Third-party scripts, by the installed package that has them. MathJax in SVG needs no fonts.
LIBRARIES = {
    "sphinx-mathjax-offline": ["sphinx-mathjax-offline/static/mathjax/tex-svg-full.js"],
    "bokeh": ["bokeh/server/static/js/bokeh.min.js"],
    "nbclassic": [
        f"{CODEMIRROR}/lib/codemirror.js",
        f"{CODEMIRROR}/lib/codemirror.css",
        f"{CODEMIRROR}/mode/python/python.js",
    ],
    "sphinx-revealjs": [
        f"{REVEAL}/dist/reveal.js",
        f"{REVEAL}/dist/reveal.css",
        f"{REVEAL}/plugin/notes/notes.js",
    ],
}


def _configure(app: Sphinx, config: Config) -> None:
    config.solutions = config.solutions and os.environ.get("CUTLINE_SOLUTIONS") != "0"
    config.html_show_search_summary = False  # Summaries fail from the disk, and show raw LaTeX.
    config.mathjax_path = "tex-svg-full.js"
    config.nb_execution_cache_path = str(output_cache(Path(app.outdir).parent))
    config.html_static_path.append(str(STATIC))
    config.html_favicon = config.html_favicon or str(STATIC / "icon.svg")


def _drop_widget_state(_app: Sphinx, env: BuildEnvironment) -> None:
    for metadata in getattr(env, "nb_metadata", {}).values():
        metadata.get("js_files", {}).pop("ipywidgets_state", None)


def _write_assets(app: Sphinx, env: BuildEnvironment) -> None:
    drafts = {page: about["drafts"] for page, about in env.metadata.items() if "drafts" in about}
    contents = app.config.course_contents
    listed = [page for page in contents.pages if page in drafts or page in contents.chapters]
    titles = {page: env.titles[page].astext() for page in listed if page in env.titles}
    pyodide = os.environ.get("CUTLINE_PYODIDE", "")
    write_assets(Path(app.srcdir), Path(app.outdir, "_static"), titles, drafts, pyodide)


def _finish_page(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: nodes.document | None
) -> None:
    if page in app.config.course_contents.chapters:
        name = Path(page).name
        links = TEMPLATES.render(
            "chapter_links.html", name=name, exercises=EXERCISES + name in app.env.all_docs
        )
        context["body"] = context["body"].replace("</h1>", f"</h1>{links}", 1)
    elif OVERVIEW in context.get("body", ""):
        context["body"] = context["body"].replace(OVERVIEW, fragment("overview", {}))


def _choose_scripts(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: nodes.document | None
) -> None:
    if 'data-figure="bokeh"' in context.get("body", ""):
        app.add_js_file("bokeh.min.js")
    if page in app.config.course_contents.masters:
        for script in ("codemirror.js", "python.js", "workbook.js"):
            app.add_js_file(script, loading_method="defer")
        for sheet in ("codemirror.css", "workbook.css"):
            app.add_css_file(sheet)
    # Thebe is never used here, and its settings script throws because it is declared twice.
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes.get('body', '')}".lower()
    ]


def _widget_signature(_app: Sphinx, kind: str, name: str, thing: Any, *_: Any) -> Any:
    """Autodoc would show a widget's `__new__`, which takes anything."""
    if kind == "class" and name.startswith("cutline") and hasattr(thing, "class_traits"):
        signature = inspect.signature(thing.__init__, bound_method=True)
        return inspect.stringify_signature(signature, show_annotation=False), None
    return None


def _copy_libraries(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        for package, files in LIBRARIES.items():
            for file in files:
                shutil.copy(
                    str(distribution(package).locate_file(file)), Path(app.outdir, "_static")
                )


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("solutions", True, "env")
    app.add_css_file("cutline.css")
    app.add_js_file("course.js")
    app.add_js_file("arrive.js", priority=100)
    app.connect("config-inited", _configure)
    app.setup_extension("sphinx.ext.autodoc")
    for part in ("listed", "launching", "decks"):
        app.setup_extension(f"cutline_course.site.{part}")
    app.connect("autodoc-process-signature", _widget_signature)
    app.connect("doctree-read", terms.note_terms)
    app.connect("env-updated", terms.glossaries)
    app.connect("doctree-resolved", terms.link_terms)
    app.connect("env-updated", _drop_widget_state)
    app.connect("env-updated", _write_assets)
    app.connect("html-page-context", _finish_page, priority=400)
    app.connect("html-page-context", _choose_scripts, priority=900)
    app.connect("build-finished", _copy_libraries)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
