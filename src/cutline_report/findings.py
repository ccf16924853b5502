"""All that a report says, as plain data. The text, the JSON and the page are views of it."""

from dataclasses import asdict, dataclass
from itertools import combinations

import numpy as np

from cutline._inputs import UNNAMED, Array, Cases
from cutline._metrics.auc import compare_auc
from cutline._metrics.confusion import Confusion
from cutline._metrics.groups import Group, split_by_group
from cutline._metrics.intervals import Interval, average_precision_interval, wilson
from cutline._metrics.rates import CELLS
from cutline._metrics.reliability import Bin, quantile_bins
from cutline._metrics.sweep import Sweep
from cutline_report.cautions import cautions
from cutline_report.hard_predictions import measure_guesses
from cutline_report.plain_data import LEVEL, Data, finite, gap, span, with_interval
from cutline_report.predictions import Predictions

RATES = ("recall", "specificity", "precision", "npv", "accuracy")
GAPS = ("recall", "specificity", "precision")
MOST_BINS = 10
ROWS_A_BIN = 15  # A small file gets fewer bins, so that each has about this many rows or more.


@dataclass
class Findings:
    """`data` is the JSON. The page's figures also need the counts at every threshold."""

    data: Data
    sweeps: dict[str, Sweep]
    groups: dict[str, list[Group]]


def find(given: Predictions) -> Findings:
    """Measure each column of scores and any predicted classes, and add the cautions."""
    sweeps, groups, measured = {}, {}, []
    for name, scores in given.scores.items():
        assert given.is_positive is not None
        cases = Cases(given.is_positive, scores, given.weights, UNNAMED)
        sweeps[name] = Sweep._from_cases(cases)
        groups[name] = split_by_group(cases, given.groups) if given.groups else []
        measured.append(_measure_scores(name, sweeps[name], groups[name], given))
    data = {
        **_describe_rows(given),
        "auc": measured[0]["auc"] if measured else None,
        "scores": measured,
        "comparisons": _comparisons(given, sweeps),
    }
    if given.guesses:
        data |= measure_guesses(given, given.guesses)
    data["cautions"] = [*given.cautions, *cautions(data, sweeps, groups)]
    return Findings(data, sweeps, groups)


def _describe_rows(given: Predictions) -> Data:
    """Where the rows came from, how many there are, and how many are positive."""
    any_column = given.guesses.actual if given.guesses else next(iter(given.scores.values()))
    positives, prevalence = None, None
    if given.is_positive is not None:
        positives = int(given.is_positive.sum())
        prevalence = float(np.average(given.is_positive, weights=given.weights))
    return {
        "source": given.source,
        "rows": len(any_column),
        **asdict(given.tally),
        "label": given.label,
        "pos_label": given.positive,
        "negatives": given.negatives,
        "positives": positives,
        "prevalence": prevalence,
        "weighted": given.weights is not None,
        "group": given.group_column if given.groups else None,
    }


def _measure_scores(name: str, sweep: Sweep, groups: list[Group], given: Predictions) -> Data:
    """All the figures for one column of scores."""
    scores = given.scores[name]
    threshold, reason = given.threshold or starting_threshold(scores)
    is_counted = given.weights is None  # An interval needs counts, and a sum of weights is not one.
    return {
        "name": name,
        "threshold": threshold,
        "threshold_reason": reason,
        **_ranking(sweep, is_counted),
        **_counts_and_rates(sweep.at(threshold), is_counted),
        "calibration": _calibration(sweep, len(scores), is_counted),
        "groups": _groups(groups, threshold, given),
    }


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


def _score_range(sweep: Sweep) -> tuple[float, float]:
    """The lowest score and the highest. A sweep's thresholds fall, and the first is infinity."""
    return float(sweep.thresholds[-1]), float(sweep.thresholds[1])


