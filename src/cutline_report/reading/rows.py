"""Which rows are cases: not totals, picked by --where, and joined to their labels by --truth."""

from collections.abc import Sequence
from decimal import Decimal

import pandas as pd

from cutline._inputs import Array, _listed
from cutline_report.predictions import Tally
from cutline_report.reading.columns import named, profiles, rough_numbers
from cutline_report.reading.tables import Table
from cutline_report.reading.words import NO, SUMMARY, TOTAL, YES, are_yes_and_no, key, words

MOST_TOTALS = 10


def without_totals(cells: pd.DataFrame, label: int, outputs: Sequence[int]) -> pd.DataFrame:
    """Cut off the last rows only with plain proof that they are no cases."""
    first = max(2, len(cells) - MOST_TOTALS)
    classes = set(map(key, cells[label].iloc[:first].dropna().unique()))
    tail = [key(value) if pd.notna(value) else None for value in cells[label].iloc[first:]]
    for n, own in enumerate(tail):
        above, row = cells.iloc[: first + n], cells.iloc[first + n]
        # Totals have no class. Nor do they share one, as the cases of a rare class would.
        labels = [value for value in tail[n:] if value is not None]
        has_no_class = len(classes) > 1 and len(set(labels) - classes) == len(labels)
        text = [value for value in row if isinstance(value, str)]
        is_headed = any(TOTAL.fullmatch(words(value)) for value in text)
        # A class may be called average, so such a word counts only beside the label or after a gap.
        is_named = any(SUMMARY.fullmatch(words(value)) and key(value) != own for value in text)
        is_stranger = are_yes_and_no(classes) and own not in YES | NO
        has_gap = row.name != above.index[-1] + 1 and above.index[-1] == above.index[-2] + 1
        is_apart = has_gap and (is_stranger or not own or SUMMARY.fullmatch(words(own)))
        is_note = row.count() == len(text) == 1 and rough_numbers(row).empty
        has_formula = any(str(row[place]).startswith("=") for place in [label, *outputs])
        if has_no_class and (
            is_headed or is_named or is_apart or is_note or has_formula or _adds_up(above, row)
        ):
            return above
        if is_headed and n == len(tail) - 1 and _adds_up(above, row):
            return above
        classes |= {own} if own else set()
    return cells


def _adds_up(above: pd.DataFrame, row: "pd.Series[str]") -> bool:
    """Whether each number in a row is the sum or the mean of its column, to the digits shown."""
    totals = rough_numbers(row)
    for n, total in totals.items():
        last_digit = 10.0 ** int(Decimal(f"{total:.12g}").as_tuple().exponent)
        if (
            not (rough_numbers(above[n]).agg(["sum", "mean"]) - total).abs().min()
            <= min(last_digit, 0.01 * abs(total)) / 1.99
        ):
            return False
    return len(totals) > 0


def require_whole(table: Table, used: Array) -> None:
    """In a short row, a number from the right may have slid into the score's place."""
    short = table.cells.index[used].intersection(pd.Index(table.short_rows))
    if len(short) and any(
        len(c.numbers) > len(c.values) / 2
        for c in profiles(table)
        if pd.isna(table.cells.at[short[0], c.place])
    ):
        raise ValueError(
            f"Row {short[0]} has fewer cells than the header, so it is not clear which is which. "
            "Put in the missing cell, even if it is empty."
        )


def pick_rows(table: Table, conditions: dict[str, list[str]], tally: Tally) -> None:
    """Keep the rows that hold, in each of these columns, one of its values."""
    keep = pd.Series(True, table.cells.index)
    for name, wanted in conditions.items():
        # After a join, two columns may have the name. The first is the predictions' own.
        columns = list({c.name: c for c in reversed(profiles(table))}.values())
        column = table.cells[named(columns, name, "--where").place]
        values = {value: key(value) for value in column.dropna().unique()}
        if unknown := [value for value in wanted if value and key(value) not in values.values()]:
            raise ValueError(
                f"No row has {unknown[0]!r} in {name!r}. Its values are {_listed(list(values))}."
            )
        kept = [value for value, own in values.items() if own in map(key, wanted)]
        keep &= column.isin(kept) | (column.isna() & ("" in wanted))
    tally.rows_not_picked += int((~keep).sum())
    table.cells = table.cells if keep.all() else table.cells[keep]


def join_truth(table: Table, truth: Table, column: str, tally: Tally) -> None:
    """Put the second file's columns beside the rows that have the same id."""
    ids, known = (
        _ids(table, column, "The file of predictions"),
        _ids(truth, column, "The --truth file"),
    )
    matches = int(ids.isin(known).sum())
    if not matches:
        raise ValueError(
            f"No id is in both files. One has {_listed(ids.head(3).tolist())} and the other "
            f"{_listed(known.head(3).tolist())}. Check --id."
        )
    tally.ids_without_truth = len(table.cells) - matches
    tally.ids_without_prediction = len(truth.cells) - matches
    place = named(profiles(truth), column, "--id").place
    joined = truth.cells.loc[known.index].drop(columns=place).set_axis(pd.Index(known))
    joined = joined.reindex(pd.Index(ids)).set_axis(ids.index)
    places = range(len(table.names), len(table.names) + joined.shape[1])
    table.cells = table.cells.join(joined.set_axis(places, axis=1))
    table.names += [name for n, name in enumerate(truth.names) if n != place]


def _ids(table: Table, column: str, file: str) -> "pd.Series[str]":
    """Each row's id as text, less those that have none. Letter case counts."""
    cells = table.cells[named(profiles(table), column, "--id").place]
    ids = cells.dropna().astype(str).str.strip().str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    if len(repeated := ids[ids.duplicated(keep=False)]):
        first, second = repeated.index[repeated == repeated.iloc[0]][:2]
        raise ValueError(
            f"{file} repeats the id {repeated.iloc[0]!r}, in rows {first} and {second}, so the "
            "rows cannot be paired. Keep one row for each id."
        )
    return ids
