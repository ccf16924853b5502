"""Hand out the assignments, and never overwrite anyone's work."""

import hashlib
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.utils import compute_checksum

from cutline_course import CourseError
from cutline_course.handouts.data_files import named_files
from cutline_course.handouts.handout import Handout, exercise_handout, files_within
from cutline_course.masters.assignment import read_assignment
from cutline_course.sources.contents import Contents
from cutline_course.sources.folders import find_masters
from cutline_course.sources.notebooks import grading, read_notebook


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


def release(masters: list[Path], contents: Contents, out: Path) -> None:
    handouts = [exercise_handout(read_assignment(master), contents) for master in masters]
    blank = set[str]()
    for handout in handouts:
        # The notebook records what was handed out, so that a later release can tell it from work.
        handout.notebook.metadata["cutline"] = {"handed_out": _digests(handout)}
        if (out / handout.name).exists():
            earlier = read_notebook(out / handout.name).metadata.get("cutline", {})
            blank.update(earlier.get("handed_out", []))
        blank.update(handout.notebook.metadata.cutline.handed_out)
    for handout in handouts:
        target = out / handout.name
        if target.exists() and not all(_is_blank(c, blank) for c in read_notebook(target).cells):
            raise _refusal(target, "is not a blank student notebook")
        for target in map(out.joinpath, handout.files):
            if target.exists() and _digest(target.read_bytes()) not in blank:
                raise _refusal(target, "has been changed")
    for handout in handouts:
        handout.write(out)
    given = {name for handout in handouts for name in handout.files}
    kept = {name for master in masters for name in _masters_files(master)} - given
    if given:
        print(f"Handed out with them: {', '.join(sorted(given))}")
    if kept:
        print(
            f"Kept back, since only a solution or a hidden test names it: {', '.join(sorted(kept))}"
        )


def release_for_nbgrader(masters: list[Path], out: Path) -> None:
    """Write sources for a course that runs nbgrader itself."""
    sources = [
        Handout(master.name, read_assignment(master).master, _masters_files(master))
        for master in masters
    ]
    for target in (out / name for source in sources for name in [source.name, *source.files]):
        if target.exists():
            raise _refusal(target, "exists")
    for source in sources:
        source.write(out)


def _masters_files(master: Path) -> dict[str, Path]:
    return files_within(master.parent, master, named_files(read_notebook(master), master.parent))


def _refusal(target: Path, why: str) -> CourseError:
    return CourseError(
        f"{target} {why}, and would be overwritten. Choose another folder for --out."
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def _digests(handout: Handout) -> list[str]:
    cells = [cell.source.encode() for cell in handout.notebook.cells]
    return sorted(map(_digest, [*cells, *(file.read_bytes() for file in handout.files.values())]))


def _is_blank(cell: NotebookNode, blank: set[str]) -> bool:
    if not cell.source.strip() or _digest(cell.source.encode(errors="replace")) in blank:
        return True
    return "checksum" in grading(cell) and grading(cell)["checksum"] == compute_checksum(cell)
