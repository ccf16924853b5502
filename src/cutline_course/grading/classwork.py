"""Grade a class, from its download to the files that go back."""

import copy
import re
import tempfile
from pathlib import Path

from cutline_course import CourseError
from cutline_course.grading import by_hand
from cutline_course.grading.autograde import unmarked
from cutline_course.grading.downloads import Download, read_download
from cutline_course.grading.gradebook import write_gradebook
from cutline_course.grading.jobs import Job, run_jobs
from cutline_course.grading.marks import Result, Row
from cutline_course.grading.matching import Matcher, Work, commonest, require_students
from cutline_course.grading.submissions import HandedIn, Submission
from cutline_course.grading.upload import read_exported, write_upload
from cutline_course.masters.assignment import Assignment, read_assignment
from cutline_course.sources.notebooks import points

MOST_NAMES = 40


def grade_class(
    source: Path,
    course: Path,
    out: Path,
    timeout: float,
    *,
    only: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
) -> None:
    """All that can be refused is refused before any notebook is run."""
    source, out = source.resolve(), out.resolve()
    if out.is_relative_to(source):
        raise CourseError("--out is inside the submissions. Choose a folder outside them.")
    if gradebook and gradebook.resolve() in [out / "grades.csv", *out.glob("upload/*")]:
        raise CourseError(f"{gradebook} would be overwritten. Move it out of {out}.")
    by_hand.read_by_hand(out)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        download = read_download(source, Path(scratch))
        work = list(map(Matcher(course, only).sort, download.submissions))
        assignments = list(map(read_assignment, _set_work(download, work, only)))
        exported = None
        if gradebook:
            titles = [title for one in assignments for title in _titles(one)]
            titles += [one.title for one in download.submissions if one.title]
            exported = read_exported(gradebook, download.lms, titles, column)
        rows = mark_all(download.submissions, work, assignments, out / "results", timeout)

    said = by_hand.apply_by_hand(rows, out)
    write_gradebook(rows, out)
    said.append(f"Wrote grades.csv, exercises.csv, summary.html and feedback pages in {out}")
    said += write_upload(rows, download.lms, exported, out)
    unrun = [str(r.student) for r in rows if r.submission.files and r.result.is_unrun]
    if unrun:
        said.append(
            f"Handed in nothing that could be run, and scored 0. See their notes: {_listed(unrun)}"
        )
    if waiting := sum(not row.result.is_final for row in rows):
        said.append(
            f"Not final, and so not for upload: {waiting} of {len(rows)} marks. Read answers.html, "
            f"fill in {by_hand.FILE}, and run this again."
        )
    print(*said, sep="\n")


def _set_work(download: Download, work: list[Work], only: Path | None) -> list[Path]:
    """The masters to grade against. This also says what was found."""
    if download.lms:
        masters = [only or commonest(work)]
    else:
        require_students(download.submissions, work)
        handed_in = {master for own in work for master in own.values() if isinstance(master, Path)}
        masters = [only] if only else sorted(handed_in)
    layout = f"a {download.lms.name} download" if download.lms else "a folder for each student"
    count = len(download.submissions)
    print(f"Found {layout}: {count} student{'s' * (count != 1)}.")
    if download.strays:
        print(
            f"Not graded, since in no student's folder: {_listed(list(map(str, download.strays)))}"
        )
    if masters:
        print(f"Grading {', '.join(m.stem for m in masters)}, from {masters[0].parent}")
    return masters


def _titles(assignment: Assignment) -> list[str]:
    return [assignment.path.stem, *re.findall(r"^# (.+)", assignment.master.cells[0].source)]


def mark_all(
    submissions: list[Submission],
    work: list[Work],
    assignments: list[Assignment],
    store: Path,
    timeout: float,
) -> list[Row]:
    """A row for each student and assignment."""
    by_master = {assignment.path: assignment for assignment in assignments}
    jobs = {
        file: Job(file, submission.beside(file), by_master[master])
        for submission, own in zip(submissions, work, strict=True)
        for file, master in own.items()
        if isinstance(master, Path) and master in by_master
    }
    results = dict(zip(jobs, run_jobs(list(jobs.values()), store, timeout), strict=True))
    rows = []
    for submission, own in zip(submissions, work, strict=True):
        others = _other_files(submission, own, set(jobs))
        if not assignments:
            rows.append(Row(submission, "", 0, Result(notes=["Nothing to grade.", *others])))
        for master, assignment in by_master.items():
            attempts = {file: results[file] for file in own if own[file] == master}
            row = _best(submission, assignment, attempts, has_others=bool(others))
            row.result.notes += others
            rows.append(row)
    return rows


def _best(
    submission: Submission,
    assignment: Assignment,
    attempts: dict[HandedIn, Result],
    has_others: bool,
) -> Row:
    """The code that scores best counts, the latest of equals, with the latest written answers."""
    master, most = assignment.path, points(assignment.master)
    if not attempts:
        note = "No notebook for this assignment." if has_others else "Not submitted."
        late = any(file.late for file in submission.files)
        return Row(submission, master.stem, most, unmarked(assignment, 0, note), late)
    latest = sorted(attempts, key=lambda file: file.attempt)[::-1]
    file = max(latest, key=lambda file: (attempts[file].score, attempts[file].waiting))
    result = copy.deepcopy(attempts[file])  # A group shares its file, but not its marks by hand.
    for n, mark in enumerate(result.marks):
        answered = [f for f in latest if (m := attempts[f].marks[n]).question and m.answer]
        if answered and attempts[answered[0]].marks[n].answer != mark.answer:
            result.marks[n] = copy.copy(attempts[answered[0]].marks[n])
            result.notes.append(f"The answer {mark.exercise} is from {_named(answered[0])}.")
    if len(attempts) > 1:
        others = _listed([_named(other) for other in attempts if other != file])
        result.notes.append(
            f"Of {len(attempts)} files, {_named(file)} scored best and counts, and not {others}."
        )
    elif file.name.name != master.name or ".zip/" in str(file.name).lower():
        result.notes.append(f"Submitted as {file.name}.")
    return Row(submission, master.stem, most, result, file.late)


def _other_files(submission: Submission, own: Work, graded: set[HandedIn]) -> list[str]:
    """Notes that name every file that was not graded."""
    notes = list(submission.notes)
    for file, master in own.items():
        if file not in graded:
            notes.append(
                master if isinstance(master, str) else f"{file.name} answers {master.stem}."
            )
    if rest := list({f.path: str(f.name) for f in submission.files if f not in own}.values()):
        notes.append(f"{'Also handed' if own else 'Handed'} in: {_listed(rest)}.")
    return notes


def _named(file: HandedIn) -> str:
    return f"{file.name} ({file.attempt})" if file.attempt else str(file.name)


def _listed(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - MOST_NAMES} more" * (len(names) > MOST_NAMES)
    return ", ".join(names[:MOST_NAMES]) + more
