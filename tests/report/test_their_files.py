"""Formats, a second file of labels, and files that invite a wrong guess."""

import gzip
import json
import os
import re
import shlex
import subprocess
import sys
import threading
from pathlib import Path

import pandas as pd
import pytest
from openpyxl import Workbook
from pytest import approx
from report.test_report import AUC, CLEAN, S, Y, table

from cutline import Report
from cutline.cli import main

FRAME = pd.DataFrame({"label": Y, "score": S, "tags": [["a"]] * 8})
LINES = FRAME.to_json(orient="records", lines=True)
GRADES = [f"grade {9 - n}" for n in range(7)]
ESSAY = '"Yes; no | maybe, so.\nA ""second"" line, 2' + " word" * 40_000 + '"'
READ = {
    "parquet": FRAME.to_parquet(),
    "ordered categories": FRAME.assign(
        score=pd.Categorical.from_codes(pd.factorize(FRAME.score, sort=True)[0], GRADES, True)
    ).to_parquet(),
    "JSON Lines": LINES,
    "JSON Lines from Windows": f"{LINES}\n".replace("\n", "\r\n").encode("utf-16"),
    "indented JSON": FRAME.to_json(orient="records", indent=2),
    "JSON columns": json.dumps(FRAME.to_dict("list")),
    "pandas' JSON": FRAME.to_json(),
    "nested JSON": table("", '{{"label": {y}, "model": {{"score": {s}}}}}'),
    "gzipped": gzip.compress(CLEAN.encode()),
    "gzipped JSON Lines": gzip.compress(LINES.encode()),
    "long text": table("text,label,score", "TEXT,{y},{s}").replace("TEXT", ESSAY),
    "quotes within": table("text\tlabel\tscore", '"Good" on a 5" screen\t{y}\t{s}'),
    "a known name among rivals": table("label,score,forest", "{y},{s},{other}"),
    "a score word": table("label,age,risk_index,bmi", "{y},3{n},{s},2{other}"),
    "JSON by rows": FRAME.to_json(orient="split"),
    "JSON with a schema": FRAME.to_json(orient="table"),
    "JSON lists": FRAME[["label", "score"]].to_json(orient="values", indent=2),
    "notes left off": table("label,score,note", "{y},{s}").replace("0.25", "0.25,odd"),
    "a count below": table("id,label,score", "p{n},{y},{s}") + "Count,8,8\nAverage,0.38,0.43\n",
    "labels called group": table("Group,score", "{y},{s}"),
    "deciles": table("recid,decile_score", "{y},{hundred}"),
    "preds": table("id,fare,label,preds", "{n},7{other},{y},{s}"),
    "a column twice": table("label,risk_score,risk_score", "{y},{s},{s}"),
}


@pytest.mark.parametrize("form", READ)
def test_each_gives_the_clean_result(saved, form):
    found = Report.from_file(saved(READ[form])).to_dict()
    assert (found["rows"], found["rows_left_out"], found["auc"]) == (8, 0, approx(AUC))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="Windows has no such pipes.")
def test_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[CLEAN]).start()
    assert Report.from_file(pipe).to_dict()["auc"] == approx(AUC)


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_a_stray_cell_far_away_costs_little(tmp_path):
    book = Workbook()
    for row in [["label", "score"], *zip(Y, S, strict=True)]:
        book.active.append(row)
    book.active["Z1048576"] = " "
    book.save(path := tmp_path / "a.xlsx")
    # A process of its own, since its peak counts what a compiled reader takes.
    code = """import cutline, pathlib, sys
print(cutline.Report.from_file(sys.argv[1]).to_dict()["auc"])
print(pathlib.Path("/proc/self/status").read_text())"""
    said = subprocess.check_output([sys.executable, "-c", code, path], text=True)
    assert float(said.split()[0]) == approx(AUC)
    assert int(re.search(r"VmHWM:\s+(\d+) kB", said)[1]) < 400_000


@pytest.mark.parametrize(
    ("content", "rows", "left_out"),
    [
        (table("patient,label,score\nP001,yes,", "P{n},{yes},{s}"), 8, 1),
        (CLEAN + "#VALUE!,0.3\n#DIV/0!,0.9\nNA,NA\n", 8, 3),
        (CLEAN + "average,0.3\naverage,0.43\n", 10, 0),
        (CLEAN + "mean,0.9\n", 9, 0),
        (CLEAN + "\nTRUE,0.9\nFALSE,0.2\n", 10, 0),
        (table("name,label,score", "n{n},{y},{s}") + "Total,1,0.7\n", 9, 0),
    ],
)
def test_no_row_goes_missing(saved, content, rows, left_out):
    found = Report.from_file(saved(content), pos_label=1).to_dict()
    assert (found["rows"], found["rows_left_out"], found["total_rows_ignored"]) == (
        rows,
        left_out,
        0,
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            table("t\tlabel\tscore", "t{n}\t{y}\t{s}").replace("t1", '"a').replace("t5", '5" b'),
            "Row 3 opens",
        ),
        (table("t,label,score", "t{n},{y},{s}").replace("t1", '"a'), "Row 3 opens"),
        (
            table("id,label,score,age", "p{n},{y},{s},30").replace("0.25,", ""),
            "Row 5 has fewer cells",
        ),
        (table("id,label,score,age", "p{n},{y},{s},30") + "b,1,44\nc,0,52\n", "Row 10 has fewer"),
        (FRAME.to_parquet()[:-9], "cut short"),
        (LINES.replace("0.25,", "0.25"), "Line 4 is not"),
        (gzip.compress(CLEAN.encode())[:-9], "cut short"),
    ],
)
def test_a_broken_row_is_named(saved, content, message):
    with pytest.raises(ValueError, match=message):
        Report.from_file(saved(content))


