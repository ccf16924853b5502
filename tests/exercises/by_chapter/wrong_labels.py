"""Peers and random cases for the exercises on wrong labels."""

import random
from fractions import Fraction
from itertools import product

import numpy as np
from exercises.peers import peer
from exercises.random_cases import maker
from sklearn import metrics

from cutline import datasets


@peer
def agreement_and_kappa(first, second):
    return metrics.accuracy_score(first, second), metrics.cohen_kappa_score(first, second)


@maker("agreement_and_kappa")
def two_labellers(chance):
    size, classes = chance.randint(1, 8), "abc"[: chance.randint(1, 3)]
    return [chance.choices(classes, k=size) for _ in range(2)]


@peer
def smallest_true_lead(labels, new, old, wrong):
    truths = np.array(list(product([False, True], repeat=len(labels))))
    possible = truths[(truths != labels).sum(axis=1) <= wrong]
    return ((possible == new).sum(axis=1) - (possible == old).sum(axis=1)).min()


@maker("smallest_true_lead")
def two_models(chance):
    size = chance.randint(2, 7)
    return [*(chance.choices([True, False], k=size) for _ in range(3)), chance.randint(0, size)]


@peer
def corrected_resamples(batch, positives, negatives, repeats, seed):
    chance = random.Random(seed)
    rates = [
        Fraction(sum(chance.choices(answers, k=len(answers))), len(answers))
        for answers in [batch, positives, negatives] * repeats
    ]
    return [
        np.interp(float(share), [float(fpr), float(tpr)], [0, 1]) if fpr < tpr else np.nan
        for share, tpr, fpr in zip(rates[::3], rates[1::3], rates[2::3], strict=True)
    ]


@maker("corrected_resamples")
def judged_lists(chance):
    lists = [chance.choices([0, 1], [1, odds], k=chance.randint(1, 7)) for odds in (1, 4, 0.25)]
    return [*lists, chance.randint(1, 5), chance.randint(0, 99)]


@peer
def audited_tray_share(seed):
    images, digits = datasets.load_mnist(split="test")
    order = np.random.RandomState(seed).permutation(len(digits))
    pixels, eight = images[order] / 255, digits[order] == 8
    # Ridge regression in its dual form, on labels of -1 and 1.
    pixels -= pixels[:400].mean(axis=0)
    seen, signs = pixels[:400], 2 * eight[:400] - 1
    weights = seen.T @ np.linalg.solve(seen @ seen.T + np.eye(400), signs - signs.mean())
    said = pixels @ weights + signs.mean() > 0
    rates = metrics.confusion_matrix(eight[400:800], said[400:800], normalize="true")
    tray = said[800:][~eight[800:] | (eight[800:].cumsum() <= 40)]
    return round(np.linalg.solve(rates.T, np.bincount(tray) / len(tray))[1], 3)


@maker("audited_tray_share")
def a_seed(chance):
    return [chance.randint(0, 3)]
