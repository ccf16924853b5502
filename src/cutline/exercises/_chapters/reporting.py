"""Exercises on reporting the results of your own classifier."""

from typing import Any

from cutline.exercises._declaring import exercise


def _usable_rows(*case: Any) -> Any:
    return usable_rows.solution(*case)


@exercise(
    cases=[
        (["ill", "well", "ill"], ["0.9", "0.2", "0.4"], "ill"),
        (["ill", "well", "well"], ["0.8", "NA", "0"], "ill"),
        (["yes", "", "no", "yes"], ["0.7", "0.6", "0.1", ""], "yes"),
        (["NA", "b", "a"], ["0.5", "-1.5", "2"], "a"),
    ],
    mistakes={
        "This gives a missing score the value 0. Leave that row out, and count it.": (
            lambda labels, scores, positive: _usable_rows(
                labels, ["0" if score in ("", "NA") else score for score in scores], positive
            )
        ),
        "This takes a missing label for a negative. Nobody knows its class, so leave it out.": (
            lambda labels, scores, positive: _usable_rows(
                [label if label == positive else "other" for label in labels], scores, positive
            )
        ),
        "This drops a score of 0, which is a real score. Test the text for being missing.": (
            lambda labels, scores, positive: _usable_rows(
                labels, ["" if score == "0" else score for score in scores], positive
            )
        ),
    },
)
def usable_rows(labels: list[str], scores: list[str], positive: str) -> tuple[int, int, int]:
    """How many rows are positive, negative and left out."""
    missing = ("", "NA")
    rows = zip(labels, scores, strict=True)
    kept = [label for label, score in rows if label not in missing and score not in missing]
    positives = kept.count(positive)
    return positives, len(kept) - positives, len(labels) - len(kept)


@exercise(
    cases=[
        (["benign", "malignant"], [[0.9, 0.1], [0.3, 0.7]], "malignant"),
        (["cancer", "healthy"], [[0.8, 0.2], [0.4, 0.6]], "cancer"),
        (["a", "b", "c"], [[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]], "c"),
        ([1, 2], [[0.25, 0.75]], 1),
    ],
    mistakes={
        "This always takes column 1. Look up the positive class's place in classes.": (
            lambda classes, rows, positive: [row[1] for row in rows]
        ),
        "This always takes column 0. Look up the positive class's place in classes.": (
            lambda classes, rows, positive: [row[0] for row in rows]
        ),
        "This takes the largest probability, which is high for a sure negative too.": (
            lambda classes, rows, positive: [max(row) for row in rows]
        ),
    },
)
def positive_scores(classes: list[Any], rows: list[list[float]], positive: Any) -> list[float]:
    """Each case's probability of the positive class."""
    column = classes.index(positive)
    return [row[column] for row in rows]


@exercise(
    cases=[(8, 2, 5, 85), (1, 4, 10, 85), (80, 10, 5, 5), (5, 5, 5, 85), (20, 25, 5, 50)],
    mistakes={
        "This compares with always saying no. When positives are commoner, say yes.": (
            lambda tp, fn, fp, tn: tp - fp
        ),
        "This compares with tossing a coin. Always naming the commoner class does better.": (
            lambda tp, fn, fp, tn: tp + tn - (tp + fn + fp + tn) / 2
        ),
        "This takes the commoner prediction. The baseline names the commoner true class.": (
            lambda tp, fn, fp, tn: tp + tn - max(tp + fp, fn + tn)
        ),
    },
)
def lead_over_baseline(tp: int, fn: int, fp: int, tn: int) -> int:
    """How many more cases are right than by always naming the commoner class."""
    return tp + tn - max(tp + fn, fp + tn)


def _cautions(*, size: int, values: int) -> list[str]:
    return ["few cases"] * (size < 3) + ["hard labels"] * (values == 2)


def _smaller(actual: list[bool]) -> int:
    return min(actual.count(True), actual.count(False))


@exercise(
    cases=[
        ([True, True, True, False, False, False], [0.9, 0.8, 0.4, 0.5, 0.2, 0.1]),
        ([True, False, False, False], [0.9, 0.6, 0.2, 0.1]),
        ([True, True, True, False], [0.9, 0.6, 0.5, 0.1]),
        ([True, True, True, False, False, False], [1, 1, -1, -1, 1, -1]),
        ([True, False, False, False], [1, 1, 0, 0]),
    ],
    mistakes={
        "This counts only the positives. Too few negatives leave as much doubt.": (
            lambda a, s: _cautions(size=sum(a), values=len(set(s)))
        ),
        "This counts all the cases together. It is the smaller class that matters.": (
            lambda a, s: _cautions(size=len(a), values=len(set(s)))
        ),
        "This looks only for 0 and 1. Any two values are hard labels, such as -1 and 1.": (
            lambda a, s: _cautions(size=_smaller(a), values=2 * (set(s) == {0, 1}))
        ),
        "This stops at the first caution. Both may apply.": (
            lambda a, s: _cautions(size=_smaller(a), values=len(set(s)))[:1]
        ),
    },
)
def cautions_for(actual: list[bool], scores: list[float]) -> list[str]:
    """What a reader of these results should be told."""
    cautions = []
    if min(actual.count(True), actual.count(False)) < 3:
        cautions.append("few cases")
    if len(set(scores)) == 2:
        cautions.append("hard labels")
    return cautions
