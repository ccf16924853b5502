"""Say in plain words what a reader of the findings should be careful of."""

import math
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from cutline._inputs import _listed
from cutline._metrics.groups import Group
from cutline._metrics.intervals import Interval, difference_interval, wilson
from cutline._metrics.sweep import BACKWARDS, Sweep
from cutline_report.plain_data import LEVEL, Data
from cutline_report.reading.columns import Profile
from cutline_report.reading.words import FOLD, GROUP, SPLIT, WEIGHT

FEW = 30
RARE = 0.1
HELD_OUT = ("test", "holdout", "validation", "valid", "val", "dev")
COMPARED = ("auc", "recall", "specificity")
OFF_BY = 1.25  # How far the mean score may be from the prevalence, as a factor.


def cautions(data: Data, sweeps: dict[str, Sweep], groups: dict[str, list[Group]]) -> list[str]:
    found = list(_about_rows(data))
    for score in data["scores"]:
        name = score["name"]
        own = [
            *_about_threshold(score, data["prevalence"]),
            *_about_ranking(score, data, len(sweeps[name].thresholds) - 1),
            *_about_probabilities(score, data),
            *_about_groups(score, groups[name], data["group"]),
        ]
        found += [f"{name}: {words}" if len(sweeps) > 1 else words for words in own]
    if "accuracy" in data and data["accuracy"] <= data["baseline"]:
        found.append(
            f"The accuracy of {data['accuracy']:.1%} is no better than always predicting the "
            f"commonest class, which gets {data['baseline']:.1%}. Read each class's own figures."
        )
    if strangers := [one["name"] for one in data.get("classes", []) if not one["rows"]]:
        found.append(
            f"No true label is {_listed(strangers)}, so each such prediction counts as wrong. "
            "Check that both columns name the classes in the same way."
        )
    return found


def about_unused(columns: list[Profile], *, is_guessed: bool) -> Iterator[str]:
    """What the columns that were passed over might change. A guessed score has more rivals."""
    for column in [one for one in columns if one.values.nunique() > 1]:
        name, values = column.name, set(column.values)
        held_out = [value for value in HELD_OUT if value in values]
        looks_it = (
            is_guessed or column.has_score_word or column.is_known_score or column.holds_shares
        )
        if column.is_called(SPLIT) or ("train" in values and held_out):
            condition = shlex.quote(f"{name}={held_out[0] if held_out else 'VALUE'}")
            yield (
                f"All values of {name!r} are pooled. If some rows trained the model, these figures "
                f"are too good. Pick the test rows with --where {condition}."
            )
        elif column.is_called(GROUP) or column.is_called(FOLD):
            yield f"All values of {name!r} are pooled, which can hide a weak one. Try --group."
        elif column.is_called(WEIGHT) and len(column.numbers):
            yield f"Every row counts the same. If {name!r} weights the rows, name it with --weight."
        elif column.could_be_scores and column.is_graded and looks_it:
            yield f"{name!r} could be a score too. To report on it, name it with --score."


def _about_rows(data: Data) -> Iterator[str]:
    if data["weighted"]:
        yield (
            "The rows are weighted, so there are no intervals: the right ones depend on how the "
            "rows were sampled. The counts shown are sums of weights."
        )
    if not data["scores"]:
        return
    sizes = {"positive": data["positives"], "negative": data["rows"] - data["positives"]}
    for (kind, size), rate in zip(sizes.items(), ("recall", "specificity"), strict=True):
        if size < FEW:
            yield (
                f"Few {kind}s: with only {size}, each one moves {rate} by {100 / size:.0f} "
                "percentage points. Read the intervals, and expect even the AUC's to be too narrow."
            )


