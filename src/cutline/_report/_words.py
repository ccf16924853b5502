"""The words that people use in files of predictions."""

import re

MISSING = ["", "NA", "N/A", "n/a", "na", "#N/A", "NaN", "nan", "NULL", "null", "<NA>", "?", "."]
# These stand for no score, but they can be the name of a class.
NO_SCORE = {*(word.casefold() for word in MISSING), "-", "none"}
YES = {"1", "true", "t", "yes", "y", "positive", "pos", "+"}
NO = {"0", "-1", "false", "f", "no", "n", "negative", "neg", "-"}

# Each is searched for in a column's name, once that has been through `words`.
TRUTH = re.compile(
    r"\b(labels?|true|truth|ytrue|actual|target|class|outcome|gold|observed|obs|reference)\b"
    r"|^y( test)?$"
)
SCORE = re.compile(r"\b(scores?|prob\w*|p|yhat|hat|risk|logits?|decision|confidence)\b")
VERDICT = re.compile(
    r"\b(\w*pred\w*|\w*correct|match\w*|right|wrong|error|hit|hat|guess\w*|model|flagged)\b"
)
BOOKKEEPING = re.compile(r"\b(id|index|idx|row|unnamed|fold|split|weights?|threshold)\b|^$")
TOTAL = re.compile(r"^(grand )?(totals?|sum|average|avg|mean|count)\b")

_NUMBER = re.compile(r"[-+−]?[\d.,]*\d[.,]?(e[-+]?\d+)? ?%?", re.IGNORECASE)


def words(name: object) -> str:
    """A name in lower case, with one space between its words."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", str(name))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", spaced.casefold()))


def key(value: object) -> str:
    """What two spellings of one name or label share."""
    return re.sub(r"(?<=\d)[.,]0+$", "", " ".join(str(value).split()).casefold())


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(" ".join(text.split())))
