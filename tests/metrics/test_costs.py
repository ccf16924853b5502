import numpy as np
from scipy.spatial import ConvexHull

from cutline import Sweep
from cutline._metrics.costs import convex_hull


def test_the_hull_is_scipys():
    positive = np.arange(50_000) % 3 == 0
    sweep = Sweep(positive, np.random.default_rng(0).normal(1.5 * positive))
    points = np.column_stack([[*sweep.fp, sweep.fp[-1]], [*sweep.tp, 0]])
    assert convex_hull(sweep.fp, sweep.tp).tolist() == sorted(ConvexHull(points).vertices)[:-1]


def test_a_long_curve_that_bends_everywhere_keeps_every_corner():
    across = np.arange(2000)
    assert convex_hull(across, across * (4000 - across)).tolist() == across.tolist()
