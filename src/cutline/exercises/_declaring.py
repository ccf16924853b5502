"""Declare an exercise: a reference solution, some cases, and the mistakes that people make."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.exercises._results import RAISED, AnswerKey, agree, attempt, plain, printing_to

Function = Callable[..., Any]
Inputs = Sequence[tuple[Any, ...]]


@dataclass(frozen=True)
class Exercise:
    """A declared exercise. Make one with the decorator `exercise`, and call it as its solution."""

    name: str
    solution: Function
    cases: Inputs | Callable[[], Inputs]
    mistakes: Mapping[str, Function]
    needs: str
    hidden: Inputs
    points: float

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.solution(*arguments, **keywords)

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    def table(self, more_cases: Inputs = ()) -> AnswerKey:
        """All that checking needs, as plain data with no code in it."""
        cases = plain([*(self.cases() if callable(self.cases) else self.cases), *more_cases])
        if not cases or not all(isinstance(case, list) for case in cases):
            raise ValueError(
                f"Give {self.name} a list of cases, each a tuple of arguments. "
                "A single argument needs its comma, as in (5,)."
            )
        with printing_to(len), warnings.catch_warnings(action="ignore"):
            expected, *tried = (
                [attempt(function, case) for case in cases]
                for function in [self.solution, *self.mistakes.values()]
            )
        for number, result in enumerate(expected, 1):
            if isinstance(result, BaseException):
                raise ValueError(
                    f"The solution to {self.name} fails on case {number}, with {result!r}. Each "
                    "case is a tuple of arguments, and any sequence in it arrives as a list."
                ) from result
        mistakes = {}
        for message, results in zip(self.mistakes, tried, strict=True):
            mistakes[message] = [RAISED if isinstance(r, BaseException) else r for r in results]
            if agree(mistakes[message], expected):
                raise ValueError(f"No case of {self.name} shows this mistake. Add one: {message}")
        return {
            "name": self.name,
            "parameters": self.parameters,
            "cases": cases,
            "expected": expected,
            "mistakes": mistakes,
        }


def exercise(
    *,
    cases: Inputs | Callable[[], Inputs],
    mistakes: Mapping[str, Function] | None = None,
    hidden: Inputs = (),
    points: float = 1,
    needs: str = "",
    name: str = "",
) -> Callable[[Function], Exercise]:
    """Turn a reference solution, in a cell of a master notebook, into a graded exercise.

    `cases` holds a tuple of arguments a case, or is a function that makes them when they are
    needed. Sequences reach the function as lists. `mistakes` maps each message to a function that
    makes that mistake. Only the grader tries the `hidden` cases, and it gives `points` or nothing.

    An exercise runs in the page unless its solution imports more than the standard library and
    NumPy, or `needs` names something else that it needs. `name` is what the student's function is
    called, if not the same as the solution.
    """
    return lambda solution: Exercise(
        name or solution.__name__, solution, cases, mistakes or {}, needs, hidden, points
    )
