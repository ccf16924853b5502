"""Tables with titles above them and totals below, as people save them."""

import csv
import io
import random

import pytest
from openpyxl import Workbook
from pytest import approx
from report.test_report import AUC, S, Y, table

from cutline import Report, Sweep

TITLES = [
    [],
    [["Results"]],
    [["Risk scores", "2026"]],
    [["Model", "forest"], ["Data", "test"]],
    [["Model", "forest"], ["Date", "2026-01-02"], []],
    [["seed", "4"], ["threshold", "0.5"], []],
    [["label", "sick"], ["score", "wert"], []],
    [["Group A", "Group B"]],
]
REVIEW = "it's good, but; the plot | and 10/10 or 1,000 words on a (long) evening"


def review(chance):
    return " ".join(chance.choices(REVIEW.split(), k=chance.randint(1, 60)))


def saved_table(seed):
    """The text of a file, the options that name its columns, and its labels and scores."""
    chance = random.Random(seed)
    delimiter = chance.choice(",;\t| ")
    labels = [1, 0, 1, 0, *chance.choices([0, 1], k=chance.choice([4, 26, 240]))]
    scores = [round(chance.uniform(0.01, 0.99), 2) for _ in labels]
    no, yes = chance.choice([("0", "1"), ("no", "yes"), ("well", "ill"), ("FALSE", "TRUE")])
    label = chance.choice(["label", "sick", "Actual class"])
    score = chance.choice(["score", "wert", "p_1", "2026"])
    sign = chance.choice(".,") if delimiter in ";\t " else "."

    def written(number):
        return f"{number:.2f}".replace(".", sign)

    others = {
        "id": [f"p{n}" for n in range(len(labels))],
        "age": [chance.randint(20, 80) for _ in labels],
        "day": [f"2026-03-{chance.randint(10, 28)}" for _ in labels],
        "income": [f"{chance.uniform(1000, 9000):,.2f}" for _ in labels],
        "review": [review(chance) for _ in labels],
    }
    columns = [[label, *(yes if one else no for one in labels)], [score, *map(written, scores)]]
    columns += [[name, *others[name]] for name in chance.sample(list(others), chance.randint(0, 3))]
    chance.shuffle(columns)
    total = [{label: "Total", score: written(sum(scores))}.get(c[0], "-") for c in columns]
    below = chance.choice([[], [total], [[], total], [["(8 rows)"]]])
    rows = [*chance.choice(TITLES), *zip(*columns, strict=True), *below]
    ending = chance.choice(["\n", "\r\n", "\n\n"])
    csv.writer(text := io.StringIO(), delimiter=delimiter, lineterminator=ending).writerows(rows)
    return text.getvalue(), {"label": label, "score": score, "pos_label": yes}, labels, scores


def test_titles_and_totals_leave_the_auc_of_the_arrays(saved):
    for seed in range(200):
        text, options, labels, scores = saved_table(seed)
        found = Report.from_file(saved(text), **options).to_dict()
        assert (found["rows"], found["auc"]) == (len(labels), Sweep(labels, scores).auc), seed


@pytest.mark.parametrize(
    "content",
    [
        table("age,label,y_pred", "4{n},{y},1{s}"),
        table("sick,wert", '{y},"1,00{s}"'),
        table("sick;wert", "{y};1.00{comma}"),
    ],
)
def test_scores_that_are_not_shares_are_found_without_a_well_known_name(saved, content):
    assert Report.from_file(saved(content)).to_dict()["auc"] == approx(AUC)


@pytest.mark.parametrize("name", ["ward", "601"])
def test_a_wide_table_keeps_the_spelling_of_a_column_that_is_named(saved, name):
    header = ",".join([*(f"x{n}" for n in range(600)), "ward,label,score"])
    path = saved(table(header, "{other}," * 600 + "0{guess},{flag},{s}"))
    found = Report.from_file(path, group=name).to_dict()
    assert [group["name"] for group in found["scores"][0]["groups"]] == ["00", "01"]
    assert found["pos_label"] == "TRUE"
    assert Report.from_file(path, where={name: "01"}).to_dict()["rows"] == 4


def test_labels_that_both_files_hold_are_read_from_the_second(saved):
    scores = saved(table("id,label,prob", "p{n},{y},{s}"))
    truth = saved(table("id,label,sex", "p{n},{y},{guess}"), "truth.csv")
    found = Report.from_file(scores, truth=truth, id="id").to_dict()
    assert (found["label"], found["auc"]) == ("label", approx(AUC))


def test_a_first_case_that_could_be_pandas_header_draws_a_caution(saved):
    found = Report.from_file(saved(table("0;1", "{y};{comma}"))).to_dict()
    assert found["rows"] == 9
    assert found["cautions"][0].startswith("Row 1 counts from 0, and is taken for a case.")
    assert "counts from 0" not in str(Report.from_file(saved(table("", "{y};{comma}"))))


def test_a_blank_row_ends_the_settings_in_a_workbook_too(tmp_path):
    book = Workbook()
    for row in [["target", "diabetes"], [], [], ["sick", "forest"], *zip(Y, S, strict=True)]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    found = Report.from_file(tmp_path / "a.xlsx").to_dict()
    assert (found["label"], found["rows"], found["auc"]) == ("sick", 8, approx(AUC))


def test_a_caution_about_the_truth_file_is_passed_on(saved):
    scores = saved(table("id,prob", "p{n},{s}"))
    truth = table("id,label,note", "p{n},{y},x").replace("1,x", '1,"x', 1).replace("0,x", '0,x"', 1)
    found = Report.from_file(scores, truth=saved(truth, "truth.csv"), id="id").to_dict()
    assert found["cautions"][0].startswith("In the --truth file: Row 2 has a quoted cell")
