"""The same counts, taken within each group of cases."""

import math
from dataclasses import dataclass, field

import numpy as np

from cutline._inputs import Cases, Membership
from cutline._metrics.confusion import Confusion
from cutline._metrics.intervals import Interval
from cutline._metrics.sweep import Sweep


@dataclass(frozen=True)
class Group:
    """One group's counts at every threshold. It may lack a class, and then some rates are NaN."""

    name: str
    rows: int
    is_weighted: bool
    sweep: Sweep = field(repr=False)

    @property
    def positives(self) -> float:
        """How many cases are positive, or their total weight."""
        return self.at(-math.inf).tp

    @property
    def negatives(self) -> float:
        """How many cases are negative, or their total weight."""
        return self.at(-math.inf).fp

    @property
    def auc(self) -> float:
        """NaN with one class only, since there is then no pair to put in order."""
        return self.sweep.auc if self.positives and self.negatives else math.nan

    def auc_interval(self, level: float) -> Interval | None:
        """The logit interval. There is none with weights, a lone case of a class, or no overlap."""
        if self.is_weighted or min(self.positives, self.negatives) < 2 or self.auc in (0, 1):
            return None
        return self.sweep.auc_interval(level, "logit")

    def at(self, threshold: float) -> Confusion:
        """The four counts from flagging each of the group's cases with score >= threshold."""
        return self.sweep.at(threshold)


def split_by_group(cases: Cases, membership: Membership) -> list[Group]:
    """A `Group` for each name, in the order of the names."""
    groups = []
    for number, name in enumerate(membership.names):
        rows = np.flatnonzero(membership.numbers == number)
        weights = None if cases.weights is None else cases.weights[rows]
        own = Cases(cases.is_positive[rows], cases.scores[rows], weights, cases.names)
        groups.append(Group(name, len(rows), weights is not None, Sweep._from_cases(own)))
    return groups
