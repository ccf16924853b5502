"""What a cell's code imports, makes and uses, found without running it."""

import ast
import contextlib
import re
from symtable import SymbolTable, symtable

# A line for IPython, such as "%matplotlib inline" or "!ls".
MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


def without_magics(source: str) -> str:
    """The cell as Python. If it is Python already, a line that starts with % is part of a text."""
    try:
        ast.parse(source)
    except SyntaxError:
        return MAGIC.sub("", source)
    return source


def parsed(source: str) -> ast.Module:
    """The cell's syntax tree, which is empty if Python cannot read the cell."""
    for code in (source, MAGIC.sub("", source)):
        with contextlib.suppress(SyntaxError):
            return ast.parse(code)
    return ast.parse("")


def imports(source: str) -> set[str]:
    """The packages that some code imports."""
    found: set[str] = set()
    for node in ast.walk(parsed(source)):
        if isinstance(node, ast.Import):
            found.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            found.add(node.module or "")
    return {name.partition(".")[0] for name in found}


def names_made(source: str) -> set[str]:
    """The global names that some code gives a value."""
    top = _scopes(source)[:1]
    symbols = [symbol for scope in top for symbol in scope.get_symbols()]
    return {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}


def names_assigned(source: str) -> set[str]:
    """The names that some code makes, or fills in as `table["late"] = True` does."""
    targets: list[ast.expr] = []
    for statement in parsed(source).body:
        if isinstance(statement, ast.Assign):
            targets += statement.targets
        elif isinstance(statement, ast.AugAssign):
            targets.append(statement.target)
    return names_made(source) | set(map(_root_name, targets)) - {""}


def names_changed(source: str) -> set[str]:
    """The names that some code assigns, or may change as `rows.append(1)` does."""
    expressions = [line.value for line in parsed(source).body if isinstance(line, ast.Expr)]
    method_calls = filter(_calls_a_method, expressions)
    return names_assigned(source) | set(map(_root_name, method_calls)) - {""}


def _calls_a_method(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)


def _root_name(node: ast.expr) -> str:
    """The `table` of `table.loc[0].append(1)`. It is empty if the expression starts otherwise."""
    if isinstance(node, ast.Call):
        return _root_name(node.func)
    if isinstance(node, ast.Attribute | ast.Subscript):
        return _root_name(node.value)
    return node.id if isinstance(node, ast.Name) else ""


def names_used(source: str) -> set[str]:
    """The global names that some code reads."""
    symbols = [symbol for scope in _scopes(source) for symbol in scope.get_symbols()]
    return {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}


def _scopes(source: str) -> list[SymbolTable]:
    """The top level, and then each scope inside it."""
    try:
        scopes = [symtable(without_magics(source), "cell", "exec")]
    except SyntaxError:
        return []
    for scope in scopes:
        scopes.extend(scope.get_children())
    return scopes
