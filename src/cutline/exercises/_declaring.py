"""Declare an exercise: a reference solution, some cases, and the mistakes that people make."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.exercises._checking import RAISED, AnswerKey, agree, attempt, plain

Function = Callable[..., Any]
Inputs = Sequence[tuple[Any, ...]]


@dataclass(frozen=True)
class Exercise:
    """A declared exercise. Make one with the decorator `exercise`."""

    name: str
    solution: Function
    cases: Inputs | Callable[[], Inputs]
    mistakes: Mapping[str, Function]
    needs: str

    def table(self, more_cases: Inputs = ()) -> AnswerKey:
        """All that checking needs, as plain data with no code in it."""
        cases = plain([*(self.cases() if callable(self.cases) else self.cases), *more_cases])
        expected = [attempt(self.solution, case) for case in cases]
        for result in expected:
            if isinstance(result, BaseException):
                raise ValueError(f"The solution to {self.name} fails on a case.") from result
        mistakes = {}
        for message, mistake in self.mistakes.items():
            results = [attempt(mistake, case) for case in cases]
            mistakes[message] = [RAISED if isinstance(r, BaseException) else r for r in results]
            if agree(mistakes[message], expected):
                raise ValueError(f"No case of {self.name} shows this mistake. Add one: {message}")
        return {
            "name": self.name,
            "parameters": list(inspect.signature(self.solution).parameters),
            "cases": cases,
            "expected": expected,
            "mistakes": mistakes,
        }


def exercise(
    *,
    cases: Inputs | Callable[[], Inputs],
    mistakes: Mapping[str, Function],
    needs: str = "",
    name: str = "",
) -> Callable[[Function], Exercise]:
    """Turn a reference solution into an exercise.

    `cases` holds a tuple of arguments a case, or is a function that makes them when they are
    needed. Sequences reach the function as lists. `mistakes` maps each message to a function that
    makes that mistake. `needs` names any library that a solution imports, and `name` is what the
    student's function is called, if not the same as the solution.
    """
    return lambda solution: Exercise(name or solution.__name__, solution, cases, mistakes, needs)
