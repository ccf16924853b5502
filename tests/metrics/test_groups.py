import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import confusion_matrix, roc_auc_score

from cutline import Confusion, datasets
from cutline._inputs import check_groups, check_scores
from cutline._metrics.groups import split_by_group


def split(actual, scores, groups, weights=None):
    cases = check_scores(actual, scores, None, weights)
    found = split_by_group(cases, check_groups(groups, actual, scores, weights))
    return {group.name: group for group in found}


def test_compas_gives_propublicas_table():
    people = datasets.load_compas()
    groups = split(people.two_year_recid, people.decile_score, people.race)
    black, white = groups["African-American"], groups["Caucasian"]
    assert black.at(5) == Confusion(tp=1369, fn=532, fp=805, tn=990)
    assert white.at(5) == Confusion(tp=505, fn=461, fp=349, tn=1139)
    assert [black.auc, white.auc] == approx([0.692, 0.693], abs=0.0005)
    assert sorted(group.rows for group in groups.values()) == [18, 32, 377, 637, 2454, 3696]


@pytest.mark.parametrize("scale", [None, 1, 0.37])
def test_each_group_agrees_with_scikit_learn(scale):
    random = np.random.default_rng(0)
    actual, site = random.random(600) < 0.4, random.integers(4, size=600)
    scores = random.normal(actual * site / 2).round(1)
    weights = scale and scale * random.integers(4, size=600)
    groups = split(actual, scores, site, weights)
    assert list(groups) == ["0", "1", "2", "3"]
    for name, group in groups.items():
        own = site == int(name)
        weighted = {"sample_weight": weights[own]} if scale else {}
        assert group.is_weighted == bool(scale)
        assert group.auc == approx(roc_auc_score(actual[own], scores[own], **weighted))
        for threshold in (-np.inf, 0, 0.25, 0.3, np.inf):
            wanted = confusion_matrix(actual[own], scores[own] >= threshold, **weighted)
            c = group.at(threshold)
            assert [c.tn, c.fp, c.fn, c.tp] == approx(wanted.ravel())


def test_a_group_with_one_class_has_counts_and_undefined_rates():
    ill, well = split([1, 1, 0, 0, 0], [0.9, 0.2, 0.7, 0.1, 0.3], [*"iiwww"]).values()
    assert ill.at(0.5) == Confusion(tp=1, fn=1, fp=0, tn=0)
    assert well.at(0.5) == Confusion(tp=0, fn=0, fp=1, tn=2)
    assert all(map(math.isnan, [ill.auc, well.auc, ill.at(0.5).fpr, well.at(0.5).tpr]))


@pytest.mark.parametrize(
    ("groups", "sizes"),
    [
        (["b", None, "a", math.nan], {"a": 1, "b": 1, "(missing)": 2}),
        (np.array(["b", "", "a", "b"]), {"a": 1, "b": 2, "(missing)": 1}),
        ([10, math.nan, 2.5, math.nan], {"2.5": 1, "10": 1, "(missing)": 2}),
        (pd.Series([10, None, 2, 2], dtype="Int64"), {"2": 2, "10": 1, "(missing)": 1}),
        (
            pd.Series(["1.0", pd.NA, "01", "01"], dtype="string"),
            {"01": 2, "1.0": 1, "(missing)": 1},
        ),
        ([True, False, True, True], {"False": 1, "True": 3}),
        (pd.Categorical([*"lhlh"], categories=[*"lmh"]), {"l": 2, "h": 2}),
        (
            pd.cut(pd.Series([11, 3, 3, 12]), [2, 10, 20]),
            {"(2, 10]": 2, "(10, 20]": 2},
        ),
        (np.array(["2020-01", "NaT", "NaT", "2020-01"], "M8[M]"), {"2020-01": 2, "(missing)": 2}),
        ([1, "1", "(missing)", None], {"1": 1, "'(missing)'": 1, "'1'": 1, "(missing)": 1}),
        (["a", "a ", " ", "a"], {"' '": 1, "'a'": 2, "'a '": 1}),
        ([None] * 4, {"(missing)": 4}),
    ],
)
def test_every_case_is_in_a_group_with_a_name_of_its_own(groups, sizes):
    found = split([1, 0, 1, 0], [0.4, 0.1, 0.8, 0.3], groups)
    assert [(name, group.rows) for name, group in found.items()] == list(sizes.items())


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (range(31), "31 different values.*an id"),
        (["a"] * 30, "groups has 30"),
        (pd.Series(["a"] * 31, index=range(1, 32)), "y_true and groups have different indexes"),
        ("race", "groups must be a list or one column"),
        (pd.Series([["a"]] * 31), "one name or number for each case"),
    ],
)
def test_unusable_groups_are_refused(groups, message):
    with pytest.raises(ValueError, match=message):
        check_groups(groups, pd.Series(np.arange(31) % 2), np.arange(31))
