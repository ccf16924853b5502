"""Write the code that students get, from the `@exercise` cells that they do not."""

import ast
import re
import textwrap
from itertools import takewhile
from typing import cast

from cutline_course.sources.reading_code import MAGIC, names_made, names_used

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
SOLUTION = re.compile(rf"^( *){BEGIN}.*?{END}", re.MULTILINE | re.DOTALL)


def answer_source(private: list[str], function: str, name: str) -> str:
    """An nbgrader solution cell for a function that the last of these `@exercise` cells declares.

    It stands alone: the imports that it uses go above it, and its helpers go inside it.
    """
    source = MAGIC.sub("", "\n".join(private))
    nodes = ast.parse(source).body
    solution = [n for n in nodes if isinstance(n, ast.FunctionDef) and n.name == function][-1]
    helpers = [n for n in nodes if not _is_declaration(n)]
    heading, body = _split(_text(source, solution, solution.lineno))
    heading = heading.replace(function, name, 1)
    if BEGIN not in body:
        indent = body[: len(body) - len(body.lstrip())]
        body = f"{indent}{BEGIN}\n{body}\n{indent}{END}"

    in_starter = _needed(f"{heading}\n" + SOLUTION.sub(r"\1pass", body), helpers)
    imports: list[str] = []
    above: list[str] = []
    inside = ""
    for node in _needed(f"{heading}\n{body}", helpers):
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        text = _text(source, node, first)
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(text)
        elif node in in_starter:
            above.append(text)
        else:
            inside += f"{text}\n\n"
    body = re.sub(
        rf"( *){BEGIN}.*\n", lambda m: m[0] + textwrap.indent(inside, m[1]), body, count=1
    )
    return "\n\n\n".join(filter(None, ["\n".join(imports), *above, f"{heading}\n{body}"]))


def _text(source: str, node: ast.stmt, first: int) -> str:
    """A statement's lines, with any indented comments that close its block."""
    lines = source.split("\n")
    rest = takewhile(lambda line: re.match(r" +#|\s*$", line), lines[node.end_lineno :])
    return "\n".join([*lines[first - 1 : node.end_lineno], *rest]).rstrip()


def _shapes(node: ast.stmt) -> set[str]:
    """The names that a statement makes, or changes as `table[0] = 1` and `rows.append(1)` do."""
    text = ast.unparse(node)
    changed = re.match(r"(\w+)[.\[]", text)
    return names_made(text) | ({changed[1]} if changed else set())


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
    direct = [helper for helper in helpers if used & _shapes(helper)]
    direct += [h for h in helpers if ast.unparse(h).endswith(" import *")]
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
