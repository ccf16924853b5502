"""Random inputs that each task settles, with many ties and edges.

Where a task is silent, as on a list with one class only, no such input is made.
"""

from itertools import combinations

import numpy as np

SHARES = [0, 0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1]
INNER = SHARES[1:-1]
EXTREME = [0.001, 0.999]
# As floats, 0.28 * 25 and 0.56 * 25 are a little over 7 and 14.
TARGETS = [*SHARES[1:], 0.28, 0.56, 0.99]
MAKERS = {}


def maker(name):
    """Note a function that makes a case of this exercise from a `random.Random`."""
    return lambda make: MAKERS.setdefault(name, make)


def random_case(name, random):
    if name in MAKERS:
        return MAKERS[name](random)
    pick, whole = random.choice, random.randint
    size = pick([2, 3, 3, 4, 4, 5, 6, 7, 8, 12])

    def some(values, count=size):
        return [pick(values) for _ in range(count)]

    def both():
        return random.sample([True, False, *some([True, False], size - 2)], size)

    def scores():
        return some(pick([SHARES, SHARES, range(-2, 9)]))

    def scores_and_threshold():
        made = scores()
        return made, pick(pick([made, SHARES]))

    def pairs():
        return [list(pair) for pair in zip(both(), scores(), strict=True)]

    def counts():
        return some(pick([range(4), range(10), [0, 1, 5, 20, 60]]), 4)

    def many_positives():
        return random.sample([False, *[True] * 25], 26), some(range(10), 26)

    def table():
        classes = range(whole(2, 4))
        return [some(range(pick([3, 6, 10])), len(classes)) for _ in classes]

    def table_and_class():
        made = table()
        return made, random.randrange(len(made))

    def rows(width):
        cuts = [[0, *sorted(some(range(11), width - 1)), 10] for _ in range(size)]
        return (np.diff(cuts) / 10).tolist()

    def rows_and_classes():
        classes = sorted(random.sample(range(10), whole(2, 4)))
        return rows(len(classes)), classes

    def one_class_of_rows():
        made, classes = rows_and_classes()
        return classes, made, pick(classes)

    def digits():
        return [8 if truth else 5 for truth in both()]

    def points(count, shift):
        """With a shift of 0.25, a test point is never equally far from two training points."""
        return [[place + shift] for place in random.sample(range(12), count)], some("ab", count)

    flags, labels, costs = some([True, False]), [some("abc"), some("abc")], some([1, 2, 3, 9], 2)
    k = whole(1, 25)
    made = {
        "accuracy": lambda: labels,
        "baseline": lambda: labels[:1],
        "knn_accuracy": lambda: [*points(whole(5, 7), 0), *points(whole(3, 6), 0.25), pick([1, 3])],
        "weakest_class": lambda: labels,
        "recall": counts,
        "count_outcomes": lambda: [*labels, pick("abc")],
        "true_negative_rate": lambda: [flags, some([True, False])],
        "f1_both_ways": lambda: [*labels, pick("abc")],
        "roc_point": lambda: [flags, *scores_and_threshold()],
        "area_under": lambda: [[0, *sorted(some(SHARES)), 1] for _ in "xy"],
        "flags_by_votes": lambda: [[whole(0, k) / k for _ in range(size)], k],
        "cheapest_threshold": lambda: [both(), scores(), *costs],
        "patient_rates": counts,
        "predict_by_hand": rows_and_classes,
        "roc_of_eights": lambda: [digits(), rows(2)],
        "eights_missed": lambda: [digits(), scores(), whole(0, 3)],
        "expected_counts": lambda: [10 * k, *some(SHARES, 3)],
        "ill_if_negative": lambda: some(SHARES, 3),
        "precision_in_use": lambda: [*counts(), pick(SHARES)],
        "sensitivity_when_rare": lambda: [both(), scores(), pick(INNER), whole(1, 99) / 100],
        "precision_at_k": lambda: [flags, scores(), whole(0, size)],
        "ap_by_hand": lambda: [flags, scores()],
        "fair_report": lambda: [pairs(), pairs()],
        "crowded_search": lambda: [both(), scores(), k],
        "cost_per_case": lambda: [*some(SHARES, 3), *costs],
        "youden_threshold": lambda: [both(), scores()],
        "threshold_for_recall": lambda: [
            *pick([(both(), scores()), ([True] * size, scores()), many_positives()]),
            pick(TARGETS),
        ],
        "honest_saving": lambda: [pairs(), pairs(), costs[0]],
        "brier_by_hand": lambda: [flags, some(SHARES)],
        "said_and_found": lambda: [flags, some(SHARES), *sorted(random.sample(SHARES, 2))],
        "log_loss_by_hand": lambda: [flags, some(INNER + EXTREME)],
        "price_of_trust": lambda: [both(), some(SHARES), *costs],
        "wilson_interval": lambda: [whole(0, k), k],
        "auc_by_pairs": lambda: random.sample([scores(), scores()[: whole(1, size)]], 2),
        "resampled_accuracies": lambda: [flags, [some(range(size)) for _ in range(3)]],
        "better_ranking": lambda: [both() + both(), scores() + scores(), scores() + scores()],
        "fold_matrix": table_and_class,
        "precision_averages": lambda: [table()],
        "macro_f1": lambda: labels,
        "hardest_pair": lambda: [table()],
        "usable_rows": lambda: [some(["Y", "N", "", "NA"]), some(["0", "0.5", "", "NA"]), "Y"],
        "positive_scores": one_class_of_rows,
        "lead_over_baseline": counts,
        "cautions_for": lambda: [both(), some(SHARES[: whole(1, 4)])],
    }[name]()
    return random_case(name, random) if is_unsettled(name, made) else made


def is_unsettled(name, case):
    """Whether the task rules this case out, says nothing of it, or leaves it to rounding error."""
    match name:
        case "weakest_class":
            actual, predicted = map(np.array, case)
            recalls = [np.mean(predicted[actual == label] == label) for label in set(actual)]
            return len(recalls) == 1 or recalls.count(min(recalls)) > 1
        case "hardest_pair":
            return has_an_empty_class(case[0]) or has_two_hardest_pairs(np.array(case[0]))
        case "fold_matrix" | "precision_averages":
            return has_an_empty_class(case[0])
        case "precision_in_use" | "lead_over_baseline":
            return sum(case[:2]) == 0 or sum(case[2:4]) == 0
        case "sensitivity_when_rare":
            return has_the_very_precision(*case)
        case "price_of_trust":
            _, scores, miss, alarm = case
            return alarm / (alarm + miss) in set(scores) - {0.25, 0.5, 0.75}  # These are exact.
    return case == [0, 0, 0, 0]


def has_an_empty_class(table):
    return not (np.sum(table, axis=0).all() and np.sum(table, axis=1).all())


def has_two_hardest_pairs(table):
    pairs = map(list, combinations(range(len(table)), 2))
    shares = [table[pair, pair[::-1]].sum() / table[pair].sum() for pair in pairs]
    return shares.count(max(shares)) > 1


def has_the_very_precision(actual, scores, prevalence, wanted):
    actual, flagged = np.array(actual), np.less_equal.outer(scores, scores)
    found = prevalence * flagged[:, actual].mean(axis=1)
    false_alarms = (1 - prevalence) * flagged[:, ~actual].mean(axis=1)
    return np.isclose(found / (found + false_alarms), wanted).any()
