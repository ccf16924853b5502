import shutil

import pytest
from classroom import hand_in, rows, solved
from project import RELEASED, all_text

from cutline.cli import main

pytestmark = pytest.mark.slow


def test_released_student_notebooks_get_full_marks(tmp_path):
    shutil.copytree(RELEASED / "handed_in", tmp_path / "class" / "ann")
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out")])
    table = rows(tmp_path / "out")
    assert list(table[0])[:5] == ["student", "assignment", "score", "max_score", "note"]
    assert [list(row.values())[:5] for row in table] == [
        ["ann", path.stem, "4", "4", ""] for path in sorted(RELEASED.glob("handed_in/*"))
    ]


def test_a_released_course_builds_and_grades(tmp_path):
    course = shutil.copytree(RELEASED / "course", tmp_path / "course")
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
