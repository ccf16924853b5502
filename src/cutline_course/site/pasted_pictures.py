"""Show the pictures pasted into Markdown cells. Jupyter keeps them where MyST-NB does not look."""

import base64
import hashlib
import mimetypes
import os
import re
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

# The "attachment:plot (1).png" in ![A plot](attachment:plot (1).png "An optional title").
IN_MARKDOWN = r"""(?<=\]\()attachment:(?P<markdown>(?:[^()"\n]|\([^()]*\))+?)(?=\)| ")"""
# The "attachment:plot.png" in <img src="attachment:plot.png" width="300">.
IN_HTML = r"""(?<=src=["'])attachment:(?P<html>[^"'\n]+)"""
MENTION = re.compile(f"{IN_MARKDOWN}|{IN_HTML}")

# A cell's pictures, as Jupyter stores them: {"plot.png": {"image/png": "<base64>"}}.
Attachments = dict[str, dict[str, str]]


def _unpack(app: Sphinx, page: str, source: list[str]) -> None:
    """Replace each mention of a pasted picture in a notebook with an address that works."""
    is_notebook = str(app.env.doc2path(page)).endswith(".ipynb")
    if not is_notebook or "attachment:" not in source[0]:
        return
    notebook = nbformat.reads(source[0], as_version=4)
    for cell in notebook.cells:
        if cell.get("attachments"):
            cell.source = MENTION.sub(partial(_address, app, cell.attachments), cell.source)
    source[0] = nbformat.writes(notebook)


def _address(app: Sphinx, pictures: Attachments, mention: re.Match[str]) -> str:
    """Where the page can find the picture that is mentioned."""
    name = mention["markdown"] or mention["html"]
    forms = pictures.get(name) or pictures.get(unquote(name))
    if not forms:
        return mention[0]  # Sphinx will report it as a missing picture.
    mime_type, stored = next(iter(forms.items()))  # Any of its forms will do.
    content = _decode(stored)
    if mention["html"]:  # Sphinx copies no file for raw HTML, so the address holds the picture.
        return f"data:{mime_type};base64,{base64.b64encode(content).decode()}"
    suffix = mimetypes.guess_extension(mime_type) or Path(name).suffix
    file = _save(content, Path(app.doctreedir), suffix)
    # To Sphinx, a leading slash means the course's folder.
    return "/" + Path(os.path.relpath(file, app.srcdir)).as_posix()


def _decode(stored: str) -> bytes:
    """A picture's bytes. It is stored in base64 or, if it is an SVG, perhaps as its own text."""
    is_svg_text = stored.lstrip().startswith("<")
    return stored.encode() if is_svg_text else base64.b64decode(stored)


def _save(content: bytes, folder: Path, suffix: str) -> Path:
    """Keep a picture in a file named after its content, and give the file."""
    digest = hashlib.sha256(content).hexdigest()[:16]
    file = folder / f"pasted-{digest}{suffix}"
    if not file.exists():  # A newer file would make its page look out of date.
        folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return file


def _unquote_names(_app: Sphinx, tree: nodes.document) -> None:
    """Undo MyST's %20 for a space in a picture's name, or Sphinx would not find the file."""
    for image in tree.findall(nodes.image):
        is_local = not urlsplit(image["uri"]).scheme
        if is_local:
            image["uri"] = unquote(image["uri"])


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-read", _unquote_names, priority=400)  # Before Sphinx looks for the files.
    # This comes after a master has been replaced by its page.
    app.connect("source-read", _unpack, priority=800)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