def _ranking(sweep: Sweep, is_counted: bool) -> Data:
    """The figures that depend on no threshold."""
    positives, negatives = sweep.tp[-1], sweep.fp[-1]  # The last threshold flags every case.
    average_precision = sweep.average_precision
    around_auc, around_precision = None, None
    if is_counted and min(positives, negatives) > 1:
        around_auc = sweep.auc_interval(LEVEL, "logit")
        around_precision = average_precision_interval(average_precision, positives, LEVEL)
    lowest, highest = _score_range(sweep)
    return {
        "auc": sweep.auc,
        "auc_interval": span(around_auc),
        "average_precision": average_precision,
        "average_precision_interval": span(around_precision),
        "lowest": lowest,
        "highest": highest,
    }


def _counts_and_rates(matrix: Confusion, is_counted: bool) -> Data:
    rates = {}
    for rate in RATES:
        interval = [finite(end) for end in matrix.interval(rate)] if is_counted else None
        rates[rate] = {"value": finite(getattr(matrix, rate)), "interval": interval}
    return {"confusion": {cell: getattr(matrix, cell) for cell in CELLS}, "rates": rates}


def _calibration(sweep: Sweep, rows: int, is_counted: bool) -> Data | None:
    """The points of a reliability diagram, or None if the scores cannot be probabilities."""
    lowest, highest = _score_range(sweep)
    if lowest < 0 or highest > 1:
        return None
    scores, positives, negatives = sweep._rising()
    bins = quantile_bins(scores, positives, negatives, min(MOST_BINS, max(2, rows // ROWS_A_BIN)))
    return {
        "mean_score": float(np.average(scores, weights=positives + negatives)),
        "bins": [_bin_with_interval(one, is_counted) for one in bins],
    }


def _bin_with_interval(one: Bin, is_counted: bool) -> Data:
    interval = None
    if is_counted:
        interval = wilson(round(one.share_positive * one.size), one.size, LEVEL)
    return {**one._asdict(), "interval": span(interval)}


def _groups(groups: list[Group], threshold: float, given: Predictions) -> list[Data]:
    """Each group's figures, and how far they lie above those of the largest group."""
    if not given.groups or given.is_positive is None:
        return []
    positives = np.bincount(given.groups.numbers, given.is_positive, minlength=len(groups))
    found: list[Data] = [
        {
            "name": group.name,
            "rows": group.rows,
            "positives": int(count),
            "auc": finite(group.auc),
            "auc_interval": span(group.auc_interval(LEVEL)),
            **_counts_and_rates(group.at(threshold), is_counted=not group.is_weighted),
        }
        for group, count in zip(groups, positives, strict=True)
    ]
    # A group with one class has no AUC to compare with, so it is chosen only if all are like it.
    largest = max(found, key=lambda one: (one["auc"] is not None, one["rows"]))
    for one in found:
        one["gaps"] = None if one is largest else _gaps(one, largest)
    return found


def _gaps(group: Data, largest: Data) -> Data:
    return {
        "against": largest["name"],
        "auc": gap(with_interval(group, "auc"), with_interval(largest, "auc")),
        **{rate: gap(group["rates"][rate], largest["rates"][rate]) for rate in GAPS},
    }


def _comparisons(given: Predictions, sweeps: dict[str, Sweep]) -> list[Data]:
    """The difference in AUC between each pair of score columns, with DeLong's test of it."""
    is_positive = given.is_positive
    if is_positive is None or min(is_positive.sum(), (~is_positive).sum()) < 2:
        return []
    found = []
    for a, b in combinations(given.scores, 2):
        pair: Data = {"a": a, "b": b, "difference": sweeps[a].auc - sweeps[b].auc}
        pair |= {"interval": None, "p_value": None, "better": None}
        if given.weights is None:
            test = compare_auc(is_positive, given.scores[a], given.scores[b])
            if interval := span(Interval(test.low, test.high)):
                pair |= {"interval": interval, "p_value": test.p_value}
                if test.low > 0:
                    pair["better"] = a
                elif test.high < 0:
                    pair["better"] = b
        found.append(pair)
    return found
