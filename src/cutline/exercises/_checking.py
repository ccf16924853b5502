"""Try a student's function against a table of cases, and say what is wrong with it.

This file imports only the standard library, and nothing of Cutline, so that it can run in a page.
"""

import contextlib
import copy
import inspect
import math
import numbers
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

AnswerKey = dict[str, Any]
RAISED = "<raised an exception>"

_short = reprlib.Repr()
_short.maxlist = _short.maxtuple = 24


class Verdict(NamedTuple):
    """The first line of `message` is the diagnosis. Any more shows an input that fails."""

    passed: bool
    message: str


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
        return math.isclose(got, expected * scale, abs_tol=tolerance)
    return bool(got == expected)


def attempt(function: Callable[..., Any], arguments: Iterable[Any]) -> Any:
    """What the function returns, or the exception that it raises."""
    try:
        # nbgrader takes anything on stderr for a failure, even a harmless warning.
        with contextlib.redirect_stderr(sys.stdout):
            return plain(function(*copy.deepcopy(arguments)))
    except (Exception, SystemExit) as error:
        return error


def judge(namespace: Mapping[str, Any], table: AnswerKey) -> Verdict:
    """Judge the function that the table names."""
    name, cases = table["name"], table["cases"]
    header = f"def {name}({', '.join(table['parameters'])}):"
    function = namespace.get(name)
    if function is None:
        return Verdict(False, f"There is no {name} yet. Run the code that starts `{header}` first.")
    try:
        inspect.signature(function).bind(*table["parameters"])
    except (TypeError, ValueError):
        return Verdict(False, f"{name} must be a function that starts `{header}`")

    results = [attempt(function, arguments) for arguments in cases]
    wrong = [n for n, got in enumerate(results) if not agree(got, table["expected"][n])]
    if not wrong:
        return Verdict(True, f"Right: {name} passes all {len(cases)} cases.")
    if any(isinstance(got, NotImplementedError) for got in results):
        return Verdict(
            False, "Not attempted yet. Replace `raise NotImplementedError()` with your code."
        )

    diagnosis, showing = _known_mistake(results, table, wrong)
    index = min(showing or wrong, key=lambda n: len(repr(cases[n])))
    got, expected = results[index], table["expected"][index]
    inputs = zip(table["parameters"], cases[index], strict=True)
    call = f"{name}({', '.join(f'{key}={_short.repr(value)}' for key, value in inputs)})"
    outcome = _describe_error(got, function) if isinstance(got, BaseException) else _shown(got)
    diagnosis = diagnosis or _diagnose(got, expected, results, table["expected"])
    return Verdict(
        False, f"{diagnosis}\n  {call}\n  expected: {_shown(expected)}\n  got:      {outcome}"
    )


def _known_mistake(results: list[Any], table: AnswerKey, wrong: list[int]) -> tuple[str, list[int]]:
    """The declared mistake that these results match, and the cases that show it."""
    seen = [RAISED if isinstance(got, BaseException) else got for got in results]
    ran = any(got != RAISED for got in seen)
    # People handle the edge cases in their own ways, so a second pass sets those aside.
    for excused in ([], [RAISED, math.nan]):
        for message, theirs in table["mistakes"].items():
            compared = [
                n
                for n, (result, right) in enumerate(zip(theirs, table["expected"], strict=True))
                if not any(agree(one, e) for one in (seen[n], result, right) for e in excused)
            ]
            showing = [n for n in wrong if n in compared]
            if ran and showing and all(agree(seen[n], theirs[n]) for n in compared):
                return message, showing
    return "", []


def _diagnose(got: Any, expected: Any, results: list[Any], wanted: list[Any]) -> str:
    if isinstance(got, ZeroDivisionError):
        return "Your code divides by zero here. What should it do when there is nothing to count?"
    if isinstance(got, BaseException):
        return "Your code stops with an error."
    if got is None:
        return "Your function gives back nothing here. It needs a `return`; printing is not enough."
    if _shape(got) != _shape(expected):
        return f"The answer should be {_shape(expected)}, but yours is {_shape(got)}."
    if agree(results, wanted, scale=100):
        return "That is a percentage. Return a share from 0 to 1."
    if agree(results, wanted, tolerance=0.0051):
        return "Very close. If you round the result, return it unrounded."
    if all(agree(result, got) for result in results):
        return "Your function gives the same answer whatever it is given. Work from its arguments."
    return "Not right yet. Try this case by hand."


def _shape(value: Any) -> str:
    if isinstance(value, list):
        return f"a sequence of {len(value)} value{'s' * (len(value) != 1)}"
    if isinstance(value, dict):
        return f"a dictionary with the keys {', '.join(sorted(value))}"
    return "text" if isinstance(value, str) else "a single number"


def _shown(value: Any) -> str:
    def rounded(item: Any) -> Any:
        if isinstance(item, list):
            return [rounded(part) for part in item]
        return round(item, 6) if isinstance(item, float) else item

    return _short.repr(rounded(value))


def _describe_error(error: BaseException, function: Any) -> str:
    """The error, and the last line of the student's own code that it passed through."""
    filename = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename == filename and f.line
    ]
    where = f"\n  in line:  {own[-1].line}" if own else ""
    return f"{type(error).__name__}: {str(error)[:300]}{where}"
