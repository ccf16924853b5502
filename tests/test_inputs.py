"""Awkward input gives the right result, or a message that says what to do."""

from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from cutline import Confusion, Sweep, ThresholdExplorer, compare_auc, roc_auc

Y, S = [1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]
WORDS = ["healthy", "healthy", "cancer", "cancer"]


def compare(y, scores, *pos_label):
    return compare_auc(y, scores, scores, *pos_label)


@pytest.mark.parametrize(
    ("labels", "scores", "pos_label", "auc", "ap"),
    [
        (Y, S, None, 0.875, 5 / 6),
        (WORDS, [0.1, 0.6, 0.5, 0.9], "cancer", 0.75, 5 / 6),
        ([1, 1, 2, 2], [0.1, 0.2, 0.7, 0.9], 2, 1, 1),
        ([-1, -1, 1, 1], [55, 60, 80, 95], None, 1, 1),
        (["a", "b", "c", "c"], [0.1, 0.6, 0.5, 0.9], "c", 0.75, 5 / 6),
        ([0, 0, 0, 1, 1, 1], [6, 5, 3, 4, 2, 1], None, 1 / 9, (1 / 3 + 2 / 5 + 3 / 6) / 3),
        ([0, 1, 0, 1], [0.2, 0.6, 1, 1], None, 0.625, (1 / 2 + 2 / 3) / 2),
        ([1] + [0] * 9, [0.3] * 10, None, 0.5, 0.1),
        ([0, 1], [0.0, -0.0 + 2], None, 1, 1),
    ],
)
def test_results(labels, scores, pos_label, auc, ap):
    sweep = Sweep(labels, scores, pos_label)
    assert [sweep.auc, roc_auc(labels, scores, pos_label)] == approx([auc, auc])
    assert sweep.average_precision == approx(ap)
    assert sweep.to_frame().threshold.tolist() == [np.inf, *sorted(set(scores), reverse=True)]
    assert (sweep.tpr[0], sweep.fpr[0]) == (0, 0)
    assert ("under 0.5" in repr(sweep)) == (auc < 0.5)


@pytest.mark.parametrize("function", [Sweep, roc_auc, compare, ThresholdExplorer])
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([0, 0, 0], [0.2, 0.5, 0.7]), "both classes are needed"),
        ((WORDS, S), "'healthy', 'cancer'.*pos_label="),
        (([1, 1, 2, 2], S), "1, 2.*pos_label="),
        (([5, 8, 5, 8], S, "8"), "'8' is not among the labels, which are 5, 8"),
        ((Y, S, [1]), "not among the labels"),
        ((Y, np.full((4, 2), 0.5)), "2 columns.*predict_proba"),
        ((S, Y), "labels first"),
        ((Y, S[:3]), "has 4 and .* has 3"),
        (([], []), "empty"),
        ((Y, iter(S)), "list or one column"),
        ((Y, [0.4, np.nan, 0.8, None]), "2 missing values, at positions 1, 3"),
        ((Y, [0.4, np.inf, 0.8, 0.1]), "1 infinite value, at position 1"),
        ((Y, pd.array([0.4, None, 0.8, 0.1])), "1 missing value"),
        ((Y, np.ma.masked_equal(S, 0.1)), "1 missing value"),
        (([1, np.nan, 1, 0], S), "y_true has 1 missing value"),
        ((["a", np.nan, "a", "b"], S, "a"), "y_true has 1 missing value"),
        ((pd.array([True, None, True, False]), S), "y_true has 1 missing value"),
        ((pd.Series(["a", None, "a", "b"], dtype="category"), S, "a"), "1 missing value"),
        ((Y, ["0.4", "0.1", "0.8", "0.4"]), "holds text"),
        ((Y, np.array(S) * 1j), "real numbers"),
        ((Y, [2**60 + n for n in range(4)]), "cannot tell apart"),
        ((pd.Series(Y), pd.Series(S, index=[3, 2, 1, 0])), "different indexes"),
    ],
)
def test_refusals(function, arguments, message):
    with pytest.raises(ValueError, match=message):
        function(*arguments)


@pytest.mark.parametrize(("labels", "pos_label"), [([0, 1], None), ([5, 8], 8)])
def test_predictions_given_as_scores_warn(labels, pos_label):
    no, yes = labels
    with pytest.warns(UserWarning, match="look like predictions") as caught:
        assert roc_auc([no, no, yes, yes], [no, no, no, yes], pos_label) == 0.75
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("truth", "guess", "message"),
    [
        (Y, S, "Sweep"),
        (Y, [55, 60, 80, 95], "Sweep"),
        (S, Y, "look like scores"),
        (WORDS, Y, "same labels"),
        ([1, 2, 1, 2], np.array(Y) == 1, "same labels"),
    ],
)
def test_from_predictions_refusals(truth, guess, message):
    with pytest.raises(ValueError, match=message):
        Confusion.from_predictions(truth, guess, pos_label=1)


def test_undefined_rates():
    one_class = Confusion.from_predictions([0, 0, 0], [0, 0, 0])
    assert np.isnan([one_class.tpr, one_class.balanced_accuracy, one_class.f1]).all()
    assert np.isnan(one_class.interval("tpr")).all()
    nothing_flagged = Confusion.from_predictions(Y, [0, 0, 0, 0])
    assert np.isnan([nothing_flagged.precision, nothing_flagged.mcc]).all()
    assert nothing_flagged.recall == nothing_flagged.f1 == 0


