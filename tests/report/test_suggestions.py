"""Each command that a refusal suggests is run, and must end in the right figure."""

import json
import shlex

import pandas as pd
import pytest
from pytest import approx
from report.test_report import AUC, CLEAN, S, Y, table

from cutline import Report
from cutline.cli import main

CLASSES = """truth,prob_low,prob_mid,prob_high
high,0.05,0.35,0.6
low,0.8,0.15,0.05
mid,0.2,0.6,0.2
high,0.1,0.4,0.5
low,0.7,0.2,0.1
mid,0.3,0.5,0.2
"""


@pytest.fixture
def follow(capsys, monkeypatch):
    """Runs the command, and each one that it suggests. Gives the last, and what it found."""

    def run(path, options=""):
        monkeypatch.chdir(path.parent)
        command = f"cutline report {path.name} {options}"
        for suggestions in range(4):
            try:
                main([*shlex.split(command)[1:], "--json"])
            except SystemExit as stop:
                _, command = str(stop).split("For example:\n")
            else:
                assert suggestions
                return command, json.loads(capsys.readouterr().out)
        pytest.fail(f"The suggestions lead nowhere: {command}")

    return run


@pytest.mark.parametrize(
    ("content", "options", "suggested", "auc"),
    [
        (CLASSES, "--score prob_mid", "--pos-label mid", 1),
        (CLASSES, "--pos-label high", "--score prob_high", 1),
        (CLASSES, "", "--score prob_low --pos-label low", 1),
        (table("label,score", "c{y},{other}"), "", "--pos-label c0", AUC),
        (CLEAN, "--pos-label cat", "--pos-label 1", AUC),
        (table("label,0,1", "{y},{other},{s}"), "", "--score 1", AUC),
        (table("label,p0,p1", "{y},{other},{s}"), "", "--score p1", AUC),
        (table("label,.pred_no,.pred_yes", "{yes},{other},{s}"), "", "--score .pred_yes", AUC),
        (table("label,gold,score", "{guess},{y},{s}"), "", "--label gold", AUC),
        (table("label,auc,forest", "{y},0.77,{s}"), "", "--score forest", AUC),
        (table("id,label,w", "7{n},{y},{s}"), "", "--score w", AUC),
        (table("id,right,score", "7{n},{y},{s}"), "", "--label right", AUC),
        (table("sick,sex,score", "{y},{guess},{s}"), "", "--label sick", AUC),
        (table("sick,class,score", "{y},{guess},{s}"), "", "--label sick", AUC),
        (table('label,"a\nb",c', "{y},{s},{other}"), "", "--score 'column 2'", AUC),
        (table("label,-a,b", "{y},{s},{other}"), "", "--score=-a", AUC),
        (table("y,p,p,q", "{y},{s},{n},{s}"), "--score p --score q", "2' --score q", AUC),
        (table("y,p,k,k", "{y},{s},a,b"), "--where k=a", "--where 'column 3=a'", AUC),
        ("label;score\n1;1,250\n0;900\n", "", "--decimal .", 1),
        ("label;score\n1;1.250\n0;900\n", "", "--decimal ,", 1),
        ("label;score\n1;2,250\n0;1,500\n", "", "--decimal ,", 1),
        ("label;score\n1;0,75\n0;0.5\n", "", "--decimal ,", 1),
    ],
)
def test_the_suggested_command_gives_the_right_auc(saved, follow, content, options, suggested, auc):
    command, found = follow(saved(content), options)
    assert suggested in command
    assert found["auc"] == approx(auc)
    assert "is named for the class" not in str(found["cautions"])


@pytest.mark.parametrize("name", ["scan", "prediction"])
def test_a_column_that_repeats_the_classes_is_suggested_as_predicted(saved, follow, name):
    path = saved(f"rownames,truth,{name}\n1,ill,ill\n2,ill,well\n3,well,well\n4,well,well\n")
    _, found = follow(path)
    assert (found["predicted"], found["accuracy"]) == (name, 0.75)


def test_the_suggested_sheet_has_predictions(tmp_path, follow):
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        pd.DataFrame({"note": ["hello"]}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame({"label": Y, "score": S}).to_excel(book, sheet_name="My run", index=False)
    assert follow(path, "--sheet Nowhere")[1]["auc"] == approx(AUC)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table("", '{{"label": {y}, "scores": [{other}, {s}]}}'), "Row 1 holds a list"),
        (table("label,score", '{y},"{s}, or so"'), "Row 2 has the text"),
        (table("rownames,label,town", "{n1},{y},t{n}"), "add a column"),
        (table("name,score", "n{n},{s}"), "add a column"),
        (table("label,score", "ill,{s}"), "both classes"),
        (table("label:score", "{y}:{s}"), "only one column.*--delimiter"),
    ],
)
def test_no_command_is_suggested_where_none_would_work(saved, content, message):
    with pytest.raises(ValueError, match=message) as refusal:
        Report.from_file(saved(content))
    assert "cutline report" not in str(refusal.value)


@pytest.mark.parametrize(
    ("score", "positive", "negative", "is_given"),
    [
        ("prob_mid", "high", "mid", True),
        ("prob_mid", "mid", "high", False),
        ("P(not ill)", "ill", "not ill", True),
        ("P(not ill)", "not ill", "ill", False),
        ("proba_0", "1", "0", True),
        ("model_0", "1", "0", False),
        ("y_score", "n", "y", False),
        ("prob_1", "1", "-1", False),
        ("no_show_risk", "yes", "no", False),
    ],
)
def test_a_score_named_for_another_class_draws_a_caution(
    saved, score, positive, negative, is_given
):
    path = saved(f"label,{score}\n{positive},0.9\n{negative},0.1\n")
    report = Report.from_file(path, score=score, pos_label=positive)
    assert (f"is named for the class {negative!r}" in str(report.to_dict())) == is_given


def test_a_column_of_one_value_is_not_suggested_as_the_labels(saved, follow):
    _, found = follow(saved(table("level,sick,score", "INFO,{y},{s}")))
    assert found["auc"] == approx(AUC)


def test_confidence_in_the_predicted_class_is_not_taken_for_a_score(saved, follow):
    path = saved("actual,predicted,prediction\nno,no,0.9\nyes,yes,0.6\nno,yes,0.8\nyes,no,0.7\n")
    command, found = follow(path)
    assert command.endswith("--predicted predicted")
    assert (found["accuracy"], found["auc"]) == (0.5, None)
    assert Report.from_file(path, score="prediction").to_dict()["auc"] == 0


def test_a_pipelines_own_label_is_suggested_as_predicted(saved, follow):
    path = saved("label,score,gold\nno,0.9,no\nyes,0.6,yes\nyes,0.8,no\nno,0.7,yes\n")
    command, found = follow(path)
    assert command.endswith("--label gold --predicted label")
    assert found["accuracy"] == 0.5


def test_true_and_false_predictions_are_not_passed_over_for_an_age(saved, follow):
    path = saved("label,pred,age\nTrue,True,31\nFalse,True,47\nTrue,True,52\nFalse,False,40\n")
    assert follow(path)[1]["accuracy"] == 0.75


def test_high_scores_beside_a_cut_of_them_are_scores(saved):
    path = saved("actual,predicted,prob\nno,no,0.6\nyes,yes,0.9\nno,yes,0.8\nyes,no,0.7\n")
    assert Report.from_file(path).to_dict()["auc"] == 0.75
