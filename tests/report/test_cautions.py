"""Each caution is given on one side of its rule, and not on the other."""

import numpy as np
import pandas as pd
import pytest

from cutline import Report


def cautions(positives, negatives, **options):
    """The cautions, as one text, for these scores of the positives and of the negatives."""
    labels = np.repeat([1, 0], [len(positives), len(negatives)])
    report = Report.from_predictions(labels, [*positives, *negatives], **options)
    return " ".join(report.to_dict()["cautions"])


def high(count):
    return np.linspace(0.3, 0.9, count)


def low(count):
    return np.linspace(0.1, 0.7, count)


def test_a_sound_test_set_draws_no_caution():
    assert cautions(high(30), low(30)) == ""


def test_a_class_of_under_thirty_is_few():
    few_positives, few_negatives = cautions(high(29), low(30)), cautions(high(30), low(20))
    assert "Few positives: with only 29, each one moves recall by 3 " in few_positives
    assert "Few negatives: with only 20, each one moves specificity by 5 " in few_negatives
    assert "Few negatives" not in few_positives
    assert "Few positives" not in few_negatives


def test_weights_are_said_to_leave_no_intervals():
    assert "no intervals" in cautions(high(30), low(30), sample_weight=[2] * 60)


@pytest.mark.parametrize(("threshold", "flagged"), [(0.05, "every"), (0.95, "no")])
def test_a_threshold_outside_the_scores(threshold, flagged):
    said = cautions(high(30), low(30), threshold=threshold)
    assert f"which run from 0.1 to 0.9, so {flagged} case is flagged" in said


def test_a_threshold_that_flags_only_mistakes_is_inside_the_scores():
    said = cautions([0.1, 0.2], [0.3, 0.9])
    assert "lies outside" not in said
    assert "the accuracy of 25.0% is no better" in said


def test_an_accuracy_no_better_than_one_answer_for_all():
    assert "always saying no, which gets 75.0%." in cautions([0.9], [0.8, 0.2, 0.1])
    assert "always saying yes, which gets 75.0%." in cautions([0.9, 0.8, 0.2], [0.1])
    assert "no better" not in cautions([0.9], [0.4, 0.2, 0.1])


@pytest.mark.parametrize(("negatives", "is_rare"), [(9, False), (10, True)])
def test_accuracy_says_little_when_under_a_tenth_are_positive(negatives, is_rare):
    assert ("accuracy says little" in cautions([0.9], low(negatives))) == is_rare


def test_only_an_auc_under_a_half_is_backwards():
    assert "The AUC is under 0.5" in cautions([0.1, 0.6], [0.4, 0.9])
    assert "The AUC is under 0.5" not in cautions([0.1, 0.9], [0.4, 0.6])


def test_perfect_separation_is_questioned():
    assert "perfectly separated" in cautions([0.8, 0.9], [0.1, 0.2])
    assert "perfectly separated" not in cautions([0.15, 0.9], [0.1, 0.2])


@pytest.mark.parametrize(
    ("size", "out_of_order", "is_given"), [(30, 1, True), (30, 2, False), (29, 1, False)]
)
def test_a_high_auc_that_rests_on_a_few_cases(size, out_of_order, is_given):
    positives = [0.01] * out_of_order + [0.9] * (size - out_of_order)
    assert ("rests on a few cases" in cautions(positives, low(60))) == is_given


@pytest.mark.parametrize(
    ("negatives", "same", "hard"),
    [([0.7, 0.7], True, False), ([0.7, 0.2], False, True), ([0.4, 0.2], False, False)],
)
def test_scores_with_only_one_or_two_values(negatives, same, hard):
    said = cautions([0.7, 0.7], negatives)
    assert ("has the same score" in said, "hard labels" in said) == (same, hard)


def test_two_rows_cannot_show_that_scores_are_hard_labels():
    assert "hard labels" not in cautions([0.7], [0.2])


@pytest.mark.parametrize(("lowest", "is_given"), [(0.5, True), (0.49, False)])
def test_scores_that_are_never_under_a_half_look_like_confidence(lowest, is_given):
    assert ("No score is under 0.5," in cautions([0.9, 0.7], [0.8, lowest])) == is_given


@pytest.mark.parametrize(
    ("size", "mean", "verdict"),
    [(2000, 0.39, "low"), (2000, 0.41, ""), (2000, 0.62, ""), (2000, 0.63, "high"), (10, 0.3, "")],
)
def test_a_mean_score_that_is_far_from_the_prevalence_and_not_by_chance(size, mean, verdict):
    scores = np.linspace(mean - 0.2, mean + 0.2, size)
    said = cautions(scores, scores)
    assert said.partition("the scores are too ")[2].partition(".")[0] == verdict


def test_a_group_with_one_class_is_named():
    said = cautions([0.9, 0.8], [0.1, 0.2], groups=["mixed", "ill", "mixed", "mixed"])
    assert "one class only, and so no AUC: ill." in said


def test_the_widest_gap_between_groups_is_the_one_named():
    found = {"middle": 60, "worst": 10, "best": 95}  # Of a hundred positives in each group.
    positives = [0.9 if n < count else 0.2 for count in found.values() for n in range(100)]
    sites = np.repeat(list(found), 100)
    said = cautions(positives, [0.1] * 300, groups=[*sites, *sites])
    assert "pooled recall hides a gap in 'groups': it is 0.100 for worst and 0.950 for best" in said
    assert "pooled specificity" not in said


@pytest.mark.parametrize(("guesses", "is_given"), [("aaaa", True), ("aaab", False)])
def test_classes_predicted_no_better_than_the_commonest(tmp_path, guesses, is_given):
    pd.DataFrame({"label": [*"aaab"], "guess": [*guesses]}).to_csv(tmp_path / "a.csv", index=False)
    said = str(Report.from_file(tmp_path / "a.csv", predicted="guess").to_dict()["cautions"])
    assert ("commonest class, which gets 75.0%" in said) == is_given
