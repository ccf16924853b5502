"""Small random inputs that keep to each task's stated rules, with many ties and edges."""

from itertools import combinations

import numpy as np

SHARES = [0, 0.1, 0.2, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9, 1]
INNER = SHARES[1:-1]
MAKERS = {}


def maker(name):
    """Note a function that makes a case of this exercise from a `random.Random`."""
    return lambda make: MAKERS.setdefault(name, make)


def random_case(name, random):
    if name in MAKERS:
        return MAKERS[name](random)
    pick, whole = random.choice, random.randint
    size = whole(2, 8)

    def some(values, count=size):
        return [pick(values) for _ in range(count)]

    def both():
        return random.sample([True, False, *some([True, False], size - 2)], size)

    def scores():
        return some(pick([SHARES, SHARES, range(-2, 9)]))

    def pairs():
        return [list(pair) for pair in zip(both(), scores(), strict=True)]

    def counts(least=0):
        return [whole(0, 4) + least * (n in (0, 3)) for n in range(4)]

    def table():
        classes = range(whole(2, 4))
        return [[whole(0, 5) + (a == b) for b in classes] for a in classes]

    def rows(width):
        return [(np.array(some([1, 2, 3], width)) / 9).tolist() for _ in range(size)]

    def digits():
        return [8 if truth else 5 for truth in both()]

    def points():
        return [[random.random()] for _ in range(size + 2)], some("ab", size + 2)

    flags, labels, costs = some([True, False]), [some("abc"), some("abc")], some([1, 2, 3, 9], 2)
    k = whole(1, 20)
    made = {
        "accuracy": lambda: labels,
        "baseline": lambda: labels[:1],
        "knn_accuracy": lambda: [*points(), *points(), pick([1, 3])],
        "weakest_class": lambda: labels,
        "recall": counts,
        "count_outcomes": lambda: [*labels, pick("abc")],
        "true_negative_rate": lambda: [flags, some([True, False])],
        "f1_both_ways": lambda: [*labels, pick("abc")],
        "roc_point": lambda: [flags, scores(), pick(SHARES)],
        "area_under": lambda: [[0, *sorted(some(SHARES)), 1] for _ in "xy"],
        "flags_by_votes": lambda: [[whole(0, k) / k for _ in range(size)], k],
        "cheapest_threshold": lambda: [flags, scores(), *costs],
        "patient_rates": counts,
        "predict_by_hand": lambda: [rows(3), [3, 5, 8]],
        "roc_of_eights": lambda: [digits(), [[1 - score, score] for score in some(SHARES)]],
        "eights_missed": lambda: [digits(), scores(), whole(0, 3)],
        "expected_counts": lambda: [10 * k, *some(SHARES, 3)],
        "ill_if_negative": lambda: some(SHARES, 3),
        "precision_in_use": lambda: [*counts(least=1), pick(SHARES)],
        "sensitivity_when_rare": lambda: [
            both(),
            scores(),
            pick(INNER),
            pick([0.5, random.random()]),
        ],
        "precision_at_k": lambda: [flags, scores(), whole(0, size)],
        "ap_by_hand": lambda: [flags, scores()],
        "fair_report": lambda: [pairs(), pairs()],
        "crowded_search": lambda: [both(), scores(), k],
        "cost_per_case": lambda: [*some(SHARES, 3), *costs],
        "youden_threshold": lambda: [both(), scores()],
        "threshold_for_recall": lambda: [both(), scores(), pick(SHARES[1:])],
        "honest_saving": lambda: [pairs(), pairs(), costs[0]],
        "brier_by_hand": lambda: [flags, some(SHARES)],
        "said_and_found": lambda: [flags, some(SHARES), *sorted(random.sample(SHARES, 2))],
        "log_loss_by_hand": lambda: [flags, some(INNER)],
        "price_of_trust": lambda: [flags, some(SHARES), *costs],
        "wilson_interval": lambda: [whole(0, k), k],
        "auc_by_pairs": lambda: [scores(), scores()[: whole(1, size)]],
        "resampled_accuracies": lambda: [flags, [some(range(size)) for _ in range(3)]],
        "better_ranking": lambda: [both() + both(), scores() + scores(), scores() + scores()],
        "fold_matrix": lambda: [table(), whole(0, 1)],
        "precision_averages": lambda: [table()],
        "macro_f1": lambda: labels,
        "hardest_pair": lambda: [table()],
        "usable_rows": lambda: [some(["a", "b", "", "NA"]), some(["0", "0.5", "", "NA"]), "a"],
        "positive_scores": lambda: [[3, 5, 8], rows(3), pick([3, 5, 8])],
        "lead_over_baseline": counts,
        "cautions_for": lambda: [flags, some(SHARES[: whole(1, 4)])],
    }[name]()
    return random_case(name, random) if is_unsettled(name, made) else made


def is_unsettled(name, case):
    """Whether the task says nothing of this case: a tie that it rules out, or no cases at all."""
    if name == "weakest_class":
        actual, predicted = map(np.array, case)
        shares = [-np.mean(predicted[actual == label] == label) for label in set(actual)]
    elif name == "hardest_pair":
        table = np.array(case[0])
        pairs = map(list, combinations(range(len(table)), 2))
        shares = [(table[p, p[::-1]]).sum() / table[p].sum() for p in pairs]
    else:
        return case == [0, 0, 0, 0]
    return shares.count(max(shares)) > 1
