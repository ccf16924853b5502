"""The `cutline` command."""

import argparse
import io
import json
import math
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from cutline.course import CourseError, _sources

# What each optional extra brings, as modules.
EXTRAS = {
    "grading": ["nbgrader", "ipykernel", "tqdm"],
    "book": ["jupyter_book", "sphinx_revealjs", "nbgrader", "bokeh", "seaborn"],
}


def _require(extra: str) -> None:
    if not all(map(find_spec, EXTRAS[extra])):
        # With Cutline installed, pip adds the extra's packages and leaves Cutline as it is.
        raise CourseError(
            f"This command needs the {extra} extra. Install it with:\n"
            f'    "{sys.executable}" -m pip install "cutline[{extra}]"'
        )


def _init(options: argparse.Namespace) -> None:
    _sources.init(options.dir)


def _build(options: argparse.Namespace) -> None:
    _require("book")
    from cutline.course._build import build

    site = build(options.dir, solutions=options.solutions, pyodide=options.pyodide)
    print(f"Open {site / 'index.html'} in a browser. The decks are in {site / 'slides'}")


def _serve(options: argparse.Namespace) -> None:
    _require("book")
    from cutline.course._build import serve

    serve(options.dir, options.port, solutions=options.solutions, pyodide=options.pyodide)


def _release(options: argparse.Namespace) -> None:
    _require("grading")
    from cutline.course._release import release

    masters = _sources.find_masters(options.course)
    release(masters, options.out)
    print(f"Wrote {len(masters)} student notebooks to {options.out}, from {masters[0].parent}")


def _grade(options: argparse.Namespace) -> None:
    _require("grading")
    from cutline.course._grade import grade

    masters = _sources.find_masters(options.course)
    print(f"Grading against {masters[0].parent}")
    grade(options.submissions, masters, options.out, options.timeout)


def _report(options: argparse.Namespace) -> None:
    from cutline import Report

    names = ("label", "score", "pos_label", "sheet", "decimal")
    try:
        report = Report.from_file(options.file, **{name: getattr(options, name) for name in names})
        report.save(options.out)
    except ValueError as error:
        sys.exit(f"cutline: {error}")
    summary = f"{report}\nWrote {options.out}"
    print(json.dumps(report.to_dict(), indent=2, allow_nan=False) if options.json else summary)


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("give a number of seconds above 0")
    return float(text)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("give a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cutline", description="Teach and evaluate classifiers.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    subparsers = []
    for run, purpose in [
        (_init, "Copy the course's sources into a new folder, to read or adapt."),
        (_build, "Build the book and its slide decks in DIR/_build/html."),
        (_serve, "Build the book, and serve it to this computer only."),
        (_release, "Write the student notebooks, with no solutions or hidden tests."),
        (_grade, "Grade SUBMISSIONS/<student>/<name>.ipynb. This runs the students' code."),
        (_report, "Turn a file of true labels and scores into an interactive page."),
    ]:
        subparsers.append(commands.add_parser(run.__name__[1:], help=purpose, description=purpose))
        subparsers[-1].set_defaults(run=run)
    init, build, serve, release, grade, report = subparsers

    init.add_argument("dir", type=Path, metavar="DIR", help="a new or empty folder")
    for command in (build, serve):
        add = command.add_argument
        add("dir", type=Path, nargs="?", default=".", metavar="DIR", help="the course (default: .)")
        add("--no-solutions", dest="solutions", action="store_false", help="leave solutions out")
        add("--pyodide", type=Path, metavar="DIR", help="a Pyodide to copy in, for closed networks")
    serve.add_argument("--port", type=port, default=8000, help="default: 8000; 0 takes a free one")
    grade.add_argument("submissions", type=Path, metavar="SUBMISSIONS", help="a folder a student")
    grade.add_argument("--timeout", type=seconds, default=30.0, help="seconds a cell (default: 30)")
    for command in (release, grade):
        add = command.add_argument
        add("--out", type=Path, required=True, metavar="DIR", help="where to write")
        add("--course", type=Path, metavar="DIR", help="default: this folder, or the stock course")
    add = report.add_argument
    add("file", type=Path, metavar="FILE", help="CSV, TSV, a text table or xlsx, up to 1 GB")
    add("--label", metavar="COL", help="the column of true labels, by name or number")
    add("--score", metavar="COL", action="append", default=[], help="repeat it to compare models")
    add("--pos-label", metavar="X", help="the positive class, if not 1, true or yes")
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--decimal", choices=[".", ","], metavar="SIGN", help='"." or ",", if the file is unclear')
    add("-o", "--out", type=Path, default="report.html", help="default: report.html")
    add("--json", action="store_true", help="print JSON in place of the summary")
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
