"""Build the book, and say what was built or all that was wrong."""

import os
import re
import subprocess
import sys
from pathlib import Path

from cutline_course import CourseError
from cutline_course.site.running import run_changed_chapters
from cutline_course.site.workbook.assets import require_pyodide
from cutline_course.sources.contents import read_contents
from cutline_course.sources.folders import require_course
from cutline_course.sources.notebooks import LINES_A_CELL, read_notebook

COLOUR = re.compile(r"\x1b\[[\d;]*m")
FAULT = re.compile(r"(WARNING|ERROR|CRITICAL):|^[\w.]+Error: ")
PLACE = re.compile(r"^(.+\.ipynb)(?:\.rst)?:(\d{5,}):")
NO_SOLUTIONS = "_build/no-solutions"  # Marks a site that was last built with the flag.


def build(course: Path, *, solutions: bool, pyodide: Path | None) -> Path:
    """`solutions` can leave them out, but cannot put them into a course that has chosen not to."""
    contents = read_contents(course := require_course(course))
    settings = {
        "CUTLINE_SOLUTIONS": str(int(solutions)),
        "CUTLINE_PYODIDE": str(require_pyodide(pyodide)) if pyodide else "",
        "PYTHONUTF8": "1",
    }
    wanted = contents.setting("sphinx", "config", "solutions", default=True)
    if not isinstance(wanted, bool) or "solutions" in contents.config:
        raise CourseError("In _config.yml, put `solutions: false` or `true` under sphinx, config.")
    (course / "_build").mkdir(exist_ok=True)
    if solutions:
        (course / NO_SOLUTIONS).unlink(missing_ok=True)
    else:
        (course / NO_SOLUTIONS).touch()
    options = ["build", str(course), "--quiet", "--warningiserror", "--keep-going"]
    with subprocess.Popen(
        [sys.executable, "-m", "cutline_course.site.warm_start", *options],
        env=os.environ | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as run:
        mode = contents.setting("execute", "execute_notebooks", default="auto")
        if mode == "cache":
            run_changed_chapters(contents)
        elif mode in (False, "off"):  # YAML reads a bare off as False.
            print(
                "execute_notebooks is off, so pages show stored outputs. Stock figures have none."
            )
        print("Writing the pages and the decks...", flush=True)
        _, complaints = run.communicate("go\n")
    if run.returncode:
        # Sphinx would skip these pages next time, and their warnings with them.
        (course / "_build" / ".doctrees" / "environment.pickle").unlink(missing_ok=True)
        raise CourseError("The book did not build.\n" + "\n".join(_faults(complaints, course)))
    if solutions and wanted:
        print("Built WITH solutions. To leave them out, set `solutions: false` in _config.yml.")
    else:
        print("Built without solutions.")
    return course / "_build" / "html"


def _faults(complaints: str, course: Path) -> list[str]:
    lines = COLOUR.sub("", complaints).strip().splitlines()
    faults = [PLACE.sub(_cell, line) for line in lines if FAULT.search(line)] or lines[-5:]
    return list(dict.fromkeys(fault.replace(f"{course}{os.sep}", "") for fault in faults))


def _cell(place: re.Match[str]) -> str:
    """Jupyter shows no cell numbers, so this also quotes the cell's first words."""
    number = int(place[2]) // LINES_A_CELL
    cells = read_notebook(Path(place[1])).cells[number - 1 : number]
    return (
        f"{place[1]}, cell {number} (“{' '.join(cells[0].source.split()[:6])}…”):"
        if cells
        else place[0]
    )
