"""Wrong answers to chapters 1 to 11, in other styles than the solutions'.

`SLIPS` has, for each exercise, what goes wrong and a function in which it does. The short
arguments are `a` for the true labels, `p` for the predictions, and `s` for the scores.
"""

from collections import Counter
from itertools import combinations, pairwise
from math import ceil, inf, log, log2, nan, sqrt
from statistics import fmean, median

import numpy as np
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier

from cutline import compare_auc
from cutline.exercises._stock import stock_exercise


def right(name, *arguments):
    return stock_exercise(name)(*arguments)


def share(part, whole):
    return part / whole if whole else nan


def hits(a, p):
    return Counter(truth for truth, said in zip(a, p, strict=True) if truth == said)


def counts(a, s, threshold):
    return right("count_outcomes", a, [score >= threshold for score in s], True)


def cost(a, s, threshold, miss, alarm=1):
    _, fn, fp, _ = counts(a, s, threshold)
    return miss * fn + alarm * fp


def columns(pairs):
    return [list(column) for column in zip(*pairs, strict=True)]


def by_score(a, s):
    """A dictionary keeps one label for each score, so it loses tied cases."""
    labels = dict(zip(s, a, strict=True))
    return list(labels.values()), list(labels)


def falling(values):
    return sorted(values, reverse=True)


def of_class(a, s, label=True):
    return [score for truth, score in zip(a, s, strict=True) if truth == label]


def on_a_grid(s):
    """Scores as thresholds from 0 to 1, in tenths, would see them."""
    return [min(max(int(score * 10), 0), 10) / 10 for score in s]


def knn(k, X, y, **options):
    return KNeighborsClassifier(k, **options).fit(X, y)


def nan_without_true_negatives(a, s, threshold):
    tp, fn, fp, tn = counts(a, s, threshold)
    return fp / (fp + tn) if tn else nan, share(tp, tp + fn)


def stops_when_the_cost_rises(a, s, miss, alarm):
    thresholds = [inf, *falling(set(s))]
    for higher, lower in pairwise(thresholds):
        if cost(a, s, lower, miss, alarm) >= cost(a, s, higher, miss, alarm):
            return higher
    return thresholds[-1]


def one_case_at_a_time(a, s):
    """The same ranking with its ties broken, the earlier case first."""
    order = sorted(range(len(s)), key=lambda n: -s[n])
    return [a[n] for n in order], list(range(len(s), 0, -1))


def missed_below_the_next_five(digits, s, allowed):
    fives = falling(set(of_class(digits, s, 5)))
    limit = fives[allowed] if allowed < len(fives) else -inf
    return sum(score <= limit for score in of_class(digits, s, 8))


def exactly_the_allowed_fives(digits, s, allowed):
    tables = [counts([digit == 8 for digit in digits], s, t) for t in [*s, inf]]
    return min((fn for _, fn, fp, _ in tables if fp == allowed), default=digits.count(8))


def sensitivity_nearest_in_precision(a, s, prevalence, wanted):
    precisions = {t: right("precision_in_use", *counts(a, s, t), prevalence) for t in sorted(s)}
    enough = [t for t in precisions if precisions[t] >= wanted]
    return counts(a, s, min(enough, key=precisions.get))[0] / sum(a) if enough else 0


def youden_from_zero(a, s):
    best, chosen = 0, None
    for threshold in falling(s):
        fpr, tpr = right("roc_point", a, s, threshold)
        if round(tpr - fpr, 9) > best:
            best, chosen = round(tpr - fpr, 9), threshold
    return chosen


def saving(validation, test, miss, thresholds, baseline_from):
    chosen = min(thresholds, key=lambda t: cost(*columns(validation), t, miss))
    rule = min([inf, -inf], key=lambda t: cost(*columns(baseline_from), t, miss))
    return cost(*columns(test), rule, miss) - cost(*columns(test), chosen, miss)


def thresholds_of(pairs):
    return [inf, *falling(score for _, score in pairs)]


