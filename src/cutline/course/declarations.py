"""Read the cells of a master that declare exercises, and write the answer cells that they mean."""

import ast
import contextlib
import io
import os
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from nbformat import NotebookNode

from cutline.course import CourseError
from cutline.course.notebooks import grading
from cutline.course.reading_code import MAGIC, names_made, names_used
from cutline.exercises._stock import DECLARATION


def declares(cell: NotebookNode) -> bool:
    """Whether this is an `@exercise` cell. One in an nbgrader test is that test's own business."""
    own = cell.cell_type == "code" and not grading(cell).get("grade")
    return own and bool(DECLARATION.search(cell.source))


def declared_names(cell: NotebookNode) -> list[str]:
    """What students call each function that this cell declares, found without running it."""
    matches = DECLARATION.finditer(cell.source) if declares(cell) else ()
    return [(re.search(r"""\bname=["'](\w+)["']""", m[0]) or m)[1] for m in matches]


def run_master(path: Path, cells: list[NotebookNode]) -> Iterator[dict[str, Any]]:
    """The notebook's names after each cell in turn. Cells past the last declaration are not run."""
    last = max((n for n, cell in enumerate(cells, 1) if declares(cell)), default=0)
    names: dict[str, Any] = {"__name__": "__main__"}
    for number, cell in enumerate(cells, 1):
        if number <= last and cell.cell_type == "code" and not grading(cell).get("grade"):
            try:
                exec(MAGIC.sub("", cell.source), names)
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"
                raise CourseError(f"Cell {number} of {path.name} failed. {cause}") from None
        yield names


@contextlib.contextmanager
def beside(path: Path) -> Iterator[None]:
    """Run code as a kernel would: in the master's folder, with its modules, and unseen."""
    os.environ.setdefault("MPLBACKEND", "agg")  # A plot must not open a window and wait.
    sys.path.insert(0, str(path.parent))
    try:
        with contextlib.chdir(path.parent), contextlib.redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.path.remove(str(path.parent))


def answer_source(private: list[str], function: str, name: str) -> str:
    """An nbgrader solution cell for a function that the last of these `@exercise` cells declares.

    It stands alone: the imports that it uses go above it, and its helpers go inside it.
    """
    source = MAGIC.sub("", "\n".join(private))
    nodes = ast.parse(source).body
    solution = [n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == function][-1]
    helpers = [n for n in nodes if not _is_declaration(n)]
    heading, body = _split(ast.get_source_segment(source, solution) or "")
    heading = heading.replace(function, name, 1)

    indent = body[: len(body) - len(body.lstrip())]
    in_heading = _needed(f"{heading}\n{indent}pass", helpers)
    above: list[str] = []
    inside: list[str] = []
    for node in _needed(f"{heading}\n{body}", helpers):
        text = ast.get_source_segment(source, node) or ""
        is_import = isinstance(node, ast.Import | ast.ImportFrom)
        (above if is_import or node in in_heading else inside).append(text)
    if "BEGIN SOLUTION" not in body:
        code = "\n\n".join([*(textwrap.indent(text, indent) for text in inside), body])
        body, inside = f"{indent}### BEGIN SOLUTION\n{code}\n{indent}### END SOLUTION", []
    return "\n\n\n".join(filter(None, ["\n".join(above), *inside, f"{heading}\n{body}"]))


def _is_declaration(node: ast.stmt) -> bool:
    return any("exercise(" in ast.unparse(d) for d in getattr(node, "decorator_list", []))


def _split(function: str) -> tuple[str, str]:
    """A function's `def` and docstring, and the rest of it."""
    node = cast(ast.FunctionDef, ast.parse(function).body[0])
    first, lines = node.body[0], function.splitlines()
    if lines[first.lineno - 1][: first.col_offset].strip():  # It is all on one line.
        return _split(ast.unparse(node))
    if ast.get_docstring(node) is not None:
        end = first.end_lineno or first.lineno
    else:
        code = [n for n in range(first.lineno - 1) if not re.match(r"\s*(#|$)", lines[n])]
        end = code[-1] + 1
    return "\n".join(lines[:end]), "\n".join(lines[end:]).strip("\n")


def _needed(code: str, helpers: list[ast.stmt]) -> list[ast.stmt]:
    """The helpers that this code uses, at any remove, in their own order."""
    used = names_used(code)
    direct = [helper for helper in helpers if used & names_made(ast.unparse(helper))]
    rest = [helper for helper in helpers if helper not in direct]
    indirect = [other for helper in direct for other in _needed(ast.unparse(helper), rest)]
    return [helper for helper in helpers if helper in direct or helper in indirect]


def with_imports(source: str, private: list[str], handed_out: list[str]) -> str:
    """A cell for students, with any import that it borrows from the `@exercise` cells above it."""
    known = set().union(*map(names_made, [*handed_out, source]))
    borrowed = []
    for node in ast.parse(MAGIC.sub("", "\n".join(private))).body:
        if names := names_made(ast.unparse(node)) & names_used(source) - known:
            if not isinstance(node, ast.Import | ast.ImportFrom):
                raise ValueError(
                    f"A cell that students get uses {min(names)}, which is made in an @exercise "
                    "cell that they do not get. Move it to an ordinary cell above."
                )
            borrowed.append(f"{ast.unparse(node)}\n")
    return "".join([*dict.fromkeys(borrowed), "\n" * bool(borrowed), source])
