"""A well-formed file is read as it is written, and a class or a group is its text."""

import csv
import io
import random
import unicodedata

import pandas as pd
import pytest
from pytest import approx
from report.test_report import AUC, table

from cutline import Report, Sweep

SIGNS = [",", ", ", ";", "|", "\t", " ", '"', '""', "'", "\\", "\n", "\n\n", "\r\n", "\n# ", "# "]
WORDS = ["a", "two words", "Total", "mean", "label", "score", "NA", "---", "=A1", "é", "猫", "🙂"]
NUMBERS = ["1", "0", "0.5", "1,5", "10,000", "1,0.9\n", "[0.1 0.2 0.3 0.4]"]
NAMES = ["text", "my note", "a, b", "x;y", 'the "best"', "two\nlines", "a|b", "größe", ""]


def random_table(seed):
    """The text of a file, the names of its labels and scores, and their values."""
    chance = random.Random(seed)
    size = chance.choice([4, 12, 40, 230])
    labels = [1, 0, 1, 0, *chance.choices([0, 1], k=size - 4)]
    scores = [round(chance.random(), chance.choice([2, 6])) for _ in labels]
    label, score = chance.choice([("label", "score"), ("sick", "my forest")])
    no, yes = chance.choice([(0, 1), ("no", "yes"), (False, True), (0.0, 1.0)])
    columns = [[label, *(yes if one else no for one in labels)], [score, *scores]]
    for name in chance.sample(NAMES, chance.randint(1, 3)):
        pieces = chance.sample(SIGNS + WORDS + NUMBERS, chance.randint(1, 6))
        cells = ["".join(chance.choices(pieces, k=chance.randint(0, 5))) for _ in labels]
        columns.append([name, *cells])
    chance.shuffle(columns)
    csv.writer(
        text := io.StringIO(),
        delimiter=chance.choice(",,;\t|"),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(zip(*columns, strict=True))
    return text.getvalue(), {"label": label, "score": score}, labels, scores


def test_random_tables_give_the_auc_of_their_arrays(saved):
    for seed in [*range(60), 798, 812, 898, 1711]:  # Rare quotes, and a case called Total.
        text, names, labels, scores = random_table(seed)
        found = Report.from_file(saved(text), **names).to_dict()
        assert (found["rows"], found["auc"]) == (len(labels), Sweep(labels, scores).auc), seed


def test_lines_in_a_quoted_cell_are_one_case_and_draw_a_caution(saved):
    path = saved('text,label,score\nfine,0,0.2\n"a,1,0.5\nb",1,0.9\nbad,1,0.6\nokay,0,0.7\n')
    found = Report.from_file(path).to_dict()
    assert (found["rows"], found["auc"]) == (4, 0.75)
    assert found["cautions"][0].startswith("Row 3 has a quoted cell of several lines")


def test_decimal_commas_between_spaces(saved):
    path = saved(table("label score", "{y} {comma}"))
    assert Report.from_file(path).to_dict()["auc"] == approx(AUC)


def in_groups(saved, *names):
    """A file with a positive and a negative case in each of these groups."""
    rows = [(label, 0.2 + label / 2, name) for name in names for label in (0, 1)]
    return saved(pd.DataFrame(rows, columns=["label", "score", "kind"]).to_csv(index=False))


@pytest.mark.parametrize(
    ("written", "groups"),
    [
        (["10", "10,000"], {"10": 2, "10,000": 2}),
        (["10", "10.000"], {"10": 2, "10.000": 2}),
        (["10,000", "20,000"], {"10,000": 2, "20,000": 2}),
        (["v2", "v2.0"], {"v2": 2, "v2.0": 2}),
        (["2", "2.0", "beta"], {"2": 2, "2.0": 2, "beta": 2}),
        (["2", "2.0", "10.0"], {"2": 4, "10": 2}),
        (["0.5", "0.50", "0.05"], {"0.5": 4, "0.05": 2}),
        (["3.1", "3.10"], {"3.1": 2, "3.10": 2}),
        (["2", "2.000", "0.125"], {"2": 4, "0.125": 2}),
        (["León", unicodedata.normalize("NFD", "León"), "Leon"], {"León": 4, "Leon": 2}),
    ],
)
def test_a_group_is_its_text_unless_all_are_numbers_beyond_doubt(saved, written, groups):
    path = in_groups(saved, *written)
    [score] = Report.from_file(path, group="kind").to_dict()["scores"]
    assert {group["name"]: group["rows"] for group in score["groups"]} == groups
    for name, rows in groups.items():
        assert Report.from_file(path, where={"kind": name}).to_dict()["rows"] == rows


def test_where_does_not_take_ten_for_ten_thousand(saved):
    with pytest.raises(ValueError, match="No row has '10'"):
        Report.from_file(in_groups(saved, "10,000", "20,000"), where="kind=10")


@pytest.mark.parametrize(("pos_label", "auc"), [("10", 0), ("10,000", 1)])
def test_a_class_is_its_text(saved, pos_label, auc):
    path = saved('label,score\n10,0.1\n"10,000",0.9\n10,0.2\n"10,000",0.8\n')
    assert Report.from_file(path, pos_label=pos_label).to_dict()["auc"] == auc


def test_labels_with_three_decimals_are_still_yes_and_no(saved):
    assert Report.from_file(saved("1.000,0.9\n-1.000,0.1\n")).to_dict()["auc"] == 1


def test_a_column_with_no_name_goes_by_its_number(saved):
    path = saved(table("id,prob,,", "{n},{s},{y},{guess}"))
    report = Report.from_file(path, label="3", score="prob", group="4")
    assert "(column 3 is 1)" in str(report)
    assert report.to_dict()["group"] == "column 4"


def test_a_name_that_was_asked_for_marks_the_header(saved):
    path = saved(table("sick,0.5", "{y},{s}"))
    assert Report.from_file(path, label="sick").to_dict()["auc"] == approx(AUC)


def test_rows_of_notes_under_the_header_are_named(saved):
    notes = "age\tsick\tTree (yes)\ncontinuous\tno yes\tcontinuous\n\tclass\tmeta"
    path = saved(table(notes, "4{n}\t{yes}\t{s}"))
    with pytest.raises(ValueError, match=r"Row 2 has the text 'continuous'.*Rows 2, 3 hold no"):
        Report.from_file(path, label="sick", score="Tree (yes)")


def test_a_wide_table_is_read_and_draws_few_cautions(saved):
    others = range(600)
    header = ",".join([*(f"x{n}" for n in others), "label,score"])
    found = Report.from_file(saved(table(header, "{other}," * len(others) + "{y},{s}"))).to_dict()
    assert found["auc"] == approx(AUC)
    assert sum("could be a score too" in caution for caution in found["cautions"]) == 10


@pytest.mark.parametrize("name", ["y", "sick"])
def test_nameless_columns_of_probabilities_may_have_a_named_one_beside_them(saved, name):
    path = saved(table(f"0,1,{name}", "{other},{s},{y}"))
    found = Report.from_file(path, label=name, score="1").to_dict()
    assert (found["rows"], found["auc"]) == (8, approx(AUC))


@pytest.mark.parametrize(
    "content",
    ["ann,0,1\nbo,1,0.5\ncy,0,0.2\ndi,1,0.9\n", "no,0,1\nyes,0.5,0.5\nno,0.8,0.2\nyes,0.1,0.9\n"],
)
def test_a_first_case_of_0_and_1_is_no_header(saved, content):
    label = "2" if content.startswith("ann") else "1"
    found = Report.from_file(saved(content), label=label, score="3").to_dict()
    assert (found["rows"], found["auc"]) == (4, 0.5)


def test_a_cutoff_typed_beside_the_header_does_not_hide_it(saved):
    path = saved(table("Actual,Score,,Cutoff,0.5", "{y},{s},,,"))
    assert Report.from_file(path).to_dict()["auc"] == approx(AUC)


@pytest.mark.parametrize("thousands", [".", "\u00a0", "\u202f"])
def test_thousands_beside_a_decimal_comma_leave_no_doubt(saved, thousands):
    path = saved(f"label;score\n0;704,5\n1;1{thousands}090,5\n0;12,0\n1;2{thousands}000,0\n")
    [score] = Report.from_file(path).to_dict()["scores"]
    assert (score["lowest"], score["highest"], score["auc"]) == (12, 2000, 1)


@pytest.mark.parametrize("place", [0, 250])
def test_na_is_the_same_group_wherever_it_first_comes(saved, place):
    rows = [f"{n % 2},0.{n + 1},{'NA' if n == place else 1}\n" for n in range(260)]
    found = Report.from_file(saved("label,score,site\n" + "".join(rows)), group="site").to_dict()
    assert {group["name"] for group in found["scores"][0]["groups"]} == {"1", "NA"}


@pytest.mark.parametrize("line", ["# run 3", "// run 3", "```json"])
def test_a_line_above_json_records_is_named_as_the_fault(saved, line):
    with pytest.raises(ValueError, match="Line 1 is not a whole JSON record"):
        Report.from_file(saved(table(line, '{{"label": {y}, "score": {s}}}')))
