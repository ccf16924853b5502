"""The words that people use in files of predictions."""

import re

MISSING = ["", "NA", "N/A", "n/a", "na", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?", "."]
SPREADSHEET_ERRORS = ["#VALUE!", "#DIV/0!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!", "#NV"]
# These stand for no score, but "-" and "none" can be the name of a class.
NO_SCORE = {*(word.casefold() for word in MISSING + SPREADSHEET_ERRORS), "-", "none"}
YES = {"1", "true", "t", "yes", "y", "positive", "pos", "+"}
NO = {"0", "-1", "false", "f", "no", "n", "negative", "neg", "-"}

# Each of these must match the whole of a column's name, once that has been through `words`.
_TRUE = "true|truth|ground truth|actual|gold|observed|obs|reference|test"
TRUTH = re.compile(
    rf"(({_TRUE}) )?(labels?|class|target|outcome|y)( ({_TRUE}))?|ytrue|(?!test)({_TRUE})"
)
_SCORE = "scores?|prob|probs|proba|probability|probabilities|logits?|risk|confidence|p"
SCORE = re.compile(
    rf"(y )?((pred|predict|predicted|prediction|risk|model|decision) )?({_SCORE})"
    "|y ?hat|decision( function)?"
)
ROW_NAME = re.compile(r"(.* )?id|index|idx|row|unnamed( \d+)?|threshold|")
SPLIT = re.compile(r"(data )?(split|set|subset|partition)|dataset|is (train|test)(ing)?")
FOLD = re.compile(r"(cv |k ?)?fold( id| number)?")
GROUP = re.compile(r"site|hospital|cent(re|er)|(sub)?group|cohort")
WEIGHT = re.compile(r"((sample|sampling|case|survey|row) )?(weights?|wt)|w")
TOTAL = re.compile(r"(grand )?(totals?|sum)")
SUMMARY = re.compile(r"count|mean|average|avg|(roc )?auc|accuracy|precision|recall|positives")
# And these may match any word of it.
SCORE_WORD = re.compile(rf"\b({_SCORE}|preds?|predicted|predictions?|hat|model|output)\b")
PREDICTION_WORD = re.compile(
    r"\b(y?pred(s|ict|icted|ictions?)?|y?hat|guess(ed)?|model|flagged|(in)?correct|right|wrong)\b"
)

_NUMBER = re.compile(r"[-+−]?[\d.,]*\d[.,]?(e[-+]?\d+)? ?%?", re.IGNORECASE)


def words(name: object) -> str:
    """A name in lower case, with one space between its words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", str(name))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.casefold()))


def key(value: object) -> str:
    """What two spellings of one name or label share."""
    return re.sub(r"(?<=\d)([.,]0+| 00:00:00)$", "", " ".join(str(value).split()).casefold())


def are_yes_and_no(keys: set[str]) -> bool:
    """Whether these labels are only spellings of the two. 0 beside -1, or N beside F, are not."""
    pairs = ({"0", "-1"}, {"n", "f"}, {"y", "t"})
    return keys <= YES | NO and not any(pair <= keys for pair in pairs)


def printable(line: str) -> str:
    """A name in a file must not be able to send commands to a terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(" ".join(text.split())))


class Choice(ValueError):
    """The user must choose. The message gains a command to copy, with this option and value."""

    def __init__(self, message: str, option: str, value: str) -> None:
        super().__init__(message)
        self.option, self.value = option, value
