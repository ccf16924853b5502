"""Peers and random cases for the project's four stages."""

from functools import cache

import numpy as np
from exercises.peers import peer
from exercises.random_cases import maker
from scipy import special, stats

from cutline import Sweep, datasets


@cache
def service(launch):
    """The threshold and the flights served, by the discriminant's formula with weights."""
    flights = datasets.load_flights()
    late = flights.arr_delay.to_numpy() > 59
    x = np.column_stack([flights.sched_dep_time // 100, flights.distance])
    groups = [x[(flights.month <= launch - 2) & (late == kind)] for kind in (False, True)]
    sizes = np.array([len(groups[0]), 5 * len(groups[1])])
    spread = np.average([np.cov(g.T, bias=True) for g in groups], axis=0, weights=sizes)
    low, high = (group.mean(axis=0) for group in groups)
    odds = (x - (low + high) / 2) @ np.linalg.solve(spread, high - low)
    flights = flights.assign(late=late, score=special.expit(odds + np.log(sizes[1] / sizes[0])))
    recent = flights[flights.month + 1 == launch]
    tables = [Sweep(recent.late, recent.score).at(step / 20) for step in range(1, 20)]
    threshold = (1 + np.argmin([10 * table.fn + table.fp for table in tables])) / 20
    return threshold, flights.assign(warned=flights.score >= threshold)[flights.month >= launch]


@peer
def launch_auc(launch):
    _, served = service(launch)
    late, others = served.score[served.late], served.score[~served.late]
    return round(stats.mannwhitneyu(late, others).statistic / len(late) / len(others), 4)


@peer
def launch_warnings(launch):
    threshold, served = service(launch)
    return threshold, *np.bincount(served.late[served.warned])[::-1]


@peer
def promise_counts(launch, airport):
    _, served = service(launch)
    late = served[served.late & (served.origin == airport)]
    table = late.groupby(late.sched_dep_time < 1200).warned.agg(["sum", "size", "mean"])
    return table.sort_values("mean").iloc[0, :2].tolist()


@peer
def launch_gain(launch):
    _, served = service(launch)
    totals = []
    for _, day in served.groupby(100 * served.month + served.day):
        model, rule = day.late[day.warned], day.late[day.sched_dep_time >= 1500]
        totals.append(11 * (model.sum() - rule.sum()) - (len(model) - len(rule)))
    ends = np.mean(totals) + np.array([0, -1.96, 1.96]) * stats.sem(totals)
    return np.rint(len(totals) * ends)


def a_launch(chance):
    return [chance.choice([5, 7, 8, 9])]


for name in ["launch_auc", "launch_warnings", "launch_gain"]:
    maker(name)(a_launch)


@maker("promise_counts")
def a_launch_and_airport(chance):
    return [chance.choice([5, 7]), chance.choice(["EWR", "JFK"])]
