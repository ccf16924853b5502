"""Give `make lab` a student's own copy of the course, in which no link leads to a master.

python scripts/copy_for_lab.py FOLDER

The exercises go in the folder, and the chapters in its `chapters`. What is there already is kept.
"""

import os
import sys
from functools import partial
from pathlib import Path

from cutline_course.handouts.handout import chapter_handout, exercise_handout
from cutline_course.masters.assignment import read_assignment
from cutline_course.sources.contents import read_contents

contents = read_contents(Path(__file__).resolve().parents[1])
folder = Path(sys.argv[1])
places = {page: folder / f"{Path(page).name}.ipynb" for page in contents.masters}
places |= {page: folder / "chapters" / f"{Path(page).name}.ipynb" for page in contents.chapters}


def address(start: Path, page: str) -> str:
    return Path(os.path.relpath(places[page], start)).as_posix() if page in places else ""


for page, place in places.items():
    if not place.exists():
        addresses = partial(address, place.parent)
        if page in contents.chapters:
            handout = chapter_handout(page, contents, addresses)
        else:
            handout = exercise_handout(
                read_assignment(contents.notebook(page)), contents, addresses
            )
        handout.write(place.parent)
