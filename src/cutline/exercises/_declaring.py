"""Declare an exercise: a reference solution, some cases, and the mistakes that people make."""

import inspect
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.exercises._results import RAISED, AnswerKey, agree, attempt, plain, printing_to

Function = Callable[..., Any]
Inputs = Sequence[tuple[Any, ...]]


def _made(cases: Inputs | Callable[[], Inputs]) -> Inputs:
    return cases() if callable(cases) else cases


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
        found = inspect.signature(self.solution).parameters.values()
        return [one.name for one in found if one.kind <= one.VAR_POSITIONAL]

    def table(self, more_cases: Inputs = ()) -> AnswerKey:
        """All that checking needs, as plain data with no code in it."""
        cases = plain([*_made(self.cases), *more_cases])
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

    def require_fair(self) -> None:
        """Refuse an exercise that a right answer could fail."""
        if not (isinstance(self.points, int | float) and self.points >= 0):
            raise ValueError(f"The points of {self.name} must be a number, such as 2.")
        written = [*_made(self.cases), *self.hidden]
        for number, case in enumerate(written, 1):
            with printing_to(len), warnings.catch_warnings(action="ignore"):
                meant, got = attempt(self.solution, case), attempt(self.solution, plain(case))
            if isinstance(meant, BaseException):
                continue  # `table` says why, if it matters.
            if " object at 0x" in repr(meant):
                raise ValueError(f"{self.name} must return numbers, text or collections of them.")
            if not agree(got, meant):
                raise ValueError(
                    f"{self.name} gives {meant!r} on case {number} as written, but {got!r} on what "
                    "students get. There, arrays and tables are lists, and a dictionary's keys are "
                    "text. Convert them in the function, as with np.asarray. Seed any randomness."
                )


def exercise(
    *,
    cases: Inputs | Callable[[], Inputs],
    mistakes: Mapping[str, Function] | None = None,
    hidden: Inputs | Callable[[], Inputs] = (),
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
    secret, known = _made(hidden), dict(mistakes or {})
    return lambda solution: Exercise(
        name or solution.__name__, solution, cases, known, needs, secret, points
    )
