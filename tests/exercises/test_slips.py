"""The visible cases catch each wrong function, and it is told only of a mistake that it makes."""

import pytest
from exercises.shortcuts import shortcuts
from exercises.slips import SLIPS
from exercises.trials import (
    ERROR,
    NAMES,
    Results,
    Trials,
    every_exercise,
    solution_source,
    trials,
)

from cutline.exercises import exercise
from cutline.exercises._stock import stock_exercise, stock_masters

pytestmark = pytest.mark.filterwarnings("ignore")  # Wrong functions meet 0 out of 0.


@pytest.fixture(scope="module", autouse=True)
def _shortcuts():
    with shortcuts():
        yield


def faults(own, wrong_functions):
    """A description of each function that passes although it is wrong, or is misdiagnosed."""
    found = []
    for results in wrong_functions:
        if case := own.uncaught_failure(results):
            found.append(f"{results.label}\npasses, but is wrong on {case.arguments}")
        elif misnamed := own.misnamed_mistake(results):
            message, case = misnamed
            found.append(f"{results.label}\nis told {message!r}, but differs on {case.arguments}")
    return found


@every_exercise
def test_each_small_change_is_caught_and_not_misnamed(name):
    own = trials(name)
    versions = list(own.mutants())
    found = faults(own, versions)
    assert not found, "\n\n".join(found)
    # Otherwise the changes may all have failed for a reason of their own, such as a missing name.
    assert not own.first_failure(own.define(solution_source(name)), own.short)
    assert any(own.first_failure(results, own.short) for results in versions)


@pytest.mark.parametrize("name", [name for name in NAMES if stock_masters()[name].name < "12"])
def test_slips_in_other_styles_are_caught_and_not_misnamed(name):
    own = trials(name)
    slips = [Results(function, slip) for slip, function in SLIPS[name].items()]
    for results in slips:
        assert own.first_failure(results, own.short), results.label
        assert any(results[case] is not ERROR for case in own.short), results.label
    assert not faults(own, slips)


@pytest.mark.parametrize(
    ("name", "slip", "words"),
    [
        ("accuracy", "whole-number division", "`//`"),
        ("weakest_class", "predicted least often", "predicted least often"),
        ("roc_point", "NaN when TN is 0", "TN is 0"),
        ("precision_at_k", "finds scores with index", "one document twice"),
        ("threshold_for_recall", "ceil of a product", "0.28 * 25"),
        ("lead_over_baseline", "the class of the commoner prediction", "usual answer"),
    ],
)
def test_a_common_slip_is_named(name, slip, words):
    assert words in trials(name).message_for(SLIPS[name][slip])


@pytest.mark.slow
def test_an_audit_that_chooses_on_the_training_set_is_told_so():
    own = trials("gain_from_fourth_measurement")
    source = solution_source(own.name).replace("right[valid]", "right[train]")
    assert "fitted on" in own.message_for(own.define(source).function)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("cheapest_threshold", "max((threshold for", "next((threshold for"),
        ("cheapest_threshold", "max((threshold for", "(lambda all: [*all][-1])((threshold for"),
        ("youden_threshold", "sorted(scores, reverse=True)", "scores"),
        ("youden_threshold", "sorted(scores, reverse=True)", "scores[::-1]"),
        ("honest_saving", "[never, *(", "[*("),
        ("cautions_for", "< 3", "< 2"),
        *(("flags_by_votes", "= votes / k", f"= round(votes / k, {n})") for n in (1, 2, 6, 10)),
        ("usable_rows", "len(labels) - len(kept)", "sum(c in missing for c in labels + scores)"),
        ("hardest_pair", "range(a + 1, len(table))", "range(a + 1, min(a + 2, len(table)))"),
    ],
)
def test_other_changes_that_people_make_are_caught(name, right, wrong):
    own, source = trials(name), solution_source(name)
    assert source.count(right) == 1
    assert own.first_failure(own.define(source.replace(right, wrong)), own.short)


@pytest.mark.parametrize(
    "steps", ["range(len(fpr))", "range(1, len(fpr) - 1)", "range(2, len(fpr))"]
)
def test_an_area_that_is_a_step_out_is_told_of_its_loop(steps):
    own = trials("area_under")
    source = solution_source(own.name).replace("range(1, len(fpr))", steps)
    assert "loop" in own.message_for(own.define(source).function).splitlines()[0]


def test_the_trials_find_the_faults_of_too_few_cases():
    def whole_lists(actual, predicted):
        return (actual == predicted) / len(actual)

    declare = exercise(
        cases=[(["a", "b"], ["a", "a"]), (["a"], ["a"])], mistakes={"Whole lists.": whole_lists}
    )
    own = Trials(declare(stock_exercise("accuracy").solution))
    found = "\n".join(faults(own, own.mutants()))
    assert "(round((right) / (len(actual)), 2))\npasses" in found
    assert "(right // len(actual))\nis told 'Whole lists.'" in found
