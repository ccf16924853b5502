"""Grade a class: find each student's work, share it among the cores, and keep the results."""

import contextlib
import hashlib
import json
import multiprocessing
import os
import signal
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict
from pathlib import Path

import psutil
from tqdm import tqdm

from cutline.course import CourseError
from cutline.course.assignment import Assignment, grade_ids, read_assignment
from cutline.course.grading.autograde import Mark, Result, autograde
from cutline.course.grading.gradebook import Row, write_gradebook
from cutline.course.notebooks import grade_id, points, read_notebook
from cutline.course.sources import package_fingerprint


def grade_class(submissions: Path, masters: list[Path], out: Path, timeout: float) -> None:
    submissions, out = submissions.resolve(), out.resolve()
    students = sorted(p for p in submissions.glob("*") if p.is_dir() and not _is_litter(p.name))
    if not students:
        raise CourseError(
            f"{submissions} has no student folders. Lay it out as <student>/<name>.ipynb."
        )
    if out.is_relative_to(submissions):
        raise CourseError("--out is inside the submissions. Choose a folder outside them.")
    for stray in submissions.glob("*.ipynb"):
        print(f"Not graded: {stray.name} is in no student's folder.")
    ids = {master: grade_ids(master) for master in masters}
    work = {student: _sort_files(student, ids) for student in students}
    jobs = [(f, m) for files in work.values() for f, m in files.items() if m is not None]
    set_work = {master: read_assignment(master) for master in sorted({m for _, m in jobs})}
    results = _run_all(jobs, set_work, out / "results", timeout)

    rows = []
    for student, files in work.items():
        unknown = [f"{f.name} matches no assignment." for f, master in files.items() if not master]
        if not set_work:
            rows.append(Row(student.name, "", 0, Result(notes=["Nothing to grade.", *unknown])))
        for master, assignment in set_work.items():
            best = _best({f: results[f] for f in files if files[f] == master}, master)
            best.notes += unknown
            rows.append(Row(student.name, master.stem, points(assignment.master), best))
    write_gradebook(rows, out)
    print(f"Wrote grades.csv, summary.html and a feedback page a student in {out}")


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _sort_files(student: Path, ids: dict[Path, set[str]]) -> dict[Path, Path | None]:
    """The master that each of a student's notebooks answers: by its cells, or else its name."""
    files: dict[Path, Path | None] = {}
    for file in sorted(student.rglob("*")):
        if ".ipynb" not in file.name.lower() or not file.is_file():
            continue
        if any(map(_is_litter, file.relative_to(student).parts)):
            continue
        try:
            theirs = set(map(grade_id, read_notebook(file).cells))
        except CourseError:
            theirs = set()
        evidence = {
            master: (
                len(theirs & own.difference(*(ids[other] for other in ids if other != master))),
                len(master.stem) * (master.stem.lower() in file.name.lower()),
            )
            for master, own in ids.items()
        }
        likeliest = max(evidence, key=lambda master: evidence[master])
        files[file] = likeliest if any(evidence[likeliest]) else None
    return files


def _best(attempts: dict[Path, Result], master: Path) -> Result:
    if not attempts:
        return Result(notes=["Not submitted."])
    file = max(attempts, key=lambda attempt: attempts[attempt].score)
    result = attempts[file]
    if len(attempts) > 1:
        result.notes.append(f"Of {len(attempts)} files, {file.name} scored best and counts.")
    elif file.name != master.name:
        result.notes.append(f"Submitted as {file.name}.")
    return result


def _run_all(
    jobs: list[tuple[Path, Path]], set_work: dict[Path, Assignment], store: Path, timeout: float
) -> dict[Path, Result]:
    """Each result is stored under a digest of all that it depends on, so none is made twice."""
    store.mkdir(parents=True, exist_ok=True)
    settings = {master: _settings(master, timeout) for master in set_work}
    stored = {}
    for file, master in jobs:
        content = file.read_bytes() if os.access(file, os.R_OK) else b""
        digest = hashlib.sha256(settings[master] + file.name.encode(errors="replace") + content)
        stored[file] = store / f"{digest.hexdigest()}.json"
    waiting = {stored[f]: (f, master) for f, master in jobs if not stored[f].exists()}
    print(f"{len(jobs)} notebooks: {len(waiting)} to grade, {len(jobs) - len(waiting)} known.")

    # A process a job, so that nothing a submission does to its grader reaches another.
    forks = "forkserver" in multiprocessing.get_all_start_methods()
    processes = multiprocessing.get_context("forkserver" if forks else "spawn")
    processes.set_forkserver_preload([__name__])
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:

        def run(target: Path) -> None:
            file, master = waiting[target]
            work = file, set_work[master], Path(scratch, target.stem), timeout, target
            job = processes.Process(target=_grade_one, args=work)  # type: ignore[attr-defined]
            job.start()
            job.join()

        pool = ThreadPoolExecutor(cores)
        try:
            done = as_completed([pool.submit(run, target) for target in waiting])
            for future in tqdm(done, "Grading", len(waiting), unit="notebook", disable=not waiting):
                future.result()
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            for job in multiprocessing.active_children():
                with contextlib.suppress(psutil.Error):  # It may have just finished.
                    process = psutil.Process(job.pid)
                    for member in [process, *process.children(recursive=True)]:
                        member.kill()
            raise
    return {file: _load(path) for file, path in stored.items()}


def _settings(master: Path, timeout: float) -> bytes:
    beside = sorted(p for p in master.parent.iterdir() if p.is_file() and p.suffix != ".ipynb")
    tests = b"".join(path.read_bytes() for path in [master, *beside])
    return tests + f"{timeout} {package_fingerprint()}".encode()


def _grade_one(
    file: Path, assignment: Assignment, folder: Path, timeout: float, target: Path
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what an interruption stops.
    warnings.simplefilter("ignore")  # nbformat's warnings would bury the progress bar.
    try:
        result = autograde(file, assignment, folder, timeout)
    except CourseError as error:
        result = Result(notes=[str(error)])
    partial = target.with_suffix(".partial")
    partial.write_text(json.dumps(asdict(result)), "utf-8")
    partial.replace(target)


def _load(path: Path) -> Result:
    if not path.exists():
        return Result(notes=["The grader failed on this file. The next run will try it again."])
    stored = json.loads(path.read_text("utf-8"))
    return Result([Mark(**mark) for mark in stored["marks"]], stored["notes"])
