"""Make a reveal.js deck from a notebook's slide metadata."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

from jupyter_cache import get_cache
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx.application import Sphinx

from cutline._html import render
from cutline.course.contents import is_chapter
from cutline.course.notebooks import read_notebook

# Beside a picture, more code than this goes to the speaker's notes.
LINES_BESIDE_A_PICTURE = 4


def _formula(tex: str, options: dict[str, bool]) -> str:
    return rf"\[{escape(tex)}\]" if options["display_mode"] else rf"\({escape(tex)}\)"


_MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, renderer=_formula)


@dataclass
class Slide:
    heading: str
    body: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_title: bool = False


def _prose(source: str) -> str:
    """HTML in which links to the book's sources lead to its pages."""
    link = r'href="(?![a-z]+:)([^"#]+)\.(?:ipynb|md)\b'
    return re.sub(link, r'href="../notebooks/\1.html', _MARKDOWN.render(source))


def _output(output: NotebookNode, cell: NotebookNode) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="shown">{data["text/html"]}</div>'
    if "image/png" in data:
        alt = escape(cell.metadata.get("mystnb", {}).get("image", {}).get("alt", ""))
        picture = f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
        return f'<div class="picture">{picture}</div>'
    return f'<pre class="printed">{escape(data.get("text/plain") or output.get("text", ""))}</pre>'


def _add_code(slide: Slide, cell: NotebookNode) -> None:
    shown = "".join(_output(output, cell) for output in cell.outputs)
    # A stream arrives in pieces.
    shown = shown.replace('</pre><pre class="printed">', "")
    code = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True, nobackground=True))
    crowded = 'class="picture"' in shown and cell.source.count("\n") >= LINES_BESIDE_A_PICTURE
    if "remove-input" not in cell.metadata.get("tags", []):
        (slide.notes if crowded or "data-figure=" in shown else slide.body).append(code)
    slide.body.append(shown)
    if 'data-figure="question"' in shown:
        slide.heading = "What do you think?"
        slide.body.append('<span class="fragment answer-step"></span>')


def slides_of(notebook: NotebookNode) -> list[Slide]:
    """A slide or a sub-slide starts a new one, under its own heading or the one before."""
    slides: list[Slide] = []
    heading = ""
    for cell in notebook.cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type", "-")
        if kind == "skip" or cell.cell_type == "raw":
            continue
        source = cell.source
        opening = re.match(r"(#+) (.*)", source) if cell.cell_type == "markdown" else None
        if opening and kind != "notes":
            heading, source = _MARKDOWN.renderInline(opening[2]), source[opening.end() :]
        if kind in ("slide", "subslide") or not slides or (opening and kind != "notes"):
            slides.append(Slide(heading, is_title=bool(opening and opening[1] == "#")))
        slide = slides[-1]
        if kind == "notes":
            slide.notes.append(_prose(source if cell.cell_type == "markdown" else f"```\n{source}"))
            continue
        start = len(slide.body)
        if cell.cell_type == "code":
            _add_code(slide, cell)
        else:
            slide.body.append(_prose(source))
        if kind == "fragment":
            slide.body[start:] = ['<div class="fragment">', *slide.body[start:], "</div>"]
    return slides


def deck(notebook: NotebookNode, name: str) -> str:
    """A page for _build/html/slides, from a notebook that has been run."""
    slides = slides_of(notebook)
    body = "".join(part for slide in slides for part in slide.body)
    return render("deck.html", name=name, slides=slides, has_bokeh='data-figure="bokeh"' in body)


def _write_deck(app: Sphinx, page: str, *_: object) -> None:
    if not is_chapter(Path(app.srcdir), page):
        return
    notebook = read_notebook(Path(app.srcdir, f"{page}.ipynb"))
    cache = get_cache(app.config.nb_execution_cache_path)
    ran = cache.get_cache_bundle(cache.match_cache_notebook(notebook).pk).nb
    code_cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    for cell, executed in zip(code_cells, ran.cells, strict=True):
        cell.outputs = executed.outputs
    target = Path(app.outdir, "slides", f"{Path(page).name}.html")
    target.parent.mkdir(exist_ok=True)
    target.write_text(deck(notebook, Path(page).name), "utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", _write_deck, priority=300)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
