import ipywidgets
import numpy as np
import pytest

from cutline import Confusion, Sweep, ThresholdExplorer, datasets
from cutline._specs.threshold import threshold_spec


def test_slider_threshold_and_matrix_follow_each_other():
    e = ThresholdExplorer([0, 1, 1], [0.3, 0.6, 0.7])
    assert isinstance(e.slider, ipywidgets.SelectionSlider)
    seen = []
    e.observe(lambda change: seen.append(change.new), "threshold")
    flagged = []
    for value in (0.3, 0.6, 0.7):
        e.slider.value = value
        flagged.append(e.confusion.tp + e.confusion.fp)
    assert flagged == [3, 2, 1]
    e.threshold = 0.6123
    assert e.slider.value == 0.6123
    assert e.confusion == Confusion(tp=1, fn=1, fp=0, tn=1)
    assert seen == [0.3, 0.6, 0.7, 0.6123]
    with pytest.raises(ValueError, match="one number"):
        e.threshold = float("nan")
    assert e.threshold == 0.6123


SCORES = {
    "uniform": lambda r: r.random(2000),
    "tied": lambda r: r.integers(1, 6, 2000),
    "single precision": lambda r: r.random(200).round(1).astype(np.float32),
    "signed": lambda r: r.normal(0, 1e4, 500),
    "tiny": lambda r: r.random(50) * 1e-200,
    "huge": lambda r: r.normal(size=50) * 1e300,
    "crowded": lambda r: 1 - np.arange(50) * 2.0**-53,
    "saturated": lambda r: 1 / (1 + np.exp(r.normal(0, 30, 500))),
    "constant": lambda r: np.full(10, -7.0),
}


@pytest.mark.parametrize("kind", SCORES)
def test_counts_are_exact_at_every_stop_as_it_is_written(kind):
    random = np.random.default_rng(0)
    scores = SCORES[kind](random)
    positive = np.arange(len(scores)) % 3 == 0
    stops = ThresholdExplorer(positive, scores)._drawing.spec["stops"]
    for label, tp, fp in zip(stops["labels"], stops["tp"], stops["fp"], strict=True):
        flagged = scores >= float(label.replace("∞", "inf"))
        assert (tp, fp) == ((flagged & positive).sum(), (flagged & ~positive).sum())
    totals = np.add(stops["tp"], stops["fp"])
    assert (totals[0], totals[-1]) == (len(scores), 0)
    if len(set(scores)) <= 300:
        assert len(set(totals)) == len(set(scores)) + 1


def test_a_million_scores_embed_at_most_200_kb():
    random = np.random.default_rng(0)
    panels = ["scores", "roc", "pr", "matrix", "rates"]
    e = ThresholdExplorer(random.random(10**6) < 0.3, random.random(10**6), panels=panels)
    assert len(e.to_html().encode()) <= 200_000


def test_many_images_embed_at_most_200_kb():
    images, digits = datasets.load_mnist()
    e = ThresholdExplorer(digits, images.mean(axis=1), 8, images=images)
    assert len(e.to_html().encode()) <= 200_000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"panels": ["lift"]}, "panels must be"),
        ({"rates": ["f2"]}, "Choose from"),
        ({"images": np.zeros((3, 784))}, "each of the 2 cases"),
        ({"threshold": "0.5"}, "one number"),
    ],
)
def test_explorer_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        ThresholdExplorer([0, 1], [0.2, 0.7], **options)


def test_the_best_thresholds_are_never_skipped():
    positive = np.arange(3000) % 2 == 0
    sweep = Sweep(positive, np.random.default_rng(0).normal(3.0 * positive))
    stops = threshold_spec(sweep, 0.5)["stops"]
    fn, fp = np.array(stops["fn"]), np.array(stops["fp"])
    assert fn[fp == 0].min() == sweep.fn[sweep.fp == 0].min()
    assert fp[fn == 0].min() == sweep.fp[sweep.fn == 0].min()
    for cost in (0.1, 1, 7):
        assert (cost * fn + fp).min() == (cost * sweep.fn + sweep.fp).min()
