import pytest

from cutline import Confusion


@pytest.fixture(autouse=True)
def _doctest_matrix(doctest_namespace):
    """The matrix that the rates' examples share."""
    doctest_namespace["c"] = Confusion(tp=6, fn=7, fp=3, tn=14)
