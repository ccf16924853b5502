"""Choose the labels and the scores from the free columns, where one choice is clear. Or ask."""

from typing import NoReturn

import numpy as np

from cutline._inputs import _listed
from cutline_report.reading.column_names import (
    class_named_by,
    hints_at_predictions,
    hints_at_scores,
    words,
)
from cutline_report.reading.columns.profiles import MOST_LABELS, Profile, titles
from cutline_report.reading.options import Choice
from cutline_report.reading.spelling import NO, YES, ignoring_case_and_zeros
from cutline_report.reading.table import by_number

TRUE_OR_PREDICTED = ("label", "class")  # Libraries give these names to their predictions too.


def guess_label(free: list[Profile], scores: list[Profile]) -> Profile:
    """The only column with a well-known name, or else the only one that could hold labels."""
    possible = [column for column in free if column.could_be_true_labels]
    found = [column for column in possible if column.named_as == "labels"] or possible
    if len(found) != 1:
        usable = [c for c in found or free if c.could_be_classes and c.value_count > 1]
        usable.sort(key=lambda column: words(column.name) in TRUE_OR_PREDICTED)  # Those go last.
        _ask("--label", free, choices=found, suggestions=usable)
    [label] = found
    rivals = [column for column in possible if column is not label and column.value_count == 2]
    if rivals and (why := _reason_to_doubt(label, scores or free)):
        _ask("--label", free, choices=[label, *rivals], suggestions=rivals[-1:], remark=why)
    return label


def _ask(
    option: str,
    free: list[Profile],
    *,
    choices: list[Profile],
    suggestions: list[Profile],
    remark: str = "",
) -> NoReturn:
    """List the choices, or else every free column. The first suggestion goes into a command."""
    what = "the true labels" if option == "--label" else "the scores"
    if not free:
        raise ValueError(
            f"The table has no column left to hold {what}. If it has one, give --delimiter."
        )
    title = titles(free)
    names = _listed([title[column] for column in choices or free], 30)
    problem = "Several columns could hold" if choices else "No column clearly holds"
    message = f"{problem} {what}. Choose with {option}: {names}. {remark}".strip()
    if not suggestions:
        raise ValueError(f"{message} If none of these does, add a column that holds them.")
    raise Choice(message, option, _as_typed(suggestions[0], free))


def _as_typed(column: Profile, free: list[Profile]) -> str:
    """How to name a column in a command."""
    return titles(free)[column] if column.name.isprintable() else by_number(column.place)


def _reason_to_doubt(label: Profile, columns: list[Profile]) -> str:
    """Libraries call their predictions Label or class, and a passenger has a class too."""
    scores = [c for c in columns if c.could_be_scores and c.is_finer_than_yes_or_no]
    for score in scores:
        if _is_never_under_a_half(score):
            return (
                f"No value of {score.name!r} is under 0.5, so it may be the confidence in a "
                f"predicted class, {label.name!r}, and not the probability of the positive one."
            )
    for score in scores:
        if score is not label and _is_a_cut_of(label, score):
            return f"{label.name!r} only repeats a cut of {score.name!r}, as a prediction would."
    if scores and words(label.name) == "class" and label.value_count > 2:
        return f"{label.name!r} has more than two values."
    return ""


def _is_never_under_a_half(score: Profile) -> bool:
    return score.is_often_between_0_and_1 and bool(np.nanmin(score.as_numbers) >= 0.5)


def _is_a_cut_of(classes: Profile, score: Profile) -> bool:
    """Whether there are two classes, and all of one score higher than all of the other."""
    if len(classes.rows_of_each_value) != 2:
        return False
    has_score = np.isfinite(score.as_numbers)
    first, second = (score.as_numbers[has_score & rows] for rows in classes.rows_of_each_value)
    if not (len(first) and len(second)):
        return False
    return bool(first.min() > second.max() or second.min() > first.max())


