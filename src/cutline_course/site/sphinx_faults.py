"""Pick the faults out of what Sphinx wrote, and say where they are in an instructor's terms."""

import os
import re
from pathlib import Path

from cutline_course.sources.notebooks import LINES_A_CELL, read_notebook

# A terminal's code for a colour, such as "\x1b[91m".
COLOUR = re.compile(r"\x1b\[[\d;]*m")
# "welcome.md:3: WARNING: ...", or the end of a traceback: "sphinx.errors.ConfigError: ..."
FAULT = re.compile(r"(WARNING|ERROR|CRITICAL):|^[\w.]+Error: ")
# "notebooks/01-accuracy.ipynb:30002:", which means line 2 of cell 3.
PLACE_IN_NOTEBOOK = re.compile(r"^(?P<file>.+\.ipynb)(?:\.rst)?:(?P<line>\d{5,}):")


def faults_in(complaints: str, course: Path) -> list[str]:
    """Each fault once, with paths from the course's folder. If none is found, the last lines."""
    lines = COLOUR.sub("", complaints).strip().splitlines()
    faults = [PLACE_IN_NOTEBOOK.sub(_name_the_cell, line) for line in lines if FAULT.search(line)]
    if not faults:
        faults = lines[-5:]
    shortened = [fault.replace(f"{course}{os.sep}", "") for fault in faults]
    return list(dict.fromkeys(shortened))


def _name_the_cell(place: re.Match[str]) -> str:
    """The place as a cell's number and, since Jupyter shows no such numbers, its first words."""
    number = int(place["line"]) // LINES_A_CELL
    cells = read_notebook(Path(place["file"])).cells
    if not 1 <= number <= len(cells):
        return place[0]
    first_words = " ".join(cells[number - 1].source.split()[:6])
    return f"{place['file']}, cell {number} (“{first_words}…”):"
