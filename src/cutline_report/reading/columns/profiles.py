"""What each column looks like, judged by its name and a sample of its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from cutline._inputs import Array, ranks_if_ordered
from cutline_report.reading.column_names import hints_at_predictions, hints_at_scores, meaning_of
from cutline_report.reading.spelling import MISSING, NO, YES, ignoring_case_and_zeros, rough_number
from cutline_report.reading.table import Table, by_number

SAMPLE = 2000
MOST_LABELS = 20
AMOUNT = re.compile(r"-?\d{1,3}([.,]\d{3})+([.,]\d+)?")


@dataclass(eq=False)
class Profile:
    """First come the facts about a column's sample, and then what follows from them."""

    place: int
    name: str
    cells: Array
    as_numbers: Array  # The same cells, with NaN for each that is no number.
    number_count: int
    distinct_number_count: int
    fraction_count: int
    count_between_0_and_1: int

    def __post_init__(self) -> None:
        self.title = self.name or by_number(self.place)
        self.named_as = meaning_of(self.name)
        self.texts: dict[str, int] = {}  # How many cells hold each text.
        if self.number_count < len(self.cells):
            self.texts = _count_values(self.cells[np.isnan(self.as_numbers)])
        self.filled_count = self.number_count + sum(self.texts.values())
        self.value_count = self.distinct_number_count + len(self.texts)

    @cached_property
    def values(self) -> Counter[str]:
        """How many cells hold each value, be it text or a number."""
        return _count_values(self.cells)

    @cached_property
    def rows_of_each_value(self) -> list[Array]:
        """A mask of the sample for each of those values."""
        spelled = np.array([ignoring_case_and_zeros(cell) for cell in self.cells])
        return [spelled == value for value in self.values]

    @property
    def is_mostly_numbers(self) -> bool:
        return self.number_count > self.filled_count / 2

    @property
    def is_finer_than_yes_or_no(self) -> bool:
        return self.fraction_count > 0 or self.distinct_number_count > 2

    @property
    def is_often_between_0_and_1(self) -> bool:
        return self.count_between_0_and_1 > self.filled_count / 3

    @property
    def holds_amounts(self) -> bool:
        """Numbers with two signs in them, such as 1,707.5, which `rough_number` takes for text."""
        return bool(self.texts) and all(map(AMOUNT.fullmatch, self.texts))

    @property
    def has_few_values(self) -> bool:
        """Whether there are few, and some of them repeat or all are yes and no."""
        if self.value_count > MOST_LABELS:
            return False
        return self.value_count < self.filled_count or set(self.values) <= YES | NO

    @property
    def counts_the_rows(self) -> bool:
        """Whether it starts 0, 1, 2 or 1, 2, 3, and goes on so."""
        if self.distinct_number_count < 3 or float(self.as_numbers[0]) not in (0, 1):
            return False
        first = self.as_numbers[~np.isnan(self.as_numbers)][:100]
        return bool((np.diff(first) == 1).all())

    @property
    def is_bookkeeping(self) -> bool:
        return self.named_as in ("row names", "split", "fold", "weight") or self.counts_the_rows

    @property
    def could_be_classes(self) -> bool:
        """True or predicted ones: it has hardly a fraction, and few values or a label's name."""
        allowed_fractions = 1 if self.filled_count > 4 else 0  # A row of means may add one.
        if self.filled_count == 0 or self.fraction_count > allowed_fractions:
            return False
        return self.named_as == "labels" or (self.has_few_values and not self.holds_amounts)

    @property
    def could_be_true_labels(self) -> bool:
        if not self.could_be_classes or self.is_bookkeeping:
            return False
        if self.named_as == "scores" or hints_at_predictions(self.name):
            return False
        return not (hints_at_scores(self.name) and self.is_finer_than_yes_or_no)

    @property
    def could_be_scores(self) -> bool:
        if self.named_as == "scores":
            return True
        return self.is_mostly_numbers and not self.is_bookkeeping and self.named_as != "group"


def _count_values(cells: Array) -> Counter[str]:
    """Missing values are left out, and the rest take their plainest spelling."""
    counts: Counter[str] = Counter()
    for cell, count in Counter(map(str, cells[pd.notna(cells)])).items():
        if (value := ignoring_case_and_zeros(cell)) not in MISSING:
            counts[value] += count
    return counts


def profile_columns(table: Table) -> list[Profile]:
    """A table may have thousands of columns, so the counts are made for all of them at once."""
    names = table.names | table.truth_names
    cells, as_numbers = _cells_and_numbers(_sample(table.cells))
    numbers = np.array([as_numbers[place] for place in names], ndmin=2)  # A row for each column.
    numbers[np.isinf(numbers)] = np.nan
    is_number = ~np.isnan(numbers)
    rises = np.diff(np.sort(numbers)) > 0
    number_counts = is_number.sum(axis=1).tolist()
    distinct_counts = (rises.sum(axis=1) + is_number.any(axis=1)).tolist()
    fraction_counts = (numbers > np.floor(numbers)).sum(axis=1).tolist()
    between_counts = ((numbers > 0) & (numbers < 1)).sum(axis=1).tolist()
    return [
        Profile(
            place=place,
            name=names[place],
            cells=cells[place],
            as_numbers=numbers[n],
            number_count=number_counts[n],
            distinct_number_count=distinct_counts[n],
            fraction_count=fraction_counts[n],
            count_between_0_and_1=between_counts[n],
        )
        for n, place in enumerate(names)
    ]


def _sample(cells: pd.DataFrame) -> pd.DataFrame:
    """The first hundred rows, and others at even steps."""
    step = len(cells) // SAMPLE
    if step > 1:
        cells = cells.iloc[sorted({*range(100), *range(0, len(cells), step)})]
    return cells


def _cells_and_numbers(sample: pd.DataFrame) -> tuple[dict[Any, Array], dict[Any, Array]]:
    """Each column by its place: as it is, and as rough numbers."""
    numeric = sample.select_dtypes("number", exclude="timedelta")
    others = sample.drop(columns=numeric.columns)
    as_numbers = dict(zip(numeric, numeric.to_numpy(float, na_value=np.nan).T, strict=True))
    cells = as_numbers | dict(zip(others, others.to_numpy(object).T, strict=True))
    for place, kind in others.dtypes.items():
        is_ordered = getattr(kind, "ordered", False)  # Ordered categories count as numbers.
        values = ranks_if_ordered(others[place]) if is_ordered else cells[place]
        as_numbers[place] = np.array([rough_number(cell) for cell in values], float)
    return cells, as_numbers


def titles(columns: list[Profile]) -> dict[Profile, str]:
    """Each column's name or, if that would not tell it from the others, its number."""
    counts = Counter(column.name for column in columns)
    return {c: c.title if counts[c.name] == 1 else by_number(c.place) for c in columns}
