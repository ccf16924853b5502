"""The files that go to students with a notebook, by the one rule that `RULE` states."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from urllib.parse import unquote

from nbformat import NotebookNode

from cutline_course.sources.reading_code import parsed

RULE = (
    "Students get a file only if something that they can read imports it or spells out its whole "
    "path, and never if the master writes it or it is in a folder called private."
)
PRIVATE = "private"
MOST_LISTED = 30
PAGES = (".ipynb", ".md")
# The text after any opening quote, as in "my data.csv", `a.csv`, (a.png) and <a b.png>.
QUOTED = re.compile(r"""(?<=["'`(<])(?=(?P<path>[^"'`<>\n]{1,200}?)(?:["'`>]|\)(?![\w. ]*\.\w)))""")
# A path with no spaces, as in "Open data/a.csv.", that is not the end of f"{folder}/a.csv".
BARE = re.compile(r"(?<![\w./\\%}*-])[\w./%-]*\w(?![\w/{*-]|\.[\w{*])")


def named_files(notebook: NotebookNode, folder: Path) -> set[Path]:
    """The files that a notebook names, from the folder in which it runs, and those they import."""
    files: set[Path] = set()
    for cell in notebook.cells:
        files |= _spelt_out(cell.source, folder)
        if cell.cell_type == "code":
            files |= _imported(cell.source, folder, package=folder)
    # Students can read the modules that they get, so what those name goes too.
    unread = [file for file in files if file.suffix == ".py"]
    while unread:
        module = unread.pop()
        source = module.read_text("utf-8-sig", "replace")
        new = (_spelt_out(source, folder) | _imported(source, folder, module.parent)) - files
        unread += [file for file in new if file.suffix == ".py"]
        files |= new
    return files


def files_beside(folder: Path) -> set[Path]:
    """Every file in a folder, at any depth, that could be a notebook's data."""
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {file for file in files if _could_be_data(file.relative_to(folder))}


def say_kept_back(names: set[str]) -> None:
    if names:
        shown = sorted(names)[:MOST_LISTED]
        more = f", and {len(names) - len(shown)} more" if len(names) > len(shown) else ""
        print(f"Kept back: {', '.join(shown)}{more}")
        print(f"  {RULE}")


def is_private(path: PurePath) -> bool:
    """Whether a relative path leads through a folder called `private`."""
    return PRIVATE in (part.lower() for part in path.parent.parts)


def _spelt_out(text: str, folder: Path) -> set[Path]:
    found = set()
    quoted = [match["path"] for match in QUOTED.finditer(text)]
    for path in quoted:
        if file := _file_at(path, folder):
            found.add(file)
            if " " in path:  # Or "my data.csv" would also name data.csv.
                text = text.replace(path, "")
    files = (_file_at(path, folder) for path in set(BARE.findall(text)))
    return found | {file for file in files if file}


def _file_at(path: str, folder: Path) -> Path | None:
    """The file that this text is the path of, if there is one and students may have it."""
    is_only_a_word = "." not in path and "/" not in path
    if is_only_a_word or PurePath(path).is_absolute():
        return None
    for spelling in (path, unquote(path)):  # A link has %20 for a space.
        if _may_go(folder / spelling, folder):
            return folder / spelling
    return None


def _may_go(file: Path, folder: Path) -> bool:
    if not os.path.isfile(file):  # noqa: PTH113  (Path.is_file fails on text that is too long.)
        return False
    as_written = file.relative_to(folder)
    as_linked = PurePath(os.path.relpath(file.resolve(), folder.resolve()))
    return _could_be_data(as_written) and not (is_private(as_written) or is_private(as_linked))


def _could_be_data(path: PurePath) -> bool:
    is_litter = any(_is_hidden(part) or part == "__pycache__" for part in path.parts)
    return path.suffix not in PAGES and not is_litter


def _is_hidden(name: str) -> bool:
    return name.startswith(".") and name != ".."


def _imported(source: str, folder: Path, package: Path) -> set[Path]:
    """The modules that some code imports. `package` is where its relative imports start."""
    found = set()
    for start, dotted_name in _imports(source, folder, package):
        place = start
        for part in dotted_name.split("."):
            place /= part
            found |= {place.with_name(f"{part}.py"), place / "__init__.py"}
    return {file for file in found if file.is_relative_to(folder) and _may_go(file, folder)}


def _imports(source: str, folder: Path, package: Path) -> Iterator[tuple[Path, str]]:
    """Each name that the code imports, in full, with the folder in which Python looks for it."""
    for node in ast.walk(parsed(source)):
        if isinstance(node, ast.Import):
            yield from ((folder, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = [folder, package, *package.parents][node.level]
            prefix = f"{node.module}." if node.module else ""
            yield from ((start, prefix + alias.name) for alias in node.names)
