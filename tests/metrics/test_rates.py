import numpy as np
from hypothesis import given, settings
from metrics.made_up import COUNT
from pytest import approx
from sklearn import metrics

from cutline import Confusion


@settings(max_examples=20)
@given(COUNT, COUNT, COUNT, COUNT)
def test_rates_against_scikit_learn(tp, fn, fp, tn):
    y, guess = (np.repeat(labels, [tp, fn, fp, tn]) for labels in ([1, 1, 0, 0], [1, 0, 1, 0]))
    c = Confusion.from_predictions([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[tp, fn, fp, tn])
    rows = metrics.confusion_matrix(y, guess, normalize="true").ravel()
    columns = metrics.confusion_matrix(y, guess, normalize="pred").ravel()
    assert [c.tnr, c.fpr, c.fnr, c.tpr] == approx(rows)
    assert [c.npv, c.fdr, c.false_omission_rate, c.ppv] == approx(columns)
    assert c.accuracy == approx(metrics.accuracy_score(y, guess))
    assert c.balanced_accuracy == approx(metrics.balanced_accuracy_score(y, guess))
    assert c.f1 == approx(metrics.f1_score(y, guess))
    assert c.f_beta(2) == approx(metrics.fbeta_score(y, guess, beta=2))
    assert c.mcc == approx(metrics.matthews_corrcoef(y, guess))
    assert c.kappa == approx(metrics.cohen_kappa_score(y, guess))
    ratios = c.positive_likelihood_ratio, c.negative_likelihood_ratio
    assert ratios == approx(metrics.class_likelihood_ratios(y, guess))
