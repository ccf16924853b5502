"""Made-up test sets for Hypothesis, and their pairs by brute force."""

import numpy as np
from hypothesis import strategies as st

SCORE = st.integers(-3, 3).map(float) | st.floats(-1e6, 1e6)
COUNT = st.integers(1, 50)


@st.composite
def cases(draw):
    """Labels, scores, rival scores and whole weights, with two or more of each class."""
    rows = draw(st.lists(st.tuples(SCORE, SCORE, st.integers(1, 4)), min_size=4, max_size=25))
    more = draw(st.lists(st.booleans(), min_size=len(rows) - 4, max_size=len(rows) - 4))
    return np.array([True, False, False, True, *more]), *map(np.array, zip(*rows, strict=True))


def pairs(y, s):
    return (s[y, None] > s[~y]) + (s[y, None] == s[~y]) / 2
