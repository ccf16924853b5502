"""Keep what prose says of other chapters true, whichever are listed and in whatever order."""

import posixpath
import re
from collections.abc import Callable
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from cutline.exercises._stock import stock_course
from cutline_course.sources.contents import Contents
from cutline_course.sources.notebooks import read_notebook

LINK = re.compile(
    r"(?P<the>\b[Tt]he )?(?<!!)\[(?P<text>[^\[\]]+)\]"
    r"\((?P<file>[^()#:\n]+\.(?:ipynb|md))(?P<anchor>#[^()]*)?\)"
)
CHAPTER_TABLE = re.compile(r"^(\| *Chapter *\|.*\n.*\n)((?:\| *\[.*\n?)+)", re.MULTILINE)

# From a page's name to its address, or to "" where it cannot be reached.
Addresses = Callable[[str], str]


def retell(text: str, page: str, contents: Contents, addresses: Addresses | None = None) -> str:
    """A page's Markdown, as it should read in this course."""
    text = CHAPTER_TABLE.sub(lambda table: table[1] + _rows(table[2], page, contents), text)
    return LINK.sub(lambda link: _link(link, page, contents, addresses), text)


def retell_cells(
    notebook: NotebookNode, page: str, contents: Contents, addresses: Addresses | None = None
) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = retell(cell.source, page, contents, addresses)


def _target(link: re.Match[str], page: str) -> str:
    file = posixpath.join(posixpath.dirname(page), unquote(link["file"]))
    return posixpath.splitext(posixpath.normpath(file))[0]


def _title(page: str, contents: Contents) -> str:
    """Empty if there is no such page. One that was deleted is still known to the stock course."""
    for course in (contents.course, stock_course()):
        if (file := course / f"{page}.ipynb").is_file():
            text = "\n".join(c.source for c in read_notebook(file).cells if c.cell_type != "code")
        elif (file := course / f"{page}.md").is_file():
            text = file.read_text("utf-8-sig")
        else:
            continue
        heading = re.search(r"(?m)^# +(.+)", text)
        return heading[1].strip() if heading else file.stem
    return ""


def _link(link: re.Match[str], page: str, contents: Contents, addresses: Addresses | None) -> str:
    target = _target(link, page)
    is_listed = target in contents.pages
    if not is_listed and not _title(target, contents):
        return link[0]  # It is a slip, which the build will report.
    lead, text = link["the"] or "", link["text"]
    following = (
        contents.chapters[contents.chapters.index(page) + 1 :] if page in contents.chapters else []
    )
    if re.fullmatch(r"next\s+chapter", text) and following[:1] != [target]:
        lead, text = "", _name(target, contents, capital=lead == "The ")
    elif re.fullmatch(r"[Cc]hapter\s+\d+", text):
        text = _name(target, contents, capital=text[0] == "C")
    elif text.isdigit():
        text = str(contents.numbers.get(target) or f"“{_title(target, contents)}”")
        text += " (omitted)" * (not is_listed)
    address = addresses(target) if addresses else link["file"]
    if is_listed and address:
        text = f"[{text}]({address}{link['anchor'] or ''})"
    return lead + text


def _name(chapter: str, contents: Contents, *, capital: bool) -> str:
    if chapter in contents.numbers:
        name = f"chapter {contents.numbers[chapter]}"
    else:
        kind = "chapter" if chapter in contents.pages else "omitted chapter"
        name = f"the {kind} “{_title(chapter, contents)}”"
    return name[0].upper() + name[1:] if capital else name


def _rows(rows: str, page: str, contents: Contents) -> str:
    """A row for each listed chapter, in order. One that has no row yet gets its title alone."""
    links = {row: LINK.search(row) for row in rows.splitlines()}
    written = {_target(link, page): row for row, link in links.items() if link}
    for chapter in set(contents.chapters) - written.keys():
        file = quote(posixpath.relpath(f"{chapter}.ipynb", posixpath.dirname(page) or "."))
        title = re.sub(r"([|\[\]])", r"\\\1", _title(chapter, contents))
        written[chapter] = f"| [{title}]({file}) |"
    kept = [written[listed] for listed in contents.pages if listed in written]
    return "".join(f"{row}\n" for row in [*kept, *(row for row in links if not links[row])])
