"""Peers and random cases for the exercises on leakage."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
from exercises.peers import peer
from exercises.random_cases import maker
from scipy import stats
from sklearn.model_selection import LeaveOneGroupOut

from cutline import datasets


@peer
def leak_in_split(train, test, new_patients):
    leaks = set()
    for (seen, before), (met, after) in product(train, test):
        if seen == met and new_patients:
            leaks.add("group")
        if not before < after:
            leaks.add("time")
    return "both" if len(leaks) == 2 else next(iter(leaks), "none")


@maker("leak_in_split")
def visits(random):
    def some(first, last):
        count = random.randint(1, 3)
        return [(random.choice("ABCDE"), random.randint(first, last)) for _ in range(count)]

    return some(1, 5), some(3, 9), random.choice([True, False])


@peer
def split_with_gap(days, wait, release):
    periods = np.digitize(days, [release - wait, release])
    return [("train", "neither", "test")[period] for period in periods]


@maker("split_with_gap")
def loans(random):
    days = [random.randint(1, 15) for _ in range(random.randint(1, 8))]
    return days, random.randint(1, 5), random.randint(3, 12)


@peer
def select_within_folds(columns, actual, folds):
    right = (np.array(columns) == actual).T
    splits = LeaveOneGroupOut().split(right, groups=folds)
    return sum(right[test, right[train].sum(axis=0).argmax()].sum() for train, test in splits)


@maker("select_within_folds")
def features_and_folds(random):
    folds = [0, 1, *random.choices(range(4), k=random.randint(1, 6))]
    random.shuffle(folds)
    actual, *columns = (random.choices([0, 1], k=len(folds)) for _ in range(random.randint(2, 5)))
    return columns, actual, folds


@peer
@cache
def audit_delay_forecast(month):
    """Goes through the flights in time order, with exact means, and counts pairs."""
    history, scores = defaultdict(list), {True: [], False: []}
    for flight in datasets.load_flights().itertuples():
        delays = history[flight.carrier, flight.dest, f"{flight.sched_dep_time:04}"[:2]]
        if flight.month > month:
            break
        if flight.month == month:
            usual = Fraction(int(sum(delays)), len(delays) or 1)
            scores[flight.arr_delay >= 60].append(float(usual))
        else:
            delays.append(flight.arr_delay)
    pairs = stats.mannwhitneyu(scores[True], scores[False]).statistic
    return round(pairs / (len(scores[True]) * len(scores[False])), 3)


@maker("audit_delay_forecast")
def a_month(random):
    return (random.choice([2, 6, 10]),)
