import numpy as np
import pytest
from hypothesis import given
from metrics.made_up import cases

from cutline._inputs import UNNAMED, Cases
from cutline._metrics.counting import count_plainly, count_quickly


def assert_paths_agree(is_positive, scores):
    both = Cases(is_positive, scores, None, UNNAMED)
    for plain, quick in zip(count_plainly(both), count_quickly(both), strict=True):
        np.testing.assert_array_equal(quick, plain, strict=True)


def test_the_plain_count_by_hand():
    four = Cases(np.array([1, 0, 1, 0], bool), np.array([0.4, 0.1, 0.8, 0.4]), None, UNNAMED)
    counted = [column.tolist() for column in count_plainly(four)]
    assert counted == [[np.inf, 0.8, 0.4, 0.1], [0, 1, 2, 2], [0, 0, 1, 2]]


@given(cases())
def test_the_quick_count_is_the_plain_one(case):
    assert_paths_agree(*case[:2])


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("decimals", [0, 3, 12])
@pytest.mark.parametrize("prevalence", [0.01, 0.9])
def test_they_agree_with_many_ties_and_with_none(kind, decimals, prevalence):
    random = np.random.default_rng(0)
    scores = random.normal(size=5000).round(decimals).astype(kind)
    assert_paths_agree(random.random(5000) < prevalence, scores)
