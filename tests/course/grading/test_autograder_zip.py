import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from classroom import hand_in, solved

from cutline.cli import main


@pytest.mark.slow
def test_gradescopes_two_scripts_on_a_stand_in_folder(homework, tmp_path):
    options = ["--course", str(tmp_path), "--out", str(tmp_path), "--assignment", "essay"]
    main(["release", "--gradescope", *options])
    root = tmp_path / "autograder"
    shutil.unpack_archive(tmp_path / "essay-autograder.zip", root / "source")
    shutil.copy(root / "source" / "run_autograder", root)

    # Cutline must come from the zip. Its requirements are lent, so that no network is needed.
    (lent := tmp_path / "lent").mkdir()
    for package in Path(nbformat.__file__).parents[1].iterdir():
        if not package.name.startswith(("cutline", "_cutline", "pip")):
            (lent / package.name).symlink_to(package)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    environment = os.environ | {"PYTHONPATH": str(lent), "PIP_NO_INDEX": "1", "PATH": path}
    subprocess.run(["bash", root / "source" / "setup.sh"], env=environment, check=True)

    def results(work):
        hand_in(root / "submission" / "mine.ipynb", work)
        subprocess.run(["bash", root / "run_autograder"], env=environment, check=True)
        return json.loads((root / "results" / "results.json").read_text("utf-8"))

    test = {"name": "twice", "max_score": 3, "visibility": "visible"}
    assert results(solved(homework.essay))["tests"] == [test | {"score": 3, "output": ""}]
    wrong = solved(homework.essay, twice="def twice(x): return x + 2")
    assert results(wrong)["tests"] == [test | {"score": 0, "output": "Use * here."}]
    assert "matches no assignment" in results(homework.right)["output"]
