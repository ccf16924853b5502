"""What an instructor may put in a chapter is the same on its page and its slides."""

import base64
import io
import shutil

import nbformat
import pytest
from browser.test_decks import FAULTS, go_to
from PIL import Image
from playwright.sync_api import expect
from project import ROOT

from cutline.cli import main

pytestmark = pytest.mark.slow

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="33" height="20"><circle r="20"/></svg>'


def png(width):
    file = io.BytesIO()
    Image.new("RGB", (width, 20), "teal").save(file, "png")
    return file.getvalue()


def cell(kind, source, *, code=False, tags=(), **fields):
    make = nbformat.v4.new_code_cell if code else nbformat.v4.new_markdown_cell
    return make(source, metadata={"slideshow": {"slide_type": kind}, "tags": [*tags]}, **fields)


def pasted(width):
    return {"image/png": base64.b64encode(png(width)).decode()}


def points(count):
    return "\n".join(f"- Point {n}" for n in range(count))


CELLS = [
    cell("slide", "# Mine\n\nSee [the start](../start.md) and [the note](#a-note)."),
    cell("slide", "## A photo\n\n![A photo](<My Photo.png>)"),
    cell("subslide", "![Pasted](attachment:image.png)", attachments={"image.png": pasted(31)}),
    cell(
        "subslide",
        '<img alt="Sized" src="attachment:image.png" width="200">\n\n'
        "![Drawn](attachment:my%20plan%20(1).svg)",
        attachments={"image.png": pasted(32), "my plan (1).svg": {"image/svg+xml": SVG}},
    ),
    cell("slide", "## A note\n\n:::{note}\nMind the **gap** of $x^2$.\n:::\n\nIt costs \\$5."),
    cell("fragment", "$$y = 2x$$"),
    cell("notes", ":::{tip}\nOnly said.\n:::"),
    cell("skip", "Only read."),
    cell("slide", "## Code\n\nOne.\n\nTwo.\n\n### Within"),
    cell("-", "print(6 * 7)", code=True, tags=["remove-input"]),
    cell("subslide", "print('removed')", code=True, tags=["remove-cell"]),
    cell("-", "print('kept')", code=True),
    cell("slide", f"## Long\n\n{points(12)}"),
    cell("slide", f"## Far too long\n\n{points(40)}"),
]


@pytest.fixture(scope="module")
def own_site(tmp_path_factory):
    course = tmp_path_factory.mktemp("own")
    shutil.copy(ROOT / "_config.yml", course)
    (course / "_toc.yml").write_text("format: jb-book\nroot: start\nchapters: [file: notebooks/a]")
    (course / "start.md").write_text("# Start")
    (course / "notebooks").mkdir()
    (course / "notebooks" / "My Photo.png").write_bytes(png(30))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=CELLS, metadata={"kernelspec": kernel})
    nbformat.write(notebook, course / "notebooks" / "a.ipynb")
    main(["build", str(course)])
    return course / "_build" / "html"


@pytest.fixture
def deck(visit, own_site):
    page = visit((own_site / "slides" / "a.html").as_uri())
    page.wait_for_function("Reveal.isReady()")
    return page


@pytest.mark.parametrize("folder", ["notebooks", "slides"])
def test_pictures_and_notes_are_shown(visit, own_site, folder):
    page = visit((own_site / folder / "a.html").as_uri())
    pictures = [page.get_by_alt_text(name) for name in ("A photo", "Pasted", "Sized", "Drawn")]
    assert [one.evaluate("image => image.naturalWidth") for one in pictures] == [30, 31, 32, 33]
    expect(page.locator(".admonition.note .admonition-title")).to_have_text(["Note"])
    expect(page.locator(".admonition.note strong")).to_have_text("gap")
    expect(page.locator(".admonition.note mjx-container")).to_have_count(1)


def test_a_picture_with_a_space_in_its_name_goes_beside_the_notebook(own_site):
    assert (own_site / "notebooks" / "My Photo.png").read_bytes() == png(30)


def test_each_cell_goes_where_its_slide_type_says(deck):
    assert deck.locator(".slide > :first-child").all_text_contents() == [
        *["Mine", "A photo", "A photo", "A photo", "A note"],
        *["Code", "Code", "Long", "Far too long"],
    ]
    expect(deck.locator(".fragment mjx-container")).to_have_count(1)
    expect(deck.locator("aside.notes .tip")).to_contain_text("Only said.")
    expect(deck.locator(".slide").nth(5).locator("> p")).to_have_text(["One.", "Two.", "Within"])
    expect(deck.locator(".slide pre")).to_have_text(["42", "print('kept')", "kept"])
    expect(deck.locator(".slides")).not_to_contain_text("Only read.")


def test_links_lead_to_the_book(deck, own_site):
    links = deck.locator(".opening a.reference").evaluate_all("all => all.map((a) => a.href)")
    assert links == [
        f"{own_site.as_uri()}/{to}" for to in ("start.html", "notebooks/a.html#a-note")
    ]


@pytest.mark.parametrize(("heading", "warnings"), [("Long", 0), ("Far too long", 1)])
def test_a_long_slide_shrinks_and_says_if_it_is_too_small(deck, heading, warnings):
    go_to(deck, deck.get_by_text(heading, exact=True))
    expect(deck.locator(".present li").last).to_be_in_viewport(ratio=1)
    expect(deck.locator(".present .too-long")).to_have_count(warnings)
    assert deck.evaluate(FAULTS) == [f"too long ({heading})"]  # The book's own slides may not.


def test_the_handout_shrinks_a_long_slide_too(visit, own_site):
    page = visit((own_site / "slides" / "a.html").as_uri() + "?print-pdf")
    expect(page.locator(".pdf-page .too-long")).to_have_count(1)
    sheet, last = (page.locator(name).last.bounding_box() for name in (".pdf-page", "li"))
    assert last["y"] + last["height"] <= sheet["y"] + sheet["height"]
