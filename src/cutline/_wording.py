"""What the rates are called on screen, and the question that each answers."""

from typing import Any, NamedTuple

from cutline._metrics.rates import share_cells

OUTCOMES = {
    "tp": "true positive",
    "fn": "false negative",
    "fp": "false positive",
    "tn": "true negative",
}


class Wording(NamedTuple):
    short: str
    name: str
    other_names: str
    question: str
    high_is_good: bool


WORDING = {
    "tpr": Wording(
        "TPR",
        "True positive rate",
        "sensitivity, recall, hit rate, power",
        "Of the actual positives, what proportion did we flag?",
        True,
    ),
    "fnr": Wording(
        "FNR",
        "False negative rate",
        "miss rate, type II error rate",
        "Of the actual positives, what proportion did we miss?",
        False,
    ),
    "fpr": Wording(
        "FPR",
        "False positive rate",
        "false alarm rate, fall-out, type I error rate",
        "Of the actual negatives, what proportion did we flag?",
        False,
    ),
    "tnr": Wording(
        "TNR",
        "True negative rate",
        "specificity, selectivity",
        "Of the actual negatives, what proportion did we leave alone?",
        True,
    ),
    "ppv": Wording(
        "PPV",
        "Positive predictive value",
        "precision",
        "Of the cases we flagged, what proportion are actually positive?",
        True,
    ),
    "fdr": Wording(
        "FDR",
        "False discovery rate",
        "",
        "Of the cases we flagged, what proportion are actually negative?",
        False,
    ),
    "npv": Wording(
        "NPV",
        "Negative predictive value",
        "",
        "Of the cases we left alone, what proportion are actually negative?",
        True,
    ),
    "false_omission_rate": Wording(
        "FOR",
        "False omission rate",
        "",
        "Of the cases we left alone, what proportion are actually positive?",
        False,
    ),
}


def fraction(rate: str) -> dict[str, Any]:
    """A rate as a figure shows it: a name, and the cells above and below the line."""
    part, whole = share_cells(rate)
    name = f"{WORDING[rate].name} ({WORDING[rate].short})" if rate in WORDING else rate.capitalize()
    return {"key": rate, "name": name, "part": part, "whole": whole}
