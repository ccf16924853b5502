import ast
import json

import nbformat
import pytest
from project import CHAPTERS, RELEASES, stem


@pytest.mark.parametrize("release", RELEASES, ids=stem)
def test_questions_keep_the_options_that_progress_stores(release):
    cells = [c for path in CHAPTERS for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
    calls = [ast.parse(c.source).body[0].value for c in cells if c.source.startswith("Question(")]
    options = {call.args[0].value: {key.value for key in call.args[2].keys} for call in calls}
    for key, labels in json.loads((release / "options.json").read_text("utf-8")).items():
        assert set(labels) <= options[key], key
