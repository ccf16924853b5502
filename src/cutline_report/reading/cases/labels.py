"""Read a column's cells as true classes, predicted classes or groups."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from cutline._inputs import MOST_GROUPS, Array, Membership, _listed, check_groups
from cutline_report.reading.columns.profiles import Profile
from cutline_report.reading.spelling import (
    MISSING,
    NO,
    YES,
    are_yes_and_no,
    lowered_class_names,
    one_spelling_for_each,
)
from cutline_report.reading.table import Table

MOST_CLASSES = 1000


@dataclass(frozen=True)
class Classes:
    """A row's class is a place among `names`, or -1 if it is missing."""

    column: str  # The title of the column of true labels.
    names: list[str]
    actual: Array
    predicted: Array | None = None

    def in_rows(self, used: Array) -> "Classes":
        predicted = None if self.predicted is None else self.predicted[used]
        return replace(self, actual=self.actual[used], predicted=predicted)


def read_classes(table: Table, label: Profile, predicted: Profile | None) -> Classes:
    truths = table.cells[label.place]
    if predicted is None:
        return Classes(label.title, *_number_the_classes(truths))
    # Read as one column, the two share one list of names.
    both = pd.concat([truths.astype(object), table.cells[predicted.place].astype(object)])
    names, places = _number_the_classes(both)
    if are_yes_and_no(set(lowered_class_names(names))):
        names, places = _one_yes_and_one_no(names, places)
    actual, guessed = np.split(places, 2)
    _check_predicted(_names_in(actual, names), _names_in(guessed, names), predicted.title)
    return Classes(label.title, names, actual, guessed)


def _number_the_classes(column: "pd.Series[str]") -> tuple[list[str], Array]:
    """Each class as it is first spelled, and each row's place in that list."""
    codes, values = pd.factorize(column)
    keys = one_spelling_for_each(values)
    missing = _words_for_no_class(set(keys.values()))
    names: dict[str, str] = {}
    for value in values:
        if keys[value] not in missing:
            text = value.strip() if isinstance(value, str) else str(value).removesuffix(".0")
            names.setdefault(keys[value], text)
    places = {name: place for place, name in enumerate(names)}
    return list(names.values()), _recode(codes, [places.get(keys[v], -1) for v in values])


def _words_for_no_class(labels: set[str]) -> set[str]:
    """A dash is a class beside a plus. None is a class, except beside yes and no."""
    missing = set(MISSING)
    if "+" not in labels:
        missing.add("-")
    if labels & YES and labels & NO:
        missing.add("none")
    return missing


def _recode(codes: Array, new_codes: list[int]) -> Array:
    """Code n becomes `new_codes[n]`, and -1 stays -1."""
    return np.asarray(np.array([*new_codes, -1])[codes])


def _one_yes_and_one_no(names: list[str], places: Array) -> tuple[list[str], Array]:
    """The label may be yes where the prediction is TRUE. Each side keeps its first name."""
    is_yes = [name in YES for name in lowered_class_names(names)]
    sides = list(dict.fromkeys(is_yes))
    first_names = [names[is_yes.index(side)] for side in sides]
    return first_names, _recode(places, [sides.index(side) for side in is_yes])


def _names_in(places: Array, names: list[str]) -> list[str]:
    return [names[place] for place in np.unique(places) if place >= 0]


def _check_predicted(actual: list[str], predicted: list[str], column: str) -> None:
    """Refuse a column of scores, or one that has its own names for the classes."""
    unknown = set(predicted) - set(actual)
    count = len(actual) + len(unknown)
    if count > MOST_CLASSES or any(re.fullmatch(r"-?\d*[.,]\d+", name) for name in unknown):
        raise ValueError(
            f"{column!r} holds {_listed(predicted, 3)}, which are not classes, or are more than "
            f"{MOST_CLASSES:,} of them. If they are scores, name the column with --score."
        )
    if count > 2 and set(actual).isdisjoint(predicted):
        raise ValueError(
            f"The labels are {_listed(actual)}, but {column!r} holds {_listed(predicted)}. Give "
            "--predicted a column that names the classes as the labels do."
        )


def read_groups(column: "pd.Series[str]", name: str) -> Membership:
    """Each row's group. Only an empty cell has none."""
    codes, values = pd.factorize(column, sort=isinstance(column.dtype, pd.CategoricalDtype))
    keys = one_spelling_for_each(values)
    spellings: dict[str, object] = {}
    for value, own in keys.items():
        is_whole = re.fullmatch(r"0|[1-9]\d*", own)  # As numbers, 10 is sorted after 9.
        spellings.setdefault(own, int(own) if is_whole else str(value).strip())
    groups = [spellings[keys[value]] for value in values]
    if (codes < 0).any():
        groups.append(None)  # pandas codes an empty cell as -1, which picks this.
    # It is far quicker to check one row for each value than to check every row.
    each_once = np.array(groups, object)
    try:
        found = check_groups(each_once, y_true=each_once, y_score=each_once)
    except ValueError:
        raise ValueError(
            f"{name!r} has {len(spellings):,} different values, and --group can compare "
            f"{MOST_GROUPS}. Choose another column, or put its values into bands."
        ) from None
    return Membership(found.names, found.numbers[codes])
