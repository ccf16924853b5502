"""Call a function on a case, and compare what it gives with what is expected.

This file and _checking.py need only the standard library, so that they can run in a page.
"""

import contextlib
import copy
import io
import math
import numbers
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

# An exercise's name, parameters, cases, expected results and mistakes' results. It holds no code.
AnswerKey = dict[str, Any]
RAISED = "<raised an exception>"
MOST_OUTPUT = 10_000


def plain(value: Any) -> Any:
    """Numbers, text, lists and dictionaries only, so that the form of an answer does not matter."""
    if hasattr(value, "tolist"):  # NumPy and pandas.
        value = value.tolist()
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        return float(value)  # type: ignore[arg-type]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):  # A set has no order of its own.
        return sorted(map(plain, value), key=repr)
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [plain(item) for item in value]
    return str(value)


def agree(got: Any, expected: Any, tolerance: float = 1e-6, scale: float = 1) -> bool:
    if isinstance(expected, list):
        fits = isinstance(got, list) and len(got) == len(expected)
        return fits and all(
            agree(g, e, tolerance, scale) for g, e in zip(got, expected, strict=True)
        )
    if isinstance(expected, dict):
        fits = isinstance(got, dict) and got.keys() == expected.keys()
        return fits and all(agree(got[key], e, tolerance, scale) for key, e in expected.items())
    if isinstance(expected, int | float) and isinstance(got, int | float):
        if not (abs(got) <= sys.float_info.max >= abs(expected)):  # NaN, infinite or vast.
            return got == expected or (got != got and expected != expected)
        if 1e-12 < abs(expected) < 1e-4:  # Otherwise 0 would pass for a tiny answer.
            tolerance *= abs(expected) / 1e-4
        return math.isclose(got, expected * scale, abs_tol=tolerance)
    return bool(got == expected)


def attempt(function: Callable[..., Any], arguments: Iterable[Any]) -> Any:
    """What the function returns, or the exception that it raises."""
    try:
        return plain(function(*copy.deepcopy(arguments)))
    except (Exception, SystemExit) as error:
        return error


class Shortened(io.TextIOBase):
    """Passes text on until there is too much to read, and then drops it."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show, self._room = show, MOST_OUTPUT

    def write(self, text: str) -> int:
        if len(text) > self._room >= 0:
            self._show(f"{text[: self._room]}\n(The rest of the output is not shown.)\n")
        elif self._room >= 0:
            self._show(text)
        self._room -= len(text)
        return len(text)


@contextlib.contextmanager
def printing_to(show: Callable[[str], object]) -> Iterator[None]:
    """Printing is never a fault, however much there is and whichever stream it goes to."""
    output: Any = Shortened(show)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        yield
