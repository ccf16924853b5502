"""Exercises whose feedback names the mistake."""

import sys
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from cutline.exercises import _chapters
from cutline.exercises._checking import AnswerKey, judge
from cutline.exercises._declaring import Exercise, Inputs, exercise

__all__ = ["check", "exercise", "grade"]


@cache
def _stock() -> dict[str, Exercise]:
    """The book's own exercises, by name."""
    modules = iter_modules(_chapters.__path__, f"{_chapters.__name__}.")
    found = [value for module in modules for value in vars(import_module(module.name)).values()]
    return {value.name: value for value in found if isinstance(value, Exercise)}


def _find(wanted: str | Exercise) -> Exercise:
    if isinstance(wanted, str) and wanted not in _stock():
        raise ValueError(f"There is no exercise {wanted!r}. Choose from {', '.join(_stock())}.")
    return _stock()[wanted] if isinstance(wanted, str) else wanted


def check(which: str | Exercise | AnswerKey) -> None:
    """Try your function on some cases, and print what is right or wrong with it.

    `which` is the name of one of the book's exercises, an exercise, or an exercise's `table()`.
    """
    table = which if isinstance(which, dict) else _find(which).table()
    passed, message = judge(sys._getframe(1).f_globals, table)
    print(message, file=sys.stdout if passed else sys.stderr)


def grade(which: str | Exercise, more_cases: Inputs = ()) -> bool:
    """For hidden tests: return True if the answer passes these cases too, or else raise."""
    passed, message = judge(sys._getframe(1).f_globals, _find(which).table(more_cases))
    if not passed:
        raise AssertionError(message)
    return True
