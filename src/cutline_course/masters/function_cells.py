"""Write the answer cell for a function that `@exercise` declares."""

import ast
import re
import textwrap
from typing import cast

from cutline_course.masters.statements import Statement, needed_for
from cutline_course.sources.reading_code import names_used

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
# The lines from "    ### BEGIN SOLUTION" to "    ### END SOLUTION".
SOLUTION_REGION = re.compile(
    rf"^(?P<indent> *){BEGIN}[^\n]*\n(?P<solution>.*?){END}", re.MULTILINE | re.DOTALL
)


def function_cell(solution: Statement, name: str, helpers: list[Statement]) -> str:
    """An nbgrader solution cell that stands alone, with the helpers that the function needs.

    What students need goes above the function. The rest goes inside its solution.
    """
    node = cast(ast.FunctionDef, solution.node)
    heading, body = _heading_and_body(solution.undecorated)
    heading = heading.replace(node.name, name, 1)
    if BEGIN not in body:
        indent = body[: len(body) - len(body.lstrip())]
        body = f"{indent}{BEGIN}\n{body}\n{indent}{END}"

    starter = SOLUTION_REGION.sub(r"\g<indent>pass", body)
    for_starter = needed_for(names_used(f"{heading}\n{starter}"), helpers)
    imports, above, inside = [], [], []
    for helper in needed_for(names_used(f"{heading}\n{body}"), helpers):
        # An `import *` is taken to be needed by all code, so it is no sign of what students need.
        students_need_it = helper in for_starter and not helper.imports_everything
        if helper.is_common_import or (helper.is_import and students_need_it):
            imports.append(helper.text)
        elif students_need_it:
            above.append(helper.text)
        else:
            inside.append(helper.text)
    function = f"{heading}\n{_with_helpers_inside(body, inside)}"
    parts = ["\n".join(dict.fromkeys(imports)), *above, function]
    return "\n\n\n".join(part for part in parts if part)


def _with_helpers_inside(body: str, helpers: list[str]) -> str:
    """The body, with the helpers at the start of its first solution region."""
    region = SOLUTION_REGION.search(body)
    if region is None:
        return body  # Its markers do not pair up, which nbgrader will say.
    start = region.start("solution")
    code = "".join(f"{helper}\n\n" for helper in helpers)
    return body[:start] + textwrap.indent(code, region["indent"]) + body[start:]


def _heading_and_body(function: str) -> tuple[str, str]:
    """A function's `def` and docstring, and the rest of it."""
    node = cast(ast.FunctionDef, ast.parse(function).body[0])
    first, lines = node.body[0], function.splitlines()
    shares_a_line_with_def = lines[first.lineno - 1][: first.col_offset].strip()
    if shares_a_line_with_def:
        return _heading_and_body(ast.unparse(node))
    if ast.get_docstring(node) is not None:
        end = first.end_lineno or first.lineno
    else:
        end = first.lineno - 1
        while _is_blank_or_comment(lines[end - 1]):  # Those belong to the solution.
            end -= 1
    return "\n".join(lines[:end]), "\n".join(lines[end:]).strip("\n")


def _is_blank_or_comment(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")
