"""Judge a student's function or variable by an answer key.

This module and those that it imports need only the standard library, so that they run in a page.
"""

import difflib
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cutline.exercises._comparing import (
    TOLERANCE,
    Difference,
    agree,
    can_stand_for,
    first_difference,
    within,
)
from cutline.exercises._diagnosing import (
    declared_mistake,
    describe,
    diagnose_error,
    diagnose_nothing,
    diagnose_numbers,
    diagnose_observed,
    diagnose_order,
    diagnose_shape,
)
from cutline.exercises._packing import unpack
from cutline.exercises._plain import PLOT, SERIES, TABLE, form_of, form_of_any
from cutline.exercises._results import AnswerKey, Unobservable, attempt, printing_to, view_for
from cutline.exercises._showing import show_call, show_difference, show_error, show_value

NO_FUNCTION, NO_VARIABLE = "There is no function", "There is no variable"
UNTOUCHED = "Not attempted yet"
NOT_MADE = (NO_FUNCTION, NO_VARIABLE, UNTOUCHED)  # How such a verdict's message starts.
LONG = 200  # Characters in a result that is easy to read whole.

Namespace = Mapping[str, Any]


class Verdict(NamedTuple):
    """The first line of `message` is the diagnosis. Any more shows where the answer fails."""

    passed: bool
    message: str


def judge(namespace: Namespace, key: AnswerKey) -> Verdict:
    """Judge the function or the variable that the key names."""
    is_function = "cases" in key
    why_not = _function_not_ready if is_function else _variable_not_ready
    if reason := why_not(namespace, key):
        return Verdict(False, reason)
    with printing_to(sys.stdout.write):
        return _judge_function(namespace, key) if is_function else _judge_variable(namespace, key)


def _judge_function(namespace: Namespace, key: AnswerKey) -> Verdict:
    name, cases, expected = key["name"], key["cases"], key["expected"]
    tolerance, view = key.get("tolerance", TOLERANCE), view_for(key, namespace)
    results = [attempt(namespace[name], unpack(case), view) for case in cases]
    wrong = [n for n, got in enumerate(results) if not agree(got, expected[n], tolerance)]
    if not wrong:
        count = f"all {len(cases)} cases" if len(cases) > 1 else "its case"
        return Verdict(True, f"Right: {name} passes {count}.")

    mistake, showing = declared_mistake(results, expected, key["mistakes"], tolerance)
    shortest = min(showing or wrong, key=lambda n: len(repr(cases[n])))
    diagnosis = (
        mistake
        or diagnose_nothing(results[shortest], expected[shortest], results)
        or _diagnose(results, shortest, key, namespace)
        or _diagnose_constant(results)
        or "Not right yet. Read the task again, and follow your code through this case."
    )
    call = show_call(name, key["parameters"], cases[shortest])
    evidence = _evidence(results[shortest], expected[shortest], key, namespace[name])
    return Verdict(False, f"{diagnosis}\n  {call}\n{evidence}")


def _judge_variable(namespace: Namespace, key: AnswerKey) -> Verdict:
    name = key["name"]
    if "expected" not in key:
        return _judge_form(name, namespace[name], key["form"])
    [expected], tolerance = key["expected"], key["tolerance"]
    got = attempt(lambda: namespace[name], (), view_for(key, namespace))
    if agree(got, expected, tolerance):
        return Verdict(True, f"Right: {name} passes its check.")

    mistake, _ = declared_mistake([got], [expected], key["mistakes"], tolerance)
    form = _judge_form(name, namespace[name], key["form"])
    # If `observe` could use the answer, its form is not the trouble.
    was_observed = "observe" in key and not isinstance(got, BaseException)
    wrong_form = "" if form.passed or was_observed else form.message
    if key["secret"]:
        return Verdict(False, mistake or wrong_form or f"`{name}` is not right.")
    diagnosis = (
        mistake
        or wrong_form
        or _diagnose([got], 0, key, namespace)
        or f"`{name}` is not right yet. Read the task again, and look at each step of your code."
    )
    return Verdict(False, f"{diagnosis}\n{_evidence(got, expected, key, None)}")


def _judge_form(name: str, value: Any, wanted: str) -> Verdict:
    form = form_of_any(value)
    if can_stand_for(form, wanted):
        return Verdict(True, f"{name} has the right form. Only the grader can check its value.")
    advice = " Keep the Axes, as `fig, ax = plt.subplots()` does." if wanted == PLOT else ""
    return Verdict(False, f"`{name}` should be {wanted}, but yours is {form}.{advice}")


