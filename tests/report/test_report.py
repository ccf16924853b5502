import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from openpyxl import Workbook
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC

from cutline import Report, compare_auc, datasets
from cutline.cli import main
from cutline_report.reading.tables import file_bytes

Y = [1, 0, 1, 0, 0, 1, 0, 0]
S = [0.9, 0.5, 0.5, 0.25, 0.125, 0.35, 0.75, 0.05]
AUC = roc_auc_score(Y, S)


def table(header, row, end="\n"):
    """A file's text. `row` may use y, s, n, and the other spellings below."""
    lines = [
        row.format(
            y=y,
            s=s,
            n=n,
            n1=n + 1,
            comma=str(s).replace(".", ","),
            hundred=f"{100 * s:g}",
            guess=int(s >= 0.5),
            correct=(s >= 0.5) == y,
            flag=str(bool(y)).upper(),
            yes=[[" no", "No "], ["YES", "yes"]][y][n % 2],
            other=round(1 - s / 2, 3),
        )
        for n, (y, s) in enumerate(zip(Y, S, strict=True))
    ]
    return end.join([header] * bool(header) + lines) + end


CLEAN = table("label,score", "{y},{s}")
FORMS = {
    "clean": CLEAN,
    "pandas index": table(",y_true,y_prob", "{n},{y},{s}"),
    "R table": table('"truth" "p"', '"{n1}" {y} {s}'),
    "aligned": table("  label    score", "      {y}    {s}  "),
    "markdown": table("| label | score |\n|---|---:|", "| {y} | {s} |"),
    "tabs": table("label\tscore", "{y}\t{s}"),
    "semicolons": table("label;score", "{y};{comma}"),
    "quoted commas": table("label,score", '{y},"{comma}"'),
    "bare CR": table("label,score", "{y},{s}", "\r"),
    "no header": table("", "{s},{y}"),
    "no header, semicolons": table("", "{y};{comma}"),
    "no header, numbered": table("", "{n1},{flag},{s}"),
    "spaces": table(" Label , SCORE", "{y}, {s} "),
    "percent": table("label,score", "{y},{hundred}%"),
    "0 to 100": table("label,score", "{y},{hundred}"),
    "lookalikes": table("id,predicted_label,correct,default,p", "{n},{guess},{correct},{y},{s}"),
    "yes and no": table("actual,risk", "{yes},{s}"),
    "TRUE and FALSE": table("true,prob", "{flag},{s}"),
    "unknown names": table("krank,wert", "{y}.0,{s}"),
    "title": "Scores for each class, March 2026\n\n" + CLEAN,
    "empty rows": table("label,score", "{y},{s}\n,\n", "\r\n"),
    "totals": CLEAN + "\nTotal,3.425\n",
    "title with a number": "Risk scores, 2026\n" + CLEAN,
    "title over unknown names": "Risk scores, by class\n" + table("krank,wert", "{y},{s}"),
    "title over spaces": "Results of run 3\n" + table("label score", "{y} {s}"),
    "settings": "seed,42\nthreshold,0.5\n\n" + table("label,score", "{yes},{s}"),
    "settings named like columns": "label,sick\nscore,p\n\n" + table("id,sick,wert", "a,{y},{s}"),
    "a name that is also a class": table("true,p_1", "{flag},{s}"),
    "comments": "# rf, n = 9\n" + CLEAN.replace("0,0.25", "# fold 2\n0,0.25") + "# done, ok, go\n",
    "names like comments": table("name,label,score", "# {n},{y},{s}"),
    "NumPy": table("# label score", "{y:e} {s:e}"),
    "nameless pandas": table("0,1", "{y},{s}"),
    "label named like a score": table("high_risk,prob", "{y},{s}"),
    "model's label": table("sick,model_label,score", "{y},{guess},{s}"),
    "plus and minus": CLEAN.replace("\n1,", "\n+,").replace("\n0,", "\n-,"),
    "bare sums": CLEAN + "3,3.425\n",
    "bare means": CLEAN + "0.375,0.428\n",
    "formulas": CLEAN + "=SUM(A2:A9),=SUM(B2:B9)\n",
    "results below": CLEAN + "\nAUC,0.7\nPositives,3\n",
    "note below": CLEAN + "(8 rows)\n",
    "totals in German": table("id;label;score", "{n};{y};{comma}") + "Summe;3;3,425\n",
    "average as a value": table("grade,label,score", "g{n},{y},{s}").replace("g5", "average"),
    "trailing commas": table("label,score", "{y},{s},"),
    "a case named like a column": table("id,krank,wert", "a,{y},{s}").replace("a,", "p_1,", 1),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": table("prénom;label;score", "Zoë;{y};{comma}").encode("cp1252"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_result(saved, form):
    found = Report.from_file(saved(FORMS[form])).to_dict()
    assert (found["rows"], found["rows_left_out"], found["auc"]) == (8, 0, approx(AUC))
    assert found["scores"][0]["confusion"] == {"tp": 2, "fn": 1, "fp": 2, "tn": 3}


def test_workbook(tmp_path):
    book = Workbook()
    for row in [["Setting", "Value"], ["seed", 4], ["folds", 5]]:
        book.active.append(row)
    sheet = book.create_sheet("Prédictions")
    rows = [[None, bool(y), s] for y, s in zip(Y, S, strict=True)]
    for row in [["Results"], [], [None, "Label", "Score"], *rows, [], ["Total", 3, sum(S)]]:
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    found = Report.from_file(tmp_path / "a.xlsx").to_dict()
    assert (found["rows"], found["auc"], found["total_rows_ignored"]) == (8, approx(AUC), 1)
    book.copy_worksheet(sheet).title = "Other"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="--sheet: 'Prédictions', 'Other'"):
        Report.from_file(tmp_path / "a.xlsx")
    assert Report.from_file(tmp_path / "a.xlsx", sheet="other").to_dict()["auc"] == approx(AUC)


