"""Build the book, and say what was built or all that was wrong."""

import os
import subprocess
import sys
from pathlib import Path

from cutline_course import CourseError
from cutline_course.site.running import run_changed_chapters
from cutline_course.site.sphinx_faults import faults_in
from cutline_course.site.workbook.assets import require_pyodide
from cutline_course.sources.contents import Contents, read_contents
from cutline_course.sources.folders import require_course

NO_SOLUTIONS = "_build/no-solutions"  # Marks a site that was last built with --no-solutions.


def build(course: Path, *, solutions: bool, pyodide: Path | None) -> Path:
    """Build the course's site, and give its folder.

    `solutions` can leave them out, but cannot put them into a course that has chosen not to.
    """
    course = require_course(course)
    contents = read_contents(course)
    environment = {  # The extension reads the first two.
        "CUTLINE_SOLUTIONS": "1" if solutions else "0",
        "CUTLINE_PYODIDE": str(require_pyodide(pyodide)) if pyodide else "",
        "PYTHONUTF8": "1",
    }
    course_shows_solutions = _shows_solutions(contents)
    _remember_solutions_flag(course, solutions=solutions)

    with _start_jupyter_book(course, environment) as jupyter_book:
        _run_chapters(contents)
        print("Writing the pages and the decks...", flush=True)
        _, complaints = jupyter_book.communicate("go\n")
    if jupyter_book.returncode:
        # Sphinx would skip the faulty pages next time, and their warnings with them.
        (course / "_build" / ".doctrees" / "environment.pickle").unlink(missing_ok=True)
        raise CourseError("The book did not build.\n" + "\n".join(faults_in(complaints, course)))

    if solutions and course_shows_solutions:
        print("Built WITH solutions. To leave them out, set `solutions: false` in _config.yml.")
    else:
        print("Built without solutions.")
    return course / "_build" / "html"


def _shows_solutions(contents: Contents) -> bool:
    """What _config.yml chooses. A slip there is refused, since it would publish the solutions."""
    choice = contents.setting("sphinx", "config", "solutions", default=True)
    is_misplaced = "solutions" in contents.config
    if is_misplaced or not isinstance(choice, bool):
        raise CourseError("In _config.yml, put `solutions: false` or `true` under sphinx, config.")
    return choice


def _remember_solutions_flag(course: Path, *, solutions: bool) -> None:
    """Record whether this build had --no-solutions, so that `cutline serve` can do the same."""
    (course / "_build").mkdir(exist_ok=True)
    if solutions:
        (course / NO_SOLUTIONS).unlink(missing_ok=True)
    else:
        (course / NO_SOLUTIONS).touch()


def _start_jupyter_book(course: Path, environment: dict[str, str]) -> subprocess.Popen[str]:
    """Start Jupyter Book, which loads its modules and then waits for a line before it builds."""
    options = ["build", str(course), "--quiet", "--warningiserror", "--keep-going"]
    return subprocess.Popen(
        [sys.executable, "-m", "cutline_course.site.warm_start", *options],
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def _run_chapters(contents: Contents) -> None:
    """Fill the cache of outputs, if the course uses one. In other modes Jupyter Book decides."""
    mode = contents.setting("execute", "execute_notebooks", default="auto")
    if mode == "cache":
        run_changed_chapters(contents)
    elif mode in (False, "off"):  # YAML reads a bare off as False.
        print("execute_notebooks is off, so pages show stored outputs. Stock figures have none.")
