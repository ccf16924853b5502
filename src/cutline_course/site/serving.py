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

# Python's own two tables, from a file's suffix to its type: {".css": "text/css"}.
_UNOFFICIAL_TYPES, STANDARD_TYPES = MimeTypes().types_map


class SiteFiles(SimpleHTTPRequestHandler):
    # This table comes before the system's, which often calls a script text/plain on Windows.
    extensions_map = STANDARD_TYPES | {".mjs": "text/javascript", ".wasm": "application/wasm"}


class SiteServer(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # On Windows it would let us share a busy port.


def serve(course: Path, port: int, *, solutions: bool, pyodide: Path | None) -> None:
    """Build the site, and serve it until Ctrl+C."""
    site = require_course(course) / "_build/html"
    with _listen(port, site) as server:  # First, so that a busy port does not waste a build.
        if solutions and (course / NO_SOLUTIONS).exists():
            solutions = False
            print("The last build had --no-solutions, so this one does. `cutline build` undoes it.")
        build(course, solutions=solutions, pyodide=pyodide)
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
        server.serve_forever()


def _listen(port: int, site: Path) -> SiteServer:
    try:
        return SiteServer(("127.0.0.1", port), partial(SiteFiles, directory=str(site)))
    except OSError as error:
        cause = "is busy" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise CourseError(f"Port {port} {cause}. Choose another with --port.") from None