def _about_threshold(score: Data, prevalence: float) -> Iterator[str]:
    threshold, counts = score["threshold"], score["confusion"]
    flagged, passed = counts["tp"] + counts["fp"], counts["fn"] + counts["tn"]
    if not (flagged and passed):
        yield (
            f"The threshold of {threshold:g} lies outside the scores, which run from "
            f"{score['lowest']:.3g} to {score['highest']:.3g}, so {'every' if flagged else 'no'} "
            "case is flagged. Give the one that you use with --threshold."
        )
    elif (accuracy := score["rates"]["accuracy"]["value"]) <= max(
        prevalence, 1 - prevalence
    ) + 1e-12:
        yield (
            f"At a threshold of {threshold:g}, the accuracy of {accuracy:.1%} is no better than "
            f"always saying {'no' if prevalence <= 0.5 else 'yes'}, which gets "
            f"{max(prevalence, 1 - prevalence):.1%}."
        ) + " With so few positives, accuracy says little: read recall and precision." * (
            prevalence < RARE
        )


def _about_ranking(score: Data, data: Data, distinct: int) -> Iterator[str]:
    smaller = min(data["positives"], data["rows"] - data["positives"])
    if score["auc"] < 0.5:
        yield BACKWARDS
    if score["auc"] == 1:
        yield (
            "The classes are perfectly separated, so DeLong's method cannot give an interval, "
            "though the uncertainty remains. Check that these cases were not used in training, and "
            "that no feature gives the label away."
        )
    elif score["auc_interval"] and smaller >= FEW and smaller * (1 - score["auc"]) < 1.5:
        yield "So high an AUC rests on a few cases out of order, so its interval may be too narrow."
    if distinct == 1:
        yield "Every case has the same score, so no threshold can tell them apart."
    if distinct == 2 < data["rows"]:
        yield (
            "The scores take only two values, so they look like hard labels. The curves then have "
            "a single corner. Save the output of predict_proba or decision_function instead, or "
            "report on them with --predicted."
        )


def _about_probabilities(score: Data, data: Data) -> Iterator[str]:
    if not score["calibration"]:
        return
    # The likeliest of k classes has a probability of at least 1/k.
    classes = len(data["negatives"]) + 1
    if score["lowest"] >= 1 / classes:
        yield (
            f"No score is under {1 / classes:.2g}, so these look like confidence in the predicted "
            "class. Check that each is the probability of the positive class."
        )
    mean, prevalence = score["calibration"]["mean_score"], data["prevalence"]
    low, high = wilson(prevalence * data["rows"], data["rows"], 0.99)
    if not (low <= mean <= high or 1 / OFF_BY < mean / prevalence < OFF_BY):
        yield (
            f"The mean score is {mean:.3g}, but the prevalence is {prevalence:.3g}. As "
            f"probabilities, the scores are too {'low' if mean < prevalence else 'high'}."
        )


def _about_groups(score: Data, groups: list[Group], column: str) -> Iterator[str]:
    if lacking := [group.name for group in groups if math.isnan(group.auc)]:
        yield f"In {column!r}, these have one class only, and so no AUC: {', '.join(lacking)}."
    # The widest gap is picked from every pair and rate, and the level allows for that.
    level = 1 - (1 - LEVEL) / max(1, len(COMPARED) * math.comb(len(groups), 2))
    for rate in COMPARED:
        known = [
            e
            for pair in zip(groups, score["groups"], strict=True)
            if (e := _estimate(*pair, rate, level))
        ]
        pairs = [
            (a, b) for a in known for b in known if difference_interval(*a[1:], *b[1:]).high < 0
        ]
        if pairs:
            low, high = max(pairs, key=lambda pair: pair[1].value - pair[0].value)
            yield (
                f"The pooled {rate.replace('auc', 'AUC')} hides a gap in {column!r}: it is "
                f"{low.value:.3f} for {low.group} and {high.value:.3f} for {high.group}."
            )


class Estimate(NamedTuple):
    group: str
    value: float
    interval: Interval


def _estimate(group: Group, found: Data, rate: str, level: float) -> Estimate | None:
    """Where there is no true interval, a wide stand-in decides whether a gap is worth a caution."""
    value = found["auc"] if rate == "auc" else found["rates"][rate]["value"]
    sizes = {"recall": found["positives"], "specificity": found["rows"] - found["positives"]}
    size = sizes.get(rate, min(sizes.values())) / (2 if group.is_weighted else 1)
    if value is None:
        return None
    exact = group.auc_interval(level) if rate == "auc" and size >= FEW else None
    return Estimate(group.name, value, exact or wilson(value * size, size, level))
