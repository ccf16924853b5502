"""Cautions about the reading itself: where the user may have meant something else."""

import shlex
from collections.abc import Iterator

from cutline_report.predictions import Predictions
from cutline_report.reading.column_names import class_named_by, hints_at_scores
from cutline_report.reading.columns import Roles
from cutline_report.reading.columns.profiles import Profile
from cutline_report.reading.table import Table

HELD_OUT = ("test", "holdout", "validation", "valid", "val", "dev")  # The likeliest comes first.
MOST_RIVALS = 10  # In a wide table, a caution for every column would bury the others.


def doubts(table: Table, roles: Roles, given: Predictions) -> list[str]:
    return [*table.cautions, *_about_class_of_scores(given), *_about_unused(roles)]


def _about_class_of_scores(given: Predictions) -> Iterator[str]:
    if given.positive is None:
        return
    for name in given.scores:
        named = class_named_by(name, [given.positive, *given.negatives])
        if named in given.negatives:
            yield (
                f"{name!r} is named for the class {named!r}, but {given.positive!r} is positive. "
                "Check --score and --pos-label."
            )


def _about_unused(roles: Roles) -> Iterator[str]:
    rivals = 0
    for column in roles.unused:
        if caution := _about_rows_in(column):
            yield caution
        elif rivals < MOST_RIVALS and _may_be_another_score(column, roles.is_score_guessed):
            rivals += 1
            yield f"{column.name!r} could be a score too. To report on it, name it with --score."


def _about_rows_in(column: Profile) -> str | None:
    """A caution, if the column seems to split, group or weight the rows."""
    name = column.title
    held_out = [value for value in HELD_OUT if value in column.texts]
    has_train_and_test = "train" in column.texts and bool(held_out)
    if has_train_and_test or (column.named_as == "split" and column.value_count > 1):
        condition = shlex.quote(f"{name}={held_out[0] if held_out else 'VALUE'}")
        return (
            f"All values of {name!r} are pooled. If some rows trained the model, these figures "
            f"are too good. Pick the test rows with --where {condition}."
        )
    if column.named_as in ("group", "fold") and column.value_count > 1:
        return f"All values of {name!r} are pooled, which can hide a weak one. Try --group."
    if column.named_as == "weight" and column.value_count > 1 and column.number_count:
        return f"Every row counts the same. If {name!r} weights the rows, name it with --weight."
    return None


def _may_be_another_score(column: Profile, is_guessed: bool) -> bool:
    """If the score was a guess, any other column finer than yes or no may be the right one."""
    has_the_name = column.named_as == "scores" or hints_at_scores(column.name)
    if not (is_guessed or has_the_name or column.is_often_between_0_and_1):
        return False
    return column.could_be_scores and column.is_finer_than_yes_or_no and column.value_count > 1
