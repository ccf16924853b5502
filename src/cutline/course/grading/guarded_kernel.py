"""Run a submission so that one runaway cell costs only itself."""

import contextlib
import os
import subprocess
import threading
import time
from typing import Any

import psutil
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output
from nbgrader.preprocessors import Execute
from traitlets import Float

from cutline.course.notebooks import grading

STOPPED = "CellStopped"
MEMORY_LIMIT = 2 * 2**30
OUTPUT_LIMIT = 2_000_000
# Before each test, reload the checking code, in case the submission has replaced some of it.
FRESH_CHECKS = """
[m.pop(n) for m in [__import__("sys").modules] for n in list(m) if "cutline.exercises" in n]
from cutline.exercises import check
"""


class GuardedExecute(Execute):  # type: ignore[misc]
    """Kills the kernel when a cell overruns a limit, and starts again without that cell."""

    seconds = Float(30).tag(config=True)

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        self._stopped: dict[int, str] = {}
        self.timeout, self.iopub_timeout = None, int(self.seconds) + 10
        while True:
            self._running, self._reason, self._exiting = -1, "", False
            try:
                super().preprocess(nb, resources)
                return nb, resources
            except DeadKernelError:
                if self._running < 0:
                    raise
                self._stopped[self._running] = self._reason or "killed the Python kernel"

    def setup_kernel(self, **options: Any) -> Any:
        # Each core already has a submission of its own.
        threads = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.shutdown_kernel = "immediate"
        return super().setup_kernel(**{**options, **quiet, "env": os.environ | threads})

    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> Any:
        if index in self._stopped:
            cell.outputs = [new_output("error", ename=STOPPED, evalue=self._stopped[index])]
            return cell, resources
        self._running, self._printed = index, 0
        self._kernel = psutil.Process(self.km.provisioner.pid)
        finished = threading.Event()
        threading.Thread(target=self._watch, args=[finished], daemon=True).start()
        try:
            if grading(cell).get("grade") and "cutline.exercises" in cell.source:
                self.execute_cell(new_code_cell(FRESH_CHECKS), index, store_history=False)
                self.nb.cells[index] = cell
            replies = super().preprocess_cell(cell, resources, index)
            # A cell can end Python politely, as exit() does, and still get its reply.
            if self._reason or self._exiting:
                raise DeadKernelError("The cell ended the kernel.")
            return replies
        finally:
            finished.set()

    def on_cell_executed(self, **event: Any) -> None:
        payload = event["execute_reply"]["content"].get("payload", [])
        self._exiting = any(item.get("source") == "ask_exit" for item in payload)
        super().on_cell_executed(**event)

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, index: int) -> Any:
        self._printed += len(str(msg["content"]))
        if self._printed > OUTPUT_LIMIT:
            self._kill("printed too much")
        return super().process_message(msg, cell, index)

    def _family(self) -> list[psutil.Process]:
        return [*self._kernel.children(recursive=True), self._kernel]

    def _watch(self, finished: threading.Event) -> None:
        deadline = time.monotonic() + self.seconds
        while not finished.wait(0.1):
            with contextlib.suppress(psutil.Error):
                if time.monotonic() > deadline:
                    self._kill(f"ran past the timeout of {self.seconds:g} seconds")
                elif sum(p.memory_info().rss for p in self._family()) > MEMORY_LIMIT:
                    self._kill(f"used more than {MEMORY_LIMIT // 2**30} GB of memory")

    def _kill(self, reason: str) -> None:
        self._reason = self._reason or reason
        with contextlib.suppress(psutil.Error):
            for process in self._family():
                process.kill()
