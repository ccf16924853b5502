import shutil

import nbformat
import pytest
from classroom import cell, hand_in, rows, solved
from project import FIRST_RELEASE, SECOND_RELEASE, all_text

from cutline.cli import main

pytestmark = pytest.mark.slow


def test_the_first_releases_student_notebooks_get_full_marks(tmp_path):
    shutil.copytree(FIRST_RELEASE / "handed_in", tmp_path / "class" / "ann")
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out")])
    table = rows(tmp_path / "out")
    assert list(table[0])[:5] == ["student", "assignment", "score", "max_score", "note"]
    assert [list(row.values())[:5] for row in table] == [
        ["ann", path.stem, "4", "4", ""] for path in sorted(FIRST_RELEASE.glob("handed_in/*"))
    ]


def test_the_first_releases_course_builds_and_grades(tmp_path):
    course = shutil.copytree(FIRST_RELEASE / "course", tmp_path / "course")
    main(["build", str(course)])
    site = course / "_build" / "html"
    assert 'data-figure="population"' in all_text(site / "slides")
    page = (site / "notebooks/exercises/05-rare-events.html").read_text("utf-8")
    assert page.count('data-figure="exercise"') == 3
    assert "def reference" not in all_text(site / "notebooks")

    stock, own = sorted(course.glob("notebooks/exercises/*"))
    head = "def miss_rate(tp, fn):\n    return "
    memorised = "{(6, 7): 7 / 13, (1, 3): 0.75, (4, 0): 0}.get((tp, fn), float('nan'))"
    for student, master, work in [
        ("ann", stock, solved(stock)),
        ("ann", own, solved(own)),
        ("bob", own, solved(own, miss_rate=head + "tp / (tp + fn)")),
        ("cat", own, solved(own, miss_rate=head + memorised)),
    ]:
        hand_in(tmp_path / "class" / student / master.name, work)
    out = tmp_path / "out"
    main(["grade", str(tmp_path / "class"), "--course", str(course), "--out", str(out)])
    assert [row["score"] for row in rows(out)] == ["4", "2", "0", "0", "0", "0"]
    assert "That is the share found." in (out / "feedback" / "bob.html").read_text("utf-8")


def test_the_second_releases_student_notebooks_keep_their_marks(tmp_path):
    shutil.copytree(SECOND_RELEASE / "handed_in", tmp_path / "class" / "ann")
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out")])
    *chapters, project = rows(tmp_path / "out")
    assert [(row["score"], row["max_score"], row["note"]) for row in chapters] == [
        ("4", "4", "")
    ] * 16
    assert (project["score"], project["max_score"], project["waiting"]) == ("12", "24", "12")


@pytest.fixture
def second_course(tmp_path):
    return shutil.copytree(SECOND_RELEASE / "course", tmp_path / "course")


def test_the_second_releases_course_builds(second_course):
    main(["build", str(second_course)])
    site = second_course / "_build" / "html"
    assert 'data-figure="population"' in all_text(site / "slides")
    page = (site / "notebooks/exercises/homework.html").read_text("utf-8")
    assert '"storeAs":"homework/miss_rate"' in page
    assert '<a href="counts.csv" download>' in page
    assert (site / "notebooks/exercises/counts.csv").exists()
    assert not list(site.rglob("hidden.txt"))


def test_released_marks_by_hand_give_the_released_grades(second_course, tmp_path, capsys):
    out = shutil.copytree(SECOND_RELEASE / "marks", tmp_path / "marks")
    handed_in = SECOND_RELEASE / "class"
    main(["grade", str(handed_in), "--course", str(second_course), "--out", str(out)])
    assert rows(out) == rows(SECOND_RELEASE / "marks")
    assert (out / "by-hand.csv").read_bytes() == (SECOND_RELEASE / "marks/by-hand.csv").read_bytes()
    assert "Clear, and brief." in (out / "feedback" / "ann.html").read_text("utf-8")
    assert "has changed" not in capsys.readouterr().out


@pytest.mark.parametrize(("student", "right"), [("ann", 3), ("bob", 2)])
def test_a_released_handout_is_checked_by_its_own_keys(student, right, capsys, monkeypatch):
    monkeypatch.chdir(SECOND_RELEASE / "handout")
    names = {}
    for own in nbformat.read(SECOND_RELEASE / "class" / student / "homework.ipynb", 4).cells:
        if own.cell_type == "code":
            exec(own.source, names)
    assert capsys.readouterr().out.count("Right: ") == right


def test_a_released_handout_is_replaced_only_while_it_is_blank(second_course, tmp_path):
    out = shutil.copytree(SECOND_RELEASE / "handout", tmp_path / "handout")
    master = second_course / "notebooks/exercises/homework.ipynb"
    master.write_text(master.read_text("utf-8").replace("# Homework", "# Week one"), "utf-8")
    release = ["release", "--course", str(second_course), "--assignment", "homework", "--out"]
    main([*release, str(out)])
    assert "# Week one" in (out / "homework.ipynb").read_text("utf-8")

    started = nbformat.read(SECOND_RELEASE / "handout" / "homework.ipynb", 4)
    cell(started, "why").source = "My own words."
    hand_in(out / "homework.ipynb", started)
    with pytest.raises(SystemExit, match="would be overwritten"):
        main([*release, str(out)])
