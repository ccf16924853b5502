"""The book's own exercises: right solutions, and cases that no wrong function passes."""

import contextlib
import copy
import json
import random
import sys
from functools import cache

import numpy as np
import pytest
from classroom import assignment, cell
from exercises import by_chapter  # noqa: F401  (It adds its peers and makers.)
from exercises.mutants import mutants
from exercises.peers import PEERS
from exercises.random_cases import random_case
from project import CHAPTERS, MASTERS, stem

from cutline import datasets
from cutline.exercises._checking import judge
from cutline.exercises._comparing import agree
from cutline.exercises._plain import plain
from cutline.exercises._results import attempt
from cutline.exercises._stock import stock_exercise, stock_masters
from cutline_course.site.workbook.runnable import needs

pytestmark = pytest.mark.filterwarnings("ignore")  # Peers and mutants meet 0 out of 0.
every_exercise = pytest.mark.parametrize("name", stock_masters())
SHORT = 200  # Characters in a case that a student can work by hand.


@pytest.fixture(scope="module", autouse=True)
def _read_data_once():
    """Each of some thousand mutants of an audit loads its data. Give each a copy."""

    def copying(load):
        once = cache(load)
        return lambda *arguments, **options: copy.deepcopy(once(*arguments, **options))

    with pytest.MonkeyPatch.context() as patch:
        for name in ("load_flights", "load_mnist"):
            patch.setattr(datasets, name, copying(getattr(datasets, name)))
        yield


def answer(name):
    return cell(assignment(stock_masters()[name]).master, name).source


def define(source, name):
    names = {}
    exec(source, names)
    return names[name]


@cache
def more_cases(name):
    chance = random.Random(0)
    cases = plain([*stock_exercise(name).hidden, *(random_case(name, chance) for _ in range(200))])
    return list({repr(case): case for case in cases}.values())


@cache
def short_cases(name):
    key = stock_exercise(name).table()
    return [
        (c, e) for c, e in zip(key["cases"], key["expected"], strict=True) if len(str(c)) < SHORT
    ]


@contextlib.contextmanager
def few_steps(source):
    steps = iter(range(2000))

    def count(*_):
        next(steps)
        return count

    previous = sys.gettrace()
    sys.settrace(count if "while" in source else previous)
    try:
        yield
    finally:
        sys.settrace(previous)


def first_failure(source, name, cases):
    function = define(source, name)
    for case, right in cases:
        with few_steps(source):
            if not agree(attempt(function, case), right):
                return case
    return None


@every_exercise
def test_the_solution_agrees_with_an_independent_peer(name):
    solution = define(answer(name), name)
    for case in [*stock_exercise(name).table()["cases"], *more_cases(name)[:25]]:
        got, peer = plain(solution(*case)), plain(PEERS[name](*case))
        if np.asarray(peer).dtype.kind == "U":
            assert got == peer, case
        else:
            np.testing.assert_allclose(got, peer, atol=1e-9, err_msg=str(case))


@every_exercise
def test_solution_passes_and_each_mistake_gets_its_own_message(name):
    declared = stock_exercise(name)
    key = json.loads(json.dumps(declared.table()))
    assert judge({name: define(answer(name), name)}, key).passed
    assert len(declared.mistakes) >= 2
    assert declared.hidden
    for message, mistake in declared.mistakes.items():
        verdict = judge({name: mistake}, key)
        diagnosis, call, *_ = verdict.message.splitlines()
        assert (verdict.passed, diagnosis) == (False, message)
        assert len(call) < SHORT + 100
    for result in key["expected"]:
        assert not judge({name: lambda *_, result=result: result}, key).passed


@every_exercise
def test_a_short_visible_case_catches_every_mutant_that_differs(name):
    versions = mutants(answer(name))
    survivors = [one for one in versions if not first_failure(one, name, short_cases(name))]
    assert len(survivors) < len(versions)
    further = more_cases(name) if survivors else []
    cases = [(case, attempt(stock_exercise(name), case)) for case in further]
    wrong = {one: first_failure(one, name, cases) for one in survivors}
    assert not [f"{source}\n# fails on {case}" for source, case in wrong.items() if case]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("cheapest_threshold", "max(threshold for", "next(threshold for"),
        ("cheapest_threshold", "max(threshold for", "(lambda all: [*all][-1])(threshold for"),
        ("youden_threshold", "sorted(scores, reverse=True)", "scores"),
        ("youden_threshold", "sorted(scores, reverse=True)", "scores[::-1]"),
        ("honest_saving", "[never, *(", "[*("),
        ("cautions_for", "< 3", "< 2"),
        *(("flags_by_votes", "= votes / k", f"= round(votes / k, {n})") for n in (1, 2, 6, 10)),
        ("usable_rows", "len(labels) - len(kept)", "sum(c in missing for c in labels + scores)"),
        ("hardest_pair", "range(a + 1, len(table))", "range(a + 1, min(a + 2, len(table)))"),
    ],
)
def test_wrong_functions_that_people_write(name, right, wrong):
    assert answer(name).count(right) == 1
    assert first_failure(answer(name).replace(right, wrong), name, short_cases(name))


@every_exercise
def test_the_scores_do_not_come_in_order(name):
    key = stock_exercise(name).table()
    if "scores" in key["parameters"]:
        columns = [case[key["parameters"].index("scores")] for case, _ in short_cases(name)]
        assert any(scores not in (sorted(scores), sorted(scores)[::-1]) for scores in columns)


@pytest.mark.parametrize(
    "steps", ["range(len(fpr))", "range(1, len(fpr) - 1)", "range(2, len(fpr))"]
)
def test_an_area_that_is_a_step_out_is_told_of_its_loop(steps):
    source = answer("area_under").replace("range(1, len(fpr))", steps)
    said = judge({"area_under": define(source, "area_under")}, stock_exercise("area_under").table())
    assert "loop" in said.message.splitlines()[0]


@pytest.mark.parametrize("chapter", CHAPTERS, ids=stem)
def test_each_chapter_has_its_exercises_and_questions(chapter):
    master = chapter.parent / "exercises" / chapter.name
    own = assignment(master)
    assert len(own.checks) >= 4
    assert ("Audit" if chapter.name > "12" else "Find the bug") in master.read_text("utf-8")
    assert list(needs(own).values()).count("") >= 2
    assert chapter.read_text("utf-8").count("Question(") >= 3


def test_every_exercise_is_in_one_master():
    names = [name for master in MASTERS for name in assignment(master).checks]
    assert sorted(names) == sorted(stock_masters()) == sorted(PEERS)
