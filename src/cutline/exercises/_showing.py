"""Write out a case, a result or an error, for the lines under a diagnosis."""

import textwrap
import traceback
from itertools import zip_longest
from typing import Any

from cutline.exercises._comparing import Difference
from cutline.exercises._packing import unpack
from cutline.exercises._plain import SERIES, TABLE, Incomparable, form_of, is_from_pandas

MOST_ITEMS = 1000
FEW_ITEMS = 12


def counted(number: float, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def show_value(data: Any, most: int = MOST_ITEMS) -> str:
    """Some plain data, with no more than `most` items of any list in it."""
    if isinstance(data, list):
        return f"[{_listed(data, most)}]"
    if form_of(data) == TABLE:
        rows = f"{counted(len(data['index']), 'row')} ({_listed(data['index'], FEW_ITEMS)})"
        return f"a data frame with the columns {_listed(data['columns'], FEW_ITEMS)}, and {rows}"
    if form_of(data) == SERIES:
        labels, values = _listed(data["index"], FEW_ITEMS), _listed(data["values"], FEW_ITEMS)
        return f"a Series with the labels {labels} and the values {values}"
    if isinstance(data, dict):
        entries = [f"{key!r}: {show_value(item, most)}" for key, item in data.items()]
        return "{" + ", ".join(entries) + "}"
    if isinstance(data, int) and abs(data) > 10**40:
        return "a number with over 40 digits"
    return repr(round(data, 6) if isinstance(data, float) and abs(data) > 1e-4 else data)


def _listed(items: list[Any], most: int) -> str:
    shown = ", ".join(show_value(item, most) for item in items[:most])
    return f"{shown}, and {len(items) - most:,} more" if len(items) > most else shown


def show_call(name: str, parameters: list[str], case: list[Any]) -> str:
    """The call that a case makes. A data frame is printed below it, under its parameter's name."""
    arguments, frames = [], []
    for parameter, value in zip_longest(parameters[: len(case)], unpack(case)):
        if is_from_pandas(value, "DataFrame"):
            arguments.append(parameter or "table")
            printed = textwrap.indent(value.to_string(max_rows=20, max_cols=10), "    ")
            frames.append(f"\n  where {arguments[-1]} is\n{printed}")
        else:
            arguments.append(f"{parameter}={value!r}" if parameter else repr(value))
    return f"{name}({', '.join(arguments)}){''.join(frames)}"


def show_difference(got: Any, expected: Any, difference: Difference, *, whole: bool) -> str:
    """Both results if `whole`, and otherwise the part of each at which they differ."""
    if whole:
        return f"  expected: {show_value(expected)}\n  got:      {show_value(got)}"
    lines = []
    if difference.place and difference.fault not in ("missing", "extra"):
        lines.append(f"  at:       {', '.join(difference.place)}")
    lines.append(f"  expected: {show_value(difference.expected, FEW_ITEMS)}")
    lines.append(f"  got:      {show_value(difference.got, FEW_ITEMS)}")
    return "\n".join(lines)


def show_error(error: BaseException, function: Any) -> str:
    """The error, and the last line of the student's own code that it passed through."""
    if isinstance(error, Incomparable):
        return str(error)
    names = getattr(function, "__globals__", None)
    frames = [step for step in traceback.walk_tb(error.__traceback__) if step[0].f_globals is names]
    own = traceback.StackSummary.extract(iter(frames))
    where = f"\n  in line:  {own[-1].line}" if own and own[-1].line else ""
    return f"{type(error).__name__}: {str(error)[:300]}{where}"
