"""Redraw a test set from itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cutline._inputs import Array, check_between

BATCH = 50_000  # Counts handled at once: few enough to stay in the processor's cache.


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """A statistic's percentile interval, and its value on each resample."""

    low: Any
    high: Any
    values: Array = field(repr=False)


def summarise(values: Iterable[ArrayLike], level: float) -> Bootstrap:
    """The range that holds the middle `level` of a statistic's values on the resamples."""
    tail = (1 - check_between("level", level, 0, 1, ends=False)) / 2
    table = np.array(list(values), dtype=float)
    undefined = np.isnan(table).reshape(len(table), -1).any(axis=1).sum()
    if undefined:
        raise ValueError(
            f"The statistic is undefined on {undefined:,} of {len(table):,} resamples, as "
            "precision is when nothing is flagged. Use more cases, or return a number then."
        )
    # These are observed values, not interpolated ones, because a threshold can be infinite.
    low, high = np.quantile(table, [tail, 1 - tail], axis=0, method="nearest")
    if table.ndim == 1:
        return Bootstrap(low.item(), high.item(), table)
    return Bootstrap(low, high, table)


def resampled_gains(
    positives: Array, negatives: Array, resamples: int, seed: int, *, stratified: bool
) -> Iterator[tuple[Array, Array]]:
    """Batches of redrawn counts at each score, with one row per resample."""
    if not isinstance(resamples, int | np.integer) or resamples < 1:
        raise ValueError(f"resamples must be a whole number, such as 2000, not {resamples!r}.")
    random = np.random.default_rng(seed)
    step = max(1, BATCH // len(positives))
    for done in range(0, resamples, step):
        rows = min(step, resamples - done)
        if stratified:
            yield _redraw(positives, rows, random), _redraw(negatives, rows, random)
        else:
            yield _redraw_together(positives, negatives, rows, random)


def _redraw_together(
    positives: Array, negatives: Array, rows: int, random: np.random.Generator
) -> tuple[Array, Array]:
    """Redraw from both classes at once, so that their sizes vary."""
    counts = np.append(positives, negatives)
    drawn = np.zeros((rows, 2, len(positives)), int)
    # A sweep needs both classes, so draw until every resample has them.
    lacking = np.ones(rows, bool)
    while lacking.any():
        drawn[lacking] = _redraw(counts, int(lacking.sum()), random).reshape(-1, 2, len(positives))
        class_sizes = drawn.sum(axis=2)
        lacking = class_sizes.min(axis=1) == 0
    return drawn[:, 0], drawn[:, 1]


def _redraw(counts: Array, rows: int, random: np.random.Generator) -> Array:
    """Draw as many cases again, with replacement, and count them by score. Do it `rows` times."""
    size, scores = int(counts.sum()), len(counts)
    if size > 10 * scores:  # With many ties, drawing the counts beats drawing the cases.
        return random.multinomial(size, counts / size, rows)
    score_of_case = np.arange(scores).repeat(counts)
    drawn = score_of_case.take(random.integers(size, size=(rows, size)))
    # Each row gets a range of numbers of its own, so that one bincount counts them all.
    drawn += scores * np.arange(rows)[:, None]
    return np.bincount(drawn.ravel(), minlength=rows * scores).reshape(rows, scores)
