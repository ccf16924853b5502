import subprocess
import sys
from pathlib import Path

import pytest
from project import ROOT


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The book, built afresh with warnings as errors."""
    out = tmp_path_factory.mktemp("book")
    command = [Path(sys.executable).with_name("jupyter-book"), "build", ROOT, "-W", "-n"]
    run = subprocess.run([*command, "--path-output", out], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return out / "_build" / "html"
