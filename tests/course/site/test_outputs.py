"""An exercise page shows what the given cells give, and nothing of a hidden solution."""

import json

import pytest
from classroom import write_master

from cutline_course.masters.assignment import read_assignment
from cutline_course.site.workbook.outputs import given_outputs

CELLS = [
    "import matplotlib.pyplot as plt, pandas as pd\n"
    "rows = pd.DataFrame({'a': [1]})\nprint('given')",
    "display(rows)\nplt.plot([1, 2])\nplt.show()\nplt.plot([3, 1]);",
    "from cutline.exercises import answer\n"
    "rows['b'] = 271828\ntotal = 314159\nanswer('total', secret=%s)",
    "copy = total",
    "print(copy, rows)\nopen('total.txt', 'w').write(str(copy))",
    "print('apart')",
    "print('half'); input()",
]


def shown(tmp_path, *, secret=False, solutions=True):
    code = [source.replace("%s", str(secret)) for source in CELLS]
    own = read_assignment(write_master(tmp_path / "homework.ipynb", *code))
    found = given_outputs(own, solutions=solutions)
    return {code.index(own.master.cells[place].source): one for place, one in found.items()}


def test_text_tables_and_plots_come_in_order(tmp_path):
    found = shown(tmp_path)
    assert found[0].outputs[0].text == "given\n"
    kinds = [next(iter(output.data)) for output in found[1].outputs]
    assert kinds == ["text/html", "image/png", "image/png"]
    assert found[4].outputs[0].text.startswith("314159")
    assert [place for place, one in found.items() if one.uses_an_answer] == [3, 4]
    assert found[6].outputs == []
    assert not (tmp_path / "total.txt").exists()


@pytest.mark.parametrize("hidden", [{"secret": True}, {"solutions": False}])
def test_nothing_that_a_hidden_solution_makes_is_shown(tmp_path, hidden):
    text = json.dumps([one.outputs for one in shown(tmp_path, **hidden).values()])
    assert "given" in text
    assert "apart" in text
    assert "314159" not in text
    assert "271828" not in text
