"""A Gradescope autograder: the zip to upload, and the program that its script runs.

python -m cutline_course.grading.autograder_zip ROOT
"""

import json
import sys
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cutline_course.grading.archives import open_zips
from cutline_course.grading.attempts import mark_all
from cutline_course.grading.marks import Mark
from cutline_course.grading.matching import Matcher
from cutline_course.grading.submissions import Student, folder_submission
from cutline_course.grading.working_folder import private_files
from cutline_course.grading.written import is_written
from cutline_course.handouts.own_wheel import write_wheel
from cutline_course.handouts.release import read_for_release
from cutline_course.masters.assignment import read_assignment
from cutline_course.sources.folders import find_masters
from cutline_course.sources.notebooks import grade_id

SCRIPTS = Path(__file__).with_name("autograder_scripts")
EXECUTABLE = 0o100755 << 16  # A zip keeps a file's Unix mode in the upper 16 bits.
UNIX = 3  # A zip's number for the system whose modes it holds.
SECONDS_A_CELL = 30


def write_autograder(master: Path, out: Path) -> Path:
    """Zip the scripts, Cutline's wheel, and as much of the course as grading this master needs."""
    read_for_release(master)  # A broken master is better found here than on Gradescope.
    course = master.parents[2]  # The master is in COURSE/notebooks/exercises.
    files = [master]
    chapter = course / "notebooks" / master.name
    if chapter.exists():
        files.append(chapter)  # So that a student who hands in the chapter can be told so.
    files += private_files(master)

    target = out / f"{master.stem}-autograder.zip"
    out.mkdir(parents=True, exist_ok=True)
    with ZipFile(target, "w", ZIP_DEFLATED) as packed, tempfile.TemporaryDirectory() as scratch:
        for script in sorted(SCRIPTS.iterdir()):
            entry = ZipInfo(script.name)
            entry.external_attr = EXECUTABLE
            entry.create_system = UNIX  # Even when it is written on Windows.
            packed.writestr(entry, script.read_text("utf-8"))
        wheel = write_wheel(Path(scratch), solutions=True)
        packed.write(wheel, wheel.name)
        for file in files:
            packed.write(file, f"course/{file.relative_to(course).as_posix()}")
    return target


def run_autograder(root: Path) -> None:
    """Grade the one submission under `root`, and write the results that Gradescope reads."""
    course, folder = root / "source" / "course", root / "submission"
    [master] = find_masters(course)
    assignment = read_assignment(master)
    submission = folder_submission(Student(""), folder)
    with tempfile.TemporaryDirectory() as scratch:
        open_zips(submission, Path(scratch))
        work = Matcher(course, master).sort(submission)
        [row] = mark_all([submission], [work], [assignment], Path(scratch), SECONDS_A_CELL)
    # Gradescope's own rubric marks the written answers.
    written = {grade_id(cell) for cell in assignment.master.cells if is_written(cell)}
    tests = [_as_test(mark) for mark in row.result.marks if mark.exercise not in written]
    results = {"output": " ".join(row.result.notes), "tests": tests}
    (root / "results").mkdir(exist_ok=True)
    (root / "results" / "results.json").write_text(json.dumps(results), "utf-8")


def _as_test(mark: Mark) -> dict[str, object]:
    """A mark as an entry of Gradescope's results.json."""
    if mark.score is None:
        sys.exit("The grader failed on this submission.")  # Gradescope then gives it no mark.
    # Students may hand in again and again, so they see no failing input: it may be a hidden one.
    first_line = mark.message.partition("\n")[0]
    return {
        "name": mark.exercise,
        "score": mark.score,
        "max_score": mark.max_score,
        "output": first_line.replace("`", ""),
        "visibility": "visible",
    }


if __name__ == "__main__":
    run_autograder(Path(sys.argv[1]).resolve())
