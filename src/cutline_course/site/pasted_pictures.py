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

# In Markdown, as Jupyter writes it, or in an <img>, which is how a picture is given a width.
MENTION = re.compile(
    r"""(?<=\]\()attachment:(?P<markdown>(?:[^()"\n]|\([^()]*\))+?)(?=\)| ")"""
    r"""|(?<=src=["'])attachment:(?P<html>[^"'\n]+)"""
)


def _address(app: Sphinx, pictures: dict[str, dict[str, str]], mention: re.Match[str]) -> str:
    name = mention["markdown"] or mention["html"]
    forms = pictures.get(name) or pictures.get(unquote(name))
    if not forms:
        return mention[0]  # Sphinx will report it as a missing picture.
    kind, data = next(iter(forms.items()))
    # An SVG may be stored as its own text.
    content = data.encode() if data.lstrip().startswith("<") else base64.b64decode(data)
    if mention["html"]:  # Sphinx copies no file for raw HTML.
        return f"data:{kind};base64,{base64.b64encode(content).decode()}"
    suffix = mimetypes.guess_extension(kind) or Path(name).suffix
    file = Path(app.doctreedir, f"pasted-{hashlib.sha256(content).hexdigest()[:16]}{suffix}")
    if not file.exists():  # A newer file would make its page look out of date.
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return "/" + Path(os.path.relpath(file, app.srcdir)).as_posix()


def _unpack(app: Sphinx, page: str, source: list[str]) -> None:
    if "attachment:" in source[0] and str(app.env.doc2path(page)).endswith(".ipynb"):
        notebook = nbformat.reads(source[0], as_version=4)
        for cell in notebook.cells:
            if pictures := cell.get("attachments"):
                cell.source = MENTION.sub(partial(_address, app, pictures), cell.source)
        source[0] = nbformat.writes(notebook)


def _unquote_names(_app: Sphinx, tree: nodes.document) -> None:
    """MyST writes a space in a picture's name as %20, and Sphinx looks for a file so named."""
    for image in tree.findall(nodes.image):
        if not urlsplit(image["uri"]).scheme:
            image["uri"] = unquote(image["uri"])


def setup(app: Sphinx) -> dict[str, bool]:
    # This comes after a master has been replaced by its page.
    app.connect("doctree-read", _unquote_names, priority=400)
    app.connect("source-read", _unpack, priority=800)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
