import ast
import json
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from exercises.peers import PEERS
from project import CHAPTERS, MASTERS, stem

from cutline.exercises import _checking, _stock
from cutline.exercises._checking import judge


def answers(master):
    cells = nbformat.read(master, 4).cells
    solved = [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")]
    return {cell.metadata.nbgrader.grade_id: cell.source for cell in solved}


@pytest.mark.parametrize("name", _stock())
def test_solution_passes_and_each_mistake_gets_its_own_message(name):
    declared = _stock()[name]
    table = json.loads(json.dumps(declared.table()))
    assert judge({name: declared.solution}, table).passed
    assert len(declared.mistakes) >= 2
    for message, mistake in declared.mistakes.items():
        verdict = judge({name: mistake}, table)
        assert (verdict.passed, verdict.message.splitlines()[0]) == (False, message)
    for answer in table["expected"]:
        assert not judge({name: lambda *_, answer=answer: answer}, table).passed


@pytest.mark.parametrize("chapter", CHAPTERS, ids=stem)
def test_each_chapter_has_its_exercises_and_questions(chapter):
    master = chapter.parent / "exercises" / chapter.name
    assert len(answers(master)) >= 4
    assert "Find the bug" in master.read_text("utf-8")
    portable = [source for name, source in answers(master).items() if not _stock()[name].needs]
    assert len(portable) >= 2
    assert all(imports(source) <= sys.stdlib_module_names for source in portable)
    assert chapter.read_text("utf-8").count("Question(") >= 3


def imports(source):
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found.add(node.module)
    return {name.split(".")[0] for name in found}


def test_checking_needs_only_the_standard_library():
    assert imports(Path(_checking.__file__).read_text("utf-8")) <= sys.stdlib_module_names


def test_every_declared_exercise_is_in_one_master():
    assert sorted(name for master in MASTERS for name in answers(master)) == sorted(_stock())


@pytest.mark.filterwarnings("ignore")  # scikit-learn warns of each 0 out of 0.
@pytest.mark.parametrize("name", _stock())
def test_expected_results_are_those_of_an_independent_peer(name):
    table = _stock()[name].table()
    for case, expected in zip(table["cases"], table["expected"], strict=True):
        peer = _checking.plain(PEERS[name](*case))
        if np.asarray(peer).dtype.kind == "U":
            assert expected == peer, case
        else:
            np.testing.assert_allclose(expected, peer, atol=1e-9, err_msg=str(case))
