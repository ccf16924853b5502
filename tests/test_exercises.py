import ast
import json
import sys
from fractions import Fraction
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from project import CHAPTERS, MASTERS, stem

from cutline.exercises import _checking, _stock, check, exercise, grade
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


@exercise(
    cases=[(6, 7), (1, 2), (3, 0), (0, 0)],
    mistakes={"That is the miss rate.": lambda tp, fn: fn / (tp + fn)},
    name="found",
)
def share_found(tp, fn):
    return tp / (tp + fn) if tp + fn else float("nan")


def verdict(function):
    return judge({"found": function}, share_found.table())


def untouched(tp, fn):
    raise NotImplementedError()


class EqualToAll(float):
    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (None, "There is no found yet"),
        (0.46, "must be a function"),
        (lambda tp: 1, r"starts `def found(tp, fn):`"),
        (untouched, "Not attempted"),
        (lambda tp, fn: print(tp), "needs a `return`"),
        (lambda tp, fn: tp / (tp + fn), "divides by zero"),
        (lambda tp, fn: tp + "1", "TypeError"),
        (lambda tp, fn: sys.exit(), "stops with an error"),
        (lambda tp, fn: "0.5", "a single number, but yours is text"),
        (lambda tp, fn: (tp, fn), "a sequence of 2 values"),
        (lambda tp, fn: 100 * share_found.solution(tp, fn), "percentage"),
        (lambda tp, fn: round(share_found.solution(tp, fn), 2), "unrounded"),
        (lambda tp, fn: EqualToAll(9), "same answer"),
        (lambda tp, fn: 10**400, "same answer"),
        (lambda tp, fn: fn / (tp + fn) if tp + fn else 0, "That is the miss rate."),
        (lambda tp, fn: tp / 13, "found(tp=1, fn=2)\n  expected: 0.333333\n  got:      0.076923"),
    ],
)
def test_wrong_answers_get_a_short_kind_message(function, message):
    passed, said = verdict(function)
    assert not passed
    assert message in said
    assert "_checking" not in said
    assert len(said) < 400


@pytest.mark.parametrize("form", [np.float32, np.array, lambda x: x if x != x else Fraction(x)])
def test_a_right_number_in_any_form(form):
    assert verdict(lambda a, b: form(share_found.solution(a, b))).passed


@pytest.mark.parametrize("form", [tuple, np.array, pd.Series, iter])
def test_a_right_sequence_in_any_form(form):
    table = exercise(cases=[([2, 1],)], mistakes={}, name="f")(lambda xs: sorted(xs)).table()
    assert judge({"f": lambda xs: xs.sort() or form(xs)}, table).passed
    assert table["cases"] == [[[2, 1]]]


def test_hidden_cases_catch_a_memorised_table(capsys, monkeypatch):
    memory = {case: share_found.solution(*case) for case in share_found.cases}
    monkeypatch.setitem(globals(), "found", lambda *case: memory.get(case, 0))
    check(share_found.table())
    assert capsys.readouterr() == ("Right: found passes all 4 cases.\n", "")
    with pytest.raises(AssertionError, match="tp=9"):
        grade(share_found, [(9, 1)])


def test_a_mistake_that_no_case_shows_is_refused():
    with pytest.raises(ValueError, match="Add one"):
        exercise(cases=[(0,)], mistakes={"Doubled.": lambda x: 2 * x})(lambda x: x).table()
