"""Share submissions among the cores, and keep each result so that none is made twice."""

import contextlib
import hashlib
import json
import multiprocessing
import os
import signal
import sys
import tempfile
import time
import warnings
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import psutil

from cutline_course import CourseError
from cutline_course.grading.autograde import autograde, unmarked
from cutline_course.grading.guarded_kernel import ONE_THREAD
from cutline_course.grading.marks import Mark, Result
from cutline_course.grading.submissions import HandedIn
from cutline_course.grading.warm_kernel import stand_by
from cutline_course.grading.working_folder import private_files
from cutline_course.installed import package_fingerprint
from cutline_course.masters.assignment import Assignment

# The fork server imports these once, so that no submission waits for them.
PRELOADED = [__name__, "ipykernel.debugger", "sklearn.linear_model", "sklearn.neighbors"]
FORKS = sys.platform == "linux"  # Windows cannot fork, and macOS's libraries do not survive it.
SECONDS_A_LOGGED_LINE = 10


@dataclass
class Job:
    notebook: HandedIn
    beside: list[HandedIn]
    assignment: Assignment


def run_jobs(jobs: list[Job], store: Path, timeout: float) -> list[Result]:
    """Each result is stored under a digest of all that it depends on."""
    store.mkdir(parents=True, exist_ok=True)
    masters = {job.assignment.path for job in jobs}
    tests = {m: _digest([m, *private_files(m)], timeout, package_fingerprint()) for m in masters}
    targets = []
    for job in jobs:
        files = [job.notebook, *job.beside]
        digest = _digest(
            [f.path for f in files], tests[job.assignment.path], *(f.name for f in files)
        )
        targets.append(store / f"{digest}.json")
    waiting = {
        target: job for target, job in zip(targets, jobs, strict=True) if not target.exists()
    }
    print(
        f"Notebooks: {len(waiting)} to grade, {len(jobs) - len(waiting)} known.",
        flush=True,
    )
    if waiting:
        _run_all(waiting, timeout)
    return [_load(target, job) for target, job in zip(targets, jobs, strict=True)]


def _digest(files: list[Path], *settings: object) -> str:
    hashed = hashlib.sha256(ascii(settings).encode())
    for file in files:
        with contextlib.suppress(OSError), file.open("rb") as content:
            hashed.update(hashlib.file_digest(content, "sha256").digest())
    return hashed.hexdigest()


def _run_all(waiting: dict[Path, Job], timeout: float) -> None:
    # The fork server's libraries read these as they load. The debugger would print a warning.
    os.environ.update(ONE_THREAD, PYDEVD_DISABLE_FILE_VALIDATION="1")
    processes: Any = multiprocessing.get_context("forkserver" if FORKS else "spawn")
    processes.set_forkserver_preload(PRELOADED)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()

    def run(target: Path) -> None:
        """A process a job, so that nothing a submission does to its grader reaches another."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            ours, theirs = processes.Pipe()
            kernels = [processes.Process(target=stand_by, args=[theirs])] * FORKS
            work = waiting[target], Path(folder), timeout, ours if FORKS else None, target
            grader = processes.Process(target=_grade_one, args=work, name="grader")
            with ours, theirs:
                for process in [*kernels, grader]:
                    process.start()
            grader.join()
            for kernel in kernels:
                kernel.kill()
                kernel.join()

    pool, shown = ThreadPoolExecutor(cores), time.monotonic()
    try:
        for count, future in enumerate(as_completed([pool.submit(run, t) for t in waiting]), 1):
            future.result()
            # A terminal's line is rewritten. A log gets a line now and then.
            is_last, is_live = count == len(waiting), sys.stdout.isatty()
            if is_last or is_live or time.monotonic() > shown + SECONDS_A_LOGGED_LINE:
                end = "\r" if is_live and not is_last else "\n"
                print(f"Graded {count} of {len(waiting)}", end=end, flush=True)
                shown = time.monotonic()
    except KeyboardInterrupt:
        pool.shutdown(wait=False, cancel_futures=True)
        # Graders go first, or they would record their kernels' deaths as the students' fault.
        for child in sorted(multiprocessing.active_children(), key=lambda p: p.name != "grader"):
            with contextlib.suppress(psutil.Error):  # It may have just finished.
                process = psutil.Process(child.pid)
                for member in [process, *process.children(recursive=True)]:
                    member.kill()
        raise


def _grade_one(
    job: Job, folder: Path, timeout: float, line: Connection | None, target: Path
) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what an interruption stops.
    warnings.simplefilter("ignore")  # nbformat's warnings would bury the progress.
    try:
        result = autograde(job.notebook, job.beside, job.assignment, folder, timeout, line)
    except CourseError:
        result = unmarked(
            job.assignment, 0, f"{job.notebook.name} is empty, damaged or not a notebook."
        )
    partial = target.with_suffix(".partial")
    partial.write_text(json.dumps(asdict(result)), "utf-8")
    partial.replace(target)


def _load(path: Path, job: Job) -> Result:
    if not path.exists():
        note = "The grader failed on this file. The next run will try it again."
        return unmarked(job.assignment, None, note)
    stored = json.loads(path.read_text("utf-8"))
    return Result([Mark(**mark) for mark in stored["marks"]], stored["notes"])
