"""The ways in which people spell one value in a cell."""

import math
import re
import unicodedata
from collections.abc import Hashable, Iterable

_SPREADSHEET_ERRORS = "#n/a #nv #value! #div/0! #ref! #name? #num! #null! #error!"
MISSING = {"", "na", "n/a", "nan", "null", "<na>", "?", ".", *_SPREADSHEET_ERRORS.split()}
MISSING_NUMBER = MISSING | {"-", "none"}  # Among labels, these two can be classes.
YES = {"1", "true", "t", "yes", "y", "positive", "pos", "+"}
NO = {"0", "-1", "false", "f", "no", "n", "negative", "neg", "-"}
# Numbers in which a comma, or a point, could mark the thousands.
IN_THOUSANDS = {
    ",": r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?",
    ".": r"[-+]?[1-9]\d{0,2}(\.\d{3})+",
}
_ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")


def ignoring_case(value: object) -> str:
    """Text to compare by: " Ill " is "ill". Spacing and Unicode's forms are ignored too."""
    text = " ".join(str(value).split()).casefold()
    if not isinstance(value, str):  # A number or a date has no spelling of its own.
        text = text.removesuffix(".0")
    return unicodedata.normalize("NFC", text.removesuffix(" 00:00:00"))


def ignoring_case_and_zeros(value: object) -> str:
    """Also, "1.0" is "1". But so "10,000" is "10": this is for guesses, not for merging groups."""
    return _ZERO_DECIMALS.sub("", ignoring_case(value))


def are_yes_and_no(labels: set[str]) -> bool:
    """Whether these labels are only spellings of the two. 0 beside -1, or N beside F, are not."""
    pairs = ({"0", "-1"}, {"n", "f"}, {"y", "t"})
    return labels <= YES | NO and not any(pair <= labels for pair in pairs)


def rough_number(cell: object) -> float:
    """A cell as a number, or NaN. This too is for guesses: any comma is taken for a point."""
    text = "".join(str(cell).split()).replace(",", ".").replace("−", "-").replace("%", "e-2")
    try:
        number = float(text)
    except ValueError:
        return math.nan
    # Python reads the id 12_3 as 123, and the word Infinity as a number.
    return number if math.isfinite(number) and "_" not in text else math.nan


def is_number(cell: object) -> bool:
    return str(cell).isdecimal() or not math.isnan(rough_number(cell))  # The first is quicker.


def one_spelling_for_each(values: Iterable[Hashable]) -> dict[Hashable, str]:
    """Map each of a column's values to a lower-case key. Equal keys are one class or group.

    "1.0" is "1" only if all are numbers beyond doubt. "007" is never "7".
    """
    caseless = {value: ignoring_case(value) for value in values}
    written = {text for value, text in caseless.items() if isinstance(value, str)}
    written -= MISSING_NUMBER | YES | NO
    if not _are_numbers_beyond_doubt(written):
        return caseless
    short = {value: ignoring_case_and_zeros(value) for value in caseless}
    if all(re.fullmatch(r"-?0\.\d+", text) for text in written):
        # 0.50 is 0.5 among shares. Elsewhere 3.10 may be a version, and not 3.1.
        return {value: re.sub(r"^(-?0\.\d+?)0+$", r"\1", text) for value, text in short.items()}
    return short


def _are_numbers_beyond_doubt(texts: set[str]) -> bool:
    """Whether all are numbers, and no sign in them could mark thousands, as in 10,000."""
    for sign, pattern in IN_THOUSANDS.items():
        with_sign = [text for text in texts if sign in text]
        if with_sign and all(re.fullmatch(pattern, text) for text in with_sign):
            return False
    return all(map(is_number, texts))


def lowered_class_names(names: list[str]) -> list[str]:
    """To look for among YES and NO: TRUE is "true", and 1.000 is "1" unless 1 is a class too."""
    short = [ignoring_case_and_zeros(name) for name in names]
    return short if len(set(short)) == len(names) else [ignoring_case(name) for name in names]


def printable(line: str) -> str:
    """A name in a file must not be able to send commands to a terminal."""
    return "".join(c if c.isprintable() else "?" for c in line)
