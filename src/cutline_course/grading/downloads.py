"""Tell which system a download came from, and read it."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cutline_course import CourseError
from cutline_course.grading.archives import FOR_A_CLASS, open_zips, unpack
from cutline_course.grading.lms import Lms, blackboard, canvas, gradescope, moodle
from cutline_course.grading.submissions import (
    HandedIn,
    Student,
    Submission,
    files_under,
    is_notebook,
)

# Canvas comes last, because its names are the easiest to match by chance.
SYSTEMS = (gradescope.GRADESCOPE, moodle.MOODLE, blackboard.BLACKBOARD, canvas.CANVAS)


@dataclass
class Download:
    lms: Lms | None  # None for a folder a student.
    submissions: list[Submission]
    strays: list[PurePosixPath]  # Files that are no student's.


def read_download(source: Path, scratch: Path) -> Download:
    if not source.exists():
        raise CourseError(f"{source} does not exist. Name the LMS's download, zipped or unpacked.")
    folder = source if source.is_dir() else unpack(source, scratch, FOR_A_CLASS, source.name)
    names = files_under(folder)
    download = _from_lms(folder, names) or _student_folders(
        folder if source.is_dir() else _unwrapped(folder)
    )
    if not download.submissions:
        zips = [name for name in names if name.suffix == ".zip"]
        raise CourseError(
            f"{source} has no student folders, and is no download of Canvas, Moodle, Blackboard or "
            "Gradescope. Lay it out as <student>/<name>.ipynb"
            + (f", or name {source / zips[0]}." if zips else ".")
        )
    for submission in download.submissions:
        open_zips(submission, scratch)
    download.submissions.sort(key=lambda one: (one.student.name, one.student.id))
    return download


def _from_lms(folder: Path, names: list[PurePosixPath]) -> Download | None:
    """One that has most of the work here, or a class. It may lie below the folder named."""
    work = {name for name in names if name.suffix.lower() in (".ipynb", ".zip")}
    for lms in SYSTEMS:
        marked = (
            n.parts[:at] for n in names for at, part in enumerate(n.parts) if lms.mark.match(part)
        )
        found = {}
        for root in sorted(PurePosixPath(*parts) for parts in set(marked)):
            within = [name.relative_to(root) for name in names if name.is_relative_to(root)]
            if submissions := lms.read(folder / root, within):
                found[root] = submissions
        used = {file.path for own in found.values() for one in own for file in one.files}
        holds_most = 2 * sum(folder / name in used for name in work) >= len(work)
        has_a_class = any(map(_is_a_class, found.values()))
        if len(found) == 1 and (holds_most or has_a_class):
            strays = [n for n in names if folder / n not in used and not lms.mark.match(n.name)]
            return Download(lms, found.popitem()[1], strays)
        # With no class in them, these are students' folders, whose names match by chance.
        if has_a_class:
            listed = ", ".join(map(str, found))
            raise CourseError(f"There are several {lms.name} downloads here: {listed}. Name one.")
    return None


def _is_a_class(submissions: list[Submission]) -> bool:
    return len({one.student.name for one in submissions if any(map(is_notebook, one.files))}) > 1


def _unwrapped(folder: Path) -> Path:
    """Zipping a class's folder puts that folder around the students'."""
    tops = {name.parts[0] for name in files_under(folder)}
    is_wrapped = len(tops) == 1 and any(len(name.parts) > 2 for name in files_under(folder))
    return _unwrapped(folder / tops.pop()) if is_wrapped else folder


def _student_folders(folder: Path) -> Download:
    own = [p for p in folder.iterdir() if p.is_dir() and not p.name.startswith((".", "__MACOSX"))]
    submissions = [
        Submission(Student(path.name), [HandedIn(name, path / name) for name in files_under(path)])
        for path in own
    ]
    return Download(None, submissions, [n for n in files_under(folder) if len(n.parts) == 1])