def guess_score(free: list[Profile], label: Profile, pos_label: object) -> Profile:
    """The first kind of column that the table has decides. If it has several of that kind, ask."""
    possible = [column for column in free if column.could_be_scores]
    if not possible:  # True and False can be ranked too.
        named_so = [column for column in free if hints_at_scores(column.name)]
        possible = [column for column in named_so if set(column.values) == {"true", "false"}]
    predicted = [c for c in free if hints_at_predictions(c.name) and _repeats_the_classes(c, label)]
    if not any(_holds_real_scores(column, label) for column in possible):
        _offer_predicted_classes(predicted, possible, free, label)

    # Predicted classes are no rival to real scores, whatever they are called.
    finer = [column for column in possible if column.is_finer_than_yes_or_no]
    found = (
        [column for column in finer or possible if column.named_as == "scores"]
        or _with_the_name_or_look_of_scores(finer)
        or finer
        or predicted
        or possible
        or [column for column in free if column.holds_amounts]  # These are often money.
    )
    if not found:
        numeric = [c for c in free if c.is_mostly_numbers and c.named_as != "row names"]
        _ask("--score", free, choices=[], suggestions=numeric)
    if len(found) > 1:
        best = [column for column in found if _is_named_for_positives(column, label, pos_label)]
        varied = [column for column in found if column.value_count > 1]
        again = "Repeat --score to compare several."
        _ask("--score", free, choices=found, suggestions=best or varied or found, remark=again)
    _refuse_confidence(found[0], label, free)
    return found[0]


def _repeats_the_classes(column: Profile, label: Profile) -> bool:
    if column.fraction_count > 1:  # A row of means may add one.
        return False
    shared = sum(count for value, count in column.values.items() if value in label.values)
    return shared > column.filled_count / 2 and not column.is_bookkeeping


def _holds_real_scores(column: Profile, label: Profile) -> bool:
    """Whole numbers need a name to show that they are not the numbers of predicted classes."""
    if column.named_as == "scores" or column.fraction_count:
        return True
    return hints_at_scores(column.name) and column.value_count > label.value_count == 2


def _offer_predicted_classes(
    predicted: list[Profile], possible_scores: list[Profile], free: list[Profile], label: Profile
) -> None:
    """No column looks like scores. If one holds predicted classes, stop and suggest that."""
    if any(column in possible_scores and set(column.values) <= YES | NO for column in predicted):
        return  # Predictions such as 0 and 1 can be ranked, so they serve as scores.
    if not (predicted or possible_scores):  # Then a column of any name will do.
        predicted = [column for column in free if _repeats_the_classes(column, label)]
    if predicted:
        raise Choice(
            f"No column holds scores, but {titles(free)[predicted[0]]!r} holds predicted classes. "
            "Report on those with --predicted.",
            "--predicted",
            _as_typed(predicted[0], free),
        )


def _with_the_name_or_look_of_scores(columns: list[Profile]) -> list[Profile]:
    """The name is one like prob_ill, and the look is shares from 0 to 1."""
    has_name = {column for column in columns if hints_at_scores(column.name)}
    has_look = {column for column in columns if column.is_often_between_0_and_1}
    if has_name & has_look:
        return [column for column in columns if column in has_name or column in has_look]
    if has_name or has_look:  # Other fractions are still rivals, but an age or a count is not.
        return [column for column in columns if column in has_name or column.fraction_count]
    return []


def _is_named_for_positives(score: Profile, label: Profile, pos_label: object) -> bool:
    positives = YES if pos_label is None else {ignoring_case_and_zeros(pos_label)}
    return class_named_by(score.name, list(label.values)[:MOST_LABELS]) in positives


def _refuse_confidence(score: Profile, label: Profile, free: list[Profile]) -> None:
    """Some tools save the predicted class and its probability. The AUC of that means nothing."""
    if not _is_never_under_a_half(score):
        return
    for guess in free:
        if not (hints_at_predictions(guess.name) or words(guess.name) in TRUE_OR_PREDICTED):
            continue
        has_both_classes = guess.value_count == 2 and _repeats_the_classes(guess, label)
        if has_both_classes and not _is_a_cut_of(guess, score):
            raise Choice(
                f"No value of {score.title!r} is under 0.5, so it may be the confidence in the "
                f"predicted class, {guess.title!r}. If it is the probability of the positive "
                "class, name it with --score. If not, report on the classes with --predicted.",
                "--predicted",
                _as_typed(guess, free),
            )
