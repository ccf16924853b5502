"""The figures that the two lectures printed, or that their recipes give."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from cutline import Confusion, Sweep, datasets


def test_iris_matrix():
    flowers = datasets.load_iris_lecture()
    c = Confusion.from_predictions(flowers.species, flowers.prediction_k3, pos_label="versicolor")
    assert c == Confusion(tp=6, fn=7, fp=3, tn=14)
    assert (flowers.species == flowers.prediction_k3).sum() == 20
    expected = [0.4615, 0.6667, 0.6425, 0.5455]
    assert [c.tpr, c.ppv, c.balanced_accuracy, c.f1] == approx(expected, abs=5e-5)


def test_iris_curve():
    flowers = datasets.load_iris_lecture()
    sweep = Sweep(flowers.species, flowers.versicolor_votes_k5 / 5, pos_label="versicolor")
    matrices = [sweep.at(threshold) for threshold in (0.2, 0.4, 0.6, 0.8, 1.0)]
    assert [(c.tp, c.fp) for c in matrices] == [(13, 4), (12, 3), (5, 2), (3, 2), (2, 1)]
    assert sweep.auc == approx(0.8755656108597285, abs=1e-15)


@pytest.mark.parametrize("algorithm", ["auto", "brute", "ball_tree"])
@pytest.mark.parametrize("k", [3, 5])
def test_live_and_recorded_differ_on_tied_rows_only(k, algorithm):
    iris, lecture = datasets.load_iris(), datasets.load_iris_lecture()
    X, y = iris[["sepal_length", "sepal_width"]].to_numpy(), iris.species.to_numpy()
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=0)
    assert (X_test == lecture[["sepal_length", "sepal_width"]]).all(axis=None)
    assert list(y_test) == list(lecture.species)

    distances = np.linalg.norm(X_test[:, None] - X_train, axis=2).round(6)
    last_in, first_out = np.sort(distances).T[k - 1 : k + 1]
    mixed = [len(set(y_train[row])) > 1 for row in distances == last_in[:, None]]
    tied = (last_in == first_out) & mixed
    model = KNeighborsClassifier(k, algorithm=algorithm).fit(X_train, y_train)
    differs = np.rint(model.predict_proba(X_test)[:, 1] * k) != lecture[f"versicolor_votes_k{k}"]
    if k == 3:
        assert tied.sum() == 9
        assert not tied[y_test == "setosa"].any()
        differs |= model.predict(X_test) != lecture.prediction_k3
    assert not (differs & ~tied).any()


def test_mnist_recipe():
    images, digits = datasets.load_mnist()
    X_train, X, y_train, y = train_test_split(images / 255, digits, test_size=0.8, random_state=11)
    score = LogisticRegression(max_iter=1000).fit(X_train, y_train).predict_proba(X[:1000])[:, 1]
    sweep = Sweep(y[:1000], score, pos_label=8)
    assert sweep.at(0.5) == Confusion(tp=496, fn=25, fp=22, tn=457)
    assert round(sweep.auc, 3) == 0.991


def test_mnist_lecture_matrix():
    c = Confusion(tp=458, fn=32, fp=24, tn=486)
    assert [c.accuracy, c.tpr, c.tnr] == approx([0.944, 0.935, 0.953], abs=5e-4)


def test_screening():
    c = Confusion(tp=475_000, fn=25_000, fp=25_000, tn=475_000).at_prevalence(0.01)
    assert [c.tp, c.fn, c.fp, c.tn] == approx([9_500, 500, 49_500, 940_500])
    assert c.precision == approx(0.161, abs=5e-4)
    assert Confusion(tp=0, fn=10_000, fp=1, tn=989_999).accuracy == approx(0.99, abs=1e-5)
