"""The book's own exercises, which live in the masters that the package carries."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from cutline.exercises._declaring import Exercise

DECLARATION = re.compile(r"^@(?:\w+\.)*exercise\b.*?^def (\w+)", re.MULTILINE | re.DOTALL)


def stock_course() -> Path:
    """The course that the wheel carries or, in a checkout, the checkout."""
    carried = Path(__file__).parents[1] / "_stock_course"
    return carried if carried.is_dir() else Path(__file__).parents[3]


def _declarations(master: Path) -> list[str]:
    cells = json.loads(master.read_text("utf-8"))["cells"]
    return [code for cell in cells if DECLARATION.search(code := "".join(cell["source"]))]


@cache
def stock_masters() -> dict[str, Path]:
    """The master in which each exercise is declared."""
    masters = sorted(stock_course().glob("notebooks/exercises/*.ipynb"))
    return {n: m for m in masters for code in _declarations(m) for n in DECLARATION.findall(code)}


@cache
def _run(master: Path) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for code in _declarations(master):
        exec(code, names)
    return names


def stock_exercise(name: str) -> Exercise:
    if name not in stock_masters():
        raise ValueError(
            f"There is no exercise {name!r}. Run this notebook's first code cell, or choose from "
            f"the book's: {', '.join(stock_masters())}."
        )
    found: Exercise = _run(stock_masters()[name])[name]
    return found
