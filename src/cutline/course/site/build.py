"""Build the book, running first, and side by side, the chapters that have changed."""

import errno
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from cutline.course import CourseError
from cutline.course.notebooks import read_notebook
from cutline.course.site.workbook.assets import require_pyodide
from cutline.course.sources import output_cache, require_course

COLOUR = re.compile(r"\x1b\[[\d;]*m")


def build(course: Path, *, solutions: bool, pyodide: Path | None) -> Path:
    course = require_course(course)
    settings = {
        "CUTLINE_SOLUTIONS": str(int(solutions)),
        "CUTLINE_PYODIDE": str(require_pyodide(pyodide)) if pyodide else "",
        "PYTHONUTF8": "1",
    }
    options = ["build", str(course), "--quiet", "--warningiserror", "--keep-going"]
    with subprocess.Popen(
        [sys.executable, "-m", "cutline.course.site.warm_start", *options],
        env=os.environ | settings,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as run:
        _run_changed_chapters(course)
        print("Writing the pages and the decks...", flush=True)
        _, complaints = run.communicate("go\n")
    if run.returncode:
        # Sphinx would skip these pages next time, and their warnings with them.
        (course / "_build" / ".doctrees" / "environment.pickle").unlink(missing_ok=True)
        lines = COLOUR.sub("", complaints).strip().splitlines()
        faults = [line for line in lines if re.search(r"(WARNING|ERROR):|^[\w.]+Error: ", line)]
        raise CourseError("The book did not build.\n" + "\n".join(faults[-20:] or lines[-5:]))
    return course / "_build" / "html"


def _run_changed_chapters(course: Path) -> None:
    cache = get_cache(output_cache(course / "_build"))
    contents = (course / "_toc.yml").read_text("utf-8")
    changed = {}
    for path in sorted(course.glob("notebooks/*.ipynb")):
        if f"notebooks/{path.stem}" in contents:
            notebook = read_notebook(path)
            try:
                cache.match_cache_notebook(notebook)
            except KeyError:
                changed[path] = notebook
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for count, path in enumerate(pool.map(_run, changed, changed.values()), 1):
            cache.cache_notebook_bundle(
                CacheBundleIn(changed[path], str(path)), check_validity=False
            )
            print(f"Ran {path.name} ({count} of {len(changed)})", flush=True)


def _run(path: Path, notebook: NotebookNode) -> Path:
    started = []
    client = NotebookClient(
        notebook,
        timeout=300,
        store_widget_state=False,
        record_timing=False,
        shutdown_kernel="immediate",
        on_cell_execute=lambda cell, cell_index: started.append((cell_index + 1, cell.source)),
    )
    try:
        # Each core already has a chapter of its own.
        environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ}
        client.execute(cwd=str(path.parent), env=environment, stderr=subprocess.DEVNULL)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        number, source = started[-1]
        cause = str(error).splitlines()[0]
        if isinstance(error, CellExecutionError):
            cause = f"{error.ename}: {error.evalue}"
        opening = "\n".join(f"    {line}" for line in source.splitlines()[:5])
        raise CourseError(f"Cell {number} of {path.name} failed. {cause}\n{opening}") from None
    return path


def serve(course: Path, port: int, *, solutions: bool, pyodide: Path | None) -> None:
    handler = partial(
        SimpleHTTPRequestHandler, directory=str(require_course(course) / "_build/html")
    )
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), handler)
    except OSError as error:
        cause = "is busy" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise CourseError(f"Port {port} {cause}. Choose another with --port.") from None
    with server:
        build(course, solutions=solutions, pyodide=pyodide)
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
        server.serve_forever()
