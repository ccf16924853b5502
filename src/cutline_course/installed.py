"""The Cutline that is installed here: its files, and how to tell it from another."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

LIBRARY = Path(__file__).parents[1]  # The folder that holds the three packages.
PACKAGES = ("cutline", "cutline_report", "cutline_course")
NOT_CODE = {"_stock_course", "__pycache__"}


def package_files() -> list[Path]:
    """Every file of the three packages, apart from the stock course."""
    files = [file for package in PACKAGES for file in (LIBRARY / package).rglob("*")]
    own = [file for file in files if NOT_CODE.isdisjoint(file.relative_to(LIBRARY).parts)]
    return sorted(file for file in own if file.is_file())


@cache
def package_fingerprint() -> str:
    """Changes when the packages' code does, and so marks stored outputs and grades as stale."""
    digest = hashlib.sha256()
    for file in package_files():
        if file.suffix in (".py", ".js", ".css", ".html"):
            # Git on Windows changes the line endings, and that is no change to the code.
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def full_version() -> str:
    """The version number, and the fingerprint that tells two installs from git apart."""
    return f"cutline {version('cutline')} (code {package_fingerprint()})"
