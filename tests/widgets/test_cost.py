from itertools import product

import numpy as np
import pytest
from sklearn.metrics import roc_curve

from cutline import Sweep
from cutline._html import to_json
from cutline._specs.cost import cost_spec
from cutline.widgets import CostExplorer


def sample(size, shift=1.5, decimals=12):
    random = np.random.default_rng(size)
    positive = np.append([True, False], random.random(size - 2) < 0.3)
    return positive, random.normal(shift * positive).round(decimals)


@pytest.mark.parametrize(
    ("positive", "scores"),
    [sample(2), sample(40, decimals=0), sample(300, shift=-1), sample(300, shift=20), sample(9000)],
)
def test_each_setting_finds_the_lowest_cost_of_any_threshold(positive, scores):
    spec = cost_spec(Sweep(positive, scores), cost_fn=7, cost_fp=0.5)
    fpr, tpr, _ = roc_curve(positive, scores, drop_intermediate=False)
    stops = spec["stops"]
    for (i, miss), (j, alarm), (k, p) in product(
        *(enumerate(s["values"]) for s in spec["sliders"])
    ):
        stop = spec["cheapest"][i][j][k]
        flagged = scores >= float(stops["labels"][stop].replace("∞", "inf"))
        assert stops["tp"][stop] == flagged[positive].sum()
        assert stops["fp"][stop] == flagged[~positive].sum()
        cost = p * miss * (~flagged[positive]).mean() + (1 - p) * alarm * flagged[~positive].mean()
        assert cost == pytest.approx((p * miss * (1 - tpr) + (1 - p) * alarm * fpr).min())


@pytest.mark.parametrize("size", range(10, 40))
def test_it_starts_at_the_sweeps_cheapest_threshold_even_in_a_tie(size):
    sweep = Sweep(*sample(size))
    spec = cost_spec(sweep, cost_fn=2)
    i, j, k = (slider["start"] for slider in spec["sliders"])
    stop = spec["cheapest"][i][j][k]
    expected = sweep.at(sweep.cheapest_threshold(cost_fp=1, cost_fn=2))
    assert (spec["stops"]["tp"][stop], spec["stops"]["fp"][stop]) == (expected.tp, expected.fp)


def test_the_table_stays_small():
    assert len(to_json(cost_spec(Sweep(*sample(1_000_000)), cost_fn=7, cost_fp=13))) < 100_000


@pytest.mark.parametrize("bad", [{"cost_fn": 0}, {"cost_fp": -1}, {"prevalence": 1}])
def test_impossible_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        CostExplorer([0, 1], [0.2, 0.7], **bad)
