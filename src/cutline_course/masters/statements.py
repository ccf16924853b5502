"""A cell's top-level statements, and which of them some other code needs."""

import ast
import sys
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from cutline_course.sources.reading_code import (
    imports,
    names_changed,
    names_made,
    names_used,
    parsed,
    without_magics,
)

# Students have these. Any other import may be the author's own module, with solutions in it.
COMMON_LIBRARIES = {
    *sys.stdlib_module_names,
    *("bokeh", "cutline", "imblearn", "matplotlib", "numpy", "pandas", "scipy", "seaborn"),
    "sklearn",
}


@dataclass(frozen=True, eq=False)
class Statement:
    node: ast.stmt
    cell_lines: list[str]

    @property
    def line_numbers(self) -> range:
        """Its lines in the cell, counted from 0, with any decorators."""
        decorators = getattr(self.node, "decorator_list", [])
        first = min(part.lineno for part in [self.node, *decorators])
        return range(first - 1, self.node.end_lineno or first)

    @cached_property
    def text(self) -> str:
        return self._text_from(self.line_numbers.start)

    @property
    def undecorated(self) -> str:
        return self._text_from(self.node.lineno - 1)

    def _text_from(self, first_line: int) -> str:
        """Its lines from this one on, with any indented comments that close its block."""
        end = self.line_numbers.stop
        closing = takewhile(_is_blank_or_indented_comment, self.cell_lines[end:])
        return "\n".join([*self.cell_lines[first_line:end], *closing]).rstrip()

    @cached_property
    def makes(self) -> set[str]:
        return names_made(ast.unparse(self.node))

    @cached_property
    def changes(self) -> set[str]:
        return names_changed(ast.unparse(self.node))

    @cached_property
    def uses(self) -> set[str]:
        return names_used(ast.unparse(self.node))

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_common_import(self) -> bool:
        return self.is_import and imports(ast.unparse(self.node)) <= COMMON_LIBRARIES

    @property
    def imports_everything(self) -> bool:
        return isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*"

    @property
    def is_definition(self) -> bool:
        """Whether it makes a function or a class, with `def`, `class` or `name = lambda`."""
        is_lambda = isinstance(self.node, ast.Assign) and isinstance(self.node.value, ast.Lambda)
        return is_lambda or isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def only_binds_names(self) -> bool:
        """Whether it only gives names a meaning, so that it can go if none of them is used."""
        if isinstance(self.node, ast.Assign):
            return self.makes == self.changes
        return self.is_import or self.is_definition


def _is_blank_or_indented_comment(line: str) -> bool:
    return not line.strip() or (line.startswith(" ") and line.lstrip().startswith("#"))


def statements_of(source: str) -> list[Statement]:
    lines = without_magics(source).split("\n")
    return [Statement(node, lines) for node in parsed(source).body]


def needed_for(names: set[str], candidates: list[Statement]) -> list[Statement]:
    """The candidates that make these names, or the names that those use in turn, in order."""
    needed = {statement for statement in candidates if statement.imports_everything}
    wanted = set(names)
    while more := [s for s in candidates if s not in needed and s.changes & wanted]:
        needed.update(more)
        wanted.update(*(statement.uses for statement in more))
    return [statement for statement in candidates if statement in needed]


def in_order_made(names: set[str], statements: list[Statement]) -> list[str]:
    """The names in the order in which these statements assign them, and then the rest."""
    nodes = [node for statement in statements for node in ast.walk(statement.node)]
    targets = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return [name for name in dict.fromkeys([*targets, *sorted(names)]) if name in names]
