"""Write the answer cell for a variable that `answer` declares, or a drawing that `written` does."""

import re

from cutline_course.masters.declarations import PrivateCell
from cutline_course.masters.function_cells import BEGIN, END, SOLUTION_REGION
from cutline_course.masters.statements import Statement, needed_for
from cutline_course.sources.reading_code import names_made

YOUR_CODE = "# YOUR CODE HERE"
# Three or more blank lines, as in "a\n\n\n\nb".
WIDE_GAP = re.compile(r"\n{4,}")


def variable_cell(cell: PrivateCell, left_out: set[Statement], helpers: list[Statement]) -> str:
    """An nbgrader solution cell with the cell's solution, and the earlier helpers that it needs.

    It is empty if nothing is left of the cell once its declaration and `left_out` are gone.
    """
    [declaration] = cell.declarations
    kept = [statement for statement in cell.others if statement not in left_out]
    if not kept:
        return ""
    dropped = [declaration.statement, *(s for s in cell.others if s in left_out)]
    solution = _without(dropped, declaration.statement.cell_lines)
    if BEGIN not in solution:
        solution = f"{BEGIN}\n{solution}\n{END}"

    used = set().union(*(statement.uses for statement in kept))
    made = set().union(*(statement.makes for statement in kept))
    borrowed = dict.fromkeys(helper.text for helper in needed_for(used - made, helpers))
    if not borrowed:
        return solution
    helpers_region = "\n".join([BEGIN, *borrowed, ""])
    if solution.startswith(BEGIN):
        return helpers_region + solution.removeprefix(BEGIN)
    return f"{helpers_region}{END}\n{solution}"


def _without(statements: list[Statement], lines: list[str]) -> str:
    """A cell less these statements, and less the comments directly above each."""
    gone: set[int] = set()
    for statement in statements:
        gone.update(statement.line_numbers)
        above = statement.line_numbers.start - 1
        while above >= 0 and lines[above].startswith("#") and lines[above] not in (BEGIN, END):
            gone.add(above)
            above -= 1
    text = "\n".join(line for number, line in enumerate(lines) if number not in gone)
    return WIDE_GAP.sub("\n\n\n", text).strip("\n")


def variable_starter(solution_cell: str, asked_for: list[str]) -> str:
    """The cell that students get, with `name = ...` for each name that is asked for."""
    unmade = [name for name in asked_for if name not in names_made(solution_cell)]

    def placeholder(region: re.Match[str]) -> str:
        indent = region["indent"]
        if indent:  # It is the body of a loop or a function, which cannot be empty.
            return f"{indent}...  {YOUR_CODE}"
        names = [name for name in asked_for if name in names_made(region["solution"])]
        lines = [f"{name} = ..." for name in names]
        return "\n".join(lines) or YOUR_CODE

    starter = SOLUTION_REGION.sub(placeholder, solution_cell)
    # The solution only changes these, as `model.fit(X, y)` does, so `= ...` would wipe them.
    reminders = [f"# The check looks at {name}." for name in unmade]
    return "\n".join([*reminders, starter])
