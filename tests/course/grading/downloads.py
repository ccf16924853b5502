"""Made-up downloads, and a homework small enough to grade many times."""

import io
from zipfile import ZipFile

import nbformat
from classroom import solved, write_master

from cutline.cli import main

EXERCISE = """from cutline.exercises import exercise

mistakes = {{"Use `*` here.": lambda x: x + 2}}

@exercise(cases=[(1,), (5,)], hidden=[(7,)], points=3, mistakes=mistakes)
def {name}(x):
    return 2 * x"""
WRITTEN = {"grade_id": "why", "points": 2, "grade": True, "solution": True, "locked": False}


def zipped(files):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, file in files.items():
            is_notebook = isinstance(file, nbformat.NotebookNode)
            archive.writestr(name, nbformat.writes(file) if is_notebook else file)
    return content.getvalue()


class Homework:
    """A course whose master `week` is worth 3 points, and `essay` 3 and 2 for a written answer."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "marks"
        masters = folder / "notebooks" / "exercises"
        self.week = write_master(masters / "week.ipynb", EXERCISE.format(name="double"))
        self.essay = write_master(masters / "essay.ipynb", EXERCISE.format(name="twice"))
        essay = nbformat.read(self.essay, 4)
        written = {"nbgrader": WRITTEN | {"task": False, "schema_version": 3}}
        essay.cells.append(nbformat.v4.new_markdown_cell("Why double?"))
        essay.cells.append(nbformat.v4.new_markdown_cell("The true reason.", metadata=written))
        nbformat.write(essay, self.essay)
        self.right = solved(self.week)
        self.wrong = solved(self.week, double="def double(x): return x + 2")

    def grade(self, files, *options):
        (self.folder / "download.zip").write_bytes(zipped(files))
        self.run(self.folder / "download.zip", *options)

    def run(self, source, *options):
        given = ["--course", self.folder, "--out", self.out, *options]
        main(["grade", str(source), *map(str, given)])
