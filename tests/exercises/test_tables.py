"""A Series or a data frame is its labels and its values."""

import datetime
import json
import random
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest

from cutline import Confusion
from cutline.exercises import exercise
from cutline.exercises._checking import judge
from cutline.exercises._packing import pack_case, pack_variable, unpack

RATES = pd.DataFrame(
    {"recall": [0.5, 0.25, np.nan], "cases": [8, 4, 0]},
    index=pd.Index(["EWR", "JFK", "LGA"], name="origin"),
)


def verdict(got, right, **options):
    key = exercise(cases=[()], name="f", **options)(lambda: right).table()
    if "observe" not in options:
        key = json.loads(json.dumps(key))
    return judge({"f": lambda: got}, key)


def random_column(rng, size):
    """A column of some kind that people have, in which no two values are the same."""
    order = rng.permutation(size)
    kinds = [
        lambda: order + 10,
        lambda: order / 7,
        lambda: (order / 7).astype("float32"),
        lambda: [f"g{n} “é”" for n in order],
        lambda: pd.Categorical([f"c{n}" for n in order], ordered=True),
        lambda: pd.to_datetime(order, unit="D"),
        lambda: pd.to_datetime(order, unit="h", utc=True),
        lambda: pd.to_timedelta(order, unit="m"),
        lambda: pd.array([None, *order[1:]], dtype="Int64"),
        lambda: pd.cut(order + 0.5, np.arange(size + 1)),
        lambda: pd.period_range("2013-01", periods=size, freq="M")[order],
    ]
    return kinds[rng.integers(len(kinds))]()


def random_table(seed):
    rng = np.random.default_rng(seed)
    rows, levels = rng.integers(2, 6), rng.integers(1, 3)
    names = ["a", "b c", 3, "d"][: rng.integers(2, 5)]
    table = pd.DataFrame({name: random_column(rng, rows) for name in names})
    index = [pd.Series(random_column(rng, rows), name=f"by{n}") for n in range(levels)]
    return table.set_index(index), rng


@pytest.mark.parametrize("seed", range(20))
def test_any_order_passes_and_any_other_change_fails(seed):
    table, rng = random_table(seed)
    shuffled = table.sample(frac=1, random_state=seed).sample(frac=1, axis=1, random_state=seed)
    assert verdict(shuffled, table).passed
    assert verdict(shuffled["a"], table["a"]).passed
    assert verdict(table.reset_index().set_index(table.index.names[::-1]), table).passed

    relabelled = table.set_axis(table.index[::-1])
    column = table.columns[rng.integers(table.shape[1])]
    one_cell = table.astype({column: object})
    one_cell.iloc[-1, table.columns.get_loc(column)] = "other"
    wrong = [table.iloc[:0], table.iloc[1:], pd.concat([table, table[:1]]), relabelled, one_cell]
    wrong += [table.drop(columns=column), table.assign(more=1), table.reset_index(drop=True)]
    assert [n for n, got in enumerate(wrong) if verdict(got, table).passed] == []
    assert not verdict(relabelled["a"], table["a"]).passed
    assert f"column {column!r}" in verdict(one_cell, table).message.splitlines()[0]


@pytest.mark.parametrize("seed", range(20))
def test_a_data_frame_in_a_case_arrives_as_it_was_written(seed):
    table, _ = random_table(seed)
    [arrived] = unpack(json.loads(json.dumps(pack_case((table,)))))
    pd.testing.assert_frame_equal(arrived, table, check_freq=False)
    column = unpack(json.loads(json.dumps(pack_variable(table["a"]))))
    pd.testing.assert_series_equal(column, table["a"], check_freq=False)


def test_other_sequences_arrive_as_lists_and_each_call_gets_its_own_frame():
    def kinds(*arguments):
        del arguments[0]["cases"]
        return [type(argument).__name__ for argument in arguments]

    case = (RATES, RATES["cases"], np.arange(2), (1, 2))
    key = exercise(cases=[case, case])(kinds).table()
    assert key["expected"] == [["DataFrame", "list", "list", "list"]] * 2
    assert judge({"kinds": kinds}, key).passed
    assert "cases" in RATES


@pytest.mark.parametrize(
    ("got", "message"),
    [
        (RATES.drop(columns="cases"), "has no column 'cases'"),
        (RATES.iloc[:0], "has no row 'EWR'"),
        (RATES.assign(extra=1), "a column 'extra' that should not be there"),
        (RATES.reset_index(), "use `set_index`"),
        (
            RATES.replace(0.25, 0.75),
            "row 'JFK', column 'recall'\n  expected: 0.25\n  got:      0.75",
        ),
        (RATES.reset_index(drop=True), "do not reset the index"),
        (RATES.T, "the other way round"),
        (RATES.fillna(0), "row 'LGA', column 'recall'"),
        (RATES["recall"], "should be a data frame, but yours is a Series"),
        (list(RATES), "should be a data frame, but yours is a sequence"),
        (RATES.style, "yours is or holds an object of the type Styler"),
    ],
)
def test_the_message_names_what_differs(got, message):
    passed, said = verdict(got, RATES)
    assert not passed
    assert message in said


