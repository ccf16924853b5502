"""Say what is wrong with some results, and name a mistake only where they single it out.

`results` and `expected` hold an item for each case. A variable is one case.
"""

import builtins
import math
import traceback
from collections.abc import Mapping
from typing import Any

from cutline.exercises._comparing import (
    Difference,
    NumberTest,
    agree,
    first_difference,
    is_only_numbered,
    within,
)
from cutline.exercises._plain import (
    DICTIONARY,
    MODEL,
    NOTHING,
    PLOT,
    SEQUENCE,
    TABLE,
    Incomparable,
    form_of,
)
from cutline.exercises._results import RAISED, Unobservable
from cutline.exercises._showing import counted, show_value

NO_RETURN = "Your function gives back nothing here. It needs a `return`; printing is not enough."


def declared_mistake(
    results: list[Any], expected: list[Any], mistakes: Mapping[str, list[Any]], tolerance: float
) -> tuple[str, list[int]]:
    """The one declared mistake that gives these results, and the cases that show it."""
    seen = [RAISED if isinstance(got, BaseException) else got for got in results]
    if all(got == RAISED for got in seen):
        return "", []
    every_case = list(range(len(seen)))
    # People handle the edge cases in their own ways, so a second look sets those aside.
    for with_edges in (True, False):
        matches = []
        for message, theirs in mistakes.items():
            cases = every_case if with_edges else _ordinary_cases(seen, theirs, expected)
            showing = [n for n in cases if not agree(seen[n], expected[n], tolerance)]
            is_enough = 2 * len(cases) > len(seen)  # A match on a few cases may be luck.
            if showing and is_enough and all(agree(seen[n], theirs[n], tolerance) for n in cases):
                matches.append((message, showing))
        if matches:
            return matches[0] if len(matches) == 1 else ("", [])
    return "", []


def _ordinary_cases(*sides: list[Any]) -> list[int]:
    """The cases in which no side raises an error or gives NaN."""
    cases = enumerate(zip(*sides, strict=True))
    return [number for number, results in cases if not any(map(_is_edge, results))]


def _is_edge(result: Any) -> bool:
    return bool(result == RAISED or (isinstance(result, float) and math.isnan(result)))


def diagnose_error(error: BaseException, expected: Any, namespace: Mapping[str, Any]) -> str:
    if isinstance(error, Incomparable):
        return f"The answer should be {describe(expected)}, but yours is or holds {error}."
    if isinstance(error, Unobservable):
        return _diagnose_unobservable(error)
    if isinstance(error, NotImplementedError):
        return (
            "Your code runs on into the line `raise NotImplementedError()`. Delete that line, "
            "and `return` your answer."
        )
    if isinstance(error, ZeroDivisionError):
        return "Your code divides by zero here. What should it do when there is nothing to count?"
    if hidden := _hidden_builtin(error, namespace):
        return (
            f"A line such as `{hidden} = ...` has hidden Python's own `{hidden}`. Give that "
            "variable another name. In a notebook, then restart the kernel."
        )
    return "Your code stops with an error."


def _diagnose_unobservable(error: Unobservable) -> str:
    cause = error.__cause__
    if type(cause).__name__ == "NotFittedError":
        return "Your model has not been fitted. Call its `fit` on the training data."
    if isinstance(cause, NameError):
        return f"The check needs `{cause.name}`, which an earlier step should make. Is it spelt so?"
    if str(error) == MODEL:
        return "The check cannot use your model. Is it fitted on the columns that the task names?"
    if str(error) == PLOT:
        return "The check could not read your plot. Is your answer its Axes, and not its Figure?"
    if isinstance(cause, KeyError):
        return f"The check looks in your answer for {str(cause)[:200]}, and does not find it."
    return f"The check could not use your answer, which is {error}. What does the task ask for?"


def _hidden_builtin(error: BaseException, namespace: Mapping[str, Any]) -> str:
    """The built-in function that the failing line calls, if a variable has taken its name."""
    if not (isinstance(error, TypeError) and "not callable" in str(error)):
        return ""
    line = traceback.extract_tb(error.__traceback__)[-1].line or ""
    called = [name for name in dir(builtins) if f"{name}(" in line]
    return next((name for name in called if not callable(namespace.get(name, print))), "")


def diagnose_nothing(got: Any, right: Any, results: list[Any]) -> str:
    """What to say if a function gave None. It is empty if that is not the trouble."""
    if all(_gave_nothing(result) or isinstance(result, BaseException) for result in results):
        return NO_RETURN if _gave_nothing(got) else ""
    if agree(_none_as_nan(got), right):
        return 'This gives `None` where the result is undefined. Return `float("nan")` there.'
    if _gave_nothing(got):
        return "Your function gives back nothing for this case. Does every branch have a `return`?"
    return ""


def _gave_nothing(result: Any) -> bool:
    return result is None or (isinstance(result, Unobservable) and str(result) == NOTHING)


def _none_as_nan(data: Any) -> Any:
    if isinstance(data, list):
        return [_none_as_nan(item) for item in data]
    return math.nan if data is None else data


