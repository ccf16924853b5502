"""Make a reveal.js deck from a chapter's page and its cells' slide types.

A slide holds the page's own nodes, so whatever the book can show, a slide can too.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, cast
from urllib.parse import quote, urlsplit

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from cutline_course.site.files import STATIC, TEMPLATES
from cutline_course.sources.contents import is_chapter
from cutline_course.sources.notebooks import LINES_A_CELL

# Beside a picture, more code than this goes to the speaker's notes.
LINES_BESIDE_A_PICTURE = 4

Writer = Callable[[nodes.Element], str]


@dataclass
class Slide:
    heading: str
    body: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_title: bool = False


def _blocks(section: nodes.Element) -> Iterator[nodes.Element]:
    """Headings, paragraphs, code cells and the like, out of their sections."""
    for node in section.children:
        if isinstance(node, nodes.section):
            yield from _blocks(node)
        elif isinstance(node, nodes.Element) and "footnotes" not in node["classes"]:
            yield node


def _blocks_by_cell(tree: nodes.document) -> dict[int, list[nodes.Element]]:
    cells = defaultdict(list)
    number = 1
    for block in _blocks(tree):
        # A block that has no line of the notebook stays with the one before it.
        numbers = ((node.line or 0) // LINES_A_CELL for node in block.findall(nodes.Element))
        number = next(filter(None, numbers), number)
        cells[number].append(block)
    return cells


def _is_picture(block: nodes.Node) -> bool:
    if isinstance(block, nodes.paragraph | nodes.reference) and len(block) == 1:
        return _is_picture(block[0])
    return isinstance(block, nodes.image)


def _parts(cell: nodes.Element, name: str) -> list[nodes.Element]:
    """What a code cell holds as its "source" or its "output"."""
    boxes = (n for n in cell.findall(nodes.container) if n.get("nb_element") == f"cell_code_{name}")
    return [part for box in boxes for part in _blocks(box)]


def _add_code(slide: Slide, cell: nodes.Element, write: Writer) -> None:
    outputs = _parts(cell, "output")
    shown = "".join(
        f'<div class="{"picture" if _is_picture(output) else "shown"}">{write(output)}</div>'
        for output in outputs
    )
    for code in _parts(cell, "source"):
        is_long = code.astext().count("\n") >= LINES_BESIDE_A_PICTURE
        crowded = "data-figure=" in shown or (is_long and any(map(_is_picture, outputs)))
        (slide.notes if crowded else slide.body).append(write(code))
    slide.body.append(shown)
    if 'data-figure="question"' in shown:
        slide.heading = "What do you think?"
        slide.body.append('<span class="fragment answer-step"></span>')


def _add(slide: Slide, block: nodes.Element, write: Writer) -> None:
    if block.get("nb_element") == "cell_code":
        _add_code(slide, block, write)
    elif isinstance(block, nodes.paragraph) and _is_picture(block):
        slide.body.append(f'<div class="picture">{write(block)}</div>')
    else:
        slide.body.append(write(block))


def slides_of(tree: nodes.document, kinds: list[str], write: Writer) -> list[Slide]:
    """A slide or a sub-slide starts a new one, under its own heading or the one before."""
    slides: list[Slide] = []
    heading, is_due = "", True
    cells = _blocks_by_cell(tree)
    for number, kind in enumerate(kinds, 1):
        blocks = cells[number]
        is_due = is_due or kind in ("slide", "subslide")
        if kind == "skip" or not blocks:
            continue
        if kind != "notes" and isinstance(blocks[0], nodes.title):
            title, *blocks = blocks
            heading = write(nodes.inline("", "", *title.deepcopy().children))
            slides.append(Slide(heading, is_title=title.parent.parent is tree))
        elif is_due:
            slides.append(Slide(heading))
        slide, is_due = slides[-1], False
        if kind == "notes":
            slide.notes += map(write, blocks)
            continue
        start = len(slide.body)
        for block in blocks:
            _add(slide, block, write)
        if kind == "fragment":
            slide.body[start:] = ['<div class="fragment">', *slide.body[start:], "</div>"]
    return slides


def _writer(builder: StandaloneHTMLBuilder, name: str) -> Writer:
    """Gives a block's HTML, with its links led from the folder of decks."""

    def write(block: nodes.Element) -> str:
        block = block.deepcopy()
        if isinstance(block, nodes.title):  # Out of its section, it would title the document.
            block = nodes.rubric("", "", *block.children)
        for link in block.findall(nodes.reference):
            address = link.get("refuri") or f"#{link.get('refid', '')}"
            if address.startswith("#"):
                address = f"{quote(name)}.html{address}"
            is_relative = not (urlsplit(address).scheme or address.startswith("/"))
            link["refuri"] = f"../notebooks/{address}" if is_relative else address
        return builder.render_partial(block)["fragment"].strip()

    return write


def _note_slide_types(app: Sphinx, page: str, source: list[str]) -> None:
    if is_chapter(Path(app.srcdir), page):
        app.env.metadata[page]["slide_types"] = [
            "skip"
            if cell.cell_type == "raw"
            else cell.metadata.get("slideshow", {}).get("slide_type")
            for cell in nbformat.reads(source[0], as_version=4).cells
        ]


def _keep_a_copy(app: Sphinx, tree: nodes.document, page: str) -> None:
    """Writing a page changes its nodes: a note, for one, gains its title."""
    if app.builder.format == "html" and is_chapter(Path(app.srcdir), page):
        tree["unwritten"] = tree.deepcopy()


def _write_deck(
    app: Sphinx, page: str, _template: str, _context: dict[str, Any], tree: nodes.document | None
) -> None:
    if tree is None or "unwritten" not in tree:
        return
    name, builder = Path(page).name, cast(StandaloneHTMLBuilder, app.builder)
    builder.post_process_images(tree["unwritten"])
    kinds = app.env.metadata[page]["slide_types"]
    slides = slides_of(tree["unwritten"], kinds, _writer(builder, name))
    has_bokeh = any('data-figure="bokeh"' in part for slide in slides for part in slide.body)
    mathjax = app.config.mathjax3_config or {}
    notes_style = (STATIC / "notes.css").read_text("utf-8")
    deck = TEMPLATES.render(
        "deck.html",
        name=name,
        slides=slides,
        has_bokeh=has_bokeh,
        mathjax=mathjax,
        notes_style=notes_style,
    )
    target = Path(app.outdir, "slides", f"{name}.html")
    target.parent.mkdir(exist_ok=True)
    target.write_text(deck, "utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("cutline_course.site.pasted_pictures")
    app.connect("source-read", _note_slide_types, priority=900)
    app.connect("doctree-resolved", _keep_a_copy, priority=900)
    app.connect("html-page-context", _write_deck, priority=300)
    # A new version makes Sphinx read again the pages that it stored with no slide types.
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
