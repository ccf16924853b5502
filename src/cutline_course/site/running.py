"""Run the chapters that have changed, side by side, into Jupyter Book's cache."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from jupyter_client.kernelspec import NoSuchKernel
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from cutline_course import CourseError
from cutline_course.handouts.data_files import data_digest
from cutline_course.sources.contents import Contents
from cutline_course.sources.folders import output_cache
from cutline_course.sources.notebooks import read_notebook

MOST_KERNELS = 4  # Each opens some two dozen files, and macOS allows a program 256.


def run_changed_chapters(contents: Contents) -> None:
    cache = get_cache(output_cache(contents.course / "_build"))
    changed, faults = {}, []
    for path in map(contents.notebook, contents.chapters):
        if any(map(path.match, contents.setting("execute", "exclude_patterns") or [])):
            continue
        try:
            notebook = read_notebook(path)
            is_current = cache.match_cache_notebook(notebook).data == {"data": data_digest(path)}
        except KeyError:
            is_current = False
        except CourseError as error:
            faults.append(str(error))
            continue
        if not is_current:
            changed[path] = notebook
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_KERNELS)) as pool:
        runs = pool.map(partial(_run, contents), changed, changed.values())
        for count, (path, fault) in enumerate(zip(changed, runs, strict=True), 1):
            if fault:
                faults.append(fault)
                continue
            bundle = CacheBundleIn(changed[path], str(path), data={"data": data_digest(path)})
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
            print(f"Ran {path.name} ({count} of {len(changed)})", flush=True)
    if faults:
        raise CourseError("\n".join(faults))


def _run(contents: Contents, path: Path, notebook: NotebookNode) -> str:
    """Gives what went wrong, if anything did."""
    started = []
    client = NotebookClient(
        notebook,
        timeout=contents.setting("execute", "timeout", default=300),
        allow_errors=contents.setting("execute", "allow_errors", default=False),
        store_widget_state=False,
        record_timing=False,
        shutdown_kernel="immediate",
        on_cell_execute=lambda cell, cell_index: started.append((cell_index + 1, cell.source)),
    )
    try:
        # Each core already has a chapter of its own.
        environment = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", **os.environ}
        client.execute(cwd=str(path.parent), env=environment, stderr=subprocess.DEVNULL)
    except NoSuchKernel as error:
        return f"{path.name} needs a kernel that is not installed. {error}. Choose Python 3 for it."
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        number, source = started[-1]
        cause = str(error).splitlines()[0]
        if isinstance(error, CellExecutionError):
            cause = f"{error.ename}: {error.evalue}"
        opening = "\n".join(f"    {line}" for line in source.splitlines()[:5])
        return f"Cell {number} of {path.name} failed. {cause}\n{opening}"
    return ""
