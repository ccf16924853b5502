"""The columns that have a role are read exactly, and become `Predictions`.

`numbers` reads the scores and the weights, `labels` the classes, and `positives` says which class
is positive.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from cutline._inputs import Array
from cutline_report.predictions import Guesses, Predictions
from cutline_report.reading.cases.labels import Classes, read_classes, read_groups
from cutline_report.reading.cases.numbers import read_numbers, read_weights
from cutline_report.reading.cases.positives import find_positives
from cutline_report.reading.columns import Roles
from cutline_report.reading.columns.profiles import profile_columns, titles
from cutline_report.reading.options import Options
from cutline_report.reading.table import Table


def read_cases(table: Table, roles: Roles, options: Options) -> Predictions:
    scores = {
        title: read_numbers(table, column, "--score", options.decimal)
        for column, title in titles(roles.scores).items()
    }
    weights = read_weights(table, roles.weight, options.decimal) if roles.weight else None
    classes = read_classes(table, roles.label, roles.predicted)

    used = _complete_rows(scores, weights, classes)
    _refuse_short_rows(table, used)
    scores = {title: column[used] for title, column in scores.items()}
    classes = classes.in_rows(used)
    positives = find_positives(classes, scores, options.pos_label)

    given = Predictions(
        source=_source(table, options),
        label=roles.label.title,
        positive=positives.name,
        negatives=positives.other_names,
        is_positive=positives.rows,
        scores=scores,
        weights=None if weights is None else weights[used],
        tally=replace(table.tally, rows_left_out=int((~used).sum())),
    )
    if roles.predicted and classes.predicted is not None:
        title = roles.predicted.title
        given.guesses = Guesses(title, classes.names, classes.actual, classes.predicted)
    if roles.group:
        given.groups = read_groups(table.cells[roles.group.place][used], roles.group.title)
        given.group_column = roles.group.title
    return given


def _complete_rows(scores: dict[str, Array], weights: Array | None, classes: Classes) -> Array:
    """A mask of the rows that have a value in each of these columns, and some weight."""
    is_complete = classes.actual >= 0  # A missing class is -1.
    if classes.predicted is not None:
        is_complete &= classes.predicted >= 0
    for column in scores.values():
        is_complete &= ~np.isnan(column)
    if not is_complete.any():
        raise ValueError("No row has both a label and a score. Check --label, --score and --where.")
    if weights is not None:
        is_complete &= weights > 0
    if not is_complete.any():
        raise ValueError("No row with a label and a score has any weight. Check --weight.")
    return is_complete


def _refuse_short_rows(table: Table, used: Array) -> None:
    """In a short row, a number from the right may have slid into the score's place."""
    if not table.short_rows:
        return
    short = table.cells.index[used].intersection(pd.Index(table.short_rows))
    if short.empty:
        return
    lacking = [c for c in profile_columns(table) if pd.isna(table.cells.at[short[0], c.place])]
    if any(column.is_mostly_numbers for column in lacking):
        raise ValueError(
            f"Row {short[0]} has fewer cells than the others, so it is not clear which is which. "
            "Put in the missing cell, even if it is empty."
        )


def _source(table: Table, options: Options) -> str:
    parts = [options.path.name]
    if table.sheet:
        parts.append(f"sheet {table.sheet}")
    if options.where:
        parts.append(f"where {', '.join(options.where)}")
    return ", ".join(parts)
