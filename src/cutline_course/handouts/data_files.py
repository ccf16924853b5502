"""The files that a notebook needs beside it, found from the names in its text."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from cutline_course.sources.notebooks import read_notebook
from cutline_course.sources.reading_code import imports

QUOTED = re.compile(r"""(?=["']([^"'\n]{1,200})["'])""")
IN_PROSE = re.compile(r"[`<]([^`<>\n]{1,200}[./]\w*)[`>]|([\w./%-]{1,200}\.\w+)")
DATA = {".csv", ".tsv", ".txt", ".json", ".jsonl", ".npy", ".npz", ".parquet", ".xlsx", ".gz"}


def named_files(notebook: NotebookNode, folder: Path) -> set[Path]:
    """The files, folders and modules that a notebook names, from the folder in which it runs."""
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    files = _matching((unquote("".join(name)) for name in IN_PROSE.findall(prose)), folder)
    while code:
        source = code.pop()
        modules = [f"{name}{end}" for name in imports(source) for end in (".py", "/**/*.py")]
        new = _matching([*QUOTED.findall(source), *modules], folder) - files
        code += [file.read_text("utf-8", "replace") for file in new if file.suffix == ".py"]
        files |= new
    return files


def handout_files(master: Path, student: NotebookNode) -> set[Path]:
    """What a student notebook names, and data beside its master that no master names.

    So a file that only a solution or a hidden case reads stays private.
    """
    folder = master.parent
    loose = _loose(folder)
    claimed = [named_files(read_notebook(m), folder) for m in folder.glob("*.ipynb") if loose]
    return named_files(student, folder) | loose.difference(*claimed)


def data_digest(notebook: Path, *, loose: bool = False) -> str:
    """Changes when a file that the notebook names does, or with `loose` any data beside it."""
    files = named_files(read_notebook(notebook), notebook.parent)
    hashed = hashlib.sha256()
    for file in sorted(files | (_loose(notebook.parent) if loose else set())):
        hashed.update(file.name.encode(errors="replace") + file.read_bytes())
    return hashed.hexdigest()


def _loose(folder: Path) -> set[Path]:
    return {file for file in _matching(["*.*", "data"], folder) if file.suffix.lower() in DATA}


def _matching(names: Iterable[str], folder: Path) -> set[Path]:
    """Each name is a file, a folder, a pattern, or an f-string whose gaps may hold anything."""
    found: set[Path] = set()
    for name in set(names):
        pattern = re.sub(r"(\{[^{}]*\})+", "*", name)
        if name != "*.*" and not re.search(r"\w", pattern):
            continue
        try:
            for path in folder.glob(pattern):
                # A folder of notebooks is no data, and may hold the masters.
                is_data = path.is_dir() and not any(path.rglob("*.ipynb"))
                found.update(path.rglob("*") if is_data else [path])
        except (ValueError, NotImplementedError, OSError):  # It is some other text.
            continue
    return {
        file
        for file in found
        if file.is_file()
        and file.suffix not in (".ipynb", ".md")  # Those are pages.
        and not any(re.match(r"\.\w|__pycache__", part) for part in file.relative_to(folder).parts)
    }
