"""What a built site needs for doing exercises in its pages."""

import re
import shutil
from pathlib import Path
from typing import Any

from cutline import exercises
from cutline._html import render
from cutline.course import CourseError
from cutline.course.notebooks import grade_id, grading, read_notebook

PYODIDE_VERSION = "314.0.8"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)


def runs_in_page(name: str) -> bool:
    return name in exercises._stock() and not exercises._stock()[name].needs


def require_pyodide(folder: Path) -> Path:
    if missing := [name for name in PYODIDE_FILES if not (folder / name).is_file()]:
        raise CourseError(
            f"{folder} has no {missing[0]}. Give --pyodide the folder node_modules/pyodide that "
            f"this makes: npm install pyodide@{PYODIDE_VERSION}"
        )
    return folder.resolve()


def _contents(course: Path, page: str, title: str) -> dict[str, Any]:
    chapter = course / f"{page}.ipynb"
    master = chapter.parent / "exercises" / chapter.name
    code = "\n".join(c.source for c in read_notebook(chapter).cells if c.cell_type == "code")
    cells = read_notebook(master).cells if master.exists() else []
    answers = [grade_id(cell) for cell in cells if grading(cell).get("solution")]
    return {
        "title": title,
        "page": page,
        "questions": re.findall(r"""Question\(\s*(?:key=)?["'](.*?)["']""", code),
        "exercise_page": master.relative_to(course).with_suffix("").as_posix(),
        "exercises": list(filter(runs_in_page, answers)),
    }


def write_assets(course: Path, static: Path, titles: dict[str, str], pyodide: str) -> None:
    """The checker without any solution, the list of chapters, and Pyodide or its address."""
    static.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(Path(exercises.__file__).with_name("_checking.py"), static / "checking.py")
    shutil.copyfile(Path(__file__).with_name("in_page.py"), static / "in_page.py")
    if pyodide:
        (static / "pyodide").mkdir(exist_ok=True)
        for name in PYODIDE_FILES:
            (static / "pyodide" / name).write_bytes(Path(pyodide, name).read_bytes())
    else:
        shutil.rmtree(static / "pyodide", ignore_errors=True)
    chapters = [_contents(course, page, title) for page, title in titles.items()]
    script = render("course.js", pyodide="pyodide/" if pyodide else PYODIDE_CDN, chapters=chapters)
    (static / "course.js").write_text(script, "utf-8")
