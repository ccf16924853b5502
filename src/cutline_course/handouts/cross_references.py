"""Keep what prose says of other chapters true, whichever are listed and in whatever order."""

import posixpath
import re
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from nbformat import NotebookNode

from cutline.exercises._stock import stock_course
from cutline_course.handouts.data_files import is_private
from cutline_course.sources.contents import Contents
from cutline_course.sources.notebooks import read_notebook

# A link to another page, with any "the" before it: the [next chapter](02-matrix.ipynb#counts)
LINK = re.compile(
    r"(?P<the>\b[Tt]he )?"
    r"(?<!!)"  # After a "!" it would be a picture.
    r"\[(?P<text>[^\[\]]+)\]"
    r"\((?P<file>[^()#:\n]+\.(?:ipynb|md))(?P<anchor>#[^()]*)?\)"
)
# A link to a file of any kind, or a picture: ![A curve](pictures/roc.png)
ANY_LINK = re.compile(r"!?\[(?P<text>[^\[\]]*)\]\(<?(?P<path>[^():\n]+)\)")
CHAPTER_TABLE = re.compile(
    r"^(?P<head>\| *Chapter *\|.*\n.*\n)"  # "| Chapter | Question |", and the rule under it.
    r"(?P<rows>(?:\| *\[.*\n?)+)",  # Rows such as "| [Accuracy](01-accuracy.ipynb) | Why? |".
    re.MULTILINE,
)
NEXT_CHAPTER = re.compile(r"next\s+chapter")  # "next chapter", on one line or two.
CHAPTER_BY_NUMBER = re.compile(r"[Cc]hapter\s+\d+")  # "Chapter 3"
TITLE = re.compile(r"^# +(.+)", re.MULTILINE)  # "# Accuracy"
SIGN_TO_ESCAPE = re.compile(r"([|\[\]])")  # The "[", "|" and "]" in the title "P[A | B]".

# From a page's name to its address, or to "" where it cannot be reached.
Addresses = Callable[[str], str]


def retell(text: str, page: str, contents: Contents, addresses: Addresses | None = None) -> str:
    """A page's Markdown, as it should read in this course."""
    text = ANY_LINK.sub(_unless_private, text)
    text = CHAPTER_TABLE.sub(lambda table: _retell_table(table, page, contents), text)
    return LINK.sub(lambda link: _retell_link(link, page, contents, addresses), text)


def retell_cells(
    notebook: NotebookNode, page: str, contents: Contents, addresses: Addresses | None = None
) -> None:
    """Retell each of a notebook's Markdown cells, in place."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = retell(cell.source, page, contents, addresses)


def _unless_private(link: re.Match[str]) -> str:
    """A link or picture as it is, or its words alone if Sphinx would publish a private file."""
    return link["text"] if is_private(PurePosixPath(unquote(link["path"]))) else link[0]


def _retell_link(
    link: re.Match[str], page: str, contents: Contents, addresses: Addresses | None
) -> str:
    """The link with words that are true, or those words alone if its page cannot be reached."""
    target = _target(link, page)
    is_listed = target in contents.pages
    if not is_listed and not _title(target, contents):
        return link[0]  # There never was such a page. It is a slip, which the build will report.

    article, text = link["the"] or "", link["text"]
    if NEXT_CHAPTER.fullmatch(text) and target != _chapter_after(page, contents):
        text = _chapter_name(target, contents, capital=article == "The ")
        article = ""
    elif CHAPTER_BY_NUMBER.fullmatch(text):
        text = _chapter_name(target, contents, capital=text.startswith("C"))
    elif text.isdigit():
        text = _number_or_title(target, contents)

    address = addresses(target) if addresses else link["file"]
    if is_listed and address:
        anchor = link["anchor"] or ""
        return f"{article}[{text}]({address}{anchor})"
    return article + text


def _target(link: re.Match[str], page: str) -> str:
    """The page to which a link on this page leads."""
    file = posixpath.join(posixpath.dirname(page), unquote(link["file"]))
    target, _extension = posixpath.splitext(posixpath.normpath(file))
    return target


def _chapter_after(page: str, contents: Contents) -> str | None:
    following = dict(pairwise(contents.chapters))
    return following.get(page)


def _chapter_name(chapter: str, contents: Contents, *, capital: bool) -> str:
    """What a sentence calls the chapter: "chapter 3" or, if it has no number, by its title."""
    if chapter in contents.numbers:
        name = f"chapter {contents.numbers[chapter]}"
    elif chapter in contents.pages:
        name = f"the chapter “{_title(chapter, contents)}”"
    else:
        name = f"the omitted chapter “{_title(chapter, contents)}”"
    return name[0].upper() + name[1:] if capital else name


def _number_or_title(chapter: str, contents: Contents) -> str:
    """What stands for the chapter where a link is a bare number, as in "chapters 3 and 5"."""
    if chapter in contents.numbers:
        return str(contents.numbers[chapter])
    title = f"“{_title(chapter, contents)}”"
    return title if chapter in contents.pages else f"{title} (omitted)"


def _retell_table(table: re.Match[str], page: str, contents: Contents) -> str:
    """The table with a row for each listed chapter, in order, and none for an omitted one."""
    row_of = {}
    other_rows = []
    distinct_rows = dict.fromkeys(table["rows"].splitlines())
    for row in distinct_rows:
        link = LINK.search(row)
        if link:
            row_of[_target(link, page)] = row
        else:
            other_rows.append(row)
    for chapter in contents.chapters:
        if chapter not in row_of:
            row_of[chapter] = _new_row(chapter, page, contents)
    rows = [row_of[listed] for listed in contents.pages if listed in row_of]
    return table["head"] + "".join(f"{row}\n" for row in rows + other_rows)


def _new_row(chapter: str, page: str, contents: Contents) -> str:
    """A row of the table on this page, with only the chapter's title, as a link."""
    folder = posixpath.dirname(page) or "."
    file = quote(posixpath.relpath(f"{chapter}.ipynb", folder))
    title = SIGN_TO_ESCAPE.sub(r"\\\1", _title(chapter, contents))
    return f"| [{title}]({file}) |"


def _title(page: str, contents: Contents) -> str:
    """A page's title, or else its file's name. Empty if there is no such page."""
    # A page that was deleted from this course is still known to the stock one.
    for course in (contents.course, stock_course()):
        for file in (course / f"{page}.ipynb", course / f"{page}.md"):
            if file.is_file():
                heading = TITLE.search(_prose(file))
                return heading[1].strip() if heading else file.stem
    return ""


def _prose(file: Path) -> str:
    """The text of a Markdown file, or of a notebook apart from its code."""
    if file.suffix == ".md":
        return file.read_text("utf-8-sig")
    cells = read_notebook(file).cells
    return "\n".join(cell.source for cell in cells if cell.cell_type != "code")
