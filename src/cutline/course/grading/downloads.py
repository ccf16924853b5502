"""Tell which system a download came from, and read it."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cutline.course import CourseError
from cutline.course.grading.archives import FOR_A_CLASS, open_zips, unpack
from cutline.course.grading.lms import Lms, blackboard, canvas, gradescope, moodle
from cutline.course.grading.submissions import HandedIn, Student, Submission, files_under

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
    lms, root = _find_lms(names)
    if lms:
        within = [name.relative_to(root) for name in names if name.is_relative_to(root)]
        submissions = lms.read(folder / root, within)
        used = {file.path for submission in submissions for file in submission.files}
        strays = [n for n in names if folder / n not in used and not lms.mark.match(n.name)]
    else:
        submissions, strays = _student_folders(folder if source.is_dir() else _unwrapped(folder))
    if not submissions:
        zips = [name for name in names if name.suffix == ".zip"]
        raise CourseError(
            f"{source} has no student folders, and is no download of Canvas, Moodle, Blackboard or "
            "Gradescope. Lay it out as <student>/<name>.ipynb"
            + (f", or name {source / zips[0]}." if zips else ".")
        )
    for submission in submissions:
        open_zips(submission, scratch)
    submissions.sort(key=lambda one: (one.student.name, one.student.id))
    return Download(lms, submissions, strays)


def _find_lms(names: list[PurePosixPath]) -> tuple[Lms | None, PurePosixPath]:
    """The system, and the folder that its download fills. That may lie below the one named."""
    for lms in SYSTEMS:
        students: dict[PurePosixPath, set[str]] = {}
        for name in names:
            for depth, part in enumerate(name.parts):
                if match := lms.mark.match(part):
                    root = PurePosixPath(*name.parts[:depth])
                    students.setdefault(root, set()).add(match.groupdict().get("name") or part)
                    break
        top = PurePosixPath()
        roots = [root for root, found in students.items() if len(found) >= lms.proof or root == top]
        if len(roots) > 1 and top not in roots:
            listed = ", ".join(map(str, roots))
            raise CourseError(f"There are several {lms.name} downloads here: {listed}. Name one.")
        if roots:
            return lms, min(roots)
    return None, PurePosixPath()


def _unwrapped(folder: Path) -> Path:
    """Zipping a class's folder puts that folder around the students'."""
    tops = {name.parts[0] for name in files_under(folder)}
    is_wrapped = len(tops) == 1 and any(len(name.parts) > 2 for name in files_under(folder))
    return _unwrapped(folder / tops.pop()) if is_wrapped else folder


def _student_folders(folder: Path) -> tuple[list[Submission], list[PurePosixPath]]:
    own = [p for p in folder.iterdir() if p.is_dir() and not p.name.startswith((".", "__MACOSX"))]
    submissions = [
        Submission(Student(path.name), [HandedIn(name, path / name) for name in files_under(path)])
        for path in own
    ]
    return submissions, [name for name in files_under(folder) if len(name.parts) == 1]
