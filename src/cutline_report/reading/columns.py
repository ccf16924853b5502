"""Choose the sheet and the columns: by a well-known name, or for want of a rival. Otherwise ask."""

import re
from dataclasses import dataclass

import pandas as pd

from cutline._inputs import _listed, ranks_if_ordered
from cutline_report.reading import words as vocabulary
from cutline_report.reading.tables import Table
from cutline_report.reading.words import NO, NO_SCORE, YES, Choice, key, words

SAMPLE = 2000
MOST_LABELS = 20


@dataclass(eq=False)
class Profile:
    """A column's name, and values from all the way down it."""

    place: int
    name: str
    values: "pd.Series[str]"
    numbers: "pd.Series[float]"

    @property
    def holds_shares(self) -> bool:
        return bool(self.numbers.between(0, 1, "neither").sum() > len(self.values) / 3)

    @property
    def is_graded(self) -> bool:
        """Whether it says more than a hard prediction would."""
        return self.numbers.nunique() > 2 or bool((self.numbers % 1).any())

    @property
    def is_bookkeeping(self) -> bool:
        first = self.numbers.head(100).tolist()
        counts_rows = len(first) > 2 and any(first == [*range(n, n + len(first))] for n in (0, 1))
        names = (vocabulary.ROW_NAME, vocabulary.SPLIT, vocabulary.FOLD, vocabulary.WEIGHT)
        return counts_rows or any(map(self.is_called, names))

    @property
    def could_be_labels(self) -> bool:
        classes = set(self.values)
        repeats = len(classes) <= min(MOST_LABELS, len(self.values) - 1) or classes <= YES | NO
        # A row of means may put one fraction among them.
        is_whole = (self.numbers % 1 > 0).sum() <= (len(self.values) > 4)
        is_output = vocabulary.PREDICTION_WORD.search(words(self.name)) or self.is_called(
            vocabulary.SCORE
        )
        is_output = is_output or (self.has_score_word and self.is_graded)
        fits = bool(classes) and is_whole and (repeats or self.is_called(vocabulary.TRUTH))
        return bool(fits and not is_output and not self.is_bookkeeping)

    @property
    def could_be_scores(self) -> bool:
        is_numeric = len(self.numbers) > len(self.values) / 2 and not self.is_called(
            vocabulary.GROUP
        )
        return (is_numeric and not self.is_bookkeeping) or self.is_called(vocabulary.SCORE)

    @property
    def has_score_word(self) -> bool:
        return bool(vocabulary.SCORE_WORD.search(words(self.name)))

    @property
    def is_known_score(self) -> bool:
        return self.is_called(vocabulary.SCORE)

    def is_called(self, names: re.Pattern[str]) -> bool:
        return bool(names.fullmatch(words(self.name) or self.name))