def test_missing_values_are_counted(saved):
    report = Report.from_file(saved(CLEAN.replace("score\n", "score\n1,NA\n") + ",0.3\n0,\n"))
    assert (report.to_dict()["rows"], report.to_dict()["auc"]) == (8, approx(AUC))
    for text in (str(report), report.to_html()):
        assert "left out for a missing value: 3." in text


@pytest.mark.parametrize("row", ["None,0.4", "-,0.4", "1,NAN", "1,-", "1,None"])
def test_other_words_for_missing(saved, row):
    found = Report.from_file(saved(table(f"sick,wert\n{row}", "{y},{s}")), pos_label=1).to_dict()
    assert (found["rows_left_out"], found["auc"]) == (1, approx(AUC))


def test_a_third_class_in_the_last_row_is_kept(saved):
    assert Report.from_file(saved(CLEAN + "2,0.6\n"), pos_label=1).to_dict()["rows"] == 9


def test_two_rows_are_enough(saved):
    assert Report.from_file(saved("1,0.9\n0,0.1\n")).to_dict()["auc"] == 1


def test_confidence_is_questioned(saved):
    assert "No score is under" in str(Report.from_file(saved(table("y,p", "{y},{other}"))))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (table("label,a,b", "{y},{s},{other}"), [], "--score: 'a', 'b'"),
        (table("label,prob,score", "{y},{s},{other}"), [], "--score: 'prob', 'score'"),
        (table("label,kg_score,albumin", "{y},{hundred},1{s}"), [], "'kg_score', 'albumin'"),
        (table("label,0,1", "{y},{other},{s}"), [], "--score: '0', '1'"),
        (table("a,b,score", "{y},{guess},{s}"), [], "--label: 'a', 'b'"),
        (table("sick,class,score", "{y},{guess},{s}"), [], "--label: 'class', 'sick'"),
        (table("high_risk,sex,p", "{y},{guess},{s}"), [], "--label: 'high_risk', 'sex'"),
        (table("y,model_a,model_b", "{y},{s},{hundred}"), [], "--score: 'model_a', 'model_b'"),
        (table("y,forest,svm", "{y},{s},-1{s}"), [], "--score: 'forest', 'svm'"),
        (table("correct,score", "{correct},{s}"), [], "No column clearly holds the true labels"),
        (table("label,score", "c{y},{s}"), [], "'c1', 'c0'.*--pos-label"),
        (CLEAN, ["--pos-label", "cat"], "'cat' is not among them"),
        (CLEAN, ["--score", "prob"], "No column is called 'prob'.*'label', 'score'"),
        (CLEAN, ["--sheet", "One"], "for workbooks"),
        (CLEAN.replace("0.25", "oops"), [], "Row 5 has the text 'oops'"),
        (CLEAN.replace("0.9", "oops"), [], "Row 2 has the text 'oops'"),
        (CLEAN.replace("0.25", "inf"), [], "Row 5 has an infinite"),
        (table("label,score", "{y},{comma}"), [], "Row 2 has more cells"),
        ("label;score\n1;1,250\n0;900\n0;3\n", [], "--decimal"),
        (table("label,score", "1,{s}"), [], "both classes"),
        ("label,score\n", [], "no rows"),
        ("", [], "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x81", [], "not a text file"),
        (CLEAN, ["-o", "predictions.csv"], "overwrite its own input"),
        (CLEAN, ["-o", "nowhere/report.html"], "folder that exists"),
    ],
)
def test_refusals_leave_nothing_behind(saved, monkeypatch, content, options, message):
    path = saved(content)
    before = path.read_bytes()
    monkeypatch.chdir(path.parent)
    with pytest.raises(SystemExit, match=message):
        main(["report", path.name, *options])
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


