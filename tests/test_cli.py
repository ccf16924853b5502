import socket
import sys

import pytest
from project import ROOT

from cutline import cli


def test_short_messages(tmp_path, monkeypatch):
    with pytest.raises(SystemExit, match=r"not a course: it has no _config\.yml"):
        cli.main(["build", str(tmp_path)])
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="busy"):
        cli.main(["serve", str(ROOT), "--port", str(taken.getsockname()[1])])
    monkeypatch.setitem(sys.modules, "jupyter_book", None)
    with pytest.raises(SystemExit, match=r'pip install "cutline\[book\]"'):
        cli.main(["build"])