def test_numbered_rows_go_by_the_text_at_their_left_or_else_by_number():
    tidy = RATES.reset_index()
    assert verdict(tidy[::-1].reset_index(drop=True), tidy).passed
    assert "row 'EWR'" in verdict(tidy.assign(origin=["JFK", "EWR", "LGA"]), tidy).message
    assert "reset_index" in verdict(RATES, tidy).message
    matrix = pd.DataFrame([[6, 7], [3, 14]])
    assert verdict(matrix[::-1], matrix).passed
    assert not verdict(matrix[::-1].reset_index(drop=True), matrix).passed
    assert "has 1 row, but should have 2" in verdict(matrix[:1], matrix).message


def test_the_author_can_make_the_order_matter():
    in_order = {"observe": lambda table: {"order": list(table.index), "table": table}}
    assert verdict(RATES, RATES, **in_order).passed
    assert "does not pass: 'order'" in verdict(RATES[::-1], RATES, **in_order).message


@pytest.mark.parametrize(
    ("got", "passes"),
    [
        ([0.2, 0.7], True),
        (np.array([0.2, 0.7]), True),
        ({1: 0.7, 0: 0.2}, True),
        (pd.Series([0.7, 0.2], index=[True, False]), True),
        (pd.Series([0.7, 0.2], index=[1.0, 0.0]), True),
        ([0.7, 0.2], False),
        (pd.Series([0.2, 0.7], index=[1, 0]), False),
        (pd.Series([0.2, 0.7], index=["no", "yes"]), False),
    ],
)
def test_what_may_stand_for_a_series(got, passes):
    right = pd.Series([0.2, 0.7], index=pd.Index([0, 1], name="ill"))
    assert verdict(got, right).passed == passes


@pytest.mark.parametrize(
    ("got", "right", "options", "passes"),
    [
        (np.float32(1570.7), 1570.7, {}, True),
        (1570.71, 1570.7, {}, False),
        (2_000_001, 2_000_000, {}, False),
        (0, 3e-7, {}, False),
        (0.70546, 0.70526, {}, False),
        (0.70546, 0.70526, {"tolerance": 0.005}, True),
        (0.712, 0.70526, {"tolerance": 0.005}, False),
        (0.001, 1e-8, {"tolerance": 0.005}, True),
        (1570.7001, 1570.7, {"tolerance": 1e-9}, False),
        (False, True, {"tolerance": 1}, False),
        (RATES + 0.001, RATES, {"tolerance": 0.005}, True),
    ],
)
def test_tolerance(got, right, options, passes):
    assert verdict(got, right, **options).passed == passes


@dataclass
class Point:
    fpr: float
    tpr: float


def test_objects_that_are_only_data_are_compared_by_what_they_hold():
    assert verdict(Point(0.1 + 0.2, 1), Point(0.3, 1.0)).passed
    assert not verdict(Point(1, 0.3), Point(0.3, 1)).passed
    counts = {"tp": 6, "fn": 7, "fp": 3}
    assert verdict(Confusion(**counts, tn=14), Confusion(**counts, tn=14)).passed
    assert not verdict(Confusion(**counts, tn=15), Confusion(**counts, tn=14)).passed
    assert verdict(pd.Timestamp("2013-07-01"), datetime.datetime(2013, 7, 1)).passed


def test_an_object_is_never_taken_for_the_text_that_it_prints():
    class PrintsYes:
        def __str__(self):
            return "yes"

    assert not verdict(PrintsYes(), "yes").passed


def test_a_column_that_observe_cannot_find_is_named():
    said = verdict(RATES[["cases"]], RATES, observe=lambda table: table["recall"].max()).message
    assert said.startswith("The check looks in your answer for 'recall'")


def test_a_wide_tolerance_does_not_make_a_wrong_number_a_percentage():
    assert "percentage" not in verdict([78, 20.0], [78, 0.9], tolerance=12).message


def random_result(chance, depth=2):
    """Anything that someone might return, nested a little."""
    single = [0, 1, True, 0.5, -3, np.nan, np.inf, 10**400, "a", "", None, np.float32(0.1)]
    tables = [RATES, RATES.T, RATES.reset_index(), RATES[:0], RATES["cases"], RATES.stack()]
    tables += [pd.DataFrame(), pd.Series([0.5, 1]), pd.DataFrame([[1, 2]], columns=["a", "a"])]
    if depth == 0 or chance.random() < 0.5:
        return chance.choice([*single, *tables, np.eye(2), {1, 2}])
    parts = [random_result(chance, depth - 1) for _ in range(chance.randrange(4))]
    return parts if chance.random() < 0.6 else dict(zip(["EWR", 0, "b"], parts, strict=False))


def test_any_result_gets_a_verdict_and_passes_against_itself():
    chance = random.Random(0)
    for _ in range(100):
        right = [random_result(chance), 1]
        got = chance.choice([[random_result(chance), 1], random_result(chance), object()])
        options = chance.choice([{}, {"observe": lambda result: result}])
        assert verdict(right, right, **options).passed, right
        assert verdict(got, right, **options).message.splitlines()[0].endswith((".", "?"))
