"""What a cell's code imports, makes and uses, found without running it."""

import ast
import contextlib
import re
from symtable import SymbolTable, symtable

MAGIC = re.compile(r"^[%!].*", re.MULTILINE)


def imports(source: str) -> set[str]:
    """The packages that some code imports."""
    found: set[str] = set()
    with contextlib.suppress(SyntaxError):
        for node in ast.walk(ast.parse(MAGIC.sub("", source))):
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


def names_used(source: str) -> set[str]:
    """The global names that some code reads."""
    symbols = [symbol for scope in _scopes(source) for symbol in scope.get_symbols()]
    return {s.get_name() for s in symbols if s.is_global() and s.is_referenced()}


def _scopes(source: str) -> list[SymbolTable]:
    """The top level, and then each scope inside it."""
    try:
        scopes = [symtable(MAGIC.sub("", source), "cell", "exec")]
    except SyntaxError:
        return []
    for scope in scopes:
        scopes.extend(scope.get_children())
    return scopes
