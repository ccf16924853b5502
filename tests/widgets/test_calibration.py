import numpy as np
import pytest
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

from cutline import Sweep
from cutline._html import to_json
from cutline._metrics.reliability import bend
from cutline._specs.calibration import BENDS, calibration_spec
from cutline.widgets import CalibrationExplorer


def sample(size, decimals=12):
    random = np.random.default_rng(size)
    scores = random.beta(1, 2, size)
    return random.random(size) < scores, scores.round(decimals)


@pytest.mark.parametrize("bins", [3, 10])
@pytest.mark.parametrize(
    ("positive", "scores"),
    [sample(2000), sample(500, decimals=1), ([1, 0, 1, 0], np.array([0, 1, 1, 0.5]))],
)
def test_every_bend_agrees_with_scikit_learn(positive, scores, bins):
    spec = calibration_spec(Sweep(positive, scores), bins=bins)
    for power, row in zip(BENDS, spec["rows"], strict=True):
        bent = bend(scores, power)
        assert bent == pytest.approx(scores**power / (scores**power + (1 - scores) ** power))
        said, found, sizes = np.transpose(row["points"])
        np.testing.assert_allclose(
            [found, said], calibration_curve(positive, bent, n_bins=bins, strategy="uniform")
        )
        assert sizes.sum() == sum(row["sizes"]) == len(scores)
        assert row["brier"] == pytest.approx(brier_score_loss(positive, bent))
        assert row["logLoss"] == pytest.approx(log_loss(positive, bent))
        assert spec["auc"] == pytest.approx(roc_auc_score(positive, bent))


def test_weights_count_as_repeated_cases():
    positive, scores = sample(50)
    weights = np.arange(50) % 3 + 1
    weighted = calibration_spec(Sweep(positive, scores, sample_weight=weights))
    assert weighted == calibration_spec(Sweep(positive.repeat(weights), scores.repeat(weights)))


def test_certain_mistakes_are_counted():
    assert calibration_spec(Sweep([1, 0, 0, 1, 0], [0, 1, 1, 1, 0.5]))["certainAndWrong"] == 3


def test_the_table_stays_small():
    assert len(to_json(calibration_spec(Sweep(*sample(200_000)), bins=50))) < 100_000


@pytest.mark.parametrize("scores", [[-0.1, 0.5], [20, 95]])
def test_scores_must_be_probabilities(scores):
    with pytest.raises(ValueError, match="from 0 to 1"):
        CalibrationExplorer([0, 1], scores)


@pytest.mark.parametrize("bad", [{"bends": []}, {"bends": 2}, {"bends": [0]}, {"bins": 2.5}])
def test_impossible_settings_are_named(bad):
    with pytest.raises(ValueError, match=r"bend|bins"):
        CalibrationExplorer([0, 1], [0.2, 0.7], **bad)


def test_sparse_bins_are_pooled_and_lose_no_case():
    positive, scores = sample(5000)
    for power, row in zip(
        BENDS, CalibrationExplorer(positive, scores)._page_spec()["rows"], strict=True
    ):
        predicted, observed, sizes = np.transpose(row["points"])
        assert sizes.min() >= 50
        assert sizes @ observed == pytest.approx(positive.sum())
        assert sizes @ predicted == pytest.approx(bend(scores, power).sum())


def test_the_slider_starts_unbent_beside_the_true_curve_and_prevalence():
    spec = calibration_spec(Sweep([1, 0, 1, 0, 0], [0.9, 0.7, 0.6, 0.2, 0.2]), bends=[2, 1, 0.5])
    assert spec["slider"]["labels"] == ["0.5 (underconfident)", "1 (unbent)", "2 (overconfident)"]
    assert (spec["slider"]["start"], spec["prevalence"]) == (1, 0.4)
    assert spec["roc"] == [[0, 0], [0, 0.5], [0.3333, 0.5], [0.3333, 1], [1, 1]]