def diagnose_shape(difference: Difference, expected: list[Any]) -> str:
    """What to say of a difference in form, size or labels. It is empty if only a value differs."""
    fault, place, got, right = difference
    if fault in ("missing", "extra"):
        return _diagnose_label(difference)
    if fault == "length" and form_of(right) == TABLE:
        rows = counted(len(got["index"]), "row")
        return f"Your data frame has {rows}, but should have {len(right['index']):,}."
    if fault == "length" and (place or not _have_one_length(expected)):
        subject = f"At {', '.join(place)}, your answer" if place else "Your answer"
        return f"{subject} has {counted(len(got), 'item')} where there should be {len(right):,}."
    if fault == "value":
        return ""
    subject = f"At {', '.join(place)}, the answer" if place else "The answer"
    return f"{subject} should be {describe(right)}, but yours is {describe(got)}."


def _have_one_length(expected: list[Any]) -> bool:
    """Whether every case's result is a sequence of one length, which is then part of its form."""
    are_sequences = all(form_of(result) == SEQUENCE for result in expected)
    return are_sequences and len(expected) > 1 and len(set(map(len, expected))) == 1


def _diagnose_label(difference: Difference) -> str:
    fault, (*_, label), got, right = difference
    if form_of(right) == TABLE and _is_transposed(got, right):
        return "Your answer has its rows and its columns the other way round."
    if fault == "missing" and _lacks_own_index(got, right):
        return f"Your answer has no {label}. Its index should be a column: use `reset_index()`."
    if fault == "extra" and _lacks_own_index(right, got):
        return f"Your answer has a {label}, but the groups should be its index: use `set_index`."
    if fault == "missing" and label.startswith("row") and _is_renumbered(got, right):
        return f"Your answer has no {label}. Keep the rows' own labels, and do not reset the index."
    if fault == "missing":
        return f"Your answer has no {label}."
    return f"Your answer has a {label} that should not be there."


def _is_transposed(table: Any, right: Any) -> bool:
    def labels(data: Any, axis: str) -> set[str]:
        return set(map(repr, data[axis]))

    swapped = [("columns", "index"), ("index", "columns")]
    return all(labels(table, own) == labels(right, other) for own, other in swapped)


def _is_renumbered(table: Any, right: Any) -> bool:
    """Whether a data frame has the right number of rows, with numbers in place of their labels."""
    same_size = len(table["index"]) == len(right["index"])
    return same_size and is_only_numbered(table) and not is_only_numbered(right)


def _lacks_own_index(table: Any, other: Any) -> bool:
    """Whether one data frame has as its index what the other has as a column."""
    if form_of(table) != TABLE:
        return False
    only_there = [name for name in other["columns"] if name not in table["columns"]]
    return bool(only_there) and all(name in table["index_names"] for name in only_there)


def diagnose_observed(difference: Difference, expected: Any) -> str:
    """What to say of a difference in what `observe` saw, which is not the answer's own form."""
    if difference.fault in ("missing", "extra"):
        return _diagnose_label(difference)
    if form_of(expected) == DICTIONARY and difference.place:
        return f"This part of the check does not pass: {difference.place[0].removeprefix('key ')}."
    if difference.fault == "length" and form_of(difference.expected) == SEQUENCE:
        items = counted(len(difference.got), "item")
        return f"The check finds {items} in your answer, and expects {len(difference.expected):,}."
    return ""


def diagnose_order(got: Any, expected: Any, tolerance: float) -> str:
    """What to say if the right numbers come in another order. It is empty if they do not."""
    if not (_are_numbers(got) and _are_numbers(expected)):
        return ""
    # A few values, or yes and no, could be the right ones in another order by luck.
    is_telling = len(set(expected)) > 2
    if is_telling and agree(sorted(got), sorted(expected), tolerance):
        return "These are the right values, but in another order than the task asks for."
    return ""


def _are_numbers(data: Any) -> bool:
    return isinstance(data, list) and all(isinstance(item, int | float) for item in data)


def diagnose_numbers(results: list[Any], expected: list[Any], tolerance: float) -> str:
    """What to say if one rule turns every result into the right one. It is empty if none does."""
    is_near = within(tolerance)

    def always(test: NumberTest) -> bool:
        return first_difference(results, expected, test) is None

    def is_right_or_percentage(got: float, right: float) -> bool:
        is_percentage = 0 < right <= 1 and got > 0 and is_near(got / 100, right)
        return is_percentage or is_near(got, right)

    if tolerance < 0.1 and always(is_right_or_percentage):
        return "That is a percentage. Give a proportion from 0 to 1."
    # To fewer than two places, a wrong value may round to the right one by luck.
    for places in range(2, 7):
        if always(lambda got, right, n=places: round(got, n) == right):  # type: ignore[misc]
            return "Your value is right, but it is not rounded as the task says."
        if always(lambda got, right, n=places: got == round(right, n)):  # type: ignore[misc]
            return f"This is right to {places} decimal places only. Keep more of them."
    return ""


def describe(data: Any) -> str:
    """A result's form, with the size or the keys that go with it."""
    if form_of(data) == SEQUENCE:
        return f"a sequence of {counted(len(data), 'value')}"
    if form_of(data) == DICTIONARY:
        return f"a dictionary with the keys {show_value(sorted(data))[1:-1]}"
    return form_of(data)
