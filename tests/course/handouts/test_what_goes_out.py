"""Students get a file only if they can read its whole path, and a solution only if it is shown."""

import random
import shutil

import nbformat
import pytest
from classroom import write_master
from project import SECOND_RELEASE, all_text

from cutline.cli import main
from cutline_course.handouts.data_files import named_files

FILES = [
    *("data/secret.csv", "answers/1.csv", "private/key.csv", "Private/deep/key.csv", "notes"),
    *("a.csv", "my a.csv", "data/a.csv", "data (1).csv", "é.csv", "a.csv.gz", "reference.py"),
    *("kit/__init__.py", "kit/plots.py", "kit/style.py", "kit/solutions.py", "private/peek.py"),
]
EXERCISE = "from cutline.exercises import exercise\n@exercise(cases=[(1,)])\ndef f(x): return x"


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "notebooks" / "exercises"
    for name in FILES:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"# {len(name)} {name[::-1]}", "utf-8")
    (folder / "kit" / "plots.py").write_text("from . import style")
    (folder / "shortcut.csv").symlink_to(folder / "private" / "key.csv")
    return folder


def named(folder, text, kind="code"):
    cell = getattr(nbformat.v4, f"new_{kind}_cell")(text)
    files = named_files(nbformat.v4.new_notebook(cells=[cell]), folder)
    return sorted(file.relative_to(folder).as_posix() for file in files)


def release(folder, *options):
    course, out = folder.parents[1], folder.parents[1] / "out"
    main(["release", "--course", str(course), "--out", str(out), *options])
    return out


@pytest.mark.parametrize(
    ("text", "kind", "files"),
    [
        ('pd.read_csv("data/a.csv")', "code", ["data/a.csv"]),
        ("open('./a.csv')", "code", ["a.csv"]),
        ('open("my a.csv")', "code", ["my a.csv"]),
        ('open("data (1).csv"), "é.csv"', "code", ["data (1).csv", "é.csv"]),
        ('open("a.csv.gz")', "code", ["a.csv.gz"]),
        ('open("./notes")', "code", ["notes"]),
        ("from kit import plots", "code", ["kit/__init__.py", "kit/plots.py", "kit/style.py"]),
        ("It isn't in data/a.csv. It's in a.csv.", "markdown", ["a.csv", "data/a.csv"]),
        ("[This](my%20a.csv) and `data (1).csv`", "markdown", ["data (1).csv", "my a.csv"]),
        ('open("private/key.csv"), "Private/deep/key.csv", "shortcut.csv"', "code", []),
        ("import private.peek", "code", []),
        ("Read the notes, and check your answers and data.", "markdown", []),
    ],
)
def test_what_a_cell_names(folder, text, kind, files):
    assert named(folder, text, kind) == files


def test_no_text_short_of_a_whole_path_names_a_file(folder):
    pieces = ["data", "answers", "*", "**", "/", ".csv", "{x:.1f}", "s", "{name}", ".", "?", "[a]"]
    chance = random.Random(0)
    for _ in range(500):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 4)))
        assert named(folder, f'load()[f"{text}"] + f"{{folder}}/a.csv" + f"{{n}}a.csv"') == [], text


def test_a_module_that_only_the_solution_imports_stays_back_with_its_line(folder):
    (folder / "reference.py").write_text("def twice(x): return 2 * x")
    solution = "import math\nfrom reference import twice\n" + EXERCISE.replace(
        "return x", "return twice(math.floor(x))"
    )
    write_master(folder / "homework.ipynb", solution)
    out = release(folder)
    assert [path.name for path in out.iterdir()] == ["homework.ipynb"]
    assert "reference" not in all_text(out)
    assert "import math" in all_text(out)


def test_a_file_that_becomes_private_is_removed_unless_someone_changed_it(folder, capsys):
    write_master(folder / "homework.ipynb", "'a.csv', 'data/a.csv', 'é.csv'", EXERCISE)
    out = release(folder)
    (out / "é.csv").write_text("my own work")
    (out / "mine.csv").write_bytes((out / "a.csv").read_bytes())
    (folder / "a.csv").unlink()
    write_master(folder / "homework.ipynb", EXERCISE)
    release(folder)
    assert sorted(path.name for path in out.rglob("*.csv")) == ["mine.csv", "é.csv"]
    assert "é.csv is still there" in capsys.readouterr().out


def test_a_file_that_another_handout_needs_stays(folder):
    for name in ("one", "two"):
        write_master(folder / f"{name}.ipynb", "'a.csv'", EXERCISE)
    out = release(folder)
    write_master(folder / "one.ipynb", EXERCISE)
    release(folder, "--assignment", "one")
    assert (out / "a.csv").exists()


def test_a_file_is_removed_from_a_handout_of_an_earlier_release(tmp_path):
    shutil.copytree(SECOND_RELEASE / "course", tmp_path, dirs_exist_ok=True)
    out = shutil.copytree(SECOND_RELEASE / "handout", tmp_path / "out")
    folder = tmp_path / "notebooks" / "exercises"
    (folder / "private").mkdir()
    (folder / "counts.csv").rename(folder / "private" / "counts.csv")
    master = folder / "homework.ipynb"
    master.write_text(master.read_text("utf-8").replace("counts.csv", "private/counts.csv"))
    release(folder, "--assignment", "homework")
    assert [path.name for path in out.iterdir()] == ["homework.ipynb"]


def with_prose(path, prose):
    notebook = nbformat.read(write_master(path, EXERCISE), 4)
    notebook.cells[0].source += f"\n\n{prose}"
    nbformat.write(notebook, path)


def test_a_link_to_a_chapter_that_is_not_handed_out_is_plain_text(folder):
    write_master(folder.parent / "spam.ipynb")
    with_prose(folder / "homework.ipynb", "See [spam](../spam.ipynb) and [it](private/key.csv).")
    toc = "root: notebooks/spam\nchapters: [{file: notebooks/exercises/homework}]"
    (folder.parents[1] / "_toc.yml").write_text(toc)
    assert "See spam and it." in all_text(release(folder))


def test_model_answers_are_hidden_for_one_master_and_shown_for_the_rest(folder):
    drop_downs = (
        "<details><summary>Hint</summary>Count.</details>\n<details open>Because.</details>"
    )
    for name in ("practice", "exam"):
        with_prose(folder / f"{name}.ipynb", drop_downs)
    (folder.parents[1] / "_config.yml").write_text("sphinx: {config: {hide_solutions: [exam]}}")
    out = release(folder)
    practice, exam = ((out / f"{name}.ipynb").read_text() for name in ("practice", "exam"))
    assert "Because." in practice
    assert "Because." not in exam
    assert "Count." in exam


@pytest.mark.parametrize(
    "config",
    [
        "sphinx: {config: {hide_solutions: [exma]}}",
        "sphinx: {config: {hide_solutions: exam}}",
        "sphinx: {hide_solutions: [exam]}",
        "hide_solutions: [exam]",
    ],
)
def test_a_slip_in_hiding_solutions_is_refused(folder, config):
    write_master(folder / "exam.ipynb", EXERCISE)
    (folder.parents[1] / "_config.yml").write_text(config)
    with pytest.raises(SystemExit, match="hide_solutions"):
        release(folder)
