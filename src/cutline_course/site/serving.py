"""Serve a course's site to this computer only."""

import errno
import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import MimeTypes
from pathlib import Path

from cutline_course import CourseError
from cutline_course.site.build import NO_SOLUTIONS, build
from cutline_course.sources.folders import require_course


class SiteFiles(SimpleHTTPRequestHandler):
    # Python's own table. The system's often calls a script text/plain on Windows.
    extensions_map = MimeTypes().types_map[True] | {
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # There it would let us share a busy port.


def serve(course: Path, port: int, *, solutions: bool, pyodide: Path | None) -> None:
    handler = partial(SiteFiles, directory=str(require_course(course) / "_build/html"))
    try:
        server = SiteServer(("127.0.0.1", port), handler)
    except OSError as error:
        cause = "is busy" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise CourseError(f"Port {port} {cause}. Choose another with --port.") from None
    with server:
        if solutions and (course / NO_SOLUTIONS).exists():
            solutions = False
            print("The last build had --no-solutions, so this one does. `cutline build` undoes it.")
        build(course, solutions=solutions, pyodide=pyodide)
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
        server.serve_forever()
