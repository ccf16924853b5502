"""Say which classes are positive, or ask."""

from dataclasses import dataclass
from typing import NoReturn

import numpy as np
import pandas as pd

from cutline._inputs import Array, _listed
from cutline_report.reading.cases.labels import Classes
from cutline_report.reading.column_names import class_named_by
from cutline_report.reading.options import Choice
from cutline_report.reading.spelling import (
    NO,
    YES,
    are_yes_and_no,
    ignoring_case,
    ignoring_case_and_zeros,
    lowered_class_names,
)


@dataclass(frozen=True)
class Positives:
    name: str | None
    other_names: list[str]
    rows: Array | None  # A mask.


def find_positives(classes: Classes, scores: dict[str, Array], pos_label: object) -> Positives:
    places = _places_of(pos_label, classes.names)
    if places is None:
        if not scores and pos_label is None:  # Predicted classes need no positive one.
            return Positives(None, [], None)
        _ask_which_is_positive(classes, scores, pos_label)
    rows = np.isin(classes.actual, places)
    if scores and (rows.all() or not rows.any()):
        _refuse_one_class("positive" if rows.any() else "negative", classes.column)
    # With predicted classes, every label may be no. The positive class still needs a name.
    name = " or ".join(classes.names[place] for place in places) or "yes"
    other_names = [name for place, name in enumerate(classes.names) if place not in places]
    return Positives(name, other_names, rows)


def _places_of(pos_label: object, names: list[str]) -> list[int] | None:
    """The positive classes, or None if that is unclear. Yes may have several spellings."""
    lowered = lowered_class_names(names)
    wanted = "yes" if pos_label is None else ignoring_case(pos_label)
    if wanted not in lowered:  # The user may type 2.0 for the class 2.
        wanted = ignoring_case_and_zeros(wanted)
    if are_yes_and_no(set(lowered)) and wanted in YES | NO:
        side = YES if wanted in YES else NO
        return [place for place, name in enumerate(lowered) if name in side]
    if pos_label is not None and wanted in lowered:
        return [lowered.index(wanted)]
    return None


def _ask_which_is_positive(
    classes: Classes, scores: dict[str, Array], pos_label: object
) -> NoReturn:
    if scores and len(classes.names) == 1:
        _refuse_one_class(repr(classes.names[0]), classes.column)
    problem = "" if pos_label is None else f"{pos_label!r} is not among them. "
    raise Choice(
        f"The labels in {classes.column!r} are {_listed(classes.names)}. "
        f"{problem}Say which is positive with --pos-label.",
        "--pos-label",
        _likely_positive(classes, scores),
    )


def _refuse_one_class(name: str, column: str) -> NoReturn:
    raise ValueError(
        f"Every usable row is {name} in {column!r}, and both classes are needed. "
        "Check --label and --where."
    )


def _likely_positive(classes: Classes, scores: dict[str, Array]) -> str:
    """The class that the first scores are named for, or else the one that they rank highest."""
    if not scores:
        return classes.names[0]
    title, column = next(iter(scores.items()))
    mean_ranks = pd.Series(column).rank().groupby(classes.actual).mean()
    highest = mean_ranks.index[int(mean_ranks.argmax())]
    return class_named_by(title, classes.names) or classes.names[highest]
