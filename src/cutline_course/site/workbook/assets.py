"""What a built site needs for doing exercises in its pages."""

import re
import shutil
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from cutline_course import CourseError
from cutline_course.installed import LIBRARY
from cutline_course.site.files import TEMPLATES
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
    "cutline/exercises/_results.py",
    "cutline/exercises/_checking.py",
    "cutline_course/site/workbook/in_page.py",
)


def require_pyodide(folder: Path) -> Path:
    if missing := [name for name in PYODIDE_FILES if not (folder / name).is_file()]:
        raise CourseError(
            f"{folder} has no {missing[0]}. Give --pyodide the folder node_modules/pyodide that "
            f"this makes: npm install pyodide@{PYODIDE_VERSION}"
        )
    if not any(folder.glob(NUMPY_WHEEL)):
        print(f'The pages will have no NumPy. To add it: {GET_NUMPY} --dest "{folder}"')
    return folder.resolve()


def _contents(course: Path, titles: dict[str, str], drafts: dict[str, list[str]]) -> list[Any]:
    """A row of the progress page for each chapter, and for each assignment that has no chapter."""
    rows = []
    for page, title in titles.items():
        exercise_page = f"notebooks/exercises/{Path(page).name}"
        questions = []
        if page not in drafts:
            cells = read_notebook(course / f"{page}.ipynb").cells
            code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
            questions = re.findall(r"""Question\(\s*(?:key=)?["'](.*?)["']""", code)
        elif f"notebooks/{Path(page).name}" in titles:
            continue
        row = {"title": title, "page": page, "questions": questions, "exercise_page": exercise_page}
        rows.append({**row, "exercises": drafts.get(exercise_page, [])})
    return rows


def write_assets(
    course: Path, static: Path, titles: dict[str, str], drafts: dict[str, list[str]], pyodide: str
) -> None:
    """The checker, the list of chapters, and Pyodide or its address.

    `titles` names the chapters and the exercise pages. `drafts` has the keys that the latter store.
    """
    static.mkdir(parents=True, exist_ok=True)
    with ZipFile(static / "checker.zip", "w") as checker:
        for name in CHECKER:
            checker.writestr(name, (LIBRARY / name).read_bytes())
    shutil.rmtree(static / "pyodide", ignore_errors=True)
    numpy = "numpy"  # The CDN's own build, by its name.
    if pyodide:
        wheels = sorted(Path(pyodide).glob(NUMPY_WHEEL))[-1:]
        numpy = wheels[0].name if wheels else ""
        (static / "pyodide").mkdir()
        for file in [*(Path(pyodide, name) for name in PYODIDE_FILES), *wheels]:
            shutil.copyfile(file, static / "pyodide" / file.name)
    script = TEMPLATES.render(
        "course.js",
        pyodide="pyodide/" if pyodide else PYODIDE_CDN,
        numpy=numpy,
        chapters=_contents(course, titles, drafts),
    )
    (static / "course.js").write_text(script, "utf-8")
