"""Choose the sheet, the label column and the score columns, or say why that cannot be done."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from cutline._inputs import Array, _listed
from cutline._report._reading import Table, read_tables
from cutline._report._values import positive_classes, read_labels, read_scores
from cutline._report._words import (
    BOOKKEEPING,
    NO,
    SCORE,
    TOTAL,
    TRUTH,
    VERDICT,
    YES,
    is_number,
    key,
    words,
)


@dataclass
class Predictions:
    """What a report is made from, and what it should say about where that came from."""

    source: str
    label: str
    positive: str
    negatives: list[str]
    is_positive: Array
    scores: dict[str, Array]
    rows_left_out: int = 0
    total_rows_ignored: int = 0


def read_predictions(
    path: Path,
    label: str | None,
    scores: Sequence[str],
    pos_label: object,
    sheet: str | None,
    decimal: str | None,
) -> Predictions:
    asked = [*scores] if label is None else [label, *scores]
    table = _choose_sheet(read_tables(path, asked, as_text=decimal == ","), sheet, asked)
    if table.cells.empty:
        raise ValueError("The table has no rows of data. It needs a label and a score in each row.")
    rows = len(table.cells)
    table.cells = _without_totals(table.cells)
    named = list(dict.fromkeys(_named(table, score, "--score") for score in scores))
    truth = _choose_label(table, named) if label is None else _named(table, label, "--label")
    if truth in named:
        raise ValueError("--label and --score name the same column. Give two different ones.")
    chosen = {
        table.names[n] or f"column {n + 1}": n for n in named or [_choose_score(table, truth)]
    }

    classes, labels = read_labels(table.cells[truth])
    values = {name: read_scores(table.cells[n], name, decimal) for name, n in chosen.items()}
    complete = (classes >= 0) & ~np.any([np.isnan(column) for column in values.values()], axis=0)
    if not complete.any():
        raise ValueError("No row has both a label and a score. Check --label and --score.")
    positives = positive_classes(labels, pos_label, table.names[truth])
    is_positive = np.isin(classes[complete], positives)
    if is_positive.all() or not is_positive.any():
        raise ValueError(
            f"Every usable row is {'positive' if is_positive.any() else 'negative'} in "
            f"{table.names[truth]!r}, and both classes are needed. Check --label."
        )
    return Predictions(
        source=f"{path.name}, sheet {table.sheet}" if table.sheet else path.name,
        label=table.names[truth],
        positive=" or ".join(labels[n] for n in positives),
        negatives=[name for n, name in enumerate(labels) if n not in positives],
        is_positive=is_positive,
        scores={name: column[complete] for name, column in values.items()},
        rows_left_out=int((~complete).sum()),
        total_rows_ignored=rows - len(table.cells),
    )


def _choose_sheet(tables: list[Table], sheet: str | None, asked: list[str]) -> Table:
    if not tables[0].sheet:
        if sheet is not None:
            raise ValueError("--sheet is for workbooks, and this is a text file. Leave it out.")
        return tables[0]
    if sheet is None:
        fitting = [t for t in tables if _could_be_labels(t) and _could_be_scores(t)]
        fitting = [t for t in fitting if {*map(key, asked)} <= {*map(key, t.names)}] or fitting
    else:
        fitting = [table for table in tables if key(table.sheet) == key(sheet)]
    if len(fitting) == 1 or (sheet is None and len(tables) == 1):
        return (fitting or tables)[0]
    problem = f"There is no sheet {sheet!r}" if sheet else "It is unclear which sheet to read"
    raise ValueError(
        f"{problem}. Choose with --sheet: {_listed([t.sheet for t in fitting or tables])}."
    )


def _without_totals(cells: pd.DataFrame) -> pd.DataFrame:
    """Cut off the totals and notes that people put under a table."""
    few = [cells[n].dropna().drop_duplicates() for n in cells if cells[n].head(99).nunique() < 9]
    tail = cells.iloc[max(2, len(cells) - 10) :]
    for end, (row, values) in enumerate(tail.iterrows(), len(cells) - len(tail)):
        above, below, filled = cells.iloc[:end], cells.iloc[end:], values.dropna()
        # No row from here on has a class in any column that could hold the labels.
        classes = {first.name: {*first[first.index < row].map(key)} for first in few}
        shared = [known & {*below[n].map(key)} for n, known in classes.items() if len(known) == 2]
        is_foreign = bool(shared) and not any(shared)
        is_apart = row != above.index[-1] + 1 and above.index[-1] == above.index[-2] + 1
        text = {n: v for n, v in filled.items() if isinstance(v, str) and not is_number(v)}
        is_note = len(text) == len(filled) == 1 or any(v.startswith("=") for v in text.values())
        if is_foreign and (is_apart or is_note or _adds_up(above, values)):
            return above
        for column, value in text.items():
            # "Average" may be a class, and "Count Basie" a name beside a real prediction.
            if TOTAL.search(words(value)) and not above[column].eq(value).any():
                is_bare = TOTAL.fullmatch(words(value)) or values.isna().any()
                if is_apart or (is_bare and (not any(shared) or _adds_up(above, values))):
                    return above
    return cells


def _adds_up(above: pd.DataFrame, row: "pd.Series[str]") -> bool:
    """Whether each number in a row is the sum or the mean of its column, give or take rounding."""

    def numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
        if cells.dtype.kind not in "biuf":
            cells = cells.astype(str).str.replace(",", ".").str.removesuffix("%")
        return pd.to_numeric(cells, errors="coerce").dropna()

    totals = numbers(row)
    return len(totals) > 0 and all(
        np.isclose(total, numbers(above[n]).agg(["sum", "mean"]), rtol=0.01).any()
        for n, total in totals.items()
    )


def _named(table: Table, name: str, option: str) -> int:
    found = [n for n, own in enumerate(table.names) if own == name]
    found = found or [n for n, own in enumerate(table.names) if key(own) == key(name)]
    if not found and (number := key(name).removeprefix("column ")).isdecimal():
        found = [n for n in range(len(table.names)) if n + 1 == int(number)]
    if len(found) != 1:
        problem = f"{len(found)} columns are" if found else "No column is"
        raise ValueError(
            f"{problem} called {name!r}. Give {option} a column's number, counting from 1, "
            f"or one of {_listed(table.names, 30)}."
        )
    return found[0]


def _samples(table: Table) -> dict[int, list[str]]:
    """Values from all the way down each column that is not bookkeeping."""
    rows = table.cells.iloc[:: max(1, len(table.cells) // 2000)]
    return {
        n: [key(value) for value in rows[n].dropna()]
        for n, name in enumerate(table.names)
        if not BOOKKEEPING.search(words(name) or name)
    }


def _all_whole(values: list[str]) -> bool:
    return all(value.lstrip("+-").isdecimal() for value in set(values) if is_number(value))


def _could_be_labels(table: Table) -> list[int]:
    def fits(n: int, values: list[str]) -> bool:
        repeats = len(set(values)) <= min(20, len(values) - 1) or set(values) <= YES | NO
        return (
            bool(values)
            and _all_whole(values)
            and bool(repeats or TRUTH.search(words(table.names[n])))
        )

    return [n for n, values in _samples(table).items() if fits(n, values)]


def _could_be_scores(table: Table) -> list[int]:
    def fits(n: int, values: list[str]) -> bool:
        first = table.cells[n].head(100).map(key).tolist()
        counts_rows = len(first) > 2 and any(
            first == [*map(str, range(s, s + len(first)))] for s in (0, 1)
        )
        numeric = sum(map(is_number, values)) > len(values) / 2 and not counts_rows
        return numeric or bool(SCORE.search(words(table.names[n])))

    return [n for n, values in _samples(table).items() if fits(n, values)]


def _choose_label(table: Table, scores: list[int]) -> int:
    possible = [n for n in _could_be_labels(table) if n not in scores]
    names = {n: words(table.names[n]) for n in possible}
    samples = _samples(table)
    graded = {*scores, *(n for n in _could_be_scores(table) if len(set(samples[n])) > 2)}
    # Predictions, and marks of whether they were right, look like labels and are not.
    plausible = [n for n in possible if not VERDICT.search(names[n])]
    # Beside real scores, a column of 0 and 1 may hold labels even if it is called "high_risk".
    plausible = [n for n in plausible if not SCORE.search(names[n]) or (graded and n not in graded)]
    named = [n for n in plausible if TRUTH.search(names[n])]
    # Whatever its name, a column that only repeats a cut of the scores may hold predictions.
    if len(plausible) > len(named) == 1 and any(_is_cut(table, named[0], n) for n in graded):
        named += [n for n in plausible if n not in named and len(set(samples[n])) == 2]
    return _only(table, named or plausible, "the true labels", "--label")


def _is_cut(table: Table, label: int, score: int) -> bool:
    """Whether one threshold on a column of scores gives a column of labels exactly."""
    rows = table.cells.iloc[:: max(1, len(table.cells) // 2000)]
    scores = pd.to_numeric(
        rows[score].map(lambda v: key(v).replace(",", ".").strip("% ")), "coerce"
    )
    ends = scores.groupby(rows[label].map(key, "ignore")).agg(["min", "max"])
    return label != score and len(ends) == 2 and bool(ends["min"].max() > ends["max"].min())


def _choose_score(table: Table, label: int) -> int:
    samples = _samples(table)
    possible = [n for n in _could_be_scores(table) if n != label]

    def holds_shares(n: int) -> bool:
        shares = [v.startswith(("0.", "0,", ".")) or v.endswith("%") for v in samples[n]]
        return sum(shares) > len(shares) / 2

    def is_named(n: int) -> bool:
        name = words(table.names[n])
        return bool(SCORE.search(name) or VERDICT.search(name))

    # Hard labels give way to anything that looks like a real score.
    graded = [n for n in possible if len(set(samples[n])) > 2 or not _all_whole(samples[n])]
    if any(is_named(n) or holds_shares(n) for n in graded):
        possible = graded
    plausible = [n for n in possible if is_named(n) or holds_shares(n)]
    # Only a column with both the name and the look of a score outranks other measurements.
    if not any(is_named(n) and holds_shares(n) for n in plausible):
        plausible = [n for n in possible if n in plausible or not _all_whole(samples[n])]
    return _only(table, plausible or graded or possible, "the scores", "--score")


def _only(table: Table, plausible: list[int], what: str, option: str) -> int:
    if len(plausible) == 1:
        return plausible[0]
    names = [table.names[n] for n in plausible] or table.names
    problem = "Several columns could hold" if plausible else "No column clearly holds"
    again = f" Repeat {option} to compare several." if plausible and option == "--score" else ""
    raise ValueError(f"{problem} {what}. Choose with {option}: {_listed(names, 30)}.{again}")