def profiles(table: Table) -> list[Profile]:
    """One for each column, but none for the exact copy of another."""
    step = max(1, len(table.cells) // SAMPLE)
    rows = table.cells.iloc[
        sorted({*range(min(100, len(table.cells))), *range(0, len(table.cells), step)})
    ]
    found = []
    for n, name in enumerate(table.names):
        first = table.names.index(name)
        if first == n or not table.cells[n].equals(table.cells[first]):
            values = rows[n].dropna().astype(object).map(key).astype(object)
            values = values[~values.isin(NO_SCORE - {"-", "none"})]
            is_ordered = getattr(rows[n].dtype, "ordered", False)
            numbers = rough_numbers(ranks_if_ordered(rows[n]) if is_ordered else values)
            found.append(Profile(n, name, values, numbers))
    return found


def rough_numbers(cells: "pd.Series[str]") -> "pd.Series[float]":
    """The cells that are numbers, read well enough to judge a column by."""
    if cells.dtype.kind in "biuf":
        return cells.dropna().astype(float)
    text = cells.astype(str).str.replace(",", ".").str.replace("−", "-").str.replace("%", "e-2")
    numbers = pd.to_numeric(text.str.replace(" ", ""), errors="coerce").astype(float)
    return numbers[numbers.abs() < float("inf")]


def choose_sheet(tables: list[Table], sheet: str | None, asked: list[str]) -> Table:
    if not tables[0].sheet:
        if sheet is not None:
            raise ValueError("--sheet is for workbooks, and this is not one. Leave it out.")
        return tables[0]
    if sheet is None:
        fitting = [table for table in tables if _has_predictions(profiles(table))]
        fitting = [
            t for t in tables if asked and {*map(key, asked)} <= {*map(key, t.names)}
        ] or fitting
    else:
        fitting = [table for table in tables if key(table.sheet) == key(sheet)]
    if len(fitting) == 1 or (sheet is None and len(tables) == 1):
        return (fitting or tables)[0]
    names = [table.sheet for table in fitting or tables]
    problem = f"There is no sheet {sheet!r}" if sheet else "It is unclear which sheet to read"
    raise Choice(f"{problem}. Choose with --sheet: {_listed(names)}.", "--sheet", names[0])


def _has_predictions(columns: list[Profile]) -> bool:
    return any(
        a.could_be_labels and b.could_be_scores for a in columns for b in columns if a is not b
    )


def named(columns: list[Profile], name: str, option: str) -> Profile:
    """The column with this name, or this number."""
    number = key(name).removeprefix("column ")
    found = (
        [c for c in columns if c.name == name]
        or [c for c in columns if key(c.name) == key(name)]
        or [c for c in columns if str(c.place + 1) == number]
    )
    if len(found) > 1:
        numbers = [str(c.place + 1) for c in found]
        problem = f"Columns {' and '.join(numbers)} are each called {name!r}."
        raise Choice(f"{problem} Give {option} one of those numbers.", option, numbers[0])
    if not found:
        raise ValueError(
            f"No column is called {name!r}. Give {option} a column's number, counting from 1, "
            f"or one of {_listed([c.name for c in columns], 30)}."
        )
    return found[0]


def title(column: Profile, among: list[Profile]) -> str:
    """Its name or, if that would not tell it from the others, its number."""
    is_own = column.name and [c.name for c in among].count(column.name) == 1
    return column.name if is_own else f"column {column.place + 1}"


def choose_label(columns: list[Profile], scores: list[Profile]) -> Profile:
    possible = [c for c in columns if c.could_be_labels]
    known = [c for c in possible if c.is_called(vocabulary.TRUTH)]
    rivals = [c for c in possible if c not in known and c.values.nunique() == 2]
    graded = [c for c in scores or columns if c.could_be_scores and c.is_graded]
    # Libraries call their predictions Label or class, and a passenger has a class too.
    doubts = [_doubt(known[0], score) for score in graded] if len(known) == 1 and rivals else []
    if any(doubts):
        return _only([*known, *rivals], columns, "the true labels", "--label", max(doubts, key=len))
    return _only(known or possible, columns, "the true labels", "--label")


def _doubt(label: Profile, score: Profile) -> str:
    ends = score.numbers.groupby(label.values).agg(["min", "max"])
    if score.holds_shares and score.numbers.min() >= 0.5:
        return (
            f" No value of {score.name!r} is under 0.5, so it may be the confidence in a predicted "
            f"class, {label.name!r}, and not the probability of the positive one."
        )
    if score is not label and len(ends) == 2 and ends["min"].max() > ends["max"].min():
        return f" {label.name!r} only repeats a cut of {score.name!r}, as a prediction would."
    is_other_class = words(label.name) == "class" and len(ends) > 2
    return f" {label.name!r} has more than two values." if is_other_class else ""


def choose_score(columns: list[Profile], label: Profile) -> Profile:
    possible = [c for c in columns if c.could_be_scores]
    known = [c for c in possible if c.is_known_score]
    guesses = [c for c in columns if _repeats_classes(c, label) and c not in known]
    fractions = [c for c in possible if (c.numbers % 1).any()]
    if guesses and not (known or fractions) and not set(label.values) <= {"0", "1", "-1"}:
        problem = f"No column holds scores, but {guesses[0].name!r} holds predicted classes."
        raise Choice(f"{problem} Report on those with --predicted.", "--predicted", guesses[0].name)
    # Hard predictions are no rival to real scores. Shares have fewer rivals: a column of whole
    # numbers is one only by its name, and so is any other if the shares are named like prob_cancer.
    rivals = [c for c in possible if c.is_graded]
    if shares := [c for c in rivals if c.holds_shares]:
        others = shares if any(c.has_score_word for c in shares) else fractions
        rivals = [c for c in rivals if c in others or c.has_score_word]
    known = [c for c in known if c.is_graded or not rivals]
    return _only(known or rivals or guesses or possible, columns, "the scores", "--score")


def _repeats_classes(column: Profile, label: Profile) -> bool:
    is_named = vocabulary.PREDICTION_WORD.search(words(column.name))
    return bool(is_named and column.values.isin(set(label.values)).mean() > 0.5)


def _only(
    found: list[Profile], columns: list[Profile], what: str, option: str, why: str = ""
) -> Profile:
    if len(found) == 1:
        return found[0]
    offered = found or columns
    if not offered:
        raise ValueError(
            f"The table has no column left to hold {what}. If it has one, give --delimiter."
        )
    names = [title(c, columns) for c in offered]
    problem = "Several columns could hold" if found else "No column clearly holds"
    again = f" Repeat {option} to compare several." if found and option == "--score" else ""
    message = f"{problem} {what}. Choose with {option}: {_listed(names, 30)}.{again}{why}"
    raise Choice(message, option, names[-1] if why else names[0])
