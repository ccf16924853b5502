from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from cutline import Confusion


@given(st.integers(0, 50), st.integers(0, 50), st.sampled_from([0.5, 0.95, 0.99]))
def test_wilson_against_scipy(tp, fn, level):
    assume(tp + fn)
    expected = stats.binomtest(tp, tp + fn).proportion_ci(level, "wilson")
    assert Confusion(tp=tp, fn=fn, fp=1, tn=2).interval("recall", level) == approx(tuple(expected))
