import re

import nbformat
import pytest
from chapters import probes, quoted
from project import CHAPTERS, MASTERS, ROOT, stem


@pytest.mark.parametrize("path", CHAPTERS, ids=stem)
def test_quoted_figures_are_the_computed_ones(probed, path):
    faults = quoted.faults(nbformat.read(path, 4), probed(path).values)
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("prose", "fault"),
    [
        ("Right: 46.2%<!--= x -->, and 46.2% again.", None),
        ("Above 0.4 there are 7<!--= 7 * (x > 0.4) -->.", None),
        ("Suppose 0.9<!-- given -->, which is 90%.", None),
        ("Wrong: 0.47<!--= x -->.", "0.47 should be"),
        ("False<!--? x > 1 -->.", "untrue"),
        ("Loose: 0.25.", "0.25 is not checked"),
        ("Itself: 0.25<!--= 1 / 4 -->.", "cannot fail"),
        ("Beside a real one: 0.25 and 0.46<!--= 0.25, x -->.", "cannot fail"),
        ("Misspelt: 0.46<!--= y -->.", "NameError"),
    ],
)
def test_wrong_and_unchecked_figures_are_caught(prose, fault):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(prose)])
    values = [probes.evaluate(match[2], {"x": 6 / 13}) for match in quoted.COMMENT.finditer(prose)]
    found = quoted.faults(notebook, values)
    assert fault in found[0] if fault else not found


@pytest.mark.parametrize("path", [*CHAPTERS, *MASTERS, *ROOT.glob("book/*.md")], ids=stem)
def test_a_chapter_is_named_by_a_link_so_that_its_number_stays_true(path):
    text = path.read_text("utf-8")
    if path.suffix == ".ipynb":
        text = "\n".join(cell.source for cell in nbformat.reads(text, 4).cells)
    assert not re.findall(r"(?<!\[)\b(?:[Cc]hapters?\s+\d+|next\s+chapter)", text)
    for number, file in re.findall(r"\[(?:[Cc]hapter\s+)?(\d+)\]\((?:[^)]*/)?(\d+)-", text):
        assert int(number) == int(file)
