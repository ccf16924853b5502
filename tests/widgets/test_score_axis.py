"""Where the threshold explorer draws each tick, stop, dot and bar."""

import numpy as np
import pytest
from pytest import approx

from cutline import Sweep, ThresholdExplorer
from cutline._specs.threshold import threshold_spec


def spec_of(scores, threshold=0.5):
    """The cases are positive and negative by turns."""
    return threshold_spec(Sweep(np.arange(len(scores)) % 2 == 0, scores), threshold)


@pytest.mark.parametrize(
    ("scores", "labels"),
    [
        ([0.4, 0.6], "0 0.2 0.4 0.6 0.8 1"),
        ([0.3, 0.3], "0 0.2 0.4 0.6 0.8 1"),
        ([0.41, 0.52], "0.4 0.42 0.44 0.46 0.48 0.5 0.52"),
        ([23, 78], "20 30 40 50 60 70 80"),
        ([-3.5, 7], "-4 -2 0 2 4 6 8"),
        ([0, 30], "0 5 10 15 20 25 30"),
        ([-6, -6], "-6 -5"),
    ],
)
def test_the_ticks_are_round_evenly_spaced_and_enclose_the_scores(scores, labels):
    places, found = zip(*spec_of(scores)["scores"]["ticks"], strict=True)
    assert " ".join(found) == labels
    assert places == approx(np.linspace(0, 1, len(places)), abs=1e-4)


def test_a_stop_lies_at_its_threshold_or_just_beyond_the_axis():
    spec = spec_of([23, 78], threshold=-100)
    places = dict(zip(spec["stops"]["labels"], spec["stops"]["places"], strict=True))
    assert [places[label] for label in ("-100", "20", "23", "80", "∞")] == [-0.03, 0, 0.05, 1, 1.03]
    assert spec["stops"]["labels"][spec["start"]] == "-100"


@pytest.mark.parametrize(("count", "has_hundredths"), [(30, False), (31, True)])
def test_many_scores_get_finer_round_stops(count, has_hundredths):
    labels = spec_of(np.linspace(0.2, 0.9, count))["stops"]["labels"]
    assert {"0", "0.05", "0.95", "1"} <= set(labels)
    assert ("0.01" in labels) == has_hundredths


def test_a_few_cases_are_dots_stacked_where_they_tie():
    positives, negatives = spec_of([0.9, 0.1, 0.5, 0.5, 0.9, 0.2])["scores"]["dots"]
    assert positives == [(0.9, 0), (0.9, 1), (0.5, 0)]
    assert negatives == [(0.5, 0), (0.2, 0), (0.1, 0)]


@pytest.mark.parametrize(
    ("scores", "kind"),
    [
        (np.linspace(0, 1, 150), "dots"),
        (np.linspace(0, 1, 151), "bars"),
        ([0.3] * 24, "dots"),
        ([0.3] * 25, "bars"),
    ],
)
def test_dots_give_way_to_bars_when_they_are_too_many_or_too_high(scores, kind):
    assert set(spec_of(scores)["scores"]) == {"ticks", kind}


def test_the_bars_are_each_classs_histogram():
    scores = np.append(np.random.default_rng(0).random(999), 1)
    edges = np.arange(52) / 50  # A score of 1 has a bin of its own.
    wanted = [np.histogram(scores[first::2], edges)[0].tolist() for first in (0, 1)]
    assert spec_of(scores)["scores"]["bars"] == wanted


def test_a_small_set_has_an_image_for_every_case_from_the_highest_score_down():
    explorer = ThresholdExplorer([0, 1, 1, 0, 1], [0.1, 0.9, 0.3, 0.7, 0.8], images=np.eye(5, 4))
    examples = explorer._page_spec()["examples"]
    assert (examples["ranks"], examples["positive"]) == ([0, 1, 2, 3, 4], [1, 1, 0, 1, 0])
