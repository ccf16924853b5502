"""Every released flag exists, and does what it did."""

import inspect
import json
import re
import shutil
from pathlib import Path
from pkgutil import resolve_name
from zipfile import ZipFile

import pandas as pd
import pytest
from project import CHAPTERS, MASTERS, ROOT, SECOND_RELEASE

from cutline.cli import main

FLAGS = json.loads((SECOND_RELEASE / "flags.json").read_text("utf-8"))
FLAG = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")  # -o, --pos-label
COURSE = SECOND_RELEASE / "course"
HOMEWORK = COURSE / "notebooks" / "exercises" / "homework.ipynb"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


@pytest.mark.parametrize("command", FLAGS)
def test_every_released_flag_is_offered(command, capsys):
    with pytest.raises(SystemExit) as stop:
        main([command, "--help"])
    # An option's line starts with its flags. Two spaces part them from its description.
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  -")]
    offered = {flag for line in lines for flag in FLAG.findall(line.split("  ")[1])}
    assert stop.value.code == 0
    assert offered >= set(FLAGS[command])


@pytest.fixture
def received(monkeypatch):
    """Runs a command with a slow function replaced, and gives that function's arguments by name."""

    def run(function, arguments):
        signature, calls = inspect.signature(resolve_name(function)), []

        def record(*given, **named):
            call = signature.bind(*given, **named)
            call.apply_defaults()
            calls.append(call.arguments)
            return Path("site")

        monkeypatch.setattr(function, record)
        main(arguments)
        [call] = calls
        return call

    return run


SITE_DEFAULTS = {"course": Path(), "solutions": True, "pyodide": None}
SITE_OPTIONS = [
    ("", {}),
    ("mine", {"course": Path("mine")}),
    ("--no-solutions", {"solutions": False}),
    ("--pyodide python", {"pyodide": Path("python")}),
]


@pytest.mark.parametrize(("options", "changed"), SITE_OPTIONS)
def test_what_build_is_asked_for(received, options, changed):
    call = received("cutline_course.site.build.build", ["build", *options.split()])
    assert call == SITE_DEFAULTS | changed


@pytest.mark.parametrize(("options", "changed"), [*SITE_OPTIONS, ("--port 0", {"port": 0})])
def test_what_serve_is_asked_for(received, options, changed):
    call = received("cutline_course.site.serving.serve", ["serve", *options.split()])
    assert call == SITE_DEFAULTS | {"port": 8000} | changed


@pytest.mark.parametrize(
    ("options", "changed"),
    [
        ([], {}),
        (["--timeout", "1.5"], {"timeout": 1.5}),
        (["--course", str(COURSE)], {"course": COURSE}),
        (["--assignment", MASTERS[1].stem], {"only": MASTERS[1]}),
        (
            ["--course", str(COURSE), "--assignment", "homework"],
            {"course": COURSE, "only": HOMEWORK},
        ),
        (["--gradebook", "export.csv"], {"gradebook": Path("export.csv")}),
        (
            ["--gradebook", "export.csv", "--column", "Week 1"],
            {"gradebook": Path("export.csv"), "column": "Week 1"},
        ),
    ],
)
def test_what_grade_is_asked_for(received, options, changed):
    arguments = ["grade", "class.zip", "--out", "marks", *options]
    call = received("cutline_course.grading.classwork.grade_class", arguments)
    defaults = {"course": ROOT, "timeout": 30, "only": None, "gradebook": None, "column": None}
    assert call == {"source": Path("class.zip"), "out": Path("marks")} | defaults | changed


def test_init_copies_the_course():
    main(["init", "mine"])
    assert names_in("mine") == ["LICENSE.md", "_config.yml", "_toc.yml", "book", "notebooks"]
    for notebook in CHAPTERS + MASTERS:
        assert ("mine" / notebook.relative_to(ROOT)).read_bytes() == notebook.read_bytes()


def release(*options):
    main(["release", "--out", "out", *options])
    return names_in("out")


def test_release_takes_the_stock_course_outside_any_other():
    assert release("--assignment", MASTERS[0].stem) == [MASTERS[0].name]


def test_release_takes_the_course_that_it_is_run_in():
    shutil.copytree(COURSE, Path(), dirs_exist_ok=True)
    assert release() == ["05-rare-events.ipynb", "counts.csv", "homework.ipynb"]


def release_homework(*options):
    return release("--course", str(COURSE), "--assignment", "homework", *options)


def test_release_gives_students_no_solution_and_no_hidden_file():
    assert release_homework() == ["counts.csv", "homework.ipynb"]
    handout = Path("out/homework.ipynb").read_text("utf-8")
    assert "YOUR CODE HERE" in handout
    assert "BEGIN SOLUTION" not in handout


def test_release_for_nbgrader_keeps_the_solutions_and_the_hidden_file():
    assert release_homework("--nbgrader") == ["counts.csv", "hidden.txt", "homework.ipynb"]
    assert "BEGIN SOLUTION" in Path("out/homework.ipynb").read_text("utf-8")


