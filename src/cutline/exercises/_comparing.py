"""Find the first place at which two results differ. Both are plain data."""

import math
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from cutline.exercises._plain import DICTIONARY, NUMBER, SEQUENCE, SERIES, TABLE, form_of

TOLERANCE = 1e-6
SINGLE_PRECISION = 1e-6  # The share of a value that a few steps in float32 may lose.
TINY = 1e-4

NumberTest = Callable[[float, float], bool]


class Difference(NamedTuple):
    """`fault` is "value", "form", "length", "missing" or "extra".

    The last two are about a label, and the last step of `place` then names it.
    """

    fault: str
    place: tuple[str, ...]  # Such as ("row 'JFK'", "column 'recall'").
    got: Any = None
    expected: Any = None


def within(tolerance: float) -> NumberTest:
    """The test of whether a number is near enough to the expected one."""

    def is_near(got: float, expected: float) -> bool:
        if isinstance(expected, bool):
            return got == expected
        if isinstance(expected, int):
            return abs(got - expected) <= tolerance
        allowed = tolerance
        if tolerance == TOLERANCE and 1e-12 < abs(expected) < TINY:
            allowed *= abs(expected) / TINY  # Otherwise 0 would pass for a tiny answer.
        share = min(tolerance, SINGLE_PRECISION)
        return math.isclose(got, expected, abs_tol=allowed, rel_tol=share)

    return is_near


def agree(got: Any, expected: Any, tolerance: float = TOLERANCE) -> bool:
    return first_difference(got, expected, within(tolerance)) is None


def first_difference(got: Any, expected: Any, is_near: NumberTest) -> Difference | None:
    return next(_differences(got, expected, is_near, ()), None)


def _differences(
    got: Any, expected: Any, is_near: NumberTest, place: tuple[str, ...]
) -> Iterator[Difference]:
    if isinstance(got, BaseException):
        yield Difference("value", place, got, expected)
    elif not can_stand_for(form_of(got), form_of(expected)):
        yield Difference("form", place, got, expected)
    elif isinstance(expected, list | dict):
        for part in _paired_parts(got, expected):
            inner = (*place, *part.place)
            if part.fault == "value":
                yield from _differences(part.got, part.expected, is_near, inner)
            else:
                yield part._replace(place=inner)
    elif not _is_same_value(got, expected, is_near):
        yield Difference("value", place, got, expected)


def can_stand_for(form: str, wanted: str) -> bool:
    """Whether an answer of one form may be compared with a result of another."""
    also = {SEQUENCE: (SERIES, TABLE), SERIES: (SEQUENCE, DICTIONARY), DICTIONARY: (SERIES,)}
    return form == wanted or form in also.get(wanted, ())


def _is_same_value(got: Any, expected: Any, is_near: NumberTest) -> bool:
    if form_of(expected) != NUMBER:
        return bool(got == expected)
    if _is_ordinary(got) and _is_ordinary(expected):
        return is_near(got, expected)
    both_are_nan = got != got and expected != expected
    return bool(got == expected or both_are_nan)


def _is_ordinary(number: float) -> bool:
    """Whether a number is neither NaN, nor infinite, nor a whole number too vast for a float."""
    return abs(number) <= sys.float_info.max


# Each function below pairs the parts of two results. It gives a "value" for each pair that is still
# to be compared, and another fault where a part has no partner.


def _paired_parts(got: Any, expected: Any) -> Iterator[Difference]:
    if form_of(expected) == TABLE:
        return _paired_cells(got, expected)
    if form_of(expected) == SEQUENCE:
        return _paired_items(_items(got), expected)
    if form_of(got) == SEQUENCE:  # It has no labels, so it must keep to the solution's order.
        return _paired_items(got, expected["values"])
    return _paired_entries(got, expected)


def _items(data: Any) -> list[Any]:
    """The items of a sequence, the values of a Series, or the rows of a data frame."""
    if form_of(data) == TABLE:
        return [list(row) for row in zip(*data["values"], strict=True)]
    return list(data["values"] if form_of(data) == SERIES else data)


def _paired_items(got: list[Any], expected: list[Any]) -> Iterator[Difference]:
    if len(got) != len(expected):
        yield Difference("length", (), got, expected)
        return
    for position, (own, right) in enumerate(zip(got, expected, strict=True)):
        yield Difference("value", (f"position {position}",), own, right)


