"""Thresholds, groups, weights and rare events."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cutline import Report, Sweep

RANDOM = np.random.default_rng(0)
SITE = np.repeat(["north", "south", "east"], [500, 400, 300])
Y = RANDOM.random(1200) < 0.3
X = RANDOM.normal(Y * np.where(SITE == "east", 0, 1.8))
ROWS = pd.DataFrame({"site": SITE, "label": Y, "score": 1 / (1 + np.exp(1.5 - X))})
WEIGHTS = RANDOM.integers(0, 9, 1200)


def from_file(tmp_path, rows=ROWS, **options):
    rows.to_csv(tmp_path / "rows.csv", index=False)
    report = Report.from_file(tmp_path / "rows.csv", **options)
    json.dumps(report.to_dict(), allow_nan=False)
    report.to_html()
    return report.to_dict()


def counts(score):
    return [score["confusion"][cell] for cell in ("tn", "fp", "fn", "tp")]


def test_a_given_threshold_is_used_and_named():
    report = Report.from_predictions(Y, ROWS.score, threshold=0.15)
    [score] = report.to_dict()["scores"]
    assert counts(score) == metrics.confusion_matrix(Y, ROWS.score >= 0.15).ravel().tolist()
    assert score["auc_interval"] == approx(Sweep(Y, ROWS.score).auc_interval(method="logit"))
    assert "<b>0.15</b>, which was given" in report.to_html()


@pytest.mark.parametrize("positive", [True, False])
@pytest.mark.parametrize(
    "decider",
    [
        FixedThresholdClassifier(LogisticRegression(), threshold=0.15),
        FixedThresholdClassifier(LogisticRegression(), threshold=0.9, pos_label=False),
        FixedThresholdClassifier(
            LogisticRegression(), threshold=-2, response_method="decision_function"
        ),
        TunedThresholdClassifierCV(LogisticRegression(), thresholds=10),
    ],
)
def test_a_model_is_reported_at_its_own_threshold(decider, positive):
    model = make_pipeline(StandardScaler(), decider).fit(X[:, None], Y)
    [score] = Report.from_classifier(model, X[:, None], Y, positive).to_dict()["scores"]
    own = metrics.confusion_matrix(positive == Y, model.predict(X[:, None]) == positive)
    assert counts(score) == own.ravel().tolist()
    assert "the model's own" in score["threshold_reason"]


def test_a_weak_site_is_shown(tmp_path):
    assert re.search("'site' are pooled.*--group", from_file(tmp_path)["cautions"][0])
    found = from_file(tmp_path, group="site")
    east, north, south = found["scores"][0]["groups"]
    for group in (east, north, south):
        own = ROWS[ROWS.site == group["name"]]
        assert (group["rows"], group["positives"]) == (len(own), own.label.sum())
        assert group["auc"] == approx(metrics.roc_auc_score(own.label, own.score))
        assert group["rates"]["recall"]["value"] == approx((own.score[own.label] >= 0.5).mean())
    low, high = east["gaps"]["auc"]["interval"]
    assert low < east["auc"] - north["auc"] < high < 0 and north["gaps"] is None
    assert any(re.search(r"pooled AUC hides a gap.* for east", c) for c in found["cautions"])


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_groups_that_differ_by_chance_seldom_draw_a_caution(weights):
    folds = (np.random.default_rng(seed).integers(5, size=1200) for seed in range(60))
    reports = (Report.from_predictions(Y, X, groups=own, sample_weight=weights) for own in folds)
    assert sum("hides a gap" in str(report) for report in reports) <= 6
    assert "hides a gap" in str(Report.from_predictions(Y, X, groups=SITE, sample_weight=weights))


def test_models_whose_rows_are_in_other_orders_are_refused():
    with pytest.raises(ValueError, match="different indexes"):
        Report.from_predictions(Y, {"a": ROWS.score, "b": ROWS.score.sort_values()})


def test_a_text_model_that_flags_nobody_is_reported_so():
    texts = pd.Series(np.where(X > 1, "high word", "low word"))
    model = make_pipeline(CountVectorizer(), RidgeClassifier(alpha=1e6)).fit(texts, Y)
    assert counts(Report.from_classifier(model, texts, Y).to_dict()["scores"][0])[1::2] == [0, 0]


def test_the_rows_to_pick_are_never_the_training_rows(tmp_path):
    rows = ROWS.drop(columns="site").assign(phase=["train", "val"] * 600)
    assert from_file(tmp_path, rows)["cautions"][0].endswith("--where phase=val.")


def test_odd_groups_are_kept_and_counted(tmp_path):
    rows = ROWS.assign(site=np.where(Y, ["NA", "EU", "", " eu"] * 300, "EU"))
    groups = {g["name"]: g for g in from_file(tmp_path, rows, group="site")["scores"][0]["groups"]}
    assert sorted(map(str.upper, groups)) == ["(MISSING)", "EU", "NA"]
    assert sum(group["rows"] for group in groups.values()) == 1200
    assert groups["NA"]["auc"] is groups["NA"]["gaps"]["specificity"]["value"] is None


@pytest.mark.parametrize("scale", [1, 1e-4])
def test_weights_give_figures_and_no_intervals(tmp_path, scale):
    rows = ROWS.assign(weight=WEIGHTS * scale, rival=RANDOM.random(1200))
    assert re.search("(?s)--weight.*'rival' could be a score", str(from_file(tmp_path, rows)))
    found = from_file(tmp_path, rows, weight="weight", group="site", score=["score", "rival"])
    assert found["auc"] == approx(metrics.roc_auc_score(Y, ROWS.score, sample_weight=WEIGHTS))
    assert (found["rows"], found["rows_left_out"]) == ((WEIGHTS > 0).sum(), (WEIGHTS == 0).sum())
    assert set(re.findall(r"(?:interval|p_value)': (.)", str(found))) == {"N"}


def test_where_picks_rows_and_every_row_is_accounted_for(tmp_path):
    rows = ROWS.assign(score=ROWS.score.mask(ROWS.index % 100 == 0))
    found = from_file(tmp_path, rows, where=["site=North", "site=east"])
    assert (found["rows"], found["rows_left_out"], found["rows_not_picked"]) == (792, 8, 400)
    with pytest.raises(ValueError, match=r"No row has 'west'.*'north'"):
        from_file(tmp_path, where={"site": "west"})


def test_rare_events_with_scores_three_times_too_low():
    chance = RANDOM.beta(1, 99, 50_000)
    report = Report.from_predictions(RANDOM.random(50_000) < chance, chance / 3)
    assert re.search(r"(?s)lies outside the scores.*mean score is 0\.003.*too low", str(report))
    bins = report.to_dict()["scores"][0]["calibration"]["bins"]
    assert [one["size"] for one in bins] == [5000] * 10
    assert bins[-1]["interval"][0] > 2 * bins[-1]["mean_score"]
    top = float(re.search(r'"top":([\d.]+)', report.to_html())[1])
    assert top / 2 < bins[-1]["interval"][1] <= top


def test_which_ranks_better_is_said_in_words():
    models = {"good": ROWS.score, "coin": RANDOM.random(1200), "same": ROWS.score * 2}
    for given in (models, pd.DataFrame(models)):
        said = str(Report.from_predictions(Y, given))
        assert "good ranks better than coin." in said and "same ranks better than coin." in said
        assert "good and same rank these cases equally well." in said


def test_percentages_are_told_how_to_become_probabilities():
    assert "divide by 100" in Report.from_predictions(Y, 100 * ROWS.score).to_html()


def test_predicted_classes(tmp_path):
    actual, guess = RANDOM.choice(["cat", "dog", "fox"], (2, 1200))
    rows = pd.DataFrame({"site": SITE, "label": actual, "pred": np.char.title(guess)})
    found = from_file(tmp_path, rows, predicted="pred", group="site")
    assert (found["auc"], found["accuracy"]) == (None, approx(np.mean(actual == guess)))
    assert found["matrix"] == metrics.confusion_matrix(actual, guess).tolist()
    precision, recall, _, support = metrics.precision_recall_fscore_support(actual, guess)
    for name, peer in {"precision": precision, "recall": recall, "rows": support}.items():
        assert [one[name] for one in found["classes"]] == approx(peer)
    assert found["groups"][0]["accuracy"] == approx(np.mean((actual == guess)[SITE == "east"]))

    two = pd.DataFrame({"label": ["yes", "no", "yes"], "pred": [1, 1, 1]})
    assert from_file(tmp_path, two, predicted="pred")["matrix"] == [[0, 1], [0, 2]]
    with pytest.raises(ValueError, match="--score"):
        from_file(tmp_path, predicted="score")
