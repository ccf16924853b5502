import numpy as np
import pytest
from pytest import approx
from scipy.stats import binomtest

from cutline._html import to_json
from cutline._inputs import check_groups, check_scores
from cutline._metrics.groups import split_by_group
from cutline._specs.groups import group_spec
from cutline.widgets import GroupExplorer


def made_up(size, groups):
    random = np.random.default_rng(0)
    actual = random.random(size) < 0.3
    return actual, random.normal(actual), np.arange(size) % groups


def spec_of(actual, scores, site, threshold=0.5, weights=None):
    cases = check_scores(actual, scores, None, weights)
    groups = split_by_group(cases, check_groups(site, actual, scores, weights))
    spec = group_spec(groups, threshold)
    assert len(spec["groups"]) == len(set(site))
    return spec


@pytest.mark.parametrize("kind", [np.float64, np.float32])
@pytest.mark.parametrize(("size", "groups"), [(40, 1), (90, 30), (5000, 3)])
def test_the_threshold_shown_is_the_one_used(size, groups, kind):
    actual, scores, site = made_up(size, groups)
    scores = scores.astype(kind)
    spec = spec_of(actual, scores, site, 0.123456789)
    assert spec["labels"][spec["start"]] == "0.123456789"
    flagged = np.array([scores >= float(label.replace("∞", "inf")) for label in spec["labels"]])
    assert flagged[0].all()
    assert not flagged[-1].any()
    for n, group in enumerate(spec["groups"]):
        assert group["tp"] == flagged[:, (site == n) & actual].sum(axis=1).tolist()
        assert group["fp"] == flagged[:, (site == n) & ~actual].sum(axis=1).tolist()


def test_few_scores_are_each_a_stop():
    spec = spec_of([1, 0, 1, 0], [9, 1, 10, 4], [*"aabb"], threshold=5)
    assert spec["labels"] == ["1", "4", "5", "9", "10", "∞"]


def test_the_intervals_are_scipys():
    spec = spec_of(*made_up(60, 2))
    for group in spec["groups"]:
        for stop, (tp, fp) in enumerate(zip(group["tp"], group["fp"], strict=True)):
            shares = [(tp + fp, 30), (tp, group["tp"][0]), (fp, group["fp"][0]), (tp, tp + fp)]
            for (k, n), ends in zip(shares, group["intervals"], strict=True):
                found = ends[2 * stop : 2 * stop + 2]
                if n:
                    wanted = binomtest(k, n).proportion_ci(method="wilson")
                    assert found == approx(1000 * np.array(wanted), abs=0.5)
                else:
                    assert found == [None, None]


@pytest.mark.parametrize("weight", [2, 0.3])
def test_weighted_cases_have_no_intervals(weight):
    spec = spec_of(*made_up(60, 2), weights=[weight] * 60)
    assert spec["weighted"]
    for group in spec["groups"]:
        assert (group["rows"], group["intervals"]) == (30, None)
        assert group["tp"][0] + group["fp"][0] == approx(30 * weight)


@pytest.mark.parametrize("weighted", [False, True])
def test_a_million_scores_in_ten_groups_make_a_small_table(weighted):
    weights = np.random.default_rng(1).random(10**6) if weighted else None
    spec = spec_of(*made_up(10**6, 10), weights=weights)
    assert len(spec["labels"]) >= 100
    assert len(to_json(spec)) < 60_000


def test_a_threshold_that_is_no_number_is_refused():
    with pytest.raises(ValueError, match="threshold must be one number"):
        GroupExplorer(*made_up(60, 2), threshold=np.nan)


def test_many_scores_have_stops_from_end_to_end():
    spec = spec_of(*made_up(5000, 2))
    for group in spec["groups"]:
        for flagged in (group["tp"], group["fp"]):
            assert -np.diff(flagged).min() < 0.05 * flagged[0]
