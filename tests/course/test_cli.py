import re
import socket
import sys
import tomllib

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


def test_the_version_is_printed_and_recorded_in_a_new_course(tmp_path, capsys):
    with pytest.raises(SystemExit) as stop:
        cli.main(["--version"])
    said = capsys.readouterr().out.strip()
    assert stop.value.code == 0
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert re.fullmatch(rf"cutline {project['version']} \(code [0-9a-f]{{12}}\)", said)
    cli.main(["init", str(tmp_path)])
    first, rest = (tmp_path / "_config.yml").read_text("utf-8").split("\n", 1)
    assert said in first
    assert rest == (ROOT / "_config.yml").read_text("utf-8")
