import json
import re

import nbformat
import pytest
from browser.checks import assert_accessible, assert_no_sideways_scroll
from classroom import cell, solved
from playwright.sync_api import expect
from project import MASTERS, stem

from cutline.cli import main
from cutline.exercises import _stock

RIGHT = cell(solved(MASTERS[0]), "accuracy").source
# Progress in format 1, which every later release must open.
STORED = {
    "version": 1,
    "exercises": {"accuracy": {"draft": "# é <b>", "passed": True}},
    "questions": {"lazy-accuracy": {"answer": "99.8%", "right": True}},
}


@pytest.fixture
def exercises(visit, served):
    return lambda master=MASTERS[0], **options: visit(
        f"{served}/notebooks/exercises/{master.stem}.html", **options
    )


def box(page, name="accuracy"):
    return page.locator(f"[data-exercise={name}]")


def submit(root, code, button="Check"):
    root.get_by_role("textbox").fill(code)
    root.get_by_role("button", name=button, exact=True).click()
    result = root.get_by_role("status")
    expect(result).not_to_have_attribute("data-state", "busy", timeout=90_000)
    return result


def acting_out(name, table, results):
    """Code that gives a declared mistake's results."""
    return f"""from math import inf, nan
def {name}(*case):
    result = {results!r}[{table["cases"]!r}.index(list(case))]
    return 1 / 0 if result == "<raised an exception>" else result"""


@pytest.mark.parametrize("master", MASTERS, ids=stem)
def test_solutions_pass_and_mistakes_get_their_messages(exercises, master):
    page, answers = exercises(master), solved(master)
    names = page.locator("[data-exercise]").evaluate_all("all => all.map(e => e.dataset.exercise)")
    assert len(names) >= 2
    assert page.get_by_text("so do it in the student notebook").count() == 4 - len(names)
    for name in names:
        root, table = box(page, name), _stock()[name].table()
        message, results = next(iter(table["mistakes"].items()))
        expect(submit(root, acting_out(name, table, results))).to_contain_text(
            message.replace("`", "")
        )
        expect(submit(root, cell(answers, name).source)).to_have_attribute("data-state", "passed")


def test_nothing_loads_until_the_first_run(exercises):
    page, asked = exercises(), []
    page.context.on("request", lambda request: asked.append(request.url))
    page.reload(wait_until="networkidle")
    assert asked
    assert not [url for url in asked if "pyodide" in url or "worker" in url]
    box(page).get_by_role("textbox").press("Control+Enter")
    expect(box(page).get_by_role("progressbar")).to_be_visible()
    expect(box(page).get_by_role("status")).to_contain_text("Not attempted", timeout=90_000)
    assert [url for url in asked if url.endswith("pyodide.asm.wasm")]


def test_runaway_code_is_stopped_and_names_do_not_leak(exercises):
    page = exercises()
    root = box(page)
    expect(submit(root, "while True: print('x')", "Run")).to_contain_text("printed too much")
    root.get_by_role("textbox").fill("while True: pass")
    root.get_by_role("button", name="Run").click()
    box(page, "baseline").get_by_role("textbox").fill("# The page still answers.")
    expect(root.get_by_role("status")).to_contain_text("Running")
    expect(root.get_by_role("status")).to_contain_text("Stopped after 5 seconds", timeout=20_000)

    submit(root, "import builtins\nbuiltins.a = b = print('<img src=x>')\n6 * 7", "Run")
    expect(root.locator(".printed")).to_have_text("<img src=x>\n42")
    for name in "ab":
        expect(submit(box(page, "baseline"), name)).to_contain_text("NameError")
    expect(submit(root, "def accuracy(:")).to_contain_text("SyntaxError")
    expect(submit(root, "import numpy")).to_contain_text("only Python's standard library")


