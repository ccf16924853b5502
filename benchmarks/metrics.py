"""Time the metrics beside their peers, input checks included. Needs: pip install '.[benchmark]'"""

import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context

import numpy as np
import rapidstats
import scors
from sklearn.metrics import roc_auc_score, roc_curve

from cutline import Sweep, roc_auc


def cases(size, tied):
    random = np.random.default_rng(0)
    labels = (random.random(size) < 0.3).astype(np.int64)
    scores = 1 / (1 + np.exp(-random.normal(labels)))
    return labels, scores.round(2) if tied else scores


def race(rounds, *runners):
    """Each runner's best time. They take turns, so that a busy spell hits them all."""
    times = np.empty((rounds, len(runners)))
    for turn, index in np.ndindex(times.shape):
        start = time.perf_counter()
        runners[index]()
        times[turn, index] = time.perf_counter() - start
    return times.min(axis=0)


def peak_megabytes(run):
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def curve(labels, scores):
    sweep = Sweep(labels, scores)
    return sweep.fpr, sweep.tpr


def curves_and_areas(size, tied):
    y, s = cases(size, tied)
    flags = y.astype(bool)  # The Rust peers get their labels in the form that they want.
    areas = [
        lambda: roc_auc(y, s),
        lambda: roc_auc_score(y, s),
        lambda: rapidstats.metrics.roc_auc(flags, s),
        lambda: scors.roc_auc(flags, s),
    ]
    if size < 10**7:
        assert np.ptp([area() for area in areas]) < 1e-6
    curves = [lambda: curve(y, s), lambda: roc_curve(y, s)]
    rounds = 5 if size < 10**7 else 2
    sort, sweep, peer, area, sklearn, *rust = race(rounds, lambda: np.sort(s), *curves, *areas)
    print(
        f"| {size:,} {'tied' if tied else 'distinct'} | {1000 * sweep:.0f} ms "
        f"| {peer / sweep:.1f}x | {sweep / sort:.1f} | {1000 * area:.0f} ms "
        f"| {sklearn / area:.1f}x | {min(rust) / area:.1f}x | {area / sort:.1f} |"
    )
    return curves


def race_rapidstats(y, s):
    peer = rapidstats.Bootstrap(iterations=2000, method="percentile", seed=0)
    return race(7, lambda: Sweep(y, s).bootstrap(), lambda: peer.roc_auc(y == 1, s))


def against_rapidstats(y, s, attempts=3):
    """rapidstats' Bootstrap can end its process with a segfault, so this race runs in a child."""
    for attempt in range(1, attempts + 1):
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as child:
            try:
                ours, rust = child.submit(race_rapidstats, y, s).result()
            except BrokenProcessPool:
                print(f"The race with rapidstats crashed (attempt {attempt} of {attempts}).")
            else:
                return f"{rust / ours:.1f}x rapidstats"
    return "no time for rapidstats"


def bootstraps(tied):
    y, s = cases(1000, tied)
    classes, random = [np.flatnonzero(y == label) for label in (0, 1)], np.random.default_rng(0)

    def loop():
        for _ in range(2000):
            rows = np.concatenate([random.choice(rows, len(rows)) for rows in classes])
            roc_auc_score(y[rows], s[rows])

    (ours,) = race(7, lambda: Sweep(y, s).bootstrap())
    print(
        f"Bootstrap, {'tied' if tied else 'distinct'}: {1000 * ours:.0f} ms; "
        f"{against_rapidstats(y, s)}, {race(1, loop)[0] / ours:.0f}x a scikit-learn loop"
    )


if __name__ == "__main__":
    print("| Scores | Sweep | vs roc_curve | sorts | roc_auc | vs sklearn | vs Rust | sorts |")
    for tied in (False, True):
        curves_and_areas(10**6, tied)
        ours, theirs = map(peak_megabytes, curves_and_areas(10**7, tied))
        print(f"Peak memory: Sweep {ours:.0f} MB, roc_curve {theirs:.0f} MB")
        bootstraps(tied)
