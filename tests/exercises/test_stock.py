"""The book's own exercises: right solutions, and cases that are fair to other right answers."""

import json
from math import ceil, inf

import numpy as np
import pytest
from classroom import assignment, cell
from exercises.kinds import kinds_of_case
from exercises.peers import PEERS
from exercises.shortcuts import shortcuts
from exercises.trials import (
    AUDITS,
    NAMES,
    SHORT,
    STEMS,
    every_exercise,
    solution_source,
    trials,
)
from project import CHAPTERS, MASTERS

from cutline.exercises._checking import judge
from cutline.exercises._plain import plain
from cutline.exercises._stock import names_set_up, stock_exercise, stock_masters
from cutline_course.site.workbook.runnable import needs

pytestmark = pytest.mark.filterwarnings("ignore")  # Peers meet 0 out of 0.
OWN_MASTERS = [master for master in MASTERS if master.stem in STEMS]


@pytest.fixture(scope="module", autouse=True)
def _shortcuts():
    with shortcuts():
        yield


def slow_with_an_audit(master):
    has_audit = master.stem in [stock_masters()[name].stem for name in AUDITS]
    return pytest.param(master, marks=[pytest.mark.slow] if has_audit else [], id=master.stem)


def spread_over(cases, count):
    return cases[:: ceil(len(cases) / count)]


@every_exercise
def test_the_solution_agrees_with_an_independent_peer(name):
    own = trials(name)
    for case in dict.fromkeys([*own.visible, *own.hidden, *spread_over(own.unseen, 25)]):
        got, peer = own.right[case], plain(PEERS[name](*case.arguments))
        if np.asarray(peer).dtype.kind == "U":
            assert got == peer, case.arguments
        else:
            np.testing.assert_allclose(got, peer, atol=1e-9, err_msg=str(case.arguments))


@every_exercise
def test_each_mistake_gets_its_own_message(name):
    declared, key = stock_exercise(name), json.loads(json.dumps(trials(name).key))
    assert len(declared.mistakes) >= 2
    for message, mistake in declared.mistakes.items():
        verdict = judge({name: mistake}, key)
        diagnosis, call, *_ = verdict.message.splitlines()
        assert (verdict.passed, diagnosis) == (False, message)
        assert len(call) < SHORT + 100


@every_exercise
def test_no_constant_answer_passes(name):
    own = trials(name)
    for case in own.visible:
        assert not judge({name: lambda *_, result=own.right[case]: result}, own.key).passed


@every_exercise
def test_the_hidden_cases_hold_no_new_kind_of_input(name):
    own = trials(name)
    assert own.hidden
    assert not own.kinds(own.hidden) - own.kinds(own.visible)


def test_kinds_of_input_are_told_apart():
    def kinds(*arguments, result=0.5):
        return kinds_of_case(["actual", "scores"], arguments, result)

    usual = kinds([True, False], [0.2, 0.4])
    assert "actual has one class only" in kinds([False, False], [0.2, 0.4]) - usual
    assert "scores has ties" in kinds([True, False], [0.2, 0.2]) - usual
    assert "scores has a negative" in kinds([True, False], [-0.2, 0.4]) - usual
    assert "actual has nothing" in kinds([], []) - usual
    assert "the result has NaN" in kinds([True, False], [0.2, 0.4], result=[1, np.nan]) - usual


def test_cheapest_threshold_may_be_built_on_roc_point():
    def cheapest_threshold(actual, scores, miss_cost, alarm_cost):
        def cost(threshold):
            fpr, tpr = stock_exercise("roc_point")(actual, scores, threshold)
            misses, alarms = (1 - tpr) * actual.count(True), fpr * actual.count(False)
            return round(misses) * miss_cost + round(alarms) * alarm_cost

        return min([inf, *sorted(scores, reverse=True)], key=cost)

    declared = stock_exercise("cheapest_threshold")
    assert judge({declared.name: cheapest_threshold}, declared.table(declared.hidden)).passed


def takes_scores(name):
    return "scores" in solution_source(name).splitlines()[0].partition("(")[2]


@pytest.mark.parametrize("name", [name for name in NAMES if takes_scores(name)])
def test_the_scores_do_not_come_in_order(name):
    own = trials(name)
    columns = [case.arguments[own.declared.parameters.index("scores")] for case in own.short]
    assert any(scores not in (sorted(scores), sorted(scores)[::-1]) for scores in columns)


@pytest.mark.parametrize("master", [*map(slow_with_an_audit, OWN_MASTERS)])
def test_each_solution_passes_as_it_is_shown(master):
    own = assignment(master)
    assert list(own.checks) == [name for name in NAMES if stock_masters()[name] == master]
    for name, check in own.checks.items():
        names = names_set_up(master)
        exec(cell(own.master, name).source, names)
        assert judge(names, json.loads(json.dumps(check.key))).passed


@pytest.mark.parametrize("chapter", [*map(slow_with_an_audit, CHAPTERS)])
def test_each_chapter_has_its_exercises_and_questions(chapter):
    master = chapter.parent / "exercises" / chapter.name
    own = assignment(master)
    assert len(own.checks) >= 4
    assert ("Audit" if chapter.name > "12" else "Find the bug") in master.read_text("utf-8")
    assert list(needs(own).values()).count("") >= 2
    assert chapter.read_text("utf-8").count("Question(") >= 3


def test_every_exercise_has_a_peer():
    assert sorted(NAMES) == sorted(PEERS)
