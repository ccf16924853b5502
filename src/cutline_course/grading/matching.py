"""Which assignment each notebook answers."""

import re
from collections import Counter
from pathlib import Path

from nbformat import NotebookNode

from cutline_course import CourseError
from cutline_course.grading.submissions import HandedIn, Submission, is_notebook
from cutline_course.masters.assignment import grade_ids
from cutline_course.sources.folders import find_masters
from cutline_course.sources.notebooks import grade_id, read_notebook

SHARED_IDS = {"", "set_up", "set_up_checks"}

# Each notebook's master, or else a note that says what the notebook is.
Work = dict[HandedIn, Path | str]


class Matcher:
    """Knows a course's masters by their cells' ids, and its chapters by their code."""

    def __init__(self, course: Path, only: Path | None) -> None:
        self._only = only
        self._ids = {master: grade_ids(master) - SHARED_IDS for master in find_masters(course)}
        self._uses = Counter(name for ids in self._ids.values() for name in ids)
        chapters = {path: read_notebook(path).cells for path in course.glob("notebooks/*.ipynb")}
        self._chapters = {path: _code(cells) for path, cells in chapters.items()}

    def _match(self, file: HandedIn) -> Path | str:
        try:
            cells = read_notebook(file.path).cells
        except CourseError:
            cells = []
        theirs, code = set(map(grade_id, cells)) - SHARED_IDS, _code(cells)
        # A student may have copied their answers into a notebook with no ids.
        defined = set(re.findall(r"(?m)^def (\w+)", "\n".join(code)))
        for chapter, own in self._chapters.items():
            if 2 * len(own & code) > len(own) and not theirs:
                defined -= set(re.findall(r"(?m)^def (\w+)", "\n".join(own)))
                if not defined & self._uses.keys():
                    return f"{file.name} is the chapter {chapter.stem}, and not its exercises."
        evidence = {
            master: (
                sum(self._uses[name] == 1 for name in theirs & own),
                len(master.stem) * (master.stem.lower() in file.name.name.lower()),
                len((theirs | defined) & own),
                master == self._only and not theirs,
            )
            for master, own in self._ids.items()
        }
        likeliest = max(evidence, key=lambda master: (evidence[master], master == self._only))
        return likeliest if any(evidence[likeliest]) else f"{file.name} matches no assignment."

    def sort(self, submission: Submission) -> Work:
        return {file: self._match(file) for file in submission.files if is_notebook(file)}


def _code(cells: list[NotebookNode]) -> set[str]:
    return {cell.source.strip() for cell in cells if cell.cell_type == "code"}


def commonest(sorted_work: list[Work]) -> Path:
    """An LMS's download is of one assignment, so any other in it is a wrong upload."""
    counts = Counter(m for work in sorted_work for m in set(work.values()) if isinstance(m, Path))
    ranked = counts.most_common()
    if not ranked or (len(ranked) > 1 and 2 * ranked[1][1] > ranked[0][1]):
        seen = ", ".join(f"{count} handed in {master.stem}" for master, count in ranked)
        raise CourseError(
            f"It is not clear which assignment this is: {seen or 'no notebook matches a master'}. "
            "Name it with --assignment, and check --course."
        )
    return ranked[0][0]


def require_students(submissions: list[Submission], sorted_work: list[Work]) -> None:
    """Refuse a folder that would be graded as a student, and holds a class."""
    classes = {}
    for submission, work in zip(submissions, sorted_work, strict=True):
        answers = [(file, master) for file, master in work.items() if isinstance(master, Path)]
        if answers:
            has_own = any(f.name.parts[0].startswith(master.stem) for f, master in answers)
            copies = max(Counter(master for _, master in answers).values())
            classes[submission.student.name] = 1 if has_own else copies
    largest = max(classes, key=lambda name: classes[name], default="")
    if classes and (min(classes.values()) > 1 or classes[largest] > max(5, len(classes))):
        raise CourseError(
            f"{largest} would be graded as one student, but holds {classes[largest]} notebooks for "
            "one assignment, as a class would. Name the folder or zip that has a folder for each "
            "student. If it is one student's, name their final notebook as the master is named."
        )
