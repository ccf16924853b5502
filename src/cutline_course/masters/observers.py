"""Pack an `observe` function into an answer key, so that it runs in a student's notebook."""

import ast
from typing import Any

from cutline.exercises._packing import pack_variable
from cutline.exercises._plain import Incomparable
from cutline_course.masters.declarations import Declaration
from cutline_course.masters.statements import Statement
from cutline_course.sources.reading_code import names_used


def pack_observer(
    declaration: Declaration,
    names: dict[str, Any],
    statements: list[Statement],
    students_have: set[str],
    not_solution: set[Statement],
) -> dict[str, Any]:
    """The source of `observe`, and what it needs.

    It borrows from a student's notebook whatever they were given or asked for. Any other function
    that it uses goes with it as code, and any other variable as data. `statements` is the master's
    code so far, and `names` what that has made.
    """
    name, expression = declaration.name, declaration.keyword("observe")
    if expression is None:
        raise ValueError(f"Write out observe=... in the declaration of {name}.")
    source = ast.unparse(expression)
    helpers: set[Statement] = set()
    borrows, variables = [], {}
    waiting = names_used(source)
    seen: set[str] = set()
    while unseen := sorted((waiting & names.keys()) - seen):
        used = unseen[0]
        seen.add(used)
        maker = next((s for s in reversed(statements) if used in s.makes), None)
        if used == name:
            raise ValueError(f"The observe of {name} uses {name} itself. Use its argument instead.")
        if maker and maker.is_common_import:
            helpers.add(maker)
        elif used in students_have:
            borrows.append(used)
        elif maker and maker.is_definition:
            _require_no_solution(maker in not_solution, name, used)
            helpers.add(maker)
            waiting |= maker.uses
        else:
            variables[used] = _as_data(names[used], name, used)
    code = "\n".join(ast.unparse(s.node) for s in statements if s in helpers)
    return {"source": source, "helpers": code, "borrows": borrows, "variables": variables}


def _require_no_solution(is_safe: bool, name: str, used: str) -> None:
    if not is_safe:
        raise ValueError(
            f"The observe of {name} uses {used}, which is part of a solution. Students can read "
            "observe, so give it a function of its own."
        )


def _as_data(value: Any, name: str, used: str) -> Any:
    try:
        return pack_variable(value)
    except Incomparable as error:
        raise ValueError(
            f"The observe of {name} uses {used}, which is {error} that students do not have. "
            f'Make it in a cell that they get, or ask for it first with answer("{used}").'
        ) from None
