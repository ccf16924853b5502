"""The book's own exercises, which live in the masters that the package carries.

The oldest student notebooks hold no answer keys, and their checks look the exercises up here.
"""

import contextlib
import io
import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from cutline.exercises._declaring import Exercise

# Finds "recall" in "@exercise(cases=...)\ndef recall(tp, fn):".
DECLARATION = re.compile(r"^@(?:\w+\.)*exercise\b.*?^def (\w+)", re.MULTILINE | re.DOTALL)
# The tag of a given cell that makes data or helpers which a solution uses.
SET_UP = "set-up"


def stock_course() -> Path:
    """The course that the wheel carries or, in a checkout, the checkout."""
    carried = Path(__file__).parents[1] / "_stock_course"
    return carried if carried.is_dir() else Path(__file__).parents[3]


def _cells(master: Path) -> list[dict[str, Any]]:
    cells: list[dict[str, Any]] = json.loads(master.read_text("utf-8"))["cells"]
    return cells


def _declaring_cells(master: Path) -> list[str]:
    sources = ["".join(cell["source"]) for cell in _cells(master)]
    return [source for source in sources if DECLARATION.search(source)]


def names_set_up(master: Path) -> dict[str, Any]:
    """Run the master's set-up cells beside its data files, and give the names that they make."""
    names: dict[str, Any] = {}
    for cell in _cells(master):
        if SET_UP in cell["metadata"].get("tags", []):
            with contextlib.chdir(master.parent), contextlib.redirect_stdout(io.StringIO()):
                exec("".join(cell["source"]), names)
    return names


@cache
def stock_masters() -> dict[str, Path]:
    """The master in which each exercise is declared."""
    masters: dict[str, Path] = {}
    for master in sorted(stock_course().glob("notebooks/exercises/*.ipynb")):
        # A lab's steps build on its earlier cells, so they cannot be run apart from it.
        if not master.name.startswith("lab-"):
            for source in _declaring_cells(master):
                masters |= dict.fromkeys(DECLARATION.findall(source), master)
    return masters


@cache
def _run(master: Path) -> dict[str, Any]:
    names = names_set_up(master)
    for source in _declaring_cells(master):
        exec(source, names)
    return names


def stock_exercise(name: str) -> Exercise:
    if name not in stock_masters():
        raise ValueError(
            f"There is no exercise {name!r}. Run this notebook's first code cell, or choose from "
            f"the book's: {', '.join(stock_masters())}."
        )
    found: Exercise = _run(stock_masters()[name])[name]
    return found