def _diagnose(results: list[Any], case: int, key: AnswerKey, namespace: Namespace) -> str:
    """What the results show to be wrong, going by the case at this position. It may be empty."""
    got, expected, tolerance = results[case], key["expected"], key.get("tolerance", TOLERANCE)
    if isinstance(got, BaseException):
        return diagnose_error(got, expected[case], namespace)
    difference = _difference(got, expected[case], key)
    if "observe" in key:
        return diagnose_order(got, expected[case], tolerance) or diagnose_observed(
            difference, expected[case]
        )
    return (
        diagnose_shape(difference, expected)
        or diagnose_order(got, expected[case], tolerance)
        or diagnose_numbers(results, expected, tolerance)
        or _diagnose_cell(difference, expected[case])
    )


def _diagnose_cell(difference: Difference, expected: Any) -> str:
    if difference.place and not isinstance(expected, list):
        return f"The first value that is not right is at {', '.join(difference.place)}."
    return ""


def _diagnose_constant(results: list[Any]) -> str:
    if len(results) > 1 and all(agree(result, results[0]) for result in results):
        return "Your function gives the same answer in every case. Follow it through this one."
    return ""


def _difference(got: Any, expected: Any, key: AnswerKey) -> Difference:
    found = first_difference(got, expected, within(key.get("tolerance", TOLERANCE)))
    assert found is not None
    return found


def _evidence(got: Any, expected: Any, key: AnswerKey, function: Any) -> str:
    """The lines that show what was expected and what came."""
    is_table = form_of(expected) in (SERIES, TABLE)
    # A function's result is read beside its case, so it is shown whole however long it is.
    is_short = "cases" in key or len(show_value(expected)) < LONG
    whole = is_short and not is_table and "observe" not in key
    if isinstance(got, Unobservable):
        return f"  the check stopped with {show_error(got.__cause__ or got, None)}"
    if isinstance(got, BaseException):
        wanted = show_value(expected) if whole else key.get("form") or describe(expected)
        return f"  expected: {wanted}\n  got:      {show_error(got, function)}"
    return show_difference(got, expected, _difference(got, expected, key), whole=whole)


def _function_not_ready(namespace: Namespace, key: AnswerKey) -> str:
    """Why there is no function to try yet. It is empty if there is one."""
    name = key["name"]
    header = f"`def {name}({', '.join(key['parameters'])}):`"
    function = namespace.get(name)
    if name not in namespace or _is_starter(function):
        own = [n for n, f in namespace.items() if getattr(f, "__globals__", None) is namespace]
        if advice := _spelling_advice(name, own):
            return advice
        if name in namespace:
            return f"{UNTOUCHED}. Replace `raise NotImplementedError()` with your code."
        return f"{NO_FUNCTION} `{name}` yet. Run the code that starts {header} first."
    if not callable(function):
        return (
            f"`{name}` must be a function that starts {header}, but a line such as `{name} = ...` "
            "has replaced it. Give that variable another name."
        )
    try:
        inspect.signature(function).bind(*max(key["cases"], key=len))
    except (TypeError, ValueError):
        return f"`{name}` must be a function that starts {header}"
    return ""


def _starter() -> None:
    raise NotImplementedError()


def _is_starter(function: Any) -> bool:
    if not inspect.isfunction(function):
        return False
    own, starter = function.__code__, _starter.__code__
    return own.co_code == starter.co_code and own.co_names == starter.co_names


def _variable_not_ready(namespace: Namespace, key: AnswerKey) -> str:
    """Why there is no value to judge yet. It is empty if there is one."""
    name = key["name"]
    # The name may mean an imported function, as `auc` does after `from sklearn.metrics import *`.
    is_a_function = inspect.isroutine(namespace.get(name)) and key["form"] != "a function"
    if namespace.get(name, ...) is ... or is_a_function:
        # The notebook asks for other names too, and none of those is a slip for this one.
        asked_for = key.get("other_names", [])
        variables = [n for n, value in namespace.items() if not inspect.isroutine(value)]
        own = [n for n in variables if n not in asked_for and not n.startswith("_")]
        if advice := _spelling_advice(name, own):
            return advice
    if name not in namespace:
        return f"{NO_VARIABLE} `{name}` yet. Run the code that gives it a value first."
    if namespace[name] is ...:
        return f"{UNTOUCHED}. Replace the `...` after `{name} =` with your code."
    if isinstance(namespace[name], Iterator):
        return f"`{name}` can be read only once. Keep its values, with `list(...)`."
    return ""


def _spelling_advice(name: str, others: Iterable[str]) -> str:
    """What to say if one of these names looks like a slip for the one that is wanted."""
    others = [other for other in others if other != name]
    reordered = [other for other in others if _words(other) == _words(name)]
    lowered = {other.lower(): other for other in others}
    misspelt = [lowered[n] for n in difflib.get_close_matches(name.lower(), lowered, cutoff=0.78)]
    if slips := reordered + misspelt:
        return f"You wrote `{slips[0]}`, but the check needs `{name}`. Mend the spelling."
    return ""


def _words(name: str) -> list[str]:
    return sorted(name.lower().split("_"))
