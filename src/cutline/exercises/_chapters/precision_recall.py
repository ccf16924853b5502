"""Exercises on precision and recall."""

from typing import Any

from cutline.exercises._chapters.confusion_matrix import UNDEFINED, share
from cutline.exercises._chapters.digits import scored_digits
from cutline.exercises._chapters.thresholds import AT_OR_ABOVE, counts_at
from cutline.exercises._declaring import Inputs, exercise


def _ranked(relevant: list[bool], scores: list[float]) -> list[bool]:
    return [relevant[n] for n in sorted(range(len(scores)), key=lambda n: -scores[n])]


@exercise(
    cases=[
        ([False, True, True], [0.2, 0.9, 0.5], 1),
        ([False, True, True], [0.7, 0.7, 0.1], 1),
        ([True, False, False], [0.7, 0.7, 0.1], 1),
        ([True, False], [0.6, 0.3], 0),
        ([False, False], [0.6, 0.3], 2),
        ([True, False, True, False, True, True], [0.1, 0.8, 0.9, 0.3, 0.6, 0.2], 3),
    ],
    mistakes={
        "This divides by all the relevant documents, which is recall. Divide by the results.": (
            lambda r, s, k: share(sum(_ranked(r, s)[:k]), sum(r))
        ),
        "This takes the first k as they are listed. Rank them by score first.": (
            lambda r, s, k: share(sum(r[:k]), k)
        ),
        "This ranks the lowest scores first. The best match has the highest score.": (
            lambda r, s, k: share(sum(_ranked(r, [-score for score in s])[:k]), k)
        ),
        "In a tie this puts relevant documents first, which flatters. Sort on the score alone.": (
            lambda r, s, k: share(sum(h for _, h in sorted(zip(s, r, strict=True))[::-1][:k]), k)
        ),
        "In a tie this puts the later document first. Reversing a sorted list reverses ties too.": (
            lambda r, s, k: share(sum(_ranked(r[::-1], s[::-1])[:k]), k)
        ),
        UNDEFINED: lambda r, s, k: share(sum(_ranked(r, s)[:k]), k, empty=0),
    },
)
def precision_at_k(relevant: list[bool], scores: list[float], k: int) -> float:
    """The share of the k best matches that is relevant."""
    # sorted keeps tied documents in the order in which they came.
    ranking = sorted(range(len(scores)), key=lambda n: -scores[n])
    found = sum(relevant[n] for n in ranking[:k])
    return found / k if k else float("nan")


def _precision(relevant: list[bool], scores: list[float], threshold: float) -> float:
    tp, _, fp, _ = counts_at(relevant, scores, threshold)
    return share(tp, tp + fp)


def _ap_by_hand(*case: Any) -> Any:
    return ap_by_hand.solution(*case)


@exercise(
    cases=[
        ([True, False, True], [0.9, 0.6, 0.3]),
        ([True, False], [0.5, 0.5]),
        ([True, False, False], [0.1, 0.8, 0.4]),
        ([False, False], [0.7, 0.2]),
        ([False, True, True, False, True], [0.6, 0.9, 0.6, 0.2, 0.6]),
    ],
    mistakes={
        "This takes tied documents one at a time. Those with the same score enter together.": (
            lambda r, s: _ap_by_hand(_ranked(r, s), list(range(len(s), 0, -1)))
        ),
        "This averages the precision at every result. Note it at the relevant ones only.": (
            lambda r, s: sum(_precision(r, s, score) for score in s) / len(s)
        ),
        "This divides by all the documents. There is one note for each relevant one.": (
            lambda r, s: _ap_by_hand(r, s) * sum(r) / len(r)
        ),
        UNDEFINED: lambda r, s: max(0, _ap_by_hand(r, s)),
    },
)
def ap_by_hand(relevant: list[bool], scores: list[float]) -> float:
    """Average precision, with tied documents entering together."""
    documents = list(zip(relevant, scores, strict=True))
    notes = []
    for is_relevant, threshold in documents:
        if is_relevant:
            results = [hit for hit, score in documents if score >= threshold]
            notes.append(sum(results) / len(results))
    return sum(notes) / len(notes) if notes else float("nan")