@pytest.mark.parametrize(
    ("content", "asks"),
    [
        (table("is_match,same_city,score", "{y},{guess},{s}"), "--label"),
        (table("survived,first_class,prob", "{y},{guess},{s}"), "--label"),
        (table("Purchase,Label,Score", "{y},{guess},{other}"), "confidence in a predicted class"),
        (table("group,sex,score", "{y},{guess},{s}"), "--label"),
        (table("label,loss,model_a", "{y},{other},{n}0"), "--score"),
        (table("label,pred_std,mean", "{y},{other},{s}"), "--score"),
        (table("label,score,score", "{y},{s},{other}"), "'column 2', 'column 3'"),
        ("label;score\n1;1.264\n0;896\n0;1.100\n", "--decimal"),
        (table("true_label,predicted_label,predicted_idx", "c{y},c{guess},{guess}"), "--predicted"),
        (table("label,my forest,svm", "{y},{s},{other}"), "--score 'my forest'"),
    ],
)
def test_it_asks_with_a_command_that_works(saved, monkeypatch, content, asks):
    monkeypatch.chdir(saved(content, "my file.csv").parent)
    with pytest.raises(SystemExit, match=re.escape(asks)) as stop:
        main(["report", "my file.csv"])
    main(shlex.split(str(stop.value).splitlines()[-1])[1:])
    assert "Report on my file.csv" in Path("report.html").read_text("utf-8")


def test_confidence_among_three_classes_is_questioned(saved):
    report = Report.from_file(saved("y,p\n1,0.9\n2,0.44\n3,0.8\n1,0.6\n"), pos_label=1)
    assert "confidence in the predicted class" in str(report)


def test_a_delimiter_can_be_given(saved):
    path = saved(CLEAN.replace(",", ":"))
    assert Report.from_file(path, delimiter=":").to_dict()["auc"] == approx(AUC)


def test_labels_from_a_second_file(saved):
    scores = saved(table("id,label,prob", "0{n},{guess},{s}") + "099,1,0.5\n")
    head, *lines = table("id,label", "0{n},{y}").splitlines()
    truth = saved("\n".join([head, "99,1", "100,0", *lines[::-1]]), "truth.csv")
    report = Report.from_file(scores, truth=truth, id="id")
    found = report.to_dict()
    assert (found["rows"], found["auc"], found["rows_left_out"]) == (8, approx(AUC), 1)
    assert (found["ids_without_truth"], found["ids_without_prediction"]) == (1, 2)
    with pytest.raises(ValueError, match="its own input"):
        report.save(truth)
    with pytest.raises(ValueError, match="repeats the id '07', in rows 2 and 10"):
        Report.from_file(
            scores, truth=saved("\n".join([head, lines[-1], *lines]), "t.csv"), id="id"
        )


@pytest.mark.parametrize("title", ["# great day", "1917"])
def test_every_row_of_an_all_text_file_is_a_case(saved, title):
    rows = ["title,genre,guess", "w,a,a", "x,b,b", f"{title},a,b", "y,b,b", "z,a,a"]
    found = Report.from_file(saved("\n".join(rows)), label="2", predicted="3").to_dict()
    assert (found["rows"], found["accuracy"]) == (5, 0.8)


def test_classes_that_only_look_alike_stay_apart(saved):
    path = saved("label,pred\nN,N\nF,N\nT,T\nT,X\n")
    report = Report.from_file(path, predicted="pred")
    assert report.to_dict()["accuracy"] == 0.5 and "No true label is 'X'" in str(report)
    path = saved("label,score\nN,0.1\nF,0.9\nT,0.2\n")
    assert Report.from_file(path, pos_label="F").to_dict()["positives"] == 1


@pytest.mark.parametrize("kind", ["float32", "Float32"])
def test_a_narrow_float_reaches_the_threshold_that_it_equals(saved, kind):
    frame = pd.DataFrame({"label": [1, 0], "score": pd.array([0.7, 0.1], kind)})
    found = Report.from_file(saved(frame.to_parquet()), threshold=0.7).to_dict()
    assert found["scores"][0]["confusion"]["tp"] == 1
