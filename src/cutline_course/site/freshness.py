"""Tell when the data that a notebook reads has changed, so that it is run or read again.

This errs on the side of too many files. It has no say in which files are published.
"""

import contextlib
import hashlib
import re
from pathlib import Path

from cutline_course.handouts.data_files import files_beside, named_files
from cutline_course.sources.notebooks import read_notebook

# The text between any two quotes, as in open("data/a.csv").
IN_QUOTES = re.compile(r"""(?=["']([^"'\n]{1,200})["'])""")
# The gaps of an f-string, such as the "{year}" of "tables/{year}.csv".
GAPS = re.compile(r"(\{[^{}]*\})+")


def chapter_data_digest(chapter: Path) -> str:
    """Changes when a file does that the chapter names, in full or by its folder or a pattern."""
    notebook, folder = read_notebook(chapter), chapter.parent
    files = named_files(notebook, folder)
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    code += [file.read_text("utf-8", "replace") for file in files if file.suffix == ".py"]
    for text in set(IN_QUOTES.findall("\n".join(code))):
        files |= _matching(GAPS.sub("*", text), folder)
    return _digest(files)


def master_data_digest(master: Path) -> str:
    """Changes when any file beside the master does, since a hidden case may read it."""
    return _digest(files_beside(master.parent), names_from=master.parent)


def _matching(pattern: str, folder: Path) -> set[Path]:
    """The files that match a pattern, and those in any folder of data that matches it."""
    if not any(sign.isalnum() for sign in pattern):  # "*" and ".." name nothing in particular.
        return set()
    files = set()
    with contextlib.suppress(ValueError, NotImplementedError, OSError):  # It is some other text.
        for path in folder.glob(pattern):
            if path.is_file() and path.suffix != ".ipynb":
                files.add(path)
            elif path.is_dir() and not any(path.rglob("*.ipynb")):
                files |= files_beside(path)
    return files


def _digest(files: set[Path], names_from: Path | None = None) -> str:
    hashed = hashlib.sha256()
    for file in sorted(files):
        name = file.relative_to(names_from) if names_from else file.name
        hashed.update(str(name).encode(errors="replace") + file.read_bytes())
    return hashed.hexdigest()
