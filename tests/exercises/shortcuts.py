"""Thousands of versions of a solution load the same data and make the same calls. Do each once."""

import contextlib
import copy
import hashlib
import pickle
from functools import cache

import pytest
import sklearn
from sklearn import metrics
from sklearn.datasets import load_breast_cancer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from threadpoolctl import threadpool_limits

import cutline
from cutline import datasets


def remembered(function):
    """The function, with its results kept by the values of its arguments."""
    results = {}

    def recall(*arguments, **options):
        call = hashlib.sha1(pickle.dumps((arguments, options), protocol=5)).digest()
        if call not in results:
            results[call] = function(*arguments, **options)
        return results[call]

    return recall


def loaded_once(load):
    once = cache(load)
    return lambda *arguments, **options: copy.copy(once(*arguments, **options))


def fitted_once(fit):
    attributes = remembered(lambda *arguments: vars(fit(*arguments)).copy())

    def restore(model, *data):
        vars(model).update(copy.deepcopy(attributes(model, *data)))
        return model

    return restore


MODELS = [LinearDiscriminantAnalysis, LogisticRegression, RidgeClassifier]
MEASURES = ["roc_curve", "f1_score", "roc_auc_score", "average_precision_score"]
LOADERS = ["load_flights", "load_mnist", "load_compas"]
# A master imports this by name, so a patch would come too late.
STAND_INS = {"load_breast_cancer": loaded_once(load_breast_cancer)}
SHORTCUTS = [
    *((model, "fit", fitted_once(model.fit)) for model in MODELS),
    *((metrics, name, remembered(getattr(metrics, name))) for name in MEASURES),
    *((datasets, name, loaded_once(getattr(datasets, name))) for name in LOADERS),
    (cutline, "compare_auc", remembered(cutline.compare_auc)),
    (cutline.Report, "from_predictions", remembered(cutline.Report.from_predictions)),
]


@contextlib.contextmanager
def shortcuts():
    with (
        pytest.MonkeyPatch.context() as patch,
        threadpool_limits(1),  # On fits this small, more threads only wait for each other.
        sklearn.config_context(skip_parameter_validation=True),
    ):
        for owner, name, quick in SHORTCUTS:
            patch.setattr(owner, name, quick)
        yield
