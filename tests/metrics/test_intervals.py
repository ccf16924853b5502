from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from cutline import Confusion
from cutline._metrics.intervals import difference_interval, wilson


@given(st.integers(0, 50), st.integers(0, 50), st.sampled_from([0.5, 0.95, 0.99]))
def test_wilson_against_scipy(tp, fn, level):
    assume(tp + fn)
    expected = stats.binomtest(tp, tp + fn).proportion_ci(level, "wilson")
    assert Confusion(tp=tp, fn=fn, fp=1, tn=2).interval("recall", level) == approx(tuple(expected))


def test_newcombes_published_difference():
    # Newcombe (1998), table II, method 10: 56/70 against 48/80.
    ends = difference_interval(56 / 70, wilson(56, 70, 0.95), 48 / 80, wilson(48, 80, 0.95))
    assert [round(end, 4) for end in ends] == [0.0524, 0.3339]
