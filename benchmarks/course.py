"""Time a cold build and a rebuild, and grading beside plain nbgrader.

python benchmarks/course.py build|grade
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat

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


if __name__ == "__main__":
    if sys.argv[1:] not in (["build"], ["grade"]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        {"build": build, "grade": grade}[sys.argv[1]](Path(scratch))
