"""Hand out the assignments, and say what went with them and what stayed back."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from cutline.exercises._comparing import agree
from cutline_course import CourseError
from cutline_course.handouts.data_files import PRIVATE, files_beside, say_kept_back
from cutline_course.handouts.handout import (
    Handout,
    exercise_handout,
    files_within,
    require_fit_to_hand_out,
)
from cutline_course.handouts.out_folder import refusal, replace_handouts
from cutline_course.masters.assignment import Assignment, read_assignment
from cutline_course.sources.contents import Contents
from cutline_course.sources.folders import find_masters
from cutline_course.sources.notebooks import read_notebook


def choose_masters(contents: Contents, name: str | None) -> list[Path]:
    """The one named, or else those that _toc.yml lists."""
    masters = find_masters(contents.course, name)
    if name:
        return masters
    listed = list(map(contents.notebook, contents.masters))
    if unlisted := ", ".join(master.stem for master in masters if master not in listed):
        print(f"Not in _toc.yml, so left out unless named with --assignment: {unlisted}")
    if not listed:
        raise CourseError("_toc.yml lists no exercises. List some, or use --assignment.")
    return listed


def read_for_release(master: Path) -> Assignment:
    """Read a master, and refuse it if it would give itself away or mark right answers wrong."""
    assignment = read_assignment(master)
    require_fit_to_hand_out(assignment)
    if assignment.variables:
        _require_same_answers(assignment, read_assignment(master))
    return assignment


def _require_same_answers(first: Assignment, second: Assignment) -> None:
    for name, key in first.variables.items():
        if not agree(second.variables[name]["expected"], key["expected"], key["tolerance"]):
            raise CourseError(
                f"In {first.path.name}, {name} came out differently on a second run, so a right "
                "answer would fail. Seed what is random, as with random_state=0, and give "
                "students the seed. Or else widen its tolerance."
            )


def release(masters: list[Path], contents: Contents, out: Path) -> None:
    """Write a student notebook for each master, with the files that it names."""
    # With no published site to lead to, a link to a chapter becomes plain text.
    addresses = None if contents.address else _nowhere
    handouts = [exercise_handout(read_for_release(m), contents, addresses) for m in masters]
    given = {name for handout in handouts for name in handout.files}
    folder = masters[0].parent
    kept = {file.relative_to(folder).as_posix() for file in files_beside(folder)} - given
    tidied = replace_handouts(handouts, out, kept | _before_they_were_private(kept))
    if given:
        print(f"Handed out with them: {', '.join(sorted(given))}")
    say_kept_back(kept)
    for line in tidied:
        print(line)


def _nowhere(page: str) -> str:
    return ""


def _before_they_were_private(names: Iterable[str]) -> set[str]:
    """Each path less any folder called private: where the file was if it has been moved there."""
    paths = map(PurePosixPath, names)
    return {"/".join(part for part in path.parts if part.lower() != PRIVATE) for path in paths}


def release_for_nbgrader(masters: list[Path], out: Path) -> None:
    """Write sources for a course that runs nbgrader itself."""
    sources, not_for_students = [], set()
    for master in masters:
        assignment = read_for_release(master)
        files = files_within(master.parent, master, read_notebook(master))
        sources.append(Handout(master.name, assignment.master, files))
        not_for_students |= files.keys() - files_within(master.parent, master, assignment.student)
    for source in sources:
        for target in map(out.joinpath, [source.name, *source.files]):
            if target.exists():
                raise refusal(target, "exists")
    for source in sources:
        source.write(out)
    if not_for_students:
        print(
            "nbgrader hands out every file in its source folder, and only a solution or a hidden "
            f"test names these: {', '.join(sorted(not_for_students))}"
        )
