import sys
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from cutline.exercises import check, exercise, grade
from cutline.exercises._checking import judge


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


def above_the_raise(tp, fn):
    print(tp / (tp + fn + 1))
    raise NotImplementedError()


class EqualToAll(float):
    def __eq__(self, other):
        return True


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (None, "must be a function"),
        (0.46, "a line such as `found = ...` has replaced it"),
        (above_the_raise, "Delete that line, and `return` your answer"),
        (lambda tp, fn: tp / (tp + fn) if tp + fn else None, 'Return `float("nan")` there'),
        (lambda tp, fn: share_found(tp, fn) if tp != 3 else None, "Does every branch"),
        (lambda tp: 1, r"starts `def found(tp, fn):`"),
        (untouched, "Not attempted"),
        (lambda tp, fn: print(tp), "needs a `return`"),
        (lambda tp, fn: tp / (tp + fn), "divides by zero"),
        (lambda tp, fn: tp + "1", "TypeError"),
        (lambda tp, fn: sys.exit(), "stops with an error"),
        (lambda tp, fn: "0.5", "a single number, but yours is text"),
        (lambda tp, fn: (tp, fn), "a sequence of 2 values"),
        (lambda tp, fn: 100 * share_found.solution(tp, fn), "percentage"),
        (lambda tp, fn: round(share_found.solution(tp, fn), 2), "right to 2 decimal places only"),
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


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("", "There is no function `found` yet"),
        ("def Found(tp, fn): return 1", "You wrote `Found`"),
        ("def fund(tp, fn): return 1", "You wrote `fund`"),
        ("def found(a, b): raise NotImplementedError()\ndef foundd(a, b): 1", "You wrote `foundd`"),
        ("def found(a, b): raise NotImplementedError()\ndef helper(): 1", "Not attempted"),
    ],
)
def test_a_missing_function_is_looked_for_under_other_spellings(code, message):
    names = {}
    exec(code, names)
    assert message in judge(names, share_found.table()).message


def test_a_failing_case_is_shown_whole():
    long = [[n, "a long label " * 5] for n in range(100)]
    table = exercise(cases=[(long,)], name="f")(lambda rows: rows).table()
    said = judge({"f": lambda rows: rows[::-1]}, table).message
    assert said.count(repr(long)) == 2 and repr(long[::-1]) in said


def test_printing_is_shortened_and_is_no_fault(capsys):
    def chatty(tp, fn):
        print("step\n" * 10**5, file=sys.stderr)
        return share_found(tp, fn)

    assert verdict(chatty).passed
    printed = capsys.readouterr()
    assert (printed.err, printed.out[-11:], len(printed.out) < 11_000) == ("", "ot shown.)\n", True)


def test_a_released_notebook_finds_the_books_cases_by_name(capsys):
    exec("def accuracy(a, p): return 1 - (a == p)\ncheck('accuracy')", {"check": check})
    assert "accuracy(actual=['yes'], predicted=['yes'])" in capsys.readouterr().err
    with pytest.raises(ValueError, match="no exercise 'acuracy'"):
        check("acuracy")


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


def diagnosis(function, solution, cases, **options):
    key = exercise(cases=cases, name="f", **options)(solution).table()
    return judge({"f": function}, key).message.splitlines()[0]


def test_a_length_that_is_part_of_the_answer_is_not_called_a_shape():
    said = diagnosis(lambda n: [*range(n + 1)], lambda n: [*range(n)], [(2,), (4,)])
    assert said == "Your answer has 3 items where there should be 2."


def test_rounding_is_blamed_only_when_it_is_the_cause():
    cases = [(1, 3), (2, 7)]
    rounded = lambda a, b: round(a / b, 4)  # noqa: E731
    assert "not rounded as the task says" in diagnosis(lambda a, b: a / b, rounded, cases)
    assert "2 decimal places" in diagnosis(lambda a, b: round(a / b, 2), rounded, cases)
    assert diagnosis(lambda a, b: a / b + 0.002, rounded, cases).startswith("Not right yet")


def test_a_mistake_is_not_named_if_another_gives_the_same_results():
    mistakes = {"Squared.": lambda x: x * x, "Doubled.": lambda x: 2 * x}
    square, solution = mistakes["Squared."], lambda x: x + 1
    assert diagnosis(square, solution, [(0,), (2,)], mistakes=mistakes).startswith("Not right")
    assert diagnosis(square, solution, [(0,), (3,)], mistakes=mistakes) == "Squared."


def test_the_right_values_in_another_order_are_called_so():
    assert "another order" in diagnosis(lambda: (3, 1, 2), lambda: (1, 2, 3), [()])
    assert "another order" not in diagnosis(lambda: (0, 1), lambda: (1, 0), [()])
