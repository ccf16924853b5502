"""Peers and random cases for the exercises on imbalanced classes."""

from itertools import combinations

import numpy as np
from exercises.peers import peer
from exercises.random_cases import maker
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from cutline import datasets


@peer
def balanced_training_rows(actual, days, test_days):
    actual, train = np.array(actual), ~np.isin(days, test_days)
    negatives, positives = np.flatnonzero(train & ~actual), np.flatnonzero(train & actual)
    return np.sort(np.r_[negatives, np.resize(positives, len(negatives))])


@maker("balanced_training_rows")
def rows_on_days(random):
    positives = random.randint(1, 3)
    labels = [True] * positives + [False] * random.randint(positives, 8)
    rows = [(label, random.randint(1, 3)) for label in labels]
    rows += [(random.random() < 0.5, random.randint(4, 5)) for _ in range(random.randint(0, 4))]
    random.shuffle(rows)
    return *map(list, zip(*rows, strict=True)), [4, 5]


@peer
def flights_worth_protecting(scores, weight, miss_cost, alarm_cost, budget):
    """The cheapest of all the sets that the budget allows."""
    chances = expit(logit(scores) - np.log(weight))

    def expected_cost(chosen):
        protected = np.isin(range(len(scores)), chosen)
        return np.where(protected, (1 - chances) * alarm_cost, chances * miss_cost).sum()

    order = np.argsort(scores)[::-1].tolist()
    sets = (chosen for size in range(budget + 1) for chosen in combinations(order, size))
    return min(sets, key=expected_cost)


@maker("flights_worth_protecting")
def weighted_scores(random):
    scores = [random.uniform(0.01, 0.99) for _ in range(random.randint(1, 6))]
    return scores, *(random.randint(1, 9) for _ in range(3)), random.randint(1, 6)


@peer
def lift_with_ties(actual, scores, k):
    """The mean over every set of k cases that has the highest scores."""
    actual, scores = np.array(actual), np.array(scores)
    sets = map(list, combinations(range(len(scores)), k))
    best = [rows for rows in sets if sorted(scores[rows]) == sorted(scores)[-k:]]
    return actual[best].mean() / actual.mean()


@maker("lift_with_ties")
def tied_scores(random):
    size = random.randint(2, 8)
    actual = random.sample([True, *(random.random() < 0.4 for _ in range(size - 1))], size)
    return actual, random.choices([0.1, 0.3, 0.5, 0.9], k=size), random.randint(1, size)


@peer
def repaired_warning_report(origin, copies):
    """A class weight in place of the copies, and a lower intercept to undo it."""
    flights = datasets.load_flights().query("origin == @origin")
    test, train = (part for _, part in flights.groupby(flights.day % 2))
    features = ["sched_dep_time", "distance"]
    model = LogisticRegression(solver="newton-cholesky", class_weight={False: 1, True: copies})
    model.fit(train[features], train.arr_delay > 59)
    warned = test[model.predict(test[features])]
    model.intercept_ -= np.log(copies)
    chances = model.predict_proba(warned[features])[:, 1]
    return np.round([(warned.arr_delay > 59).mean(), chances.mean()], 3)


@maker("repaired_warning_report")
def airport_and_copies(random):
    return random.choice(["EWR", "JFK", "LGA"]), 10
