"""All that a report says, as plain data. The text, the JSON and the page are views of it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import combinations

import numpy as np

from cutline._inputs import UNNAMED, Array, Cases
from cutline._metrics.auc import compare_auc
from cutline._metrics.confusion import Confusion
from cutline._metrics.groups import Group, split_by_group
from cutline._metrics.intervals import (
    Interval,
    average_precision_interval,
    difference_interval,
    wilson,
)
from cutline._metrics.rates import CELLS
from cutline._metrics.reliability import quantile_bins
from cutline._metrics.sweep import Sweep
from cutline_report.cautions import cautions
from cutline_report.hard_predictions import measure_guesses
from cutline_report.plain_data import LEVEL, Data, finite, span
from cutline_report.predictions import Predictions

RATES = ("recall", "specificity", "precision", "npv", "accuracy")
GAPS = ("recall", "specificity", "precision")
MOST_BINS = 10


@dataclass
class Findings:
    """`data` is the JSON. The page's figures also need the counts at every threshold."""

    data: Data
    sweeps: dict[str, Sweep]
    groups: dict[str, list[Group]]


def find(given: Predictions) -> Findings:
    sweeps, groups, measured = {}, {}, []
    is_counted = given.weights is None  # An interval needs counts, and a sum of weights is not one.
    for name, scores in given.scores.items():
        assert given.is_positive is not None
        cases = Cases(given.is_positive, scores, given.weights, UNNAMED)
        sweeps[name] = sweep = Sweep._from_cases(cases)
        groups[name] = split_by_group(cases, given.groups) if given.groups else []
        threshold, reason = given.threshold or starting_threshold(scores)
        own = {"name": name, "threshold": threshold, "threshold_reason": reason}
        own |= _ranking(sweep, is_counted) | _at(sweep.at(threshold), is_counted)
        own["calibration"] = _calibration(sweep, len(scores), is_counted)
        own["groups"] = _groups(groups[name], threshold, given)
        measured.append(own)
    first = given.guesses.actual if given.guesses else next(iter(given.scores.values()))
    data = {
        "source": given.source,
        "rows": len(first),
        **asdict(given.tally),
        "label": given.label,
        "pos_label": given.positive,
        "negatives": given.negatives,
        "positives": None if given.is_positive is None else int(given.is_positive.sum()),
        "prevalence": None
        if given.is_positive is None
        else float(np.average(given.is_positive, weights=given.weights)),
        "weighted": not is_counted,
        "group": given.group_column if given.groups else None,
        "auc": measured[0]["auc"] if measured else None,
        "scores": measured,
        "comparisons": _comparisons(given, sweeps),
        **(measure_guesses(given, given.guesses) if given.guesses else {}),
    }
    data["cautions"] = [*given.cautions, *cautions(data, sweeps, groups)]
    return Findings(data, sweeps, groups)


def starting_threshold(scores: Array) -> tuple[float, str]:
    """A threshold and its reason. It ignores the labels, since tuning on them would be biased."""
    low, high = scores.min(), scores.max()
    if low >= 0 and high <= 1:
        return 0.5, "the middle of the scale from 0 to 1"
    if low < 0 < high:
        return 0.0, "where the scores change sign"
    if 0 <= low < 50 < high <= 100:
        return 50.0, "the middle of the scale from 0 to 100"
    return float(np.quantile(scores, 0.5, method="higher")), "the median score"


def _ranking(sweep: Sweep, is_counted: bool) -> Data:
    has_spread = is_counted and min(sweep.tp[-1], sweep.fp[-1]) > 1
    average = sweep.average_precision
    precision = average_precision_interval(average, sweep.tp[-1], LEVEL) if has_spread else None
    return {
        "auc": sweep.auc,
        "auc_interval": span(sweep.auc_interval(LEVEL, "logit") if has_spread else None),
        "average_precision": average,
        "average_precision_interval": span(precision),
        "lowest": float(sweep.thresholds[-1]),
        "highest": float(sweep.thresholds[1]),
    }


def _at(matrix: Confusion, is_counted: bool) -> Data:
    return {
        "confusion": {cell: getattr(matrix, cell) for cell in CELLS},
        "rates": {
            rate: {
                "value": finite(getattr(matrix, rate)),
                "interval": list(map(finite, matrix.interval(rate))) if is_counted else None,
            }
            for rate in RATES
        },
    }


def _calibration(sweep: Sweep, rows: int, is_counted: bool) -> Data | None:
    if sweep.thresholds[-1] < 0 or sweep.thresholds[1] > 1:
        return None
    scores, positives, negatives = sweep._rising()
    bins = quantile_bins(scores, positives, negatives, min(MOST_BINS, max(2, rows // 15)))
    return {
        "mean_score": float(np.average(scores, weights=positives + negatives)),
        "bins": [
            {
                **one._asdict(),
                "interval": span(
                    wilson(round(one.share_positive * one.size), one.size, LEVEL)
                    if is_counted
                    else None
                ),
            }
            for one in bins
        ],
    }


def _groups(groups: list[Group], threshold: float, given: Predictions) -> list[Data]:
    """Each group's figures, and how far they lie above those of the largest group."""
    if not (given.groups and given.is_positive is not None):
        return []
    positives = np.bincount(given.groups.numbers, given.is_positive, len(groups))
    found: list[Data] = [
        {
            "name": group.name,
            "rows": group.rows,
            "positives": int(count),
            "auc": finite(group.auc),
            "auc_interval": span(group.auc_interval(LEVEL)),
            **_at(group.at(threshold), not group.is_weighted),
        }
        for group, count in zip(groups, positives, strict=True)
    ]
    largest = max(found, key=lambda one: (one["auc"] is not None, one["rows"]))
    for one in found:
        pairs = zip(("auc", *GAPS), _estimates(one), _estimates(largest), strict=True)
        gaps = {name: _gap(own, other) for name, own, other in pairs}
        one["gaps"] = None if one is largest else {"against": largest["name"], **gaps}
    return found


def _estimates(group: Data) -> Iterable[Data]:
    return [
        {"value": group["auc"], "interval": group["auc_interval"]},
        *map(group["rates"].get, GAPS),
    ]


def _gap(own: Data, other: Data) -> Data:
    if own["value"] is None or other["value"] is None:
        return {"value": None, "interval": None}
    ends = None
    if own["interval"] and other["interval"]:
        ends = difference_interval(
            own["value"], Interval(*own["interval"]), other["value"], Interval(*other["interval"])
        )
    return {"value": own["value"] - other["value"], "interval": span(ends)}


def _comparisons(given: Predictions, sweeps: dict[str, Sweep]) -> list[Data]:
    if given.is_positive is None or min(given.is_positive.sum(), (~given.is_positive).sum()) < 2:
        return []
    found = []
    for a, b in combinations(given.scores, 2):
        pair: Data = {"a": a, "b": b, "difference": sweeps[a].auc - sweeps[b].auc}
        pair |= {"interval": None, "p_value": None, "better": None}
        if given.weights is None:
            test = compare_auc(given.is_positive, given.scores[a], given.scores[b])
            if ends := span(Interval(test.low, test.high)):
                better = a if test.low > 0 else b if test.high < 0 else None
                pair |= {"interval": ends, "p_value": test.p_value, "better": better}
        found.append(pair)
    return found