Pairs = list[tuple[bool, float]]


def _fair_report(*case: Any) -> Any:
    return fair_report.solution(*case)


@exercise(
    cases=[
        ([(True, 0.4)], [(True, 0.8), (False, 0.5)]),
        ([(True, 0.6), (False, 0.2)], [(True, 0.6), (False, 0.3)]),
        ([(True, 0.9), (False, 0.1)], [(True, 0.7), (False, 0.2)]),
        (
            [(True, 0.8), (False, 0.6), (True, 0.5), (False, 0.1)],
            [(True, 0.9), (False, 0.7), (False, 0.5), (False, 0.4), (True, 0.3)],
        ),
    ],
    mistakes={
        "This lets the test set choose its own threshold. Choose on the validation set.": (
            lambda validation, test: _fair_report(test, test)
        ),
        "This measures on the cases that chose the threshold. Measure on the test set.": (
            lambda validation, test: _fair_report(validation, validation)
        ),
        "The two sets have changed places. Choose on validation, and measure on test.": (
            lambda validation, test: _fair_report(test, validation)
        ),
        AT_OR_ABOVE: (
            lambda validation, test: _fair_report(validation, [(h, s - 1e-9) for h, s in test])
        ),
    },
)
def fair_report(validation: Pairs, test: Pairs) -> tuple[float, float]:
    """The precision and recall of a search that aims to miss nothing."""
    threshold = min(score for hit, score in validation if hit)
    results = [hit for hit, score in test if score >= threshold]
    precision = sum(results) / len(results) if results else float("nan")
    recall = sum(results) / sum(hit for hit, score in test)
    return precision, recall


def _copied(relevant: list[bool], scores: list[float], hits: int, others: int) -> list[float]:
    kept = [n for n, hit in enumerate(relevant) for _ in range(hits if hit else others)]
    return list(crowded_search.solution([relevant[n] for n in kept], [scores[n] for n in kept], 1))


def _trapezoids(relevant: list[bool], scores: list[float], copies: int) -> list[float]:
    from sklearn.metrics import auc, precision_recall_curve

    weights = [1 if hit else copies for hit in relevant]
    precision, recall, _ = precision_recall_curve(relevant, scores, sample_weight=weights)
    return [*_copied(relevant, scores, 1, copies)[:2], auc(recall, precision)]


def _collections() -> Inputs:
    digits, scores = scored_digits()
    return [
        ([True, False, True], [0.9, 0.6, 0.3], 1),
        ([True, False, True], [0.9, 0.6, 0.3], 3),
        ([True, False], [0.5, 0.5], 4),
        ([False, True], [0.2, 0.8], 9),
        ([digit == 8 for digit in digits], scores, 10),
    ]


@exercise(
    cases=_collections,
    mistakes={
        "The mix of classes has not changed. Copy the irrelevant documents, and only those.": (
            lambda r, s, copies: _copied(r, s, 1, 1)
        ),
        "This copies the relevant documents. It is the irrelevant ones that multiply.": (
            lambda r, s, copies: _copied(r, s, copies, 1)
        ),
        "This makes one copy too many. `copies` counts the original as well.": (
            lambda r, s, copies: _copied(r, s, 1, copies + 1)
        ),
        "This adds up trapezoids under the PR curve. AP is the area under its steps.": _trapezoids,
        "This is the prevalence before copying. Work it out for the crowded collection.": (
            lambda r, s, copies: [sum(r) / len(r), *_copied(r, s, 1, copies)[1:]]
        ),
    },
    needs="scikit-learn",
)
def crowded_search(
    relevant: list[bool], scores: list[float], copies: int
) -> tuple[float, float, float]:
    """Prevalence, AUC and AP once the irrelevant documents multiply."""
    import numpy as np
    from sklearn.metrics import average_precision_score, roc_auc_score

    repeats = np.where(relevant, 1, copies)
    all_relevant = np.repeat(relevant, repeats)
    all_scores = np.repeat(scores, repeats)
    auc = roc_auc_score(all_relevant, all_scores)
    ap = average_precision_score(all_relevant, all_scores)
    return float(all_relevant.mean()), float(auc), float(ap)
