"""Find the figures that prose quotes, and the comments that say how each is computed.

`6 of 13<!--= tp, tp + fn -->` ties the two numbers before the comment to two expressions, and
`<!--? claim -->` states something that must be true.
"""

import re

COMMENT = re.compile(r"<!--([=?])(.*?)-->", re.DOTALL)
NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?(?!\w)")
NOT_FIGURES = re.compile(
    r"<!--.*?-->|`[^`]*`|\]\([^)]*\)|[Cc]hapters? \d+(?: (?:to|and) \d+)?|\b(?:19|20)\d\d\b",
    re.DOTALL,
)


def numbers(text):
    return NUMBER.findall(NOT_FIGURES.sub(" ", text))


def value(number):
    return float(number.rstrip("%").replace(",", "")) / (100 if number.endswith("%") else 1)


def agrees(number, computed):
    """Whether `computed`, rounded as the prose rounds, is the number quoted."""
    decimals = len(number.rstrip("%").partition(".")[2]) + 2 * number.endswith("%")
    return abs(value(number) - computed) <= 0.5 * 10**-decimals + 1e-12
