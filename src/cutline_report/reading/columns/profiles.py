"""What each column looks like, judged by its name and a sample of its cells."""

from collections import Counter
from functools import cached_property

import numpy as np
import pandas as pd

from cutline._inputs import Array, ranks_if_ordered
from cutline_report.reading.column_names import hints_at_predictions, hints_at_scores, meaning_of
from cutline_report.reading.spelling import MISSING, NO, YES, ignoring_case_and_zeros, rough_number
from cutline_report.reading.table import Table, by_number

SAMPLE = 2000
MOST_LABELS = 20


class Profile:
    """First come the facts about a column, and then what follows from them."""

    def __init__(self, place: int, name: str, cells: Array, as_numbers: Array) -> None:
        """`cells` is the sample. `as_numbers` is the same, with NaN for each that is no number."""
        self.place, self.name, self.cells, self.as_numbers = place, name, cells, as_numbers
        self.title = name or by_number(place)
        self.named_as = meaning_of(name)
        is_number = np.isfinite(as_numbers)
        self.numbers = as_numbers[is_number]
        self.texts = _count_values(cells[~is_number])
        self.filled_count = len(self.numbers) + self.texts.total()
        self.fraction_count = int(np.count_nonzero(self.numbers != np.rint(self.numbers)))

    @cached_property
    def value_count(self) -> int:
        """How many different values it holds."""
        return len(set(self.numbers.tolist())) + len(self.texts)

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
        return len(self.numbers) > self.filled_count / 2

    @property
    def is_finer_than_yes_or_no(self) -> bool:
        return self.fraction_count > 0 or self.value_count - len(self.texts) > 2

    @property
    def is_often_between_0_and_1(self) -> bool:
        between = np.count_nonzero((self.numbers > 0) & (self.numbers < 1))
        return bool(between > self.filled_count / 3)

    @property
    def has_few_values(self) -> bool:
        """Whether there are few, and some of them repeat or all are yes and no."""
        if self.value_count > MOST_LABELS:
            return False
        return self.value_count < self.filled_count or set(self.values) <= YES | NO

    @property
    def counts_the_rows(self) -> bool:
        first = self.numbers[:100]
        return len(first) > 2 and first[0] in (0, 1) and bool((np.diff(first) == 1).all())

    @property
    def is_bookkeeping(self) -> bool:
        return self.named_as in ("row names", "split", "fold", "weight") or self.counts_the_rows

    @property
    def could_be_classes(self) -> bool:
        """True or predicted ones: it has no fractions, and either few values or a label's name."""
        allowed_fractions = 1 if self.filled_count > 4 else 0  # A row of means may add one.
        if self.filled_count == 0 or self.fraction_count > allowed_fractions:
            return False
        return self.named_as == "labels" or self.has_few_values

    @property
    def could_be_labels(self) -> bool:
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
    if len(cells):
        for cell, count in Counter(map(str, cells[pd.notna(cells)])).items():
            if (value := ignoring_case_and_zeros(cell)) not in MISSING:
                counts[value] += count
    return counts


def profile_columns(table: Table) -> list[Profile]:
    """The sample is the first hundred rows, and others at even steps."""
    sample = table.cells
    if (step := len(sample) // SAMPLE) > 1:
        sample = sample.iloc[sorted({*range(100), *range(0, len(sample), step)})]
    cells, kinds = sample.to_numpy(object).T, list(sample.dtypes)
    profiles = []
    for place, name in (table.names | table.truth_names).items():
        if isinstance(kinds[place], np.dtype) and kinds[place].kind in "iuf":
            as_numbers = cells[place].astype(float)
        elif getattr(kinds[place], "ordered", False):  # Ordered categories count as numbers.
            as_numbers = ranks_if_ordered(sample[place]).to_numpy()
        else:
            as_numbers = np.array([rough_number(cell) for cell in cells[place]], float)
        profiles.append(Profile(place, name, cells[place], as_numbers))
    return profiles


def titles(columns: list[Profile]) -> dict[Profile, str]:
    """Each column's name or, if that would not tell it from the others, its number."""
    counts = Counter(column.name for column in columns)
    return {c: c.title if counts[c.name] == 1 else by_number(c.place) for c in columns}
