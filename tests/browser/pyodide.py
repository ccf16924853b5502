"""Fetch the pinned Pyodide for the browser tests, once, into the virtual environment."""

import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlretrieve

from cutline.course._browser_python import PYODIDE_CDN, PYODIDE_FILES, PYODIDE_VERSION

PREFIX = Path(sys.prefix, f"pyodide-{PYODIDE_VERSION}")
FOLDER = PREFIX / "node_modules" / "pyodide"


def fetch():
    if not all((FOLDER / name).exists() for name in PYODIDE_FILES):
        if npm := shutil.which("npm"):
            options = ["--prefix", PREFIX, "--no-audit", "--no-fund", "--ignore-scripts"]
            subprocess.run([npm, "install", *options, f"pyodide@{PYODIDE_VERSION}"], check=True)
        else:
            FOLDER.mkdir(parents=True, exist_ok=True)
            for name in PYODIDE_FILES:
                shutil.move(urlretrieve(PYODIDE_CDN + name)[0], FOLDER / name)
    return FOLDER
