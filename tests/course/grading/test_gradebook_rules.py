"""What an instructor is told of their gradebook. No work here can be run, so every mark is 0."""

import pytest
from classroom import rows

CANVAS = "Student,ID,Section,Week (8)\nPoints Possible,,,10\nAnn,101,A,{}\n"
ANN = {"ann_101_9001_week.ipynb": ""}


@pytest.fixture
def fill(homework):
    """Grades with this gradebook, and gives the one written for upload."""

    def run(gradebook, files=ANN):
        (homework.folder / "export.csv").write_text(gradebook, "utf-8")
        homework.grade(files, "--assignment", "week", "--gradebook", homework.folder / "export.csv")
        return (homework.out / "upload" / "export.csv").read_text("utf-8")

    return run


@pytest.mark.parametrize(
    ("before", "after", "remarks"),
    [
        ("", "0", []),
        ("0.00", "0", []),
        ("7", "0", ["Had another mark, now replaced (1): ann (101) from 7"]),
        ("EX", "EX", ["Excused, and left so (1): ann (101)"]),
    ],
)
def test_a_mark_that_was_there_is_remarked_on(fill, capsys, before, after, remarks):
    assert fill(CANVAS.format(before)) == CANVAS.format(after)
    said = capsys.readouterr().out.splitlines()
    assert "Filled the column “Week (8)”, out of 10." in said
    assert [line for line in said if "(1): " in line] == remarks


@pytest.mark.parametrize(
    ("gradebook", "message"),
    [
        ("", "is empty, or is not text"),
        (" \n\n", "is empty, or is not text"),
        ("Student,ID\0,Week (8)\n", "is empty, or is not text"),
        ("Name,Mark\nAnn,3\n", "is not a Canvas gradebook"),
        ("Student,ID,Week (8)\n", "is not a Canvas gradebook"),
    ],
)
def test_an_unusable_gradebook_is_refused(fill, gradebook, message):
    with pytest.raises(SystemExit, match=message):
        fill(gradebook)


def test_a_gradebook_needs_a_download_with_ids(fill):
    with pytest.raises(SystemExit, match="needs a download of Canvas, Moodle or Blackboard"):
        fill(CANVAS.format(""), {"ann/week.ipynb": "", "bob/week.ipynb": ""})


def test_moodles_maximum_may_be_its_last_column(fill):
    worksheet = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 11,Ann,In,{},5\n"
    files = {"Ann_11_assignsubmission_file/week.ipynb": ""}
    assert fill(worksheet.format(""), files) == worksheet.format(0)


@pytest.mark.parametrize(
    ("name", "words", "has_sheet"),
    [
        ("ann_101_9001_week.ipynb", "Upload to Canvas", True),
        ("anon_x7Yz2_9001_week.ipynb", "Anonymous ids match no row", False),
        ("Ann_11_assignsubmission_file/week.ipynb", "Moodle imports, add --gradebook", False),
    ],
)
def test_only_canvas_with_names_needs_no_gradebook(homework, capsys, name, words, has_sheet):
    homework.grade({name: ""}, "--assignment", "week")
    assert words in capsys.readouterr().out
    assert (homework.out / "upload" / "grades.csv").exists() == has_sheet


@pytest.mark.parametrize(("count", "ending"), [(40, "n39.txt."), (41, "n39.txt and 1 more.")])
def test_a_note_names_at_most_forty_files(homework, count, ending):
    files = {f"Ann_11_assignsubmission_file/n{n:02}.txt": "" for n in range(count)}
    homework.grade(files, "--assignment", "week")
    assert rows(homework.out)[0]["note"].endswith(ending)


@pytest.mark.parametrize(("second", "is_named"), [("week", False), ("essay", True)])
def test_the_summary_names_assignments_only_if_there_are_several(homework, second, is_named):
    homework.grade({"ann/week.ipynb": "", f"bob/{second}.ipynb": ""})
    summary = (homework.out / "summary.html").read_text("utf-8")
    assert ("<small>week</small>" in summary) == is_named
