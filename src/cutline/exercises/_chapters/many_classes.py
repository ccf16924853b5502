"""Exercises on confusion matrices with more than two classes."""

from itertools import combinations, permutations
from statistics import fmean, harmonic_mean
from typing import Any

from cutline import datasets
from cutline.exercises._declaring import Inputs, exercise

Matrix = list[list[int]]
PETS = [[81, 6, 3], [1, 3, 1], [2, 2, 1]]
FOUR = [[5, 1, 0, 2], [0, 7, 3, 0], [4, 0, 6, 1], [1, 1, 0, 9]]


def _mirrored(table: Matrix) -> Matrix:
    return [list(column) for column in zip(*table, strict=True)]


def _diagonal(table: Matrix) -> list[int]:
    return [row[n] for n, row in enumerate(table)]


def _fold_matrix(*case: Any) -> Any:
    return fold_matrix.solution(*case)


def _whole_lines(table: Matrix, positive: int) -> list[int]:
    tp, fn, fp, tn = _fold_matrix(table, positive)
    return [tp, tp + fn, tp + fp, tn - 2 * tp]


@exercise(
    cases=[(PETS, 0), (PETS, 2), (FOUR, 1), ([[14, 3], [7, 6]], 1)],
    mistakes={
        "FN and FP have changed places. Truth is in the rows, so the misses lie along the row.": (
            lambda table, positive: _fold_matrix(_mirrored(table), positive)
        ),
        "TN is more than the rest of the diagonal. A mix-up of two other classes counts too.": (
            lambda table, n: [*_fold_matrix(table, n)[:3], sum(_diagonal(table)) - table[n][n]]
        ),
        "The row and the column both include TP. Take it away from each.": _whole_lines,
    },
)
def fold_matrix(table: Matrix, positive: int) -> tuple[int, int, int, int]:
    """TP, FN, FP and TN for one class against the rest."""
    tp = table[positive][positive]
    fn = sum(table[positive]) - tp
    fp = sum(row[positive] for row in table) - tp
    tn = sum(sum(row) for row in table) - tp - fn - fp
    return tp, fn, fp, tn


def _precision_averages(*case: Any) -> Any:
    return precision_averages.solution(*case)


def _weighted_by_columns(table: Matrix) -> list[float]:
    macro, _, micro = _precision_averages(table)
    return [macro, micro, micro]


@exercise(
    cases=[(PETS,), (FOUR,), ([[14, 3], [7, 6]],)],
    mistakes={
        "These are averages of recall. Precision divides by the total of a column.": (
            lambda table: [fmean(_recalls(table)), *[_precision_averages(table)[2]] * 2]
        ),
        "This weighs each class by its predictions. Support is the total of its row.": (
            _weighted_by_columns
        ),
        "Macro and micro have changed places. Macro is the plain mean over the classes.": (
            lambda table: _precision_averages(table)[::-1]
        ),
    },
)
def precision_averages(table: Matrix) -> tuple[float, float, float]:
    """The macro, weighted and micro averages of precision."""
    classes = range(len(table))
    support = [sum(row) for row in table]
    precision = [table[n][n] / sum(row[n] for row in table) for n in classes]
    macro = sum(precision) / len(table)
    weighted = sum(precision[n] * support[n] for n in classes) / sum(support)
    micro = sum(table[n][n] for n in classes) / sum(support)
    return macro, weighted, micro


def _recalls(table: Matrix) -> list[float]:
    return [row[n] / sum(row) for n, row in enumerate(table)]


def _f1s(actual: list[str], predicted: list[str], among: list[str]) -> list[float]:
    right = [a for a, p in zip(actual, predicted, strict=True) if a == p]
    return [2 * right.count(c) / (actual + predicted).count(c) for c in sorted(set(among))]


def _f1_of_means(actual: list[str], predicted: list[str]) -> float:
    right = [a for a, p in zip(actual, predicted, strict=True) if a == p]
    means = [
        fmean(right.count(c) / max(labels.count(c), 1) for c in {*actual, *predicted})
        for labels in (actual, predicted)
    ]
    return harmonic_mean(means)


@exercise(
    cases=[
        (["cat", "cat", "dog", "fox"], ["cat", "cat", "dog", "dog"]),
        (["cat", "cat", "cat", "dog", "fox"], ["cat"] * 5),
        (["cat", "cat", "dog", "dog"], ["cat", "fox", "dog", "cat"]),
        (["cat", "cat", "cat", "dog"], ["cat", "dog", "dog", "dog"]),
    ],
    mistakes={
        "A class that is never predicted is still left out. Its F1 is 0, and it must count.": (
            lambda a, p: fmean(_f1s(a, p, p))
        ),
        "This leaves out a class that is predicted but never occurs. Use both lists.": (
            lambda a, p: fmean(_f1s(a, p, a))
        ),
        "This is the F1 of two averages. Find each class's F1 first, and then average.": (
            _f1_of_means
        ),
    },
)
def macro_f1(actual: list[str], predicted: list[str]) -> float:
    """The plain mean of every class's F1 score."""
    cases = list(zip(actual, predicted, strict=True))
    scores = []
    for label in set(actual) | set(predicted):
        tp = cases.count((label, label))
        scores.append(2 * tp / (actual.count(label) + predicted.count(label)))
    return sum(scores) / len(scores)


def _digit_tables() -> Inputs:
    from sklearn.linear_model import RidgeClassifier
    from sklearn.metrics import confusion_matrix

    images, digits = datasets.load_mnist(digits=None, split="test")
    model = RidgeClassifier(alpha=100).fit(images[:500] / 255, digits[:500])
    return [
        (PETS,),
        ([[90, 6, 0], [4, 90, 1], [0, 9, 1]],),
        ([[10, 4, 0], [4, 10, 5], [0, 0, 10]],),
        ([[90, 8, 0, 0], [7, 90, 0, 0], [0, 0, 4, 1], [0, 0, 2, 3]],),
        (confusion_matrix(digits[5000:], model.predict(images[5000:] / 255)),),
    ]


def _largest_cell(table: Matrix) -> list[int]:
    return sorted(max(permutations(range(len(table)), 2), key=lambda p: table[p[0]][p[1]]))


def _most_mix_ups(table: Matrix) -> tuple[int, int]:
    pairs = combinations(range(len(table)), 2)
    return max(pairs, key=lambda p: table[p[0]][p[1]] + table[p[1]][p[0]])


@exercise(
    cases=_digit_tables,
    mistakes={
        "This finds the largest single cell. Add both directions, and divide by the supports.": (
            _largest_cell
        ),
        "This compares counts, which favours common classes. Divide by the pair's cases.": (
            _most_mix_ups
        ),
    },
)
def hardest_pair(table: Matrix) -> tuple[int, int]:
    """The two classes with the largest share of their cases taken for each other."""
    shares = {}
    for a in range(len(table)):
        for b in range(a + 1, len(table)):
            cases = sum(table[a]) + sum(table[b])
            shares[a, b] = (table[a][b] + table[b][a]) / cases
    return max(shares, key=lambda pair: shares[pair])
