"""A second route to each exercise's answer: scikit-learn, SciPy, pandas or exact counting.

None shares code with a reference solution, so a slip in either shows.
"""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from sklearn import metrics
from sklearn.dummy import DummyClassifier

NAN = {"zero_division": np.nan}
PEERS = {}


def peer(function):
    PEERS[function.__name__] = function
    return function


def weighted(measure, counts, **options):
    """A scikit-learn measure of the counts TP, FN, FP and TN."""
    return measure([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=counts, **options)


def curve(actual, scores):
    """(threshold, TP, FN, FP, TN) from infinity down, in whole numbers."""
    actual, scores = np.array(actual, bool), np.array(scores)
    for threshold in [np.inf, *np.unique(scores)[::-1]]:
        yield threshold, *outcomes(actual, scores >= threshold)


def outcomes(actual, flagged):
    return np.bincount(2 * actual + flagged, minlength=4)[::-1].tolist()


def cost(cases, threshold, miss, alarm=1):
    actual, scores = map(np.array, zip(*cases, strict=True))
    _, fn, fp, _ = outcomes(actual, scores >= threshold)
    return miss * fn + alarm * fp


def labels_of(table):
    rows, columns = np.indices(np.shape(table)).reshape(2, -1)
    return rows.repeat(np.ravel(table)), columns.repeat(np.ravel(table))


def flags(*columns):
    return (np.array(column, int) for column in columns)


PEERS["accuracy"] = metrics.accuracy_score
PEERS["area_under"] = metrics.auc
PEERS["brier_by_hand"] = lambda a, s: metrics.brier_score_loss(*flags(a), s, labels=[0, 1])
PEERS["log_loss_by_hand"] = lambda a, s: metrics.log_loss(*flags(a), s, labels=[0, 1])
PEERS["macro_f1"] = lambda a, p: metrics.f1_score(a, p, average="macro")
PEERS["recall"] = lambda *counts: weighted(metrics.recall_score, counts, **NAN)
PEERS["true_negative_rate"] = lambda *both: metrics.recall_score(*flags(*both), pos_label=0, **NAN)


@peer
def baseline(actual):
    return DummyClassifier(strategy="most_frequent").fit(actual, actual).score(actual, actual)


@peer
def knn_accuracy(X_train, y_train, X_test, y_test, k):
    nearest = metrics.pairwise_distances(X_test, X_train).argsort()[:, :k]
    votes = [pd.Series(np.take(y_train, row)).mode()[0] for row in nearest]
    return np.mean(np.array(votes) == np.array(y_test))


@peer
def weakest_class(actual, predicted):
    right = pd.Series(np.array(actual) == np.array(predicted))
    return right.groupby(np.array(actual)).mean().idxmin()


@peer
def count_outcomes(actual, predicted, positive):
    columns = np.array([actual, predicted]) == positive
    return metrics.confusion_matrix(*columns, labels=[True, False]).ravel()


@peer
def f1_both_ways(actual, predicted, positive):
    tp, fn, fp, tn = count_outcomes(actual, predicted, positive)
    return 2 * tp / (2 * tp + fn + fp), 2 * tn / (2 * tn + fn + fp)


@peer
def roc_point(actual, scores, threshold):
    columns = flags(actual, np.array(scores) >= threshold)
    tnr, tpr = metrics.recall_score(*columns, labels=[0, 1], average=None, **NAN)
    return 1 - tnr, tpr


@peer
def flags_by_votes(scores, k):
    exact = [Fraction(score).limit_denominator(1000) for score in scores]
    return [sum(share * k >= votes for share in exact) for votes in range(1, k + 1)]


@peer
def cheapest_threshold(actual, scores, miss, alarm):
    return min(curve(actual, scores), key=lambda row: miss * row[2] + alarm * row[3])[0]


@peer
def patient_rates(*counts):
    specificity = weighted(metrics.recall_score, counts, pos_label=0, **NAN)
    return PEERS["recall"](*counts), specificity, weighted(metrics.precision_score, counts, **NAN)


@peer
def predict_by_hand(probabilities, classes):
    return np.take(classes, np.argmax(probabilities, axis=1))


@peer
def roc_of_eights(digits, probabilities):
    _, tp, fn, fp, tn = np.transpose([*curve(np.equal(digits, 8), np.transpose(probabilities)[1])])
    return fp / (fp + tn), tp / (tp + fn)


@peer
def eights_missed(digits, scores, allowed):
    return min(fn for _, _, fn, fp, _ in curve(np.equal(digits, 8), scores) if fp <= allowed)


@peer
def expected_counts(people, prevalence, sensitivity, specificity):
    rows = np.array([[sensitivity, 1 - sensitivity], [1 - specificity, specificity]])
    return (people * np.diag([prevalence, 1 - prevalence]) @ rows).ravel()


@peer
def ill_if_negative(*test):
    return 1 - weighted(metrics.precision_score, expected_counts(1, *test), pos_label=0, **NAN)


@peer
def precision_in_use(tp, fn, fp, tn, prevalence):
    counts = expected_counts(1, prevalence, tp / (tp + fn), tn / (fp + tn))
    return counts[0] / counts[::2].sum()


@peer
def sensitivity_when_rare(actual, scores, prevalence, wanted):
    rows = [counts for _, *counts in curve(actual, scores)]
    found = [counts[0] for counts in rows if precision_in_use(*counts, prevalence) >= wanted]
    return max(found, default=0) / sum(actual)


@peer
def precision_at_k(relevant, scores, k):
    return pd.Series(relevant)[pd.Series(scores).rank(method="first", ascending=False) <= k].mean()


@peer
def ap_by_hand(relevant, scores):
    return metrics.average_precision_score(relevant, scores) if any(relevant) else np.nan


@peer
def fair_report(validation, test):
    threshold = next(t for t, _, fn, _, _ in curve(*zip(*validation, strict=True)) if fn == 0)
    actual, scores = map(np.array, zip(*test, strict=True))
    measures = metrics.precision_score, metrics.recall_score
    return [measure(actual, scores >= threshold, **NAN) for measure in measures]


@peer
def crowded_search(relevant, scores, copies):
    weights = [1 if hit else copies for hit in relevant]
    ap = metrics.average_precision_score(relevant, scores, sample_weight=weights)
    return np.average(relevant, weights=weights), metrics.roc_auc_score(relevant, scores), ap


@peer
def cost_per_case(tpr, fpr, prevalence, miss, alarm):
    return expected_counts(1, prevalence, tpr, 1 - fpr) @ [0, miss, alarm, 0]


@peer
def youden_threshold(actual, scores):
    rows = list(curve(actual, scores))[1:]
    return max(rows, key=lambda r: Fraction(r[1], r[1] + r[2]) - Fraction(r[3], r[3] + r[4]))[0]


@peer
def threshold_for_recall(actual, scores, target):
    _, tpr, thresholds = metrics.roc_curve(actual, scores, drop_intermediate=False)
    return thresholds[tpr >= target].max()


@peer
def honest_saving(validation, test, miss):
    chosen = cheapest_threshold(*zip(*validation, strict=True), miss, 1)
    positives = sum(truth for truth, _ in test)
    return min(miss * positives, len(test) - positives) - cost(test, chosen, miss)


@peer
def said_and_found(actual, scores, low, high):
    cases = pd.DataFrame({"score": scores, "truth": actual})
    return cases[cases.score.between(low, high, "right")].mean().tolist()


@peer
def price_of_trust(actual, scores, miss, alarm):
    cases = list(zip(actual, scores, strict=True))
    thresholds = 1 / (1 + Fraction(miss, alarm)), cheapest_threshold(actual, scores, miss, alarm)
    by_formula, lowest = (cost(cases, float(threshold), miss, alarm) for threshold in thresholds)
    return by_formula - lowest


@peer
def wilson_interval(k, n):
    return stats.binomtest(k, n).proportion_ci(2 * stats.norm.cdf(1.96) - 1, "wilson")


@peer
def auc_by_pairs(positives, negatives):
    return metrics.roc_auc_score([1] * len(positives) + [0] * len(negatives), positives + negatives)


@peer
def resampled_accuracies(right, draws):
    return np.take(right, draws).mean(axis=1)


@peer
def better_ranking(actual, first, second):
    y = np.array(actual)
    a, b = (np.sign(np.subtract.outer(s[y], s[~y])) / 2 for s in np.array([first, second]))
    shares = (a - b).mean(axis=0), (a - b).mean(axis=1)
    z = (a - b).mean() / np.hypot(*map(stats.sem, shares))
    return "first" if z > 1.959964 else "second" if z < -1.959964 else "cannot tell"


@peer
def fold_matrix(table, positive):
    return metrics.multilabel_confusion_matrix(*labels_of(table))[positive].ravel()[::-1]


@peer
def precision_averages(table):
    kinds = "macro", "weighted", "micro"
    return [metrics.precision_score(*labels_of(table), average=kind) for kind in kinds]


@peer
def hardest_pair(table):
    actual, predicted = labels_of(table)

    def share(pair):
        own = np.isin(actual, pair)
        return np.mean(np.isin(predicted[own], pair) & (predicted[own] != actual[own]))

    return max(combinations(range(len(table)), 2), key=share)


@peer
def usable_rows(labels, scores, positive):
    kept = pd.DataFrame({"label": labels, "score": scores}).replace(["", "NA"], np.nan).dropna()
    return (kept.label == positive).sum(), (kept.label != positive).sum(), len(labels) - len(kept)


@peer
def positive_scores(classes, rows, positive):
    return pd.DataFrame(rows, columns=classes)[positive].tolist()


@peer
def lead_over_baseline(*counts):
    actual = np.repeat([1, 1, 0, 0], counts)
    return round(sum(counts) * (weighted(metrics.accuracy_score, counts) - baseline(actual)))


@peer
def cautions_for(actual, scores):
    applies = {
        "few cases": np.bincount(actual, minlength=2).min() <= 2,
        "hard labels": pd.Series(scores).nunique() == 2,
    }
    return [caution for caution in applies if applies[caution]]
