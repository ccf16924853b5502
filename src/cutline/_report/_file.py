"""From a file, and the options of `cutline report`, to predictions."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import pandas as pd

from cutline._inputs import Array, _listed
from cutline._report import _columns, _rows
from cutline._report._columns import Profile, named, profiles
from cutline._report._predictions import Guesses, Predictions, Tally
from cutline._report._reading import Table, read_tables
from cutline._report._values import (
    positive_classes,
    read_groups,
    read_guesses,
    read_labels,
    read_scores,
)
from cutline._report._words import NO, YES, Choice, key

DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " "}


@dataclass
class Options:
    path: Path
    label: str | None
    score: list[str]
    pos_label: object
    sheet: str | None
    decimal: str | None
    threshold: float | None
    group: str | None
    weight: str | None
    where: list[str]
    predicted: str | None
    truth: Path | None
    id: str | None
    delimiter: str | None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {self.decimal!r}.')
        if self.delimiter is not None and len(DELIMITERS.get(self.delimiter, self.delimiter)) != 1:
            raise ValueError("--delimiter must be one sign, or the word tab or space.")
        if (self.truth is None) != (self.id is None):
            raise ValueError("--truth and --id go together: --id names a column of both files.")
        if not all("=" in condition for condition in self.where):
            raise ValueError("--where needs a column and a value, as in --where split=test.")
        if self.threshold is not None and self.predicted and not self.score:
            raise ValueError("--threshold cuts scores. Add --score, or leave it out.")

    @property
    def asked(self) -> list[str]:
        names = [self.label, *self.score, self.group, self.weight, self.predicted, self.id]
        return [name for name in names if name]

    def command(self, choice: Choice) -> str:
        """The same command, with one more choice made."""
        words = ["cutline", "report", str(self.path)]
        for one in fields(self)[1:]:
            option, given = f"--{one.name.replace('_', '-')}", getattr(self, one.name)
            values = given if isinstance(given, list) else [given] * (given is not None)
            for value in map(str, [choice.value] if option == choice.option else values):
                words += [f"{option}={value}"] if value.startswith("-") else [option, value]
        return "".join(c if c.isprintable() else "?" for c in shlex.join(words))


def as_list(given: str | Sequence[str] | Mapping[str, object]) -> list[str]:
    if isinstance(given, Mapping):
        return [f"{name}={value}" for name, value in given.items()]
    return [given] if isinstance(given, str) else list(given)


def read_predictions(options: Options) -> Predictions:
    try:
        return _predictions(options)
    except Choice as choice:
        raise ValueError(f"{choice} For example:\n    {options.command(choice)}") from None


def _predictions(options: Options) -> Predictions:
    tally = Tally()
    table, width = _table(options, tally)
    columns = profiles(table)
    # With a second file, the predictions come from the first, and the labels from the second.
    own = [c for c in columns if c.place < width]
    labelling = [c for c in columns if c.place >= width] or own
    extras = {
        option: named(own if option == "predicted" else columns, name, f"--{option}")
        for option in ("predicted", "group", "weight", "id")
        if (name := getattr(options, option))
    }
    scores = list(dict.fromkeys(named(own, name, "--score") for name in options.score))
    taken = [*extras.values(), *scores, *(named(columns, n, "--where") for n in _conditions(options))]
    if options.label:
        label = named(labelling, options.label, "--label")
    else:
        label = _columns.choose_label([c for c in labelling if c not in taken], scores)
    if label in [*scores, extras.get("predicted")]:
        raise ValueError("--label names the same column as another option. Give different ones.")
    if not (scores or options.predicted):
        scores = [_columns.choose_score([c for c in own if c not in [*taken, label]], label)]

    cells = _rows.without_totals(table.cells, label.place, [c.place for c in scores])
    tally.total_rows_ignored, table.cells = len(table.cells) - len(cells), cells
    _pick_rows(table, _conditions(options), tally)
    given = _read_cases(table, label, scores, extras, options, tally)
    unused = [c for c in columns if c not in [*taken, label, *scores]]
    given.cautions = _columns.unused_cautions(unused, has_scores=bool(scores))
    return given


def _conditions(options: Options) -> dict[str, list[str]]:
    conditions: dict[str, list[str]] = {}
    for name, _, value in (condition.partition("=") for condition in options.where):
        conditions.setdefault(name.strip(), []).append(value.strip())
    return conditions


def _pick_rows(table: Table, conditions: dict[str, list[str]], tally: Tally) -> None:
    keep, columns = pd.Series(True, table.cells.index), profiles(table) if conditions else []
    for name, values in conditions.items():
        keep &= _rows.picked(table.cells[named(columns, name, "--where").place], name, values)
    tally.rows_not_picked += int((~keep).sum())
    table.cells = table.cells if keep.all() else table.cells[keep]


def _table(options: Options, tally: Tally) -> tuple[Table, int]:
    """The table, with any second file's columns on its right, and how many are its own."""
    delimiter = DELIMITERS.get(options.delimiter or "", options.delimiter)
    tables = read_tables(options.path, options.asked, delimiter)
    table = _columns.choose_sheet(tables, options.sheet, options.asked)
    if table.cells.empty:
        raise ValueError("The table has no rows of data. It needs a label and a score in each row.")
    if not (options.truth and options.id):
        return table, len(table.names)

    truth = _columns.choose_sheet(read_tables(options.truth, options.asked), None, [options.id])
    # Rows that --where drops may repeat an id, as a file of several models' scores does.
    here = {n: v for n, v in _conditions(options).items() if key(n) in map(key, table.names)}
    _pick_rows(table, here, tally)
    ours, theirs = (named(profiles(one), options.id, "--id").place for one in (table, truth))
    ids = _rows.ids_in(table.cells[ours], options.path.name)
    known = _rows.ids_in(truth.cells[theirs], options.truth.name)
    matches = int(ids.isin(known).sum())
    if not matches:
        raise ValueError(
            f"No id is in both files. One has {_listed(ids.head(3).tolist())} and the other "
            f"{_listed(known.head(3).tolist())}. Check --id."
        )
    tally.ids_without_truth = len(table.cells) - matches
    tally.ids_without_prediction = len(truth.cells) - matches
    # A column that both files have is the first's, unless it could hold the labels.
    kept = [
        c for c in profiles(truth)
        if c.place != theirs and (c.name not in table.names or c.name == options.label or (c.could_be_labels and c.name not in [*options.asked, *here]))
    ]
    joined = truth.cells.loc[known.index, [c.place for c in kept]].astype(object).set_axis(known.to_numpy())
    joined = joined.reindex(ids.to_numpy()).set_axis(ids.index)
    width = len(table.names)
    table.cells = table.cells.join(joined.set_axis(range(width, width + len(kept)), axis=1))
    table.names += [c.name for c in kept]
    return table, width


