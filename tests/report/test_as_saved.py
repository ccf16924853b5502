"""Tables with titles above them and totals below, as people save them."""

import csv
import io
import random

import pandas as pd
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
    label = chance.choice(["label", "sick", "true", "Actual class"])
    score = chance.choice(["score", "wert", "p_1", "2026"])
    if (label, yes, score) == ("true", "TRUE", "2026"):  # Such a header would read like a case.
        score = "wert"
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


def with_features(frame, count, delimiter=","):
    """The frame's text, with this many columns of numbers before its own."""
    features = pd.DataFrame(0.25, frame.index, [f"x{n}" for n in range(count)])
    return features.join(frame).to_csv(index=False, sep=delimiter)


@pytest.mark.parametrize("features", [0, 600])
def test_a_spelling_that_comes_late_is_kept(saved, features):
    ids = [*map(str, range(10)), *(f"{n:03}" for n in range(10, 250))]
    versions = ["0.9"] * 230 + ["1.1", "1.10"] * 10
    rows = pd.DataFrame({"id": ids, "v": versions, "score": [0.2, 0.2, 0.7, 0.7, 0.7] * 50})
    truth = saved("id,label\n" + "".join(f"{id},{int(id) % 3 // 2}\n" for id in ids), "truth.csv")
    path, options = saved(with_features(rows, features)), {"truth": truth, "id": "id"}
    assert Report.from_file(path, **options).to_dict()["rows"] == 250
    assert Report.from_file(path, where="v=1.10", **options).to_dict()["rows"] == 10


@pytest.mark.parametrize("features", [0, 600])
def test_thousands_that_come_late_are_asked_about(saved, features):
    rows = pd.DataFrame({"label": [0] * 240 + [1], "score": ["0"] * 239 + ["896", "1.219"]})
    path = saved(with_features(rows, features, ";"))
    with pytest.raises(ValueError, match="--decimal ,"):
        Report.from_file(path)
    assert Report.from_file(path, decimal=",").to_dict()["scores"][0]["highest"] == 1219


@pytest.mark.parametrize(("row", "fault"), [("1,0.5,9", "in row 304"), ('1,"0.5', "at row 304")])
def test_a_broken_row_far_down_has_its_number_in_the_file(saved, row, fault):
    with pytest.raises(ValueError, match=fault):
        Report.from_file(saved("Results\n\nlabel,score\n" + "1,0.9\n0,0.2\n" * 150 + row))


@pytest.mark.parametrize("header", ["label,score", "label,pred"])
def test_true_and_false_can_serve_as_scores(saved, header):
    found = Report.from_file(saved(f"{header}\n1,True\n0,False\n1,False\n0,False\n")).to_dict()
    assert found["auc"] == 0.75


def test_columns_may_be_named_by_fractions(saved):
    path = saved(table("label,score,400.5,401.5", "{y},{s},{other},{other}"))
    assert Report.from_file(path).to_dict()["auc"] == approx(AUC)


def test_numbers_from_numpy_match_as_classes_and_in_where(saved):
    path = saved(table("# label pred alpha", "{y:e} {guess:e} 0.50"))
    assert (
        Report.from_file(path, predicted="pred", where="alpha=0.5").to_dict()["accuracy"] == 0.625
    )


def test_a_sheet_with_only_a_header_is_passed_over(tmp_path):
    rows = pd.DataFrame({"label": Y, "score": S})
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        rows.head(0).to_excel(book, sheet_name="Template", index=False)
        rows.to_excel(book, sheet_name="Results", index=False)
    assert Report.from_file(path, label="label", score="score").to_dict()["auc"] == approx(AUC)


def test_parquet_that_is_damaged_inside_is_refused(saved):
    whole = pd.DataFrame({"label": Y, "score": S}).to_parquet()
    with pytest.raises(ValueError, match="may be damaged"):
        Report.from_file(saved(whole[:5] + bytes(200) + whole[205:]))


def test_the_decimal_sign_leaves_a_workbooks_own_numbers_alone(tmp_path):
    rows = pd.DataFrame({"label": [1, 0, 1, 0], "score": [1.125, "0,2", 0.6, 0.7]})
    rows.to_excel(path := tmp_path / "a.xlsx", index=False)
    [score] = Report.from_file(path, decimal=",").to_dict()["scores"]
    assert (score["lowest"], score["highest"]) == (0.2, 1.125)


def test_a_row_that_where_drops_is_no_gap_above_totals(saved):
    scores = table("id,split,prob", "p{n},test,{s}") + "q,train,0.5\nr,test,0.6\n"
    truth = saved(table("id,label", "p{n},{y}") + "q,1\nr,2\n", "truth.csv")
    report = Report.from_file(saved(scores), truth=truth, id="id", where="split=test", pos_label=1)
    assert (report.to_dict()["rows"], report.to_dict()["total_rows_ignored"]) == (9, 0)


def test_a_short_row_is_refused_with_no_header_too(saved):
    with pytest.raises(ValueError, match="Row 4 has fewer cells"):
        Report.from_file(saved(table("", "{y},{s},30").replace("0.25,", "")), label="1", score="2")


def test_whole_scores_are_found_beside_predicted_classes(saved):
    path = saved(table("label,pred_class,y_pred", "c{y},c{guess},{n}0"))
    assert Report.from_file(path, pos_label="c1").to_dict()["scores"][0]["name"] == "y_pred"


def test_where_by_number_does_not_hide_the_sheet_with_the_named_columns(tmp_path):
    rows = pd.DataFrame({"sick": Y, "forest": S, "split": "test"})
    with pd.ExcelWriter(path := tmp_path / "a.xlsx") as book:
        rows.add_prefix("old ").to_excel(book, sheet_name="Old", index=False)
        rows.to_excel(book, sheet_name="New", index=False)
    found = Report.from_file(path, label="sick", score="forest", where="3=test").to_dict()
    assert (found["source"], found["auc"]) == ("a.xlsx, sheet New, where 3=test", approx(AUC))
