"""Choose the sheet, the label column and the score columns, or say why that cannot be done."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from cutline._inputs import Array, _listed
from cutline._report._tables import Table, read_tables
from cutline._report._values import positive_classes, read_labels, read_scores
from cutline._report._words import BOOKKEEPING, SCORE, TOTAL, TRUTH, VERDICT, is_number, key, words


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
    tail = cells.iloc[max(1, len(cells) - 10) :]
    for row, values in tail.iterrows():
        for column, value in values.items():
            if isinstance(value, str) and TOTAL.search(words(value)):
                above = cells.loc[cells.index < row]
                # "Average" may be a class, and "Count Basie" a name beside a real prediction.
                is_apart = row != above.index[-1] + 1
                is_bare = TOTAL.fullmatch(words(value)) or values.isna().any()
                if (is_apart or is_bare) and not above[column].eq(value).any():
                    return above
    return cells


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
        repeats = len(set(values)) <= min(20, len(values) - 1)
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
    # Predictions, and marks of whether they were right, look like labels and are not.
    plausible = [n for n in possible if not (VERDICT.search(names[n]) or SCORE.search(names[n]))]
    plausible = [n for n in plausible if TRUTH.search(names[n])] or plausible
    return _only(table, plausible, "the true labels", "--label")


def _choose_score(table: Table, label: int) -> int:
    samples = _samples(table)
    possible = [n for n in _could_be_scores(table) if n != label]

    def holds_shares(n: int) -> bool:
        shares = [v.startswith(("0.", "0,", ".")) or v.endswith("%") for v in samples[n]]
        return sum(shares) > len(shares) / 2

    def is_likely(n: int) -> bool:
        name = words(table.names[n])
        graded = VERDICT.search(name) and len(set(samples[n])) > 2
        return bool(SCORE.search(name) or graded) or holds_shares(n)

    graded = [n for n in possible if len(set(samples[n])) > 2]
    plausible = [n for n in possible if is_likely(n)]
    # Unless it holds shares, a column called a score is only one measurement among several.
    if not any(map(holds_shares, plausible)):
        plausible = [n for n in possible if n in plausible or not _all_whole(samples[n])]
    plausible = plausible or graded or possible
    return _only(table, plausible, "the scores", "--score")


def _only(table: Table, plausible: list[int], what: str, option: str) -> int:
    if len(plausible) == 1:
        return plausible[0]
    names = [table.names[n] for n in plausible] or table.names
    problem = "Several columns could hold" if plausible else "No column clearly holds"
    again = f" Repeat {option} to compare several." if plausible and option == "--score" else ""
    raise ValueError(f"{problem} {what}. Choose with {option}: {_listed(names, 30)}.{again}")
