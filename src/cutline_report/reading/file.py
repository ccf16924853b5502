"""From a file, and the options of `cutline report`, to predictions."""

import numpy as np

from cutline._inputs import Array
from cutline_report.cautions import about_unused
from cutline_report.predictions import Guesses, Predictions, Tally
from cutline_report.reading.columns import (
    Profile,
    choose_label,
    choose_score,
    choose_sheet,
    named,
    profiles,
    title,
)
from cutline_report.reading.options import Options
from cutline_report.reading.rows import join_truth, pick_rows, require_whole, without_totals
from cutline_report.reading.tables import Table, read_tables
from cutline_report.reading.values import (
    positive_classes,
    read_groups,
    read_guesses,
    read_labels,
    read_scores,
)
from cutline_report.reading.words import TRUTH, Choice, are_yes_and_no, key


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

    def either(name: str, option: str) -> Profile:
        is_own = key(name) in [key(c.name) for c in own]
        return named(own if is_own else columns, name, option)

    extras = {
        option: either(name, f"--{option}")
        for option in ("predicted", "group", "weight", "id")
        if (name := getattr(options, option))
    }
    scores = list(dict.fromkeys(named(own, name, "--score") for name in options.score))
    taken = [
        *extras.values(),
        *scores,
        *(either(n, "--where") for n in options.conditions),
    ]
    outputs = [*scores, extras.get("predicted")]
    free = [c for c in labelling if c not in taken or (c.is_called(TRUTH) and c not in outputs)]
    if options.label:
        label = named(labelling, options.label, "--label")
    else:
        label = choose_label(free, scores)
    if label in outputs:
        raise ValueError("--label names the same column as another option. Give different ones.")
    if not (scores or options.predicted):
        scores = [choose_score([c for c in own if c not in [*taken, label]], label)]

    cells = without_totals(table.cells, label.place, [c.place for c in scores])
    tally.total_rows_ignored, table.cells = len(table.cells) - len(cells), cells
    pick_rows(table, options.conditions, tally)
    given = _read_cases(table, label, scores, extras, options, tally)
    used = [c.name for c in [*taken, label, *scores]]
    unused = list({c.name: c for c in columns if c.name not in used}.values())
    is_guessed = not (options.score or all(c.is_known_score for c in scores))
    given.cautions = list(about_unused(unused, is_guessed=is_guessed))
    return given


def _table(options: Options, tally: Tally) -> tuple[Table, int]:
    """The table, with any second file's columns on its right, and how many are its own."""
    tables = read_tables(options.path, options.asked, options.sign)
    table = choose_sheet(tables, options.sheet, options.asked)
    if table.cells.empty:
        raise ValueError("The table has no rows of data. It needs a label and a score in each row.")
    width = len(table.names)
    if options.truth and options.id:
        truth = choose_sheet(read_tables(options.truth, options.asked), None, [options.id])
        # Rows that --where drops may repeat an id, as in a file of several models' scores.
        here = {n: v for n, v in options.conditions.items() if key(n) in map(key, table.names)}
        pick_rows(table, here, tally)
        join_truth(table, truth, options.id, tally)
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

    values = {title(c, scores): numbers(c, "--score") for c in scores}
    guessed = None
    if predicted := extras.get("predicted"):
        classes, guessed, labels = read_guesses(
            table.cells[label.place], table.cells[predicted.place], predicted.name
        )
    else:
        classes, labels = read_labels(table.cells[label.place])
    weights = numbers(extras["weight"], "--weight") if "weight" in extras else None
    if weights is not None and (weights < 0).any():
        row = table.cells.index[weights < 0][0]
        raise ValueError(f"Row {row} has a negative weight. Make it 0 or more, or check --weight.")

    present = [classes >= 0, *(~np.isnan(column) for column in values.values())]
    present += [
        column > least for column, least in ((guessed, -1), (weights, 0)) if column is not None
    ]
    used = np.all(present, axis=0)
    if not used.any():
        raise ValueError("No row has both a label and a score. Check --label, --score and --where.")
    require_whole(table, used)
    tally.rows_left_out = int((~used).sum())
    source = f"{options.path.name}, sheet {table.sheet}" if table.sheet else options.path.name
    source += f", where {', '.join(options.where)}" if options.where else ""
    given = Predictions(
        source, label.name, None, [], None, {n: v[used] for n, v in values.items()}, tally=tally
    )
    if scores or options.pos_label is not None or are_yes_and_no(set(map(key, labels))):
        _name_positives(given, classes[used], labels, options.pos_label)
    if predicted and guessed is not None:
        given.guesses = Guesses(predicted.name, labels, classes[used], guessed[used])
    if group := extras.get("group"):
        given.groups = read_groups(table.cells[group.place][used], group.name)
        given.group_column = group.name
    given.weights = None if weights is None else weights[used]
    return given


def _name_positives(
    given: Predictions, classes: Array, labels: list[str], pos_label: object
) -> None:
    positives = positive_classes(labels, pos_label, given.label)
    given.is_positive = np.isin(classes, positives)
    given.positive = " or ".join(labels[n] for n in positives) or "yes"
    given.negatives = [name for n, name in enumerate(labels) if n not in positives]
    if given.scores and (given.is_positive.all() or not given.is_positive.any()):
        raise ValueError(
            f"Every usable row is {'positive' if given.is_positive.any() else 'negative'} in "
            f"{given.label!r}, and both classes are needed. Check --label and --where."
        )
