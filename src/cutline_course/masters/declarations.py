"""Find, without running them, the cells of a master that declare something to be marked."""

import ast
import re
from dataclasses import dataclass

from nbformat import NotebookNode

from cutline_course.masters.statements import Statement, statements_of
from cutline_course.sources.notebooks import grade_id
from cutline_course.sources.reading_code import names_made, names_used, parsed

CALLS = ("answer", "written")
MODULE = "cutline.exercises"
# "@exercise(", a bare "@exercise" or "import exercise as ex", outside any comment or text.
USES_EXERCISE = re.compile(r"""^[^#"'\n]*\bexercise(\(| as \w)|^@exercise$""", re.MULTILINE)
# A line such as "# @exercise(", whether or not it is commented out.
EXERCISE_LINE = re.compile(r"""^[ \t#"']*@(\w+\.)*exercise\b""", re.MULTILINE)
# A line such as '# answer("test_auc",'. The group is the function's name.
CALL_LINE = re.compile(r"""^[ \t#"']*([\w.]+)\([\s#]*(?:name=)?["']""", re.MULTILINE)


@dataclass(frozen=True)
class Declaration:
    """One use of `exercise`, `answer` or `written`."""

    kind: str
    statement: Statement  # The decorated function, or else the call.
    call: ast.Call

    @property
    def name(self) -> str:
        """What students call the answer. It is empty if that is not written out in quotes."""
        written = self.keyword("name")
        if written is None and isinstance(self.statement.node, ast.FunctionDef):
            return self.statement.node.name
        if written is None and self.call.args:
            written = self.call.args[0]
        is_text = isinstance(written, ast.Constant) and isinstance(written.value, str)
        return str(ast.literal_eval(written)) if written and is_text else ""

    @property
    def uses(self) -> set[str]:
        return names_used(ast.unparse(self.call))

    def keyword(self, name: str) -> ast.expr | None:
        return next((given.value for given in self.call.keywords if given.arg == name), None)


@dataclass(frozen=True)
class PrivateCell:
    """A cell that declares something, and so never reaches students as it is."""

    declarations: list[Declaration]
    others: list[Statement]

    @property
    def has_functions(self) -> bool:
        return all(declaration.kind == "exercise" for declaration in self.declarations)


def spellings_of_calls(cells: list[NotebookNode]) -> dict[str, str]:
    """How this notebook may spell `answer` and `written`, as in {"ex.answer": "answer"}."""
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    # A notebook's own function may have either name. One that forgets the import means ours.
    own_names = set().union(*map(names_made, code))
    spellings = {call: call for call in CALLS if call not in own_names}
    spellings |= {f"{MODULE}.{call}": call for call in CALLS}
    for full_name, local_name in _imported_names(code):
        for call in CALLS:
            if full_name == f"{MODULE}.{call}":
                spellings[local_name] = call
            elif full_name == MODULE:
                spellings[f"{local_name}.{call}"] = call
    return spellings


def _imported_names(code: list[str]) -> list[tuple[str, str]]:
    """Each import, as in ("cutline.exercises", "ex")."""
    names = []
    for node in (node for source in code for node in ast.walk(parsed(source))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names += [(package + alias.name, alias.asname or alias.name) for alias in node.names]
    return names


def is_private(cell: NotebookNode, spellings: dict[str, str]) -> bool:
    """Whether the cell declares something. One with nbgrader's metadata is left to nbgrader."""
    if cell.cell_type != "code" or grade_id(cell):
        return False
    return bool(USES_EXERCISE.search(cell.source) or _calls_in(cell.source, spellings))


def _calls_in(source: str, spellings: dict[str, str]) -> list[ast.Call]:
    calls = [node for node in ast.walk(parsed(source)) if isinstance(node, ast.Call)]
    return [call for call in calls if ast.unparse(call.func) in spellings]


def read_private_cell(cell: NotebookNode, spellings: dict[str, str]) -> PrivateCell:
    declarations, others = [], []
    for statement in statements_of(cell.source):
        if declaration := _declaration_in(statement, spellings):
            declarations.append(declaration)
        else:
            others.append(statement)
    return PrivateCell(declarations, others)


def _declaration_in(statement: Statement, spellings: dict[str, str]) -> Declaration | None:
    node = statement.node
    if isinstance(node, ast.FunctionDef) and node.decorator_list:
        outermost = node.decorator_list[0]
        if isinstance(outermost, ast.Call) and EXERCISE_LINE.match(f"@{ast.unparse(outermost)}"):
            return Declaration("exercise", statement, outermost)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        kind = spellings.get(ast.unparse(node.value.func))
        return Declaration(kind, statement, node.value) if kind else None
    return None


def require_well_formed(
    cell: NotebookNode, private: PrivateCell, spellings: dict[str, str]
) -> None:
    """Refuse a cell in which it is not clear what is declared, or what is the solution."""
    functions = [one for one in private.declarations if one.kind == "exercise"]
    if len(functions) < len(USES_EXERCISE.findall(cell.source)):
        raise ValueError(
            "Write each exercise as @exercise(cases=...), by that name, directly above a def of "
            "its own."
        )
    calls = _calls_in(cell.source, spellings)
    if not calls:
        return
    if len(calls) > 1 or functions:
        raise ValueError("Give each answer(...) and written(...) a cell of its own.")
    end_of_others = max((other.line_numbers.stop for other in private.others), default=0)
    if not private.declarations or (
        private.declarations[0].statement.line_numbers.start < end_of_others
    ):
        raise ValueError(
            "Make answer(...) or written(...) the cell's last statement, on a line of its own."
        )
    if not private.declarations[0].name.strip():
        raise ValueError('Write the name out, in quotes, as in answer("test_auc").')


def holds_a_declaration(cell: NotebookNode, spellings: dict[str, str]) -> bool:
    """Whether the cell's text has a declaration in it, even one that would not run."""
    called = CALL_LINE.findall(cell.source)
    return bool(EXERCISE_LINE.search(cell.source) or spellings.keys() & called)
