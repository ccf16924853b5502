import numpy as np
from pytest import approx
from sklearn.metrics import roc_auc_score, roc_curve

from cutline import datasets
from cutline.widgets import PairExplorer


def test_pairs_are_fair_draws_and_lie_on_their_side_of_the_curve():
    flowers = datasets.load_iris_lecture()
    positive, votes = flowers.species == "versicolor", flowers.versicolor_votes_k5 / 5
    spec = PairExplorer(positive, votes)._page_spec()
    orders = np.array(spec["orders"])
    assert set(spec["positives"]) == set(votes[positive])
    assert set(spec["negatives"]) == set(votes[~positive])
    assert (orders == np.sign(np.subtract(spec["positives"], spec["negatives"]))).all()
    assert spec["auc"] == approx(roc_auc_score(positive, votes))
    assert (orders.mean() + 1) / 2 == approx(spec["auc"], abs=0.03)
    across, up = np.transpose(spec["places"])
    curve = roc_curve(positive, votes, drop_intermediate=False)[:2]
    assert (up <= np.interp(across + 0.001, *curve) + 0.001)[orders > 0].all()
    assert (up >= np.interp(across - 0.001, *curve) - 0.001)[orders < 0].all()
