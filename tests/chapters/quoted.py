"""Find the figures that prose quotes, and the comments that say how each is computed.

`6 of 13<!--= tp, tp + fn -->` ties the two numbers before the comment to two expressions, and
`<!--? claim -->` states something that must be true. `<!-- given -->` follows a number
that is chosen and not computed.
"""

import ast
import re

COMMENT = re.compile(r"<!--([=?])(.*?)-->", re.DOTALL)
GIVEN = "<!-- given -->"
NUMBER = re.compile(r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?(?!\w)")
NOT_FIGURES = re.compile(
    r"<!--.*?-->|`[^`]*`|\]\([^)]*\)|[Cc]hapters? \d+(?: (?:to|and) \d+)?|\b(?:19|20)\d\d\b",
    re.DOTALL,
)


def numbers(text):
    return NUMBER.findall(NOT_FIGURES.sub(" ", text))


def value(number):
    return float(number.replace(",", "").replace("%", "e-2"))


def agrees(number, computed):
    """Whether `computed`, rounded as the prose rounds, is the number quoted."""
    decimals = len(number.rstrip("%").partition(".")[2]) + 2 * number.endswith("%")
    return abs(value(number) - computed) <= 0.5 * 10**-decimals + 1e-12


def literals(expressions):
    """Those of a comment's expressions that use nothing from the chapter."""
    parts = ast.parse(f"[{expressions}]", mode="eval").body.elts
    return [ast.unparse(p) for p in parts if not any(isinstance(n, ast.Name) for n in ast.walk(p))]


def faults(notebook, computed):
    """What is wrong with a chapter's prose, given the values of its comments, in order."""
    prose = [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]
    comments = [match for source in prose for match in COMMENT.finditer(source)]
    found, known = [], {0, 1, 2}  # These three belong to the formulas.
    for comment, values in zip(comments, computed, strict=True):
        text = comment.string[: comment.start()]
        where = f"...{text[-60:]}"
        found += [f"{literal} cannot fail: {where}" for literal in literals(comment[2])]
        if isinstance(values, str):
            found.append(f"{values}: {where}")
        elif comment[1] == "?":
            found += [f"untrue: {where}"] * (not all(values))
        else:
            for number, result in zip(numbers(text)[-len(values) :], values, strict=True):
                known.add(value(number))
                if not agrees(number, result):
                    found.append(f"{number} should be {result}: {where}")
    # Any other number must repeat a checked one, or be a given.
    code = [c.source for c in notebook.cells if c.cell_type == "code"]
    for source in [*code, *(comment[2] for comment in comments)]:
        if "Question(" not in source:
            known.update(map(float, re.findall(r"\b\d[\d_]*(?:\.\d+)?\b", source)))
    for source in prose:
        known.update(value(numbers(text)[-1]) for text in source.split(GIVEN)[:-1])
    for source in prose:
        loose = [number for number in numbers(source) if value(number) not in known]
        found += [f"{number} is not checked: {source[:60]}..." for number in loose]
    return found