def test_release_for_gradescope_packs_an_autograder():
    assert release_homework("--gradescope") == ["homework-autograder.zip"]
    with ZipFile("out/homework-autograder.zip") as packed:
        assert {"setup.sh", "run_autograder"} <= set(packed.namelist())
        assert packed.read("course/notebooks/exercises/homework.ipynb") == HOMEWORK.read_bytes()


# Of the nine pairs of a positive and a negative, `score` puts eight in order and `rival` none.
ROWS = pd.DataFrame(
    {
        "case": [*"abcdef"],
        "label": [1, 1, 1, 0, 0, 0],
        "score": [0.9, 0.8, 0.4, 0.6, 0.3, 0.1],
        "later": ["ill", "well", "well", "well", "well", "ill"],
        "rival": [10, 20, 30, 40, 50, 60],
        "guess": [1, 0, 0, 0, 0, 1],
        "site": ["north", "south", "south", "north", "north", "south"],
        "count": [1, 1, 2, 1, 1, 1],
    }
)


@pytest.fixture
def report(capsys):
    """Runs `cutline report` with --json, beside a file rows.csv, and gives what it printed."""
    ROWS.to_csv("rows.csv", index=False)

    def run(line):
        main(["report", *line.split(), "--json"])
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    ("options", "auc"),
    [
        ("--label label --score score", 8 / 9),
        ("--label label --score rival", 0),
        ("--label label --score score --pos-label 0", 1 / 9),
        ("--label later --score score --pos-label ill", 4 / 8),
        ("--label label --score score --weight count", 10 / 12),
    ],
)
def test_the_columns_named_are_the_ones_reported(report, options, auc):
    assert report(f"rows.csv {options}")["auc"] == pytest.approx(auc)


def test_each_score_given_is_reported(report):
    found = report("rows.csv --label label --score score --score rival")
    assert [score["name"] for score in found["scores"]] == ["score", "rival"]


@pytest.mark.parametrize(("option", "tp", "fp"), [("", 2, 1), ("--threshold 0.2", 3, 2)])
def test_a_report_counts_at_the_threshold(report, option, tp, fp):
    [score] = report(f"rows.csv --label label --score score {option}")["scores"]
    assert score["confusion"] == {"tp": tp, "fn": 3 - tp, "fp": fp, "tn": 3 - fp}


def test_a_report_compares_the_groups(report):
    [score] = report("rows.csv --label label --score score --group site")["scores"]
    assert {group["name"]: group["positives"] for group in score["groups"]} == {
        "north": 1,
        "south": 2,
    }


def test_every_where_narrows_the_rows(report):
    line = "rows.csv --label label --score score --where site=south"
    assert report(line)["rows"] == 3
    assert report(f"{line} --where count=1")["rows"] == 2


def test_a_report_on_predicted_classes(report):
    assert report("rows.csv --label label --predicted guess")["matrix"] == [[2, 1], [2, 1]]


def test_a_report_joins_the_truth_by_its_id(report):
    ROWS[["case", "score"]].to_csv("scores.csv", index=False)
    ROWS[["case", "label"]][::-1].to_csv("truth.csv", index=False)
    assert report("scores.csv --truth truth.csv --id case")["auc"] == pytest.approx(8 / 9)


def test_a_report_splits_at_the_delimiter(report):
    ROWS[["label", "score"]].to_csv("odd.txt", index=False, sep="x")
    assert report("odd.txt --delimiter x")["auc"] == pytest.approx(8 / 9)


@pytest.mark.parametrize(("sheet", "rows"), [("All", 6), ("Some", 4)])
def test_a_report_reads_the_sheet(report, sheet, rows):
    with pd.ExcelWriter("book.xlsx") as book:
        ROWS[["label", "score"]].to_excel(book, sheet_name="All", index=False)
        ROWS[["label", "score"]][:4].to_excel(book, sheet_name="Some", index=False)
    assert report(f"book.xlsx --sheet {sheet}")["rows"] == rows


@pytest.mark.parametrize(("sign", "highest"), [(".", 1250), (",", 900)])
def test_a_report_reads_numbers_by_the_decimal_sign(report, sign, highest):
    Path("unclear.csv").write_text("label;score\n1;1,250\n0;900\n0;3\n")
    assert report(f"unclear.csv --decimal {sign}")["scores"][0]["highest"] == highest


@pytest.mark.parametrize(
    ("option", "page"), [("", "report.html"), ("-o a.html", "a.html"), ("--out b.html", "b.html")]
)
def test_a_report_writes_its_page_and_prints_a_summary(option, page, capsys):
    ROWS[["label", "score"]].to_csv("rows.csv", index=False)
    main(["report", "rows.csv", *option.split()])
    assert names_in(".") == [page, "rows.csv"]
    assert "Report on rows.csv" in Path(page).read_text("utf-8")
    said = capsys.readouterr().out
    assert "0.889" in said
    assert said.endswith(f"Wrote {page}\n")