def test_reload_then_download_then_grade(exercises, tmp_path):
    page = exercises(width=375, height=667, color_scheme="dark", has_touch=True)
    submit(box(page), RIGHT)
    submit(box(page, "baseline"), "def baseline(actual):\n    return 1")
    assert_no_sideways_scroll(page)
    assert_accessible(page, "article")
    page.reload()
    expect(box(page).get_by_role("textbox")).to_have_value(RIGHT)
    expect(box(page).get_by_text("✓ Passed")).to_be_visible()
    expect(box(page, "baseline").get_by_text("✓ Passed")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="with my answers").click()
    saved = tmp_path / "class" / "ann" / download.value.suggested_filename
    download.value.save_as(saved)
    nbformat.validate(nbformat.read(saved, 4))
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out")])
    assert (tmp_path / "out" / "grades.csv").read_text("utf-8").endswith("ann,01-accuracy,1,4,\n")


def test_keyboard(exercises):
    page = exercises()
    area = box(page).get_by_role("textbox")
    area.fill("if x:")
    for key in ["Enter", "y", "Enter", "Backspace", "z", "Control+]"]:
        area.press(key)
    expect(area).to_have_value("if x:\n    y\n    z")
    page.keyboard.press("Tab")
    expect(box(page).get_by_role("button", name="Run")).to_be_focused()


def test_where_python_cannot_start(visit, site, exercises):
    from_disk = visit((site / "notebooks" / "exercises" / f"{MASTERS[0].stem}.html").as_uri())
    offline = exercises(console=False)
    offline.context.route("**/pyodide/*", lambda route: route.abort())
    for page, cause in [(from_disk, "from the disk"), (offline, "Check your network")]:
        result = submit(box(page), RIGHT)
        expect(result).to_contain_text(cause)
        expect(result.get_by_role("button", name="Download the notebook")).to_be_visible()


def test_progress_is_shown_exported_reset_and_imported(visit, served, tmp_path):
    page = visit(f"{served}/notebooks/01-accuracy.html")
    page.evaluate("text => localStorage.setItem('cutline-progress', text)", json.dumps(STORED))
    page.get_by_label("How common the fault is").press("Space")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.get_by_label("Your answer")).to_have_value("99.8%")
    expect(page.locator(".feedback[data-right=true]")).to_have_count(2)

    page.goto(f"{served}/book/progress.html")
    page.on("dialog", lambda dialog: dialog.accept())
    first = page.locator(".overview tbody tr").first.locator("td")
    expect(first).to_have_text(["2 of 3", "1 of 3"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    page.get_by_role("button", name="Reset").click()
    expect(first).to_have_text(["0 of 3", "0 of 3"])
    (tmp_path / "other.json").write_text('{"version": 1, "exercises": {"accuracy": 3}}')
    page.locator("[type=file]").set_input_files(tmp_path / "other.json")
    expect(page.locator(".overview [role=status]")).to_contain_text("nothing was changed")
    page.locator("[type=file]").set_input_files(download.value.path())
    expect(first).to_have_text(["2 of 3", "1 of 3"])
    keys = page.evaluate("cutlineCourse.chapters.flatMap(chapter => chapter.questions)")
    assert len(set(keys)) == len(keys) >= 3 * len(MASTERS)


@pytest.mark.parametrize(
    ("stored", "kept_as"),
    [
        ("{broken", "-damaged"),
        ('{"version":1,"exercises":null}', "-damaged"),
        ('{"version":99}', ""),
    ],
)
def test_damaged_or_newer_storage_is_kept(exercises, stored, kept_as):
    page = exercises()
    page.evaluate("text => localStorage.setItem('cutline-progress', text)", stored)
    page.reload()
    box(page).get_by_role("textbox").fill("# a draft")
    assert page.evaluate(f"localStorage['cutline-progress{kept_as}']") == stored


def test_blocked_storage(exercises):
    page = exercises(console=False)  # The theme's own scripts complain.
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no'); }})"
    )
    page.reload()
    expect(submit(box(page), RIGHT)).to_have_attribute("data-state", "passed")
    expect(box(page)).to_contain_text(re.compile("Passed.*blocking storage"))
