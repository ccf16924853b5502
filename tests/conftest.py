import os

import pytest
from chapters import probes
from filelock import FileLock
from hypothesis import settings
from project import CHAPTERS, PYODIDE

from cutline.cli import main

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"course", "browser"} & set(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """The whole course, built afresh with warnings as errors, by whichever worker is first."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "course"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            main(["init", str(folder)])
            for chapter in CHAPTERS:
                probes.insert(folder / "notebooks" / chapter.name)
            main(["build", str(folder), "--pyodide", str(PYODIDE)])
            (folder / "built").touch()
    assert (folder / "built").exists(), "The build failed in another worker."
    return folder


@pytest.fixture(scope="session")
def site(course):
    return course / "_build" / "html"


@pytest.fixture(scope="session")
def probed(course):
    """What a chapter computed during the build."""
    return lambda chapter: probes.load(course / "notebooks" / chapter.name)