def _paired_entries(got: Any, expected: Any) -> Iterator[Difference]:
    """Pair the values of two Series or dictionaries by their labels."""
    own, right = _as_series(got), _as_series(expected)
    own_labels, right_labels = _row_labels(own, right)
    one_has_no_labels = is_only_numbered(own) or is_only_numbered(right)
    if one_has_no_labels and not _are_same_labels(own_labels, right_labels):
        yield from _paired_items(own["values"], right["values"])
        return
    word = "key" if form_of(expected) == DICTIONARY else "label"
    for entry in _paired_labels(own_labels, right_labels, word):
        if entry.fault == "value":
            values = own["values"][entry.got], right["values"][entry.expected]
            yield Difference("value", entry.place, *values)
        else:
            yield entry


def _as_series(data: dict[str, Any]) -> dict[str, Any]:
    if form_of(data) == SERIES:
        return data
    return {"index": list(data), "index_names": ["key"], "values": list(data.values())}


def _paired_cells(got: Any, expected: Any) -> Iterator[Difference]:
    columns = list(_paired_labels(got["columns"], expected["columns"], "column"))
    if unpaired := [column for column in columns if column.fault != "value"]:
        yield unpaired[0]._replace(got=got, expected=expected)
        return
    for row in _paired_rows(got, expected, columns):
        if row.fault != "value":
            yield row._replace(got=got, expected=expected)
            return
        for column in columns:
            own = got["values"][column.got][row.got]
            right = expected["values"][column.expected][row.expected]
            yield Difference("value", (*row.place, *column.place), own, right)


def _paired_rows(got: Any, expected: Any, columns: list[Difference]) -> Iterator[Difference]:
    own, right = _row_labels(got, expected)
    if is_only_numbered(expected):
        if naming := columns[: _count_naming_columns(expected)]:
            own = _joined([got["values"][column.got] for column in naming])
            right = _joined([expected["values"][column.expected] for column in naming])
        elif len(own) != len(right):
            return iter([Difference("length", (), got, expected)])
        elif not _are_same_labels(own, right):
            own = right  # Rows that have only numbers are paired in order.
    return _paired_labels(own, right, "row")


def _count_naming_columns(table: dict[str, Any]) -> int:
    """How many columns of text, from the left, it takes to tell the rows apart. 0 if they cannot.

    They are the rows' labels in a table such as `groupby(..., as_index=False)` makes.
    """
    for count, column in enumerate(table["values"][:-1], 1):
        if not all(isinstance(cell, str) for cell in column):
            break
        if len(set(zip(*table["values"][:count], strict=True))) == len(column):
            return count
    return 0


def _joined(columns: list[list[Any]]) -> list[Any]:
    return columns[0] if len(columns) == 1 else [list(row) for row in zip(*columns, strict=True)]


def is_only_numbered(data: dict[str, Any]) -> bool:
    """Whether the rows have the numbers from 0 that pandas gives when they have no labels."""
    return bool(data["index_names"] == [None] and data["index"] == list(range(len(data["index"]))))


def _row_labels(got: dict[str, Any], expected: dict[str, Any]) -> tuple[list[Any], list[Any]]:
    """Both indexes. If they have the same named levels, those are put in the same order."""
    own, right = got["index_names"], expected["index_names"]
    if own != right and sorted(map(repr, own)) == sorted(map(repr, right)):
        order = [own.index(name) for name in right]
        return [[label[level] for level in order] for label in got["index"]], expected["index"]
    return got["index"], expected["index"]


def _paired_labels(got: list[Any], expected: list[Any], word: str) -> Iterator[Difference]:
    """Each label's place on both sides, after any label that is on one side only."""
    own, right = _places(got), _places(expected)
    for fault, places, others, labels in [
        ("missing", right, own, expected),
        ("extra", own, right, got),
    ]:
        for identity, place in places.items():
            if identity not in others:
                yield Difference(fault, (_name(word, labels[place]),), got, expected)
                return
    for identity, place in right.items():
        yield Difference("value", (_name(word, expected[place]),), own[identity], place)


def _name(word: str, label: Any) -> str:
    return f"{word} {tuple(label) if isinstance(label, list) else label!r}"


def _are_same_labels(got: list[Any], expected: list[Any]) -> bool:
    return _places(got).keys() == _places(expected).keys()


def _places(labels: list[Any]) -> dict[tuple[str, int], int]:
    """Where each label is. A repeated label is told apart by how often it has come before."""
    seen: Counter[str] = Counter()
    places = {}
    for place, label in enumerate(labels):
        spelling = _spelling(label)
        places[spelling, seen[spelling]] = place
        seen[spelling] += 1
    return places


def _spelling(label: Any) -> str:
    """A label as text, as a dictionary's keys are stored. True, 1 and 1.0 are one label."""
    if isinstance(label, list):
        return repr([_spelling(level) for level in label])
    text = f"{label:.12g}" if isinstance(label, float) else str(label)
    return {"True": "1", "False": "0"}.get(text, text.removesuffix(".0"))
