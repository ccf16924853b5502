import pytest
from browser import pyodide

from cutline.cli import main


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The whole book, built afresh with warnings as errors."""
    course = tmp_path_factory.mktemp("course")
    main(["init", str(course)])
    main(["build", str(course), "--pyodide", str(pyodide.fetch())])
    return course / "_build" / "html"
