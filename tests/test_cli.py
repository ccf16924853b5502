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


@pytest.mark.parametrize(
    ("uv", "hint"), [("/bin/uv", "uv pip install --python"), (None, "ensurepip")]
)
def test_the_install_hint_needs_no_pip(monkeypatch, uv, hint):
    for module in ("jupyter_book", "pip"):
        monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.setattr("shutil.which", lambda _: uv)
    with pytest.raises(SystemExit, match=hint):
        cli.main(["build"])
