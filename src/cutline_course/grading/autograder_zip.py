"""A Gradescope autograder: the zip to upload, and the program that its script runs.

python -m cutline_course.grading.autograder_zip ROOT
"""

import json
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cutline_course.grading.archives import open_zips
from cutline_course.grading.classwork import mark_all
from cutline_course.grading.marks import Mark
from cutline_course.grading.matching import Matcher
from cutline_course.grading.submissions import HandedIn, Student, Submission, files_under
from cutline_course.grading.working_folder import private_files
from cutline_course.grading.written import is_written
from cutline_course.handouts.own_wheel import write_wheel
from cutline_course.masters.assignment import read_assignment
from cutline_course.sources.folders import find_masters
from cutline_course.sources.notebooks import grade_id

SCRIPTS = Path(__file__).with_name("autograder_scripts")
EXECUTABLE = 0o100755 << 16
SECONDS_A_CELL = 30


def write_autograder(master: Path, out: Path) -> Path:
    read_assignment(master)  # A broken master is better found here than on Gradescope.
    course, target = master.parents[2], out / f"{master.stem}-autograder.zip"
    chapter = [path for path in [course / "notebooks" / master.name] if path.exists()]
    out.mkdir(parents=True, exist_ok=True)
    with ZipFile(target, "w", ZIP_DEFLATED) as packed, tempfile.TemporaryDirectory() as scratch:
        for script in sorted(SCRIPTS.iterdir()):
            entry = ZipInfo(script.name)
            entry.external_attr = EXECUTABLE
            entry.create_system = 3  # Unix's modes, even on Windows.
            packed.writestr(entry, script.read_text("utf-8"))
        wheel = write_wheel(Path(scratch), solutions=True)
        packed.write(wheel, wheel.name)
        for file in [master, *chapter, *private_files(master)]:
            packed.write(file, f"course/{file.relative_to(course).as_posix()}")
    return target


def run_autograder(root: Path) -> None:
    course, folder = root / "source" / "course", root / "submission"
    [master] = find_masters(course)
    assignment = read_assignment(master)
    own = Submission(Student(""), [HandedIn(name, folder / name) for name in files_under(folder)])
    with tempfile.TemporaryDirectory() as scratch:
        open_zips(own, Path(scratch))
        work = Matcher(course, master).sort(own)
        [row] = mark_all([own], [work], [assignment], Path(scratch), SECONDS_A_CELL)
    # Gradescope's own rubric marks the written answers.
    written = {grade_id(cell) for cell in assignment.master.cells if is_written(cell)}
    automatic = [mark for mark in row.result.marks if mark.exercise not in written]
    results = {"output": " ".join(row.result.notes), "tests": list(map(_test, automatic))}
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results), "utf-8")


def _test(mark: Mark) -> dict[str, object]:
    if mark.score is None:
        sys.exit("The grader failed on this submission.")  # Gradescope then gives it no mark.
    # Students may hand in again and again, so they see no failing input: it may be a hidden one.
    output = mark.message.partition("\n")[0].replace("`", "")
    scores = {"score": mark.score, "max_score": mark.max_score}
    return {"name": mark.exercise, **scores, "output": output, "visibility": "visible"}


if __name__ == "__main__":
    run_autograder(Path(sys.argv[1]).resolve())
