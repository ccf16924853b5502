"""An interval for the average precision, with no resampling."""

import math

from cutline._inputs import Array
from cutline._metrics.intervals import Interval, logit_interval, z_value


def average_precision_interval(positives: Array, negatives: Array, level: float) -> Interval:
    """From how many of each class lie at each score, falling. The cases are a random sample.

    The variance is the sum over the cases of the squared change that one more such case would make
    (the infinitesimal jackknife). As for the AUC, the interval is made on the logit scale.
    """
    total, tp, fp = positives.sum(), positives.cumsum(), negatives.cumsum()
    precision = tp / (tp + fp)
    average = float(positives @ precision / total)
    # A case changes the precision of each positive that scores no higher than it does.
    pull = positives / (tp + fp) / total
    of_negative = (pull * precision)[::-1].cumsum()[::-1]
    of_positive = (precision - average) / total + pull[::-1].cumsum()[::-1] - of_negative
    error = math.sqrt(positives @ of_positive**2 + negatives @ of_negative**2)
    return logit_interval(average, z_value(level) * error)