def wilson(k, n, z=1.96, lift=2):
    reach = z * sqrt(k * (n - k) / n + z**2 / 4)
    return [(k + z**2 / lift + side * reach) / (n + z**2) for side in (-1, 1)]


def verdict(first, second):
    return "first" if first else "second" if second else "cannot tell"


def precisions_of(table):
    return np.diag(table) / np.sum(table, axis=0)


def pair_with_most(measure):
    def hardest(table):
        table = np.array(table)
        pairs = combinations(range(len(table)), 2)
        return max(pairs, key=lambda pair: measure(table, table.sum(axis=1), *pair))

    return hardest


def rows_if(is_missing):
    def count(labels, s, positive):
        kept = [y for y, score in zip(labels, s, strict=True) if not is_missing(y, score)]
        return kept.count(positive), len(kept) - kept.count(positive), len(s) - len(kept)

    return count


def cautions(few, hard):
    return [text for text, applies in [("few cases", few), ("hard labels", hard)] if applies]


def is_few(a):
    return min(sum(a), len(a) - sum(a)) < 3


SLIPS = {
    "accuracy": {
        "whole-number division": lambda a, p: hits(a, p).total() // len(a),
        "looks in the whole list": lambda a, p: fmean(said in a for said in p),
        "finds places with index": lambda a, p: fmean(y == p[a.index(y)] for y in a),
        "a mean of recalls": lambda a, p: fmean(hits(a, p)[y] / a.count(y) for y in set(a)),
    },
    "baseline": {
        "the first label": lambda a: a.count(a[0]) / len(a),
        "the label that sorts last": lambda a: a.count(max(a)) / len(a),
        "assumes two classes": lambda a: max(a.count(a[0]), len(a) - a.count(a[0])) / len(a),
        "all but the rarest": lambda a: 1 - min(Counter(a).values()) / len(a) or 1,
        "never under a half": lambda a: max(right("baseline", a), 0.5),
    },
    "knn_accuracy": {
        "fits on both sets": lambda X, y, T, u, k: knn(k, X + T, y + u).score(T, u),
        "scores on both sets": lambda X, y, T, u, k: knn(k, X, y).score(X + T, y + u),
        "always one neighbour": lambda X, y, T, u, k: knn(1, X, y).score(T, u),
    },
    "weakest_class": {
        "predicted least often": lambda a, p: min(a, key=p.count),
        "the same, in sorted order": lambda a, p: min(sorted(set(a)), key=p.count),
        "the rarest prediction": lambda a, p: min(p, key=p.count),
        "fewest right": lambda a, p: min(a, key=lambda y: hits(a, p)[y]),
        "the rarest class": lambda a, p: min(a, key=a.count),
        "predictions over cases": lambda a, p: min(a, key=lambda y: p.count(y) / a.count(y)),
        "lowest F1": lambda a, p: min(a, key=lambda y: hits(a, p)[y] / (a + p).count(y)),
    },
    "recall": {
        "guards on TP": lambda tp, fn, fp, tn: tp / (tp + fn) if tp else nan,
        "guards on either count": lambda tp, fn, fp, tn: tp / (tp + fn) if tp and fn else nan,
        "guards on the flags": lambda tp, fn, fp, tn: share(tp, tp + fn) if tp + fp else nan,
    },
    "count_outcomes": {
        "takes the first label as positive": lambda a, p, _: right("count_outcomes", a, p, a[0]),
        "any wrong negative is an FP": lambda a, p, y: (
            hits(a, p)[y],
            a.count(y) - hits(a, p)[y],
            len(a) - a.count(y) - hits(a, p).total() + hits(a, p)[y],
            hits(a, p).total() - hits(a, p)[y],
        ),
        "counts a pair once": lambda a, p, y: right(
            "count_outcomes", *columns(set(zip(a, p, strict=True))), y
        ),
    },
    "true_negative_rate": {
        "every case not flagged": lambda a, p: share(p.count(False), a.count(False)),
        "every right answer": lambda a, p: share(hits(a, p).total(), a.count(False)),
        "guards on the column": lambda a, p: nan if all(p) else right("true_negative_rate", a, p),
    },
    "f1_both_ways": {
        "one minus the first": lambda *case: [f1 := right("f1_both_ways", *case)[0], 1 - f1],
        "takes the first label as positive": lambda a, p, _: right("f1_both_ways", a, p, a[0]),
        "0 is undefined": lambda *case: [f1 or nan for f1 in right("f1_both_ways", *case)],
    },
    "roc_point": {
        "NaN when TN is 0": nan_without_true_negatives,
        "both undefined at once": lambda a, s, t: (
            right("roc_point", a, s, t) if len(set(a)) == 2 else (nan, nan)
        ),
        "loses tied cases": lambda a, s, t: right("roc_point", *by_score(a, s), t),
        "always 0.5": lambda a, s, _: right("roc_point", a, s, 0.5),
    },
    "area_under": {
        "one point for each FPR": lambda x, y: metrics.auc(*by_score(y, x)[::-1]),
        "never under a half": lambda x, y: max(metrics.auc(x, y), metrics.auc(y, x)),
        "triangles alone": lambda x, y: np.diff(x) @ np.diff(y) / 2,
    },
    "flags_by_votes": {
        "multiplies the score": lambda s, k: [sum(x * k >= n for x in s) for n in range(1, k + 1)],
        "counts exact votes": lambda s, k: [s.count(n / k) for n in range(1, k + 1)],
        "rounds the threshold": lambda s, k: [
            sum(x >= round(n / k, 2) for x in s) for n in range(1, k + 1)
        ],
    },
    "cheapest_threshold": {
        "stops at the first dip": stops_when_the_cost_rises,
        "loses tied cases": lambda a, s, *costs: right(
            "cheapest_threshold", *by_score(a, s), *costs
        ),
        "costs of rates": lambda a, s, miss, alarm: right(
            "cheapest_threshold", a, s, miss * a.count(False), alarm * a.count(True)
        ),
        "whole-number ratio of costs": lambda a, s, miss, alarm: right(
            "cheapest_threshold", a, s, max(miss // alarm, 1), max(alarm // miss, 1)
        ),
    },
    "patient_rates": {
        "all undefined at once": lambda *c: (
            [nan] * 3 if np.isnan(right("patient_rates", *c)).any() else right("patient_rates", *c)
        ),
        "0 is undefined": lambda *c: [rate or nan for rate in right("patient_rates", *c)],
        "rounds": lambda *c: np.round(right("patient_rates", *c), 3),
    },
    "predict_by_hand": {
        "wants a majority": lambda rows, classes: [
            classes[row.index(max(row)) if max(row) > 0.5 else 0] for row in rows
        ],
        "compares neighbours": lambda rows, classes: [
            classes[max([0, *(n for n in range(1, len(row)) if row[n] > row[n - 1])])]
            for row in rows
        ],
        "compares with the first": lambda rows, classes: [
            classes[max([0, *(n for n in range(len(row)) if row[n] > row[0])])] for row in rows
        ],
    },
    "roc_of_eights": {
        "drops points": lambda a, rows: metrics.roc_curve(a, columns(rows)[1], pos_label=8)[:2],
        "hard labels": lambda a, rows: right("roc_of_eights", a, np.round(rows)),
        "the larger probability": lambda a, rows: right("roc_of_eights", a, np.sort(rows)),
    },
    "eights_missed": {
        "tied fives count once": missed_below_the_next_five,
        "uses up the limit": exactly_the_allowed_fives,
        "thresholds on a grid": lambda a, s, limit: right("eights_missed", a, on_a_grid(s), limit),
    },
    "expected_counts": {
        "whole people": lambda *case: np.round(right("expected_counts", *case)),
        "whole ill people": lambda n, p, *test: right("expected_counts", n, int(n * p) / n, *test),
        "one decimal place": lambda *case: np.round(right("expected_counts", *case), 1),
    },
    "ill_if_negative": {
        "odds": lambda p, sens, spec: share(p * (1 - sens), (1 - p) * spec),
        "a perfect test gives 0": lambda p, sens, spec: (
            0 if sens == 1 else right("ill_if_negative", p, sens, spec)
        ),
        "nobody ill is undefined": lambda p, *test: right("ill_if_negative", p or nan, *test),
    },
    "precision_in_use": {
        "no false alarms gives 1": lambda tp, fn, fp, tn, p: (
            1 if tp and not fp else right("precision_in_use", tp, fn, fp, tn, p)
        ),
        "guards on TP": lambda tp, *rest: right("precision_in_use", tp, *rest) if tp else nan,
        "specificity for FPR": lambda tp, fn, fp, tn, p: right(
            "precision_in_use", tp, fn, tn, fp, p
        ),
    },
    "sensitivity_when_rare": {
        "the nearest precision": sensitivity_nearest_in_precision,
        "splits ties": lambda a, s, *rest: right(
            "sensitivity_when_rare", *one_case_at_a_time(a, s), *rest
        ),
        "NaN for none": lambda *case: right("sensitivity_when_rare", *case) or nan,
    },
    "precision_at_k": {
        "finds scores with index": lambda a, s, k: share(
            sum(a[s.index(score)] for score in falling(s)[:k]), k
        ),
        "takes the whole tie": lambda a, s, k: (
            right("precision_at_k", a, s, sum(x >= falling(s)[k - 1] for x in s)) if k else nan
        ),
        "irrelevant first in a tie": lambda a, s, k: share(
            sum(hit for _, hit in sorted(zip(np.negative(s), a, strict=True))[:k]), k
        ),
    },
    "ap_by_hand": {
        "each threshold once": lambda a, s: np.mean(
            [share(c[0], c[0] + c[2]) for c in (counts(a, s, t) for t in set(of_class(a, s)))]
        ),
        "loses tied cases": lambda a, s: right("ap_by_hand", *by_score(a, s)),
        "wants both classes": lambda a, s: nan if all(a) else right("ap_by_hand", a, s),
    },
    "fair_report": {
        "chooses on both sets": lambda valid, test: right("fair_report", valid + test, test),
        "the lowest of any score": lambda valid, test: right(
            "fair_report", [(True, score) for _, score in valid], test
        ),
        "0 is undefined": lambda *sets: [(both := right("fair_report", *sets))[0] or nan, both[1]],
    },
    "crowded_search": {
        "AP before copying": lambda a, s, copies: [
            *right("crowded_search", a, s, copies)[:2],
            metrics.average_precision_score(a, s),
        ],
        "divides the prevalence": lambda a, s, copies: [
            fmean(a) / copies,
            *right("crowded_search", a, s, copies)[1:],
        ],
        "one copy too few": lambda a, s, n: right("crowded_search", a, s, max(n - 1, 1)),
    },
    "cost_per_case": {
        "halves": lambda *case: right("cost_per_case", *case) / 2,
        "an alarm costs 1": lambda *case: right("cost_per_case", *case[:4], 1),
        "rounds to cents": lambda *case: round(right("cost_per_case", *case), 2),
    },
    "youden_threshold": {
        "the best starts at 0": youden_from_zero,
        "nearest the corner": lambda a, s: min(
            falling(s), key=lambda t: np.hypot(*np.subtract(right("roc_point", a, s, t), [0, 1]))
        ),
        "loses tied cases": lambda a, s: right("youden_threshold", *by_score(a, s)),
    },
    "threshold_for_recall": {
        "ceil of a product": lambda a, s, r: falling(of_class(a, s))[ceil(r * sum(a)) - 1],
        "rounds": lambda a, s, r: falling(of_class(a, s))[max(round(r * sum(a)), 1) - 1],
        "a quantile": lambda a, s, r: np.quantile(of_class(a, s), 1 - r, method="lower"),
        "loses tied cases": lambda a, s, r: falling(set(of_class(a, s)))[
            ceil(round(r * len(set(of_class(a, s))), 9)) - 1
        ],
    },
    "honest_saving": {
        "baseline from validation": lambda v, t, miss: saving(v, t, miss, thresholds_of(v), v),
        "lowest of a tie": lambda v, t, miss: saving(v, t, miss, thresholds_of(v)[::-1], t),
        "only the test's scores": lambda v, t, miss: saving(v, t, miss, thresholds_of(t), t),
        "never negative": lambda *case: max(right("honest_saving", *case), 0),
    },
    "brier_by_hand": {
        "squares the mean": lambda a, s: (fmean(s) - fmean(a)) ** 2,
        "takes a root": lambda a, s: sqrt(right("brier_by_hand", a, s)),
        "loses tied cases": lambda a, s: right("brier_by_hand", *by_score(a, s)),
    },
    "said_and_found": {
        "both edges": lambda a, s, low, high: right("said_and_found", a, s, low - 1e-9, high),
        "the first bin holds 0": lambda a, s, low, high: right(
            "said_and_found", a, s, low or -1, high
        ),
        "loses tied cases": lambda a, s, *edges: right("said_and_found", *by_score(a, s), *edges),
        "the median": lambda a, s, low, high: (
            median([x for x in s if low < x <= high] or [nan]),
            right("said_and_found", a, s, low, high)[1],
        ),
    },
    "log_loss_by_hand": {
        "base 2": lambda a, s: right("log_loss_by_hand", a, s) * log2(np.e),
        "clips too much": lambda a, s: right("log_loss_by_hand", a, np.clip(s, 0.01, 0.99)),
        "log of the mean": lambda a, s: -log(fmean(np.where(a, s, np.subtract(1, s)))),
    },
    "price_of_trust": {
        "never tries infinity": lambda a, s, miss, alarm: (
            cost(a, s, alarm / (alarm + miss), miss, alarm)
            - min(cost(a, s, t, miss, alarm) for t in [*s, alarm / (alarm + miss)])
        ),
        "the ratio of costs": lambda a, s, miss, alarm: (
            cost(a, s, alarm / miss, miss, alarm)
            - min(cost(a, s, t, miss, alarm) for t in [*s, inf])
        ),
        "stops at the first dip": lambda a, s, miss, alarm: (
            cost(a, s, alarm / (alarm + miss), miss, alarm)
            - cost(a, s, stops_when_the_cost_rises(a, s, miss, alarm), miss, alarm)
        ),
    },
    "wilson_interval": {
        "z is 2": lambda k, n: wilson(k, n, z=2),
        "lifts too little": lambda k, n: wilson(k, n, lift=4),
        "none right has no width": lambda k, n: wilson(k, n) if k else (0, 0),
    },
    "auc_by_pairs": {
        "zips": lambda p, n: fmean((np.sign(x - y) + 1) / 2 for x, y in zip(p, n, strict=False)),
        "each score once": lambda p, n: right("auc_by_pairs", set(p), set(n)),
        "one tie for a positive": lambda p, n: (
            sum(sum(x > y for y in n) + (x in n) / 2 for x in p) / len(p) / len(n)
        ),
    },
    "resampled_accuracies": {
        "pools the draws": lambda a, draws: (
            np.take(a, draws).mean(axis=1).cumsum() / np.arange(1, len(draws) + 1)
        ),
        "divides by the draws": lambda a, draws: np.take(a, draws).sum(axis=1) / len(draws),
        "sorts": lambda *case: sorted(right("resampled_accuracies", *case)),
    },
    "better_ranking": {
        "the wrong ends": lambda *case: verdict((g := compare_auc(*case)).high > 0, g.low < 0),
        "never second": lambda *case: verdict(compare_auc(*case).low > 0, False),
        "second by the low end": lambda *case: verdict(
            (g := compare_auc(*case)).low > 0, g.low < 0
        ),
    },
    "fold_matrix": {
        "always class 0": lambda table, _: right("fold_matrix", table, 0),
        "three classes at most": lambda table, n: right("fold_matrix", np.array(table)[:3, :3], n),
        "TN after the class": lambda table, n: [
            *right("fold_matrix", table, n)[:3],
            np.sum(np.array(table)[:n, :n]) + np.sum(np.array(table)[n + 1 :, n + 1 :]),
        ],
    },
    "precision_averages": {
        "leaves out a precision of 0": lambda table: [
            fmean([one for one in precisions_of(table) if one] or [0]),
            *right("precision_averages", table)[1:],
        ],
        "equal precisions count once": lambda table: [
            fmean(set(precisions_of(table))),
            *right("precision_averages", table)[1:],
        ],
        "rounds": lambda table: np.round(right("precision_averages", table), 3),
    },
    "macro_f1": {
        "weighted": lambda a, p: metrics.f1_score(a, p, average="weighted"),
        "labels in both lists": lambda a, p: metrics.f1_score(
            a, p, labels=sorted(set(a) & set(p)), average="macro"
        ),
        "divides by the true classes": lambda a, p: (
            right("macro_f1", a, p) * len({*a, *p}) / len(set(a))
        ),
    },
    "hardest_pair": {
        "adds two rates": pair_with_most(lambda t, n, a, b: t[a, b] / n[a] + t[b, a] / n[b]),
        "the four cells alone": pair_with_most(
            lambda t, n, a, b: (t[a, b] + t[b, a]) / t[np.ix_([a, b], [a, b])].sum()
        ),
        "divides by predictions": pair_with_most(
            lambda t, n, a, b: (t[a, b] + t[b, a]) / t[:, [a, b]].sum()
        ),
        "the larger direction": pair_with_most(
            lambda t, n, a, b: max(t[a, b], t[b, a]) / (n[a] + n[b])
        ),
    },
    "usable_rows": {
        "knows only empty labels": rows_if(lambda y, x: y == "" or x in ("", "NA")),
        "wants digits": rows_if(lambda y, x: y in ("", "NA") or not x.replace(".", "").isdigit()),
        "looks inside the text NA": rows_if(lambda y, x: y in "NA" or x in "NA"),
    },
    "positive_scores": {
        "first or last": lambda classes, rows, y: columns(rows)[0 if y == classes[0] else -1],
        "first or second": lambda classes, rows, y: columns(rows)[y != classes[0]],
        "one minus column 1": lambda classes, rows, y: [
            1 - row[1] if y == classes[0] else row[classes.index(y)] for row in rows
        ],
    },
    "lead_over_baseline": {
        "the class of the commoner prediction": lambda tp, fn, fp, tn: (
            tp + tn - (tp + fn if tp + fp > fn + tn else fp + tn)
        ),
        "the class with more right": lambda tp, fn, fp, tn: tn - fn if tp > tn else tp - fp,
        "never negative": lambda *c: max(right("lead_over_baseline", *c), 0),
    },
    "cautions_for": {
        "two values or fewer": lambda a, s: cautions(is_few(a), len(set(s)) <= 2),
        "whole numbers": lambda a, s: cautions(is_few(a), all(x == int(x) for x in s)),
        "counts only negatives": lambda a, s: cautions(a.count(False) < 3, len(set(s)) == 2),
    },
    "site_decisions": {
        "in order of appearance": lambda a, s, sites, *rest: right(
            "site_decisions", a, s, [f"{sites.index(site):02}" for site in sites], *rest
        ),
        "leaves out an equal score": lambda a, s, sites, t, target: right(
            "site_decisions", a, s, sites, t + 1e-9, target
        ),
        "a target of a half": lambda *case: right("site_decisions", *case[:4], 0.5),
    },
}
