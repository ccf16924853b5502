import os
from collections import defaultdict

import pytest
from chapters import probes
from filelock import FileLock
from hypothesis import settings
from project import CHAPTERS, PYODIDE, ROOT

from cutline.cli import main

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None)
settings.load_profile("seeded")

STARTS_THE_BUILD = ROOT / "tests" / "course" / "site" / "test_build.py"


def uses(test, fixture):
    return fixture in getattr(test, "fixturenames", ())


def turn(tests):
    """When a file's tests start. The order keeps every worker busy until the end."""
    if tests[0].path == STARTS_THE_BUILD:
        return 0
    if any(uses(test, "course") for test in tests):
        return 2  # By now the shared build is done, so nobody waits for it.
    if any(test.get_closest_marker("slow") for test in tests):
        return 1
    return 3  # Quick files fill the gaps at the end.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    files = defaultdict(list)
    for test in items:
        if uses(test, "course") or uses(test, "browser") or test.path.suffix == ".ipynb":
            test.add_marker("slow")
        files[test.path].append(test)
    items[:] = [test for tests in sorted(files.values(), key=turn) for test in tests]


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
