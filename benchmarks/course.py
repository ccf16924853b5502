"""Time a cold build and a rebuild, and grading beside plain nbgrader and for a large class.

python benchmarks/course.py build|grade|class
"""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import nbformat
import psutil

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from classroom import assignment, hand_in, solved
from project import MASTERS


def timed(folder, program, *arguments):
    start = time.perf_counter()
    command = [Path(sys.executable).with_name(program), *arguments]
    path = {"PATH": os.pathsep.join([str(command[0].parent), *os.get_exec_path()])}
    subprocess.run(command, cwd=folder, env=os.environ | path, check=True, capture_output=True)
    return time.perf_counter() - start


def build(folder):
    timed(folder, "cutline", "init", ".")
    cold = timed(folder, "cutline", "build")
    chapter = folder / "notebooks" / "03-thresholds-and-roc.ipynb"
    notebook = nbformat.read(chapter, 4)
    notebook.cells.append(nbformat.v4.new_code_cell("print('an edit')"))
    nbformat.write(notebook, chapter)
    again = timed(folder, "cutline", "build")
    print(f"cold build {cold:.0f} s; after one edit {again:.0f} s, {again / cold:.2f} of it")


def grade(folder):
    master = MASTERS[0]
    hand_in(folder / "source" / "one" / master.name, assignment(master).master)
    for student in range(30):
        work = solved(master)
        work.cells.append(nbformat.v4.new_code_cell(f"student = {student}"))  # No two alike.
        hand_in(folder / "submitted" / f"student{student}" / "one" / master.name, work)
    timed(folder, "nbgrader", "generate_assignment", "one")
    plain = timed(folder, "nbgrader", "autograde", "one")
    ours = timed(folder, "cutline", "grade", "submitted", "--out", "out")
    assert (folder / "out" / "grades.csv").read_text("utf-8").count(",4,4,") == 30
    print(f"nbgrader autograde {plain:.0f} s; cutline grade {ours:.0f} s, {plain / ours:.1f}x")


def large_class(folder):
    """Canvas downloads of 30 and 300. Memory is that of every process, with shared pages once."""
    for size in (30, 300):
        with ZipFile(folder / f"{size}.zip", "w") as download:
            for n in range(1000, 1000 + size):
                work = solved(MASTERS[0])
                work.cells.append(nbformat.v4.new_code_cell(f"student = {n}"))
                download.writestr(f"student_{n}_9{n}_{MASTERS[0].name}", nbformat.writes(work))
        command = [
            Path(sys.executable).with_name("cutline"),
            "grade",
            f"{size}.zip",
            "--out",
            f"{size}",
        ]
        start, peak = time.perf_counter(), 0
        run = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        while run.poll() is None:
            with suppress(psutil.Error):
                family = [run, *run.children(recursive=True)]
                peak = max(peak, sum(process.memory_full_info().pss for process in family))
            time.sleep(0.5)
        seconds = time.perf_counter() - start
        assert (folder / f"{size}" / "grades.csv").read_text("utf-8").count(",4,4,") == size
        print(f"{size} submissions: {seconds:.0f} s, {peak / 10**6:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:] not in (["build"], ["grade"], ["class"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        {"build": build, "grade": grade, "class": large_class}[sys.argv[1]](Path(scratch))
