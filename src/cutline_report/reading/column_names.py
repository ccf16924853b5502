"""What a column's name says about it."""

import re
from functools import lru_cache
from typing import Literal

from cutline_report.reading.spelling import NO, YES

Meaning = Literal["labels", "scores", "fold", "split", "group", "weight", "row names"]

_TRUE = "true|truth|ground truth|actual|gold|observed|obs|reference"
_SCORE = "scores?|prob|probs|proba|probability|probabilities|logits?|risk|confidence|p"
_PROBABILITY = "(y )?(pred )?(p|pred|probs?|proba|probability)"
WELL_KNOWN: dict[Meaning, re.Pattern[str]] = {
    "labels": re.compile(
        rf"(({_TRUE}|test) )?(labels?|class|target|outcome|y)( ({_TRUE}|test))?|ytrue|{_TRUE}"
    ),
    "scores": re.compile(
        rf"(y )?((pred|predict|predicted|prediction|risk|model|decision) )?({_SCORE})"
        "|y ?hat|decision( function)?"
    ),
    "fold": re.compile(r"(cv |k ?)?fold( id| number)?"),
    "split": re.compile(r"(data )?(split|set|subset|partition)|dataset|is (train|test)(ing)?"),
    "group": re.compile(r"site|hospital|cent(re|er)|(sub)?group|cohort"),
    "weight": re.compile(r"((sample|sampling|case|survey|row) )?(weights?|wt)|w"),
    # No column of these is ever chosen. A threshold is often saved beside each score.
    "row names": re.compile(r"(.* )?id|index|idx|row( ?names?)?|unnamed( \d+)?|threshold|"),
}
SCORE_WORD = re.compile(f"{_SCORE}|preds?|predicted|predictions?|hat|model|output")
PREDICTION_WORD = re.compile(
    r"y?pred(s|ict|icted|ictions?)?|y?hat|guess(ed)?|model|flagged|(in)?correct|right|wrong"
)


@lru_cache(maxsize=10_000)  # Several rules ask about each name, and a table may have thousands.
def words(name: str) -> str:
    """A name in lower case, with one space between its words: y_true and yTrue are "y true"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name)
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.casefold()))


def meaning_of(name: str) -> Meaning | None:
    """What a column holds, if the whole of its name is a well-known one."""
    spaced = words(name) or name
    for meaning, pattern in WELL_KNOWN.items():
        if pattern.fullmatch(spaced):
            return meaning
    return None


def hints_at_scores(name: str) -> bool:
    """Whether any word of it does, as in risk_index."""
    return any(map(SCORE_WORD.fullmatch, words(name).split()))


def hints_at_predictions(name: str) -> bool:
    """Whether any word of it does, as in predicted_label or is_correct."""
    return any(map(PREDICTION_WORD.fullmatch, words(name).split()))


def class_named_by(score: str, classes: list[str]) -> str | None:
    """The class that a column is named for, as prob_mid is for mid."""
    fitting = [name for name in classes if _is_named_for(words(score), words(name))]
    return max(fitting, key=lambda name: len(words(name)), default=None)  # "not ill" before "ill".


def _is_named_for(score: str, name: str) -> bool:
    # model_0, y_score and no_show_risk are named for no class.
    if len(name) < 2 or name.isdecimal() or name in YES | NO:
        return bool(name and re.fullmatch(rf"({_PROBABILITY} )?(class )?{name}", score))
    return f" {name} " in f" {score} "
