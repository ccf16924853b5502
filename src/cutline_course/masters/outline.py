"""What a master's code says before it is run: what is declared, and which code serves what."""

from functools import cached_property

from nbformat import NotebookNode

from cutline_course.masters.declarations import (
    Declaration,
    is_private,
    read_private_cell,
    spellings_of_calls,
)
from cutline_course.masters.statements import Statement, needed_for
from cutline_course.sources.reading_code import names_made, names_used


class Outline:
    """Cells go by their numbers, from 1. A given cell is one that students get as it is."""

    def __init__(self, cells: list[NotebookNode]) -> None:
        self.cells = cells
        self.spellings = spellings_of_calls(cells)
        self.private = {
            number: read_private_cell(cell, self.spellings)
            for number, cell in enumerate(cells, 1)
            if is_private(cell, self.spellings)
        }

    @property
    def declarations(self) -> list[Declaration]:
        return [one for cell in self.private.values() for one in cell.declarations]

    @property
    def declared_names(self) -> set[str]:
        return {declaration.name for declaration in self.declarations}

    def used_by_given_cells(self, after: int = 0) -> set[str]:
        """The names that the given cells below this one use, and that must be made above them."""
        used: set[str] = set()
        made: set[str] = set()
        for number, cell in enumerate(self.cells[after:], after + 1):
            if number in self.private:
                made |= {declaration.name for declaration in self.private[number].declarations}
            elif cell.cell_type == "code":
                made |= names_made(cell.source)
                used |= names_used(cell.source) - made
        return used

    def variables_wanted_later(self, number: int) -> set[str]:
        """The variables of this cell's solution that a later given cell cannot do without."""
        statements = [
            s for s in self.private[number].others if not (s.is_import or s.is_definition)
        ]
        made = set().union(*(statement.makes for statement in statements))
        return made & self.used_by_given_cells(after=number)

    @cached_property
    def only_for_declarations(self) -> set[Statement]:
        """The imports, functions and values that declarations use and solutions do not.

        They make the mistakes and the observers, and are left out when a solution is shown.
        """
        statements = [statement for cell in self.private.values() for statement in cell.others]
        declarations_use = set().union(*(one.uses for one in self.declarations))
        candidates = [s for s in needed_for(declarations_use, statements) if s.only_binds_names]
        for_solutions = needed_for(self._used_by_solutions(apart_from=candidates), candidates)
        return set(candidates) - set(for_solutions)

    def _used_by_solutions(self, apart_from: list[Statement]) -> set[str]:
        used = self.declared_names | self.used_by_given_cells()
        for cell in self.private.values():
            if cell.has_functions:
                functions = [declaration.statement for declaration in cell.declarations]
                used.update(*(names_used(function.undecorated) for function in functions))
            else:
                used.update(*(s.uses for s in cell.others if s not in apart_from))
        return used
