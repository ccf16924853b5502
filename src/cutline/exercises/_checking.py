"""Try a student's function against an answer key, and say what is wrong with it."""

import difflib
import inspect
import math
import sys
import traceback
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from cutline.exercises._results import RAISED, AnswerKey, agree, attempt, printing_to

MISSING = "There is no function"
UNTOUCHED = "Not attempted yet"


class Verdict(NamedTuple):
    """The first line of `message` is the diagnosis. Any more shows an input that fails."""

    passed: bool
    message: str


def judge(namespace: Mapping[str, Any], key: AnswerKey) -> Verdict:
    """Judge the function that the key names."""
    name, cases = key["name"], key["cases"]
    if fault := _not_ready(namespace, name, key["parameters"], cases):
        return Verdict(False, fault)
    function = namespace[name]
    with printing_to(sys.stdout.write):
        results = [attempt(function, arguments) for arguments in cases]
    wrong = [n for n, got in enumerate(results) if not agree(got, key["expected"][n])]
    if not wrong:
        count = f"all {len(cases)} cases" if len(cases) > 1 else "its case"
        return Verdict(True, f"Right: {name} passes {count}.")

    diagnosis, showing = _known_mistake(results, key, wrong)
    index = min(showing or wrong, key=lambda n: len(repr(cases[n])))
    got, expected = results[index], key["expected"][index]
    inputs = zip_longest(key["parameters"][: len(cases[index])], cases[index])
    call = f"{name}({', '.join(f'{p}={v!r}' if p else repr(v) for p, v in inputs)})"
    outcome = _describe_error(got, function) if isinstance(got, BaseException) else _shown(got)
    if not diagnosis and isinstance(got, BaseException):
        diagnosis = _diagnose_error(got, namespace)
    diagnosis = diagnosis or _diagnose(got, expected, results, key["expected"])
    return Verdict(
        False, f"{diagnosis}\n  {call}\n  expected: {_shown(expected)}\n  got:      {outcome}"
    )


def _starter() -> None:
    raise NotImplementedError()


def _not_ready(
    namespace: Mapping[str, Any], name: str, parameters: list[str], cases: list[Any]
) -> str:
    """Why there is nothing to try yet, if so."""
    header = f"`def {name}({', '.join(parameters)}):`"
    function = namespace.get(name)
    untouched = inspect.isfunction(function) and (
        (function.__code__.co_code, function.__code__.co_names)
        == (_starter.__code__.co_code, _starter.__code__.co_names)
    )
    if name not in namespace or untouched:
        own = {
            other.lower(): other
            for other, value in namespace.items()
            if other != name and getattr(value, "__globals__", None) is namespace
        }
        if close := difflib.get_close_matches(name.lower(), own, 1, cutoff=0.78):
            return f"You wrote `{own[close[0]]}`, but the check needs `{name}`. Mend the spelling."
        if untouched:
            return f"{UNTOUCHED}. Replace `raise NotImplementedError()` with your code."
        return f"{MISSING} `{name}` yet. Run the code that starts {header} first."
    if not callable(function):
        return (
            f"`{name}` must be a function that starts {header}, but a line such as `{name} = ...` "
            "has replaced it. Give that variable another name."
        )
    try:
        inspect.signature(function).bind(*max(cases, key=len))
    except (TypeError, ValueError):
        return f"`{name}` must be a function that starts {header}"
    return ""


def _known_mistake(results: list[Any], key: AnswerKey, wrong: list[int]) -> tuple[str, list[int]]:
    """The declared mistake that these results match, and the cases that show it."""
    seen = [RAISED if isinstance(got, BaseException) else got for got in results]
    ran = any(got != RAISED for got in seen)
    # People handle the edge cases in their own ways, so a second pass sets those aside.
    for excused in ([], [RAISED, math.nan]):
        for message, theirs in key["mistakes"].items():
            compared = [
                n
                for n, (result, right) in enumerate(zip(theirs, key["expected"], strict=True))
                if not any(agree(one, e) for one in (seen[n], result, right) for e in excused)
            ]
            showing = [n for n in wrong if n in compared]
            # A match on a few cases alone may be luck.
            enough = ran and showing and 2 * len(compared) > len(seen)
            if enough and all(agree(seen[n], theirs[n]) for n in compared):
                return message, showing
    return "", []


def _diagnose_error(error: BaseException, namespace: Mapping[str, Any]) -> str:
    if isinstance(error, NotImplementedError):
        return (
            "Your code runs on into the line `raise NotImplementedError()`. Delete that line, "
            "and `return` your answer."
        )
    if isinstance(error, ZeroDivisionError):
        return "Your code divides by zero here. What should it do when there is nothing to count?"
    if isinstance(error, TypeError) and "not callable" in str(error):
        line = traceback.extract_tb(error.__traceback__)[-1].line or ""
        for name in dir(sys.modules["builtins"]):
            if f"{name}(" in line and not callable(namespace.get(name, print)):
                return (
                    f"A line such as `{name} = ...` has hidden Python's own `{name}`. Give that "
                    "variable another name. In a notebook, then restart the kernel."
                )
    return "Your code stops with an error."


def _diagnose(got: Any, expected: Any, results: list[Any], wanted: list[Any]) -> str:
    if all(result is None or isinstance(result, BaseException) for result in results):
        return "Your function gives back nothing here. It needs a `return`; printing is not enough."
    if agree(_none_as_nan(got), expected):
        return 'This gives `None` where the result is undefined. Return `float("nan")` there.'
    if got is None:
        return "Your function gives back nothing for this case. Does every branch have a `return`?"
    if _shape(got) != _shape(expected):
        return f"The answer should be {_shape(expected)}, but yours is {_shape(got)}."
    if agree(results, wanted, scale=100):
        return "That is a percentage. Return a proportion from 0 to 1."
    if agree(results, wanted, tolerance=0.0051):
        return "Very close. Round as the task says, or else return the result unrounded."
    if len(results) > 1 and all(agree(result, got) for result in results):
        return "Your function gives the same answer whatever it is given. Work from its arguments."
    return "Not right yet. Read the task again, and follow your code through this case."


def _none_as_nan(value: Any) -> Any:
    if isinstance(value, list):
        return [_none_as_nan(item) for item in value]
    return math.nan if value is None else value


def _shape(value: Any) -> str:
    if isinstance(value, list):
        return f"a sequence of {len(value)} value{'s' * (len(value) != 1)}"
    if isinstance(value, dict):
        return f"a dictionary with the keys {', '.join(sorted(value))}"
    return "text" if isinstance(value, str) else "a single number"


def _shown(value: Any) -> str:
    if isinstance(value, list):
        more = f", and {len(value) - 1000:,} more" if len(value) > 1000 else ""
        return f"[{', '.join(map(_shown, value[:1000]))}{more}]"
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number with over 40 digits"
    return repr(round(value, 6) if isinstance(value, float) and abs(value) > 1e-4 else value)


def _describe_error(error: BaseException, function: Any) -> str:
    """The error, and the last line of the student's own code that it passed through."""
    names = getattr(function, "__globals__", None)
    frames = traceback.walk_tb(error.__traceback__)
    own = traceback.StackSummary.extract(f for f in frames if f[0].f_globals is names)
    where = f"\n  in line:  {own[-1].line}" if own and own[-1].line else ""
    return f"{type(error).__name__}: {str(error)[:300]}{where}"
