"""Exercises on accuracy."""

from collections import Counter
from operator import eq, ne

from cutline import datasets
from cutline.exercises._declaring import Inputs, exercise


@exercise(
    cases=[
        (["cat", "dog", "dog"], ["cat", "dog", "cat"]),
        (["a", "b", "c", "c", "b"], ["a", "c", "b", "c", "a"]),
        (["yes"], ["yes"]),
        (["yes", "no"], ["no", "yes"]),
    ],
    mistakes={
        "This counts the right predictions. Divide by the number of all predictions.": (
            lambda actual, predicted: sum(map(eq, actual, predicted))
        ),
        "This is the share that is wrong, the error rate. Accuracy is the share that is right.": (
            lambda actual, predicted: sum(map(ne, actual, predicted)) / len(actual)
        ),
        "`==` on two lists gives one True or False for the whole. Compare them pair by pair.": (
            lambda actual, predicted: (actual == predicted) / len(actual)
        ),
    },
)
def accuracy(actual: list[str], predicted: list[str]) -> float:
    """The share of predictions that are right."""
    right = sum(a == p for a, p in zip(actual, predicted, strict=True))
    return right / len(actual)


@exercise(
    cases=[
        (["ill", "well", "well", "well"],),
        (["a", "b", "b", "c", "b", "a", "b"],),
        (["same", "same"],),
        (["honest"] * 49 + ["fraud"],),
    ],
    mistakes={
        "This is the share of the rarest class. The baseline predicts the commonest.": (
            lambda actual: min(Counter(actual).values()) / len(actual)
        ),
        "This treats the classes as equally common. Count how often each occurs.": (
            lambda actual: 1 / len(set(actual))
        ),
        "This is the size of the commonest class. Divide by the number of cases.": (
            lambda actual: max(Counter(actual).values())
        ),
    },
)
def baseline(actual: list[str]) -> float:
    """The accuracy of always predicting the commonest class."""
    return max(actual.count(label) for label in set(actual)) / len(actual)


def _knn_score(fit_on: list[list[float]], labels: list[str], *test: object, k: int) -> float:
    from sklearn.neighbors import KNeighborsClassifier

    return float(KNeighborsClassifier(k).fit(fit_on, labels).score(*test))


def _splits() -> Inputs:
    # Points on a line, placed so that no two neighbours tie.
    train, test = [[0.0], [1.1], [2.3], [3.6], [5.0], [6.5]], [[0.2], [1.2], [3.5], [5.2], [6.0]]
    return [(train, list("abaabb"), test, list("aabbb"), k) for k in (1, 3, 5)]


@exercise(
    cases=_splits,
    mistakes={
        "This scores the classifier on the cases that it learned from. Score it on the test set.": (
            lambda X, y, X_test, y_test, k: _knn_score(X, y, X, y, k=k)
        ),
        "This learns from the test set, so the test is not unseen. Fit on the training set.": (
            lambda X, y, X_test, y_test, k: _knn_score(X_test, y_test, X_test, y_test, k=k)
        ),
        "This ignores k, so scikit-learn uses 5 neighbours. Pass n_neighbors=k.": (
            lambda X, y, X_test, y_test, k: _knn_score(X, y, X_test, y_test, k=5)
        ),
    },
    needs="scikit-learn",
)
def knn_accuracy(
    X_train: list[list[float]],
    y_train: list[str],
    X_test: list[list[float]],
    y_test: list[str],
    k: int,
) -> float:
    """The accuracy of k nearest neighbours on cases that it has not seen."""
    from sklearn.neighbors import KNeighborsClassifier

    model = KNeighborsClassifier(n_neighbors=k).fit(X_train, y_train)
    return float(model.score(X_test, y_test))


def _lecture_and_others() -> Inputs:
    flowers = datasets.load_iris_lecture()
    return [
        (flowers["species"], flowers["prediction_k3"]),
        (list("aaaaaabb"), list("aaaabbba")),
        (list("aaaaab"), list("aaabbb")),
        (list("abbb"), list("cbbb")),
    ]


@exercise(
    cases=_lecture_and_others,
    mistakes={
        "This is the class with the most mistakes, which may only be the largest. Use shares.": (
            lambda actual, predicted: Counter(
                a for a, p in zip(actual, predicted, strict=True) if a != p
            ).most_common(1)[0][0]
        ),
        "This groups the cases by what was predicted. Group them by their true class.": (
            lambda actual, predicted: min(
                predicted,
                key=lambda label: (
                    list(zip(actual, predicted, strict=True)).count((label, label))
                    / predicted.count(label)
                ),
            )
        ),
    },
)
def weakest_class(actual: list[str], predicted: list[str]) -> str:
    """The true class that has the smallest share of its cases predicted rightly."""
    pairs = list(zip(actual, predicted, strict=True))
    shares = {label: pairs.count((label, label)) / actual.count(label) for label in actual}
    return min(shares, key=lambda label: shares[label])
