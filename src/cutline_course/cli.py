"""The `cutline` command."""

import io
import json
import math
import shutil
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from cutline_course import CourseError
from cutline_course.installed import full_version
from cutline_course.sources import folders

Run = Callable[[Namespace], None]

# What each optional extra brings, as modules.
EXTRAS = {
    "grading": ["nbgrader", "ipykernel", "psutil", "wheel"],
    "book": [
        "jupyter_book",
        "sphinx_revealjs",
        "nbclassic",
        "nbgrader",
        "bokeh",
        "imblearn",
        "seaborn",
        "wheel",
    ],
}


def _require(extra: str) -> None:
    if not all(map(find_spec, EXTRAS[extra])):
        python = f'"{sys.executable}"'
        install = f"{python} -m pip install"
        if not find_spec("pip"):
            with_uv = f"uv pip install --python {python}"
            install = with_uv if shutil.which("uv") else f"{python} -m ensurepip\n    {install}"
        # With Cutline installed, this adds the extra's packages and leaves Cutline as it is.
        raise CourseError(
            f"This command needs the {extra} extra. Install it with:\n"
            f'    {install} "cutline[{extra}]"'
        )


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError("give a number of seconds above 0")
    return float(text)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ArgumentTypeError("give a number from 0 to 65535")
    return int(text)


def _site_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("dir", type=Path, nargs="?", default=".", metavar="DIR", help="the course (default: .)")
    add("--no-solutions", dest="solutions", action="store_false", help="leave solutions out")
    add("--pyodide", type=Path, metavar="DIR", help="a Pyodide to copy in, for closed networks")


def _assignment_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="where to write")
    add("--course", type=Path, metavar="DIR", help="default: this folder, or the stock course")
    add("--assignment", metavar="NAME", help="one master, by its file's name")


# A command declares its options on the parser that it is given, and returns what it does.


def _init(parser: ArgumentParser) -> Run:
    """Copy the course's sources into a new folder, to read or adapt."""
    parser.add_argument("dir", type=Path, metavar="DIR", help="a new or empty folder")
    return lambda options: folders.init(options.dir)


def _build(parser: ArgumentParser) -> Run:
    """Build the book and its slide decks in DIR/_build/html."""
    _site_options(parser)

    def run(options: Namespace) -> None:
        _require("book")
        from cutline_course.site.build import build

        site = build(options.dir, solutions=options.solutions, pyodide=options.pyodide)
        print(f"Open {site / 'index.html'} in a browser. The decks are in {site / 'slides'}")

    return run


def _serve(parser: ArgumentParser) -> Run:
    """Build the book, and serve it to this computer only."""
    _site_options(parser)
    parser.add_argument("--port", type=port, default=8000, help="default: 8000; 0 takes a free one")

    def run(options: Namespace) -> None:
        _require("book")
        from cutline_course.site.serving import serve

        serve(options.dir, options.port, solutions=options.solutions, pyodide=options.pyodide)

    return run


def _release(parser: ArgumentParser) -> Run:
    """Write the student notebooks, with no solutions or hidden tests."""
    _assignment_options(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--nbgrader", action="store_true", help="write masters for nbgrader's source folder instead"
    )
    add("--gradescope", action="store_true", help="write an autograder zip for each instead")

    def run(options: Namespace) -> None:
        _require("grading")
        from cutline_course.grading.autograder_zip import write_autograder
        from cutline_course.handouts import release
        from cutline_course.sources.contents import read_contents

        contents = read_contents(folders.find_course(options.course))
        masters = release.choose_masters(contents, options.assignment)
        if options.gradescope:
            what = "Gradescope autograders, with solutions,"
            for master in masters:
                write_autograder(master, options.out)
        elif options.nbgrader:
            what = "nbgrader masters, with solutions,"
            release.release_for_nbgrader(masters, options.out)
        else:
            what = "student notebooks"
            release.release(masters, contents, options.out)
        print(f"Wrote {what} to {options.out}: {len(masters)}, from {masters[0].parent}")

    return run


def _grade(parser: ArgumentParser) -> Run:
    """Grade an LMS's download, or <student>/<name>.ipynb. This runs the students' code."""
    add = parser.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a zip or a folder")
    add("--timeout", type=seconds, default=30.0, help="seconds a cell (default: 30)")
    _assignment_options(parser)
    add("--gradebook", type=Path, metavar="FILE", help="the LMS's exported gradebook, to fill in")
    add("--column", metavar="TITLE", help="the gradebook's column, if its title is another")

    def run(options: Namespace) -> None:
        _require("grading")
        from cutline_course.grading.classwork import grade_class

        course = folders.find_course(options.course)
        only = folders.find_masters(course, options.assignment)[0] if options.assignment else None
        given = {"only": only, "gradebook": options.gradebook, "column": options.column}
        grade_class(options.submissions, course, options.out, options.timeout, **given)

    return run


def _report(parser: ArgumentParser) -> Run:
    """Turn a file of true labels and scores into an interactive page."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="CSV, xlsx, Parquet or JSON Lines, up to 1 GB")
    add("--label", metavar="COL", help="the column of true labels, by name or number")
    add("--score", metavar="COL", action="append", default=[], help="repeat it to compare models")
    add("--pos-label", metavar="X", help="the positive class, if not 1, true or yes")
    add("--threshold", type=float, metavar="T", help="the threshold that you use")
    add("--group", metavar="COL", help="compare the groups, sites or folds in this column")
    add("--weight", metavar="COL", help="weight the rows. There are then no intervals")
    add("--where", metavar="COL=VALUE", action="append", default=[], help="use only these rows")
    add("--predicted", metavar="COL", help="a column of predicted classes, not scores")
    add("--truth", type=Path, metavar="FILE", help="a second file, with the true labels")
    add("--id", metavar="COL", help="the column by which to join the two files")
    add("--delimiter", metavar="SIGN", help="what separates the columns: a sign, tab or space")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--decimal", choices=[".", ","], metavar="SIGN", help='"." or ",", if the file is unclear')
    add("-o", "--out", type=Path, default="report.html", help="default: report.html")
    add("--json", action="store_true", help="print JSON in place of the summary")

    def run(options: Namespace) -> None:
        from cutline_report import Report

        keywords = {
            n: v for n, v in vars(options).items() if n not in ("run", "file", "out", "json")
        }
        try:
            report = Report.from_file(options.file, **keywords)
            report.save(options.out)
        except ValueError as error:
            sys.exit(f"cutline: {error}")
        if options.json:
            print(json.dumps(report.to_dict(), indent=2, allow_nan=False))
        else:
            print(f"{report}\nWrote {options.out}")

    return run


COMMANDS = {
    "init": _init,
    "build": _build,
    "serve": _serve,
    "release": _release,
    "grade": _grade,
    "report": _report,
}


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="cutline", description="Teach and evaluate classifiers.")
    parser.add_argument("--version", action="version", version=full_version())
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, declare in COMMANDS.items():
        own = commands.add_parser(name, help=declare.__doc__, description=declare.__doc__)
        own.set_defaults(run=declare(own))
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name may not fit the terminal's encoding.
    options = _parser().parse_args(arguments)
    try:
        options.run(options)
    except (CourseError, OSError) as error:
        sys.exit(f"cutline: {error}")
    except KeyboardInterrupt:
        print("\nStopped. Finished work is kept for the next run.", file=sys.stderr)
        sys.exit(130)