LABEL_TYPES = [bool, "uint8", "float32", object, "Int64", "boolean", "category"]
SCORE_TYPES = ["float16", "float32", "longdouble", ">f8", object, "Float32", "Float64", "category"]


@pytest.mark.parametrize("kind", LABEL_TYPES)
def test_any_label_column(kind):
    assert roc_auc(pd.Series(Y).astype(kind), S) == 0.875


@pytest.mark.parametrize("kind", SCORE_TYPES)
def test_any_score_column_reaches_its_own_thresholds(kind):
    values = [0.3, 0.6, 0.7]
    native = kind in ("longdouble", ">f8")
    sweep = Sweep([0, 1, 1], np.array(values, kind) if native else pd.Series(values, dtype=kind))
    assert [sweep.at(t).tp + sweep.at(t).fp for t in values] == [3, 2, 1]


@pytest.mark.parametrize(
    "scores",
    [np.uint8([200, 1, 255, 200]), pd.DataFrame({"p": S}), [Decimal(str(s)) for s in S], tuple(S)],
)
def test_other_score_containers(scores):
    assert Sweep(Y, scores).auc == roc_auc(Y, scores) == 0.875


def test_the_callers_data_is_never_written_to():
    y, s, w = arrays = np.array(Y) == 1, np.array(S), np.array([1.0, 2, 1, 3])
    for array in arrays:
        array.flags.writeable = False
    assert Sweep(y, s).auc == roc_auc(y, s) == 0.875
    assert not np.shares_memory(Sweep(y, s, sample_weight=w).thresholds, s)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Sweep(Y, S, sample_weight=[1, -1, 1, 1]), "1 negative value, at position 1"),
        (lambda: Sweep(Y, S, sample_weight=[0, 1, 0, 1]), "both classes"),
        (lambda: Sweep(Y, S, sample_weight=[0.5, 1, 1, 1]).auc_interval(), "whole counts"),
        (lambda: Sweep(Y, S).at(np.nan), "one number"),
        (lambda: Sweep(Y, S).auc_interval(95), "0.95"),
        (lambda: Sweep([0, 0, 1], S[:3]).auc_interval(), "at least two"),
        (lambda: Sweep(Y, S).best_threshold("auc"), "Choose from youden"),
        (lambda: Sweep(Y, [0.3] * 4).best_threshold("mcc"), "undefined at every"),
        (lambda: Sweep(Y, S).cheapest_threshold(cost_fp=-1, cost_fn=1), "cost_fp"),
        (lambda: Sweep(Y, S).cheapest_threshold(cost_fp=0, cost_fn=0), "Both costs"),
        (lambda: Sweep(Y, S).bootstrap("f1"), "give its threshold"),
        (lambda: Sweep(Y, S).bootstrap(resamples=0), "resamples"),
        (lambda: Sweep(Y, S).bootstrap(lambda s: s.at(0.8).ppv), "undefined on"),
        (lambda: Confusion(tp=-1, fn=0, fp=0, tn=0), "tp must be"),
        (lambda: Confusion(tp=1, fn=1, fp=1, tn=1).interval("f1"), "not a share"),
        (lambda: Confusion(tp=1, fn=1, fp=1, tn=1).at_prevalence(0.1).interval("ppv"), "whole"),
        (lambda: Confusion(tp=0, fn=0, fp=1, tn=1).at_prevalence(0.1), "lacks one"),
        (lambda: Confusion(tp=1, fn=1, fp=0, tn=0).at_prevalence(0.1), "lacks one"),
    ],
)
def test_other_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("guesses", [["Yes", "no", "Yes"], ["Yes"] * 3, ["yes ", "no", "yes"]])
def test_a_prediction_spelled_another_way_is_refused(guesses):
    with pytest.raises(ValueError, match="same labels"):
        Confusion.from_predictions(["yes", "no", "yes"], guesses, "yes")


def test_many_labels_are_not_each_compared_with_each():
    class Label(str):
        __hash__ = str.__hash__

        def __eq__(self, other):
            comparisons.append(1)
            return str.__eq__(self, other)

    comparisons = []
    truths, guesses = (np.array([Label(n) for n in range(500)], object) for _ in range(2))
    assert Confusion.from_predictions(truths, guesses, "7").tp == 1
    assert len(comparisons) < 20 * 500


@pytest.mark.parametrize("weight", [1e200, 1e-200, 0.1])
def test_equal_weights_change_nothing(weight):
    cases = [1, 0, 1, 0], [0.4, 0.1, 0.8, 0.4]
    plain, weighted = Sweep(*cases), Sweep(*cases, sample_weight=[weight] * 4)
    assert roc_auc(*cases, sample_weight=[weight] * 4) == pytest.approx(0.875)
    for name in ("auc", "average_precision", "mcc", "kappa", "f1"):
        assert getattr(weighted, name) == pytest.approx(getattr(plain, name), nan_ok=True)


@pytest.mark.parametrize("wrap", [lambda c: c, pd.Series, pd.DataFrame])
@pytest.mark.parametrize("order", [["low", "medium", "high"], [3, 2, 1]])
def test_ordered_categories_are_scores_in_their_own_order(wrap, order):
    grades = wrap(pd.Categorical.from_codes([1, 0, 2, 1], order, ordered=True))
    actual = [1, 0, 1, 0]
    assert Sweep(actual, grades).auc == roc_auc(actual, grades) == 0.875
    assert compare_auc(actual, grades, [4, 1, 3, 2]).difference == -0.125
    assert Sweep(actual, grades).at(2).tp == 1