@pytest.mark.parametrize(("decimal", "auc"), [(".", 1), (",", 0)])
def test_the_decimal_sign_can_be_given(saved, decimal, auc):
    path = saved("label;score\n1;1,250\n0;900\n0;3\n")
    assert Report.from_file(path, decimal=decimal).to_dict()["auc"] == auc


def test_size_limits(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(file_bytes, "MOST_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 20_000)
    with pytest.raises(ValueError, match=r"unpacks to .* limit"):
        Report.from_file(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="limit"):
        Report.from_file(saved(CLEAN * 1000))


def test_json_and_comparison(saved, tmp_path, capsys):
    path = saved(table("name,label,a,b", "private{n},{y},{s},{other}"))
    main(["report", str(path), "--score=A", "--score=4", "--json", "-o", str(tmp_path / "r.html")])
    found = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (found["rows"], found["auc"]) == (8, approx(AUC))
    assert found["comparisons"][0]["p_value"] == approx(compare_auc(Y, S, np.negative(S)).p_value)
    cautions = " ".join(found["cautions"])
    for caution in ("Few positives", "b: The AUC is under 0.5", "always saying no"):
        assert caution in cautions
    assert "private" not in (tmp_path / "r.html").read_text("utf-8")


def test_hard_labels_and_calibration(saved):
    assert "hard labels" in str(Report.from_file(saved(table("label,pred", "{y},{guess}"))))
    for form, shown in (("clean", True), ("0 to 100", False)):
        page = Report.from_file(saved(FORMS[form])).to_html()
        assert ('data-figure="calibration"' in page) == shown


@pytest.mark.parametrize("model", [LogisticRegression(), LinearSVC()])
@pytest.mark.parametrize("rows", [slice(None), slice(50, None)])
def test_a_classifier_gives_the_right_column(model, rows):
    iris = datasets.load_iris()[rows]
    X, y = iris[["sepal_length", "sepal_width"]], iris.species
    model.fit(X, y)
    for species in model.classes_:
        assert Report.from_classifier(model, X, y, species).to_dict()["auc"] > 0.7
    with pytest.raises(ValueError, match="pos_label"):
        Report.from_classifier(model, X, y)
    with pytest.raises(ValueError, match="different indexes"):
        Report.from_classifier(model, X, y[::-1], "virginica")
    with pytest.raises(ValueError, match="fitted"):
        Report.from_classifier(type(model)(), X, y, "virginica")


def test_a_million_rows_in_ten_groups_make_a_page_under_1_mb(tmp_path):
    random = np.random.default_rng(0)
    y = random.random(10**6) < 0.1
    pd.DataFrame({"y": y, "p": random.beta(1 + y, 2), "g": np.arange(10**6) % 10}).to_csv(
        tmp_path / "big.csv", index=False
    )
    report = Report.from_file(tmp_path / "big.csv", group="g")
    assert report.to_dict()["rows"] == 10**6
    assert len(report.to_html().encode()) < 10**6