def _read_cases(
    table: Table,
    label: Profile,
    scores: list[Profile],
    extras: dict[str, Profile],
    options: Options,
    tally: Tally,
) -> Predictions:
    def numbers(column: Profile, option: str) -> Array:
        cells, grouped = table.cells[column.place], table.may_group_thousands
        return read_scores(cells, column.name, option, options.decimal, may_group=grouped)

    names = [c.name for c in scores]
    values = {
        c.name if c.name and names.count(c.name) == 1 else f"column {c.place + 1}": numbers(c, "--score")
        for c in scores
    }
    guessed = None
    if predicted := extras.get("predicted"):
        classes, guessed, labels = read_guesses(table.cells[label.place], table.cells[predicted.place], predicted.name)
    else:
        classes, labels = read_labels(table.cells[label.place])
    weights = numbers(extras["weight"], "--weight") if "weight" in extras else None
    if weights is not None and (weights < 0).any():
        row = table.cells.index[(weights < 0).argmax()]
        raise ValueError(f"Row {row} has a negative weight. Make it 0 or more, or check --weight.")

    present = [classes >= 0, *(~np.isnan(column) for column in values.values())]
    present += [column > least for column, least in ((guessed, -1), (weights, 0)) if column is not None]
    used = np.all(present, axis=0)
    if not used.any():
        raise ValueError("No row has both a label and a score. Check --label, --score and --where.")
    tally.rows_left_out = int((~used).sum())
    source = f"{options.path.name}, sheet {table.sheet}" if table.sheet else options.path.name
    source += f", where {' and '.join(f'{n} is ' + ' or '.join(v) for n, v in _conditions(options).items())}" * bool(options.where)
    given = Predictions(source, label.name, None, [], None, {n: v[used] for n, v in values.items()}, tally=tally)
    if scores or options.pos_label is not None or set(map(key, labels)) <= YES | NO - {"-1"}:
        _name_positives(given, classes[used], labels, options.pos_label)
    if predicted and guessed is not None:
        given.guesses = Guesses(predicted.name, labels, classes[used], guessed[used])
    if group := extras.get("group"):
        given.groups, given.group_column = read_groups(table.cells[group.place][used], group.name), group.name
    given.weights = None if weights is None else weights[used]
    return given


def _name_positives(given: Predictions, classes: Array, labels: list[str], pos_label: object) -> None:
    positives = positive_classes(labels, pos_label, given.label)
    given.is_positive = np.isin(classes, positives)
    given.positive = " or ".join(labels[n] for n in positives)
    given.negatives = [name for n, name in enumerate(labels) if n not in positives]
    if given.scores and (given.is_positive.all() or not given.is_positive.any()):
        raise ValueError(
            f"Every usable row is {'positive' if given.is_positive.any() else 'negative'} in "
            f"{given.label!r}, and both classes are needed. Check --label and --where."
        )
