"""Peers and random cases for the exercises on fairness."""

from fractions import Fraction
from functools import cache

import numpy as np
import pandas as pd
from exercises.peers import peer
from exercises.random_cases import maker
from sklearn.metrics import confusion_matrix, recall_score

from cutline import datasets

compas = cache(datasets.load_compas)


@peer
def largest_fpr_gap(actual, flagged, groups):
    people = pd.DataFrame({"actual": actual, "flagged": flagged, "group": groups})
    specificities = [
        recall_score(own["actual"], own["flagged"], pos_label=0, zero_division=np.nan)
        for _, own in people.groupby("group", dropna=False)
    ]
    return np.ptp(specificities)


@maker("largest_fpr_gap")
def people_in_groups(random):
    size = random.randint(2, 10)
    return [random.choices(values, k=size) for values in ([0, 0, 1], [0, 1], ["a", "b", None])]


@peer
def gap_verdict(first, second, tolerance):
    """Compares exact squares, and so takes no square root."""
    gap, limit = first[0] - second[0], Fraction(tolerance)
    if gap < 0:
        return gap_verdict(second, first, tolerance)
    down = (first[0] - first[1]) ** 2 + (second[2] - second[0]) ** 2
    up = (first[2] - first[0]) ** 2 + (second[0] - second[1]) ** 2
    if gap > limit:
        return "large" if (gap - limit) ** 2 > down else "unclear"
    return "small" if (limit - gap) ** 2 >= up and (limit + gap) ** 2 >= down else "unclear"


@maker("gap_verdict")
def two_intervals(random):
    def interval():
        rate = random.randint(20, 40)
        return [rate, rate - random.randint(1, 8), rate + random.randint(1, 8)]

    return interval(), interval(), random.randint(1, 20)


@peer
def held_out_tpr_gap(first, second, target):
    def found(scores):
        scores, chooses = np.array(scores), np.arange(len(scores)) % 2 == 0
        ranked = np.sort(scores[chooses])[::-1]
        recalls = np.arange(1, len(ranked) + 1) / len(ranked)
        return np.mean(scores[~chooses] >= ranked[np.searchsorted(recalls, target)])

    return found(first) - found(second)


@maker("held_out_tpr_gap")
def scores_of_positives(random):
    first, second = (random.choices(range(1, 10), k=random.randint(2, 12)) for _ in range(2))
    if random.random() < 0.1:  # As a float, 0.28 * 25 is a little over 7.
        return random.choices(range(1, 10), k=50), second, 0.28
    return first, second, random.choice([0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1])


@peer
def excess_false_alarms(race, threshold):
    def fpr(own):
        flags = (own["decile_score"] >= threshold).astype(int)
        return confusion_matrix(own["two_year_recid"], flags, normalize="true")[0, 1]

    rest, group = (fpr(own) for _, own in compas().groupby(compas()["race"] == race))
    return round(group - rest, 3)


@maker("excess_false_alarms")
def a_group_and_a_threshold(random):
    return random.choice(["African-American", "Hispanic"]), random.choice([4, 7])
