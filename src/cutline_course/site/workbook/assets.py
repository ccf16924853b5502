"""Write what a built site needs for doing exercises in its pages."""

import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from cutline_course import CourseError
from cutline_course.installed import LIBRARY
from cutline_course.site.files import TEMPLATES
from cutline_course.sources.contents import EXERCISES
from cutline_course.sources.notebooks import read_notebook

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
NUMPY_WHEEL = "numpy-*wasm32.whl"
GET_NUMPY = (
    "pip download --no-deps --only-binary :all: --python-version 3.14 "
    "--platform pyemscripten_2026_0_wasm32 numpy"
)
# The modules that run in the page. None holds a solution.
CHECKER = (
    "cutline/exercises/_plain.py",
    "cutline/exercises/_packing.py",
    "cutline/exercises/_comparing.py",
    "cutline/exercises/_results.py",
    "cutline/exercises/_showing.py",
    "cutline/exercises/_diagnosing.py",
    "cutline/exercises/_checking.py",
    "cutline_course/site/workbook/in_page.py",
)
# Question("always-no", ... or Question(key="always-no", ...
QUESTION_KEY = re.compile(r"""Question\(\s*(?:key=)?["'](.*?)["']""")

# The code with which each box begins, by the key under which the browser stores its draft.
Starters = dict[str, str]


def require_pyodide(folder: Path) -> Path:
    """The folder's full path, once it is known to hold Pyodide."""
    for name in PYODIDE_FILES:
        if not (folder / name).is_file():
            raise CourseError(
                f"{folder} has no {name}. Give --pyodide the folder node_modules/pyodide that "
                f"this makes: npm install pyodide@{PYODIDE_VERSION}"
            )
    if not _numpy_wheel(folder):
        print(f'The pages will have no NumPy. To add it: {GET_NUMPY} --dest "{folder}"')
    return folder.resolve()


def write_assets(
    course: Path, static: Path, titles: dict[str, str], drafts: dict[str, Starters], pyodide: str
) -> None:
    """Write the checker, the list of chapters, and Pyodide or its address.

    `titles` has the title of each chapter and exercise page. `drafts` has, for each exercise page,
    the starters of the boxes that it can check. `pyodide` is a folder to copy, or "" for the CDN.
    """
    static.mkdir(parents=True, exist_ok=True)
    with ZipFile(static / "checker.zip", "w") as checker:
        for name in CHECKER:
            checker.writestr(name, (LIBRARY / name).read_bytes())

    shutil.rmtree(static / "pyodide", ignore_errors=True)
    if pyodide:
        _copy_pyodide(Path(pyodide), static / "pyodide")
        address, numpy = "pyodide/", _numpy_wheel(Path(pyodide))
    else:
        address, numpy = PYODIDE_CDN, "numpy"  # The CDN's own build, by its name.

    chapters = _progress_rows(course, titles, drafts)
    starters = {key: code for page in drafts.values() for key, code in page.items()}
    script = TEMPLATES.render(
        "course.js", pyodide=address, numpy=numpy, chapters=chapters, starters=starters
    )
    (static / "course.js").write_text(script, "utf-8")


def _numpy_wheel(folder: Path) -> str:
    """The name of the folder's NumPy wheel: the last by name if it has several, and "" if none."""
    return max((wheel.name for wheel in folder.glob(NUMPY_WHEEL)), default="")


def _copy_pyodide(source: Path, target: Path) -> None:
    target.mkdir()
    for name in PYODIDE_FILES:
        shutil.copyfile(source / name, target / name)
    numpy = _numpy_wheel(source)
    if numpy:
        shutil.copyfile(source / numpy, target / numpy)


def _progress_rows(
    course: Path, titles: dict[str, str], drafts: dict[str, Starters]
) -> list[dict[str, Any]]:
    """A row of the progress page for each chapter, and for each assignment that has no chapter."""
    rows = []
    for page, title in titles.items():
        name = Path(page).name
        is_assignment = page in drafts
        if is_assignment and f"notebooks/{name}" in titles:
            continue  # Its exercises are in its chapter's row.
        exercise_page = EXERCISES + name
        rows.append(
            {
                "title": title,
                "page": page,
                "questions": [] if is_assignment else _question_keys(course / f"{page}.ipynb"),
                "exercise_page": exercise_page,
                "exercises": list(drafts.get(exercise_page, {})),
            }
        )
    return rows


def _question_keys(chapter: Path) -> list[str]:
    cells = read_notebook(chapter).cells
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return QUESTION_KEY.findall(code)
