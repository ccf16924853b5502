import io
import json
import re

import nbformat
import pytest
from browser.checks import assert_accessible, assert_no_sideways_scroll
from browser.editors import box, code_in, paste, press, submit
from classroom import cell, solved
from PIL import Image
from playwright.sync_api import expect
from project import CHAPTERS, MASTERS

from cutline.cli import main

RIGHT = cell(solved(MASTERS[0]), "accuracy").source
# Progress in format 1, which every later release must open.
STORED = {
    "version": 1,
    "exercises": {"accuracy": {"draft": "# é <b>", "passed": True}},
    "questions": {"lazy-accuracy": {"answer": "99.8%", "right": True}},
}


def test_reload_then_download_then_grade(exercises, tmp_path):
    page = exercises(width=375, height=667, color_scheme="dark", has_touch=True)
    submit(box(page), RIGHT)
    submit(box(page, "baseline"), "def baseline(actual):\n    return 1")
    assert_no_sideways_scroll(page)
    assert_accessible(page, "article")
    page.reload()
    assert code_in(box(page)) == RIGHT
    expect(box(page).get_by_text("✓ Passed")).to_be_visible()
    expect(box(page, "baseline").get_by_text("✓ Passed")).to_have_count(0)
    states = ["✓ Passed", "✗ Fails its check", "Not started", "Left for the notebook"]
    expect(page.locator(".hand-in li span")).to_have_text(states)
    with page.expect_download() as download:
        page.get_by_role("button", name="with my answers").click()
    saved = tmp_path / "class" / "ann" / download.value.suggested_filename
    download.value.save_as(saved)
    nbformat.validate(nbformat.read(saved, 4))
    main(["grade", str(tmp_path / "class"), "--out", str(tmp_path / "out")])
    assert (
        (tmp_path / "out" / "grades.csv").read_text("utf-8").endswith("ann,01-accuracy,1,4,,,,0\n")
    )


def test_the_editor_by_keyboard(exercises):
    page = exercises()
    root = box(page)
    field = root.get_by_role("textbox", name="Your code for accuracy")
    expect(field).to_have_accessible_description(re.compile("Escape and then Tab"))
    paste(root, "if x:")
    for key in ["Enter", "y", "Enter", "Backspace", "z", "Tab", "Tab", "Shift+Tab"]:
        page.keyboard.press(key, delay=50)
    assert code_in(root) == "if x:\n    y\n    z"
    expect(root.locator(".cm-keyword")).to_have_text("if")
    expect(root.locator(".CodeMirror-code .CodeMirror-linenumber")).to_have_text(["1", "2", "3"])
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(root.get_by_role("button", name="Run")).to_be_focused()

    asked = []
    page.once("dialog", lambda dialog: asked.append(dialog.message) or dialog.dismiss())
    for key in ["Tab", "Tab", "Space"]:
        page.keyboard.press(key)
    assert (len(asked), code_in(root)) == (1, "if x:\n    y\n    z")
    page.once("dialog", lambda dialog: dialog.accept())
    page.keyboard.press("Space")
    assert "NotImplementedError" in code_in(root)
    field.press("Control+z")
    assert code_in(root) == "if x:\n    y\n    z"


def test_a_verdict_goes_when_its_code_does_and_the_passing_code_is_kept(exercises):
    page = exercises()
    page.on("dialog", lambda dialog: dialog.accept())
    root, second = box(page), box(page, "baseline")
    paste(second, cell(solved(MASTERS[0]), "baseline").source)
    paste(root, RIGHT)
    page.get_by_role("button", name="Check every box").click()
    expect(second.locator(".standing")).to_have_text("✓ Passed", timeout=90_000)
    paste(root, RIGHT.replace("==", "!="))
    expect(root.get_by_role("status")).to_be_empty()
    expect(root.locator(".standing")).to_have_text("Changed since it passed")
    expect(second.locator(".standing")).to_contain_text("the code above has changed")
    press(root)
    page.reload()
    expect(page.locator(".hand-in li").first).to_contain_text("Fails its check")
    root.get_by_role("button", name="Restore the code that passed").click()
    assert code_in(root) == RIGHT
    expect(second.locator(".standing")).to_have_text("✓ Passed")

    # The code changes while its check is under way.
    paste(root, f"import time\ntime.sleep(1)\n{RIGHT}")
    root.get_by_role("button", name="Check", exact=True).click()
    paste(root, "# Not what was judged.")
    expect(root.get_by_role("status")).to_have_attribute("data-state", "stale", timeout=90_000)
    expect(root).not_to_contain_text(re.compile("Right|✓"))


def test_open_tabs_follow_each_other_and_import_and_reset(exercises, served):
    older = exercises()
    newer, chapter, progress = (older.context.new_page() for _ in range(3))
    newer.goto(older.url)
    chapter.goto(f"{served}/notebooks/01-accuracy.html")
    progress.goto(f"{served}/book/progress.html")
    progress.on("dialog", lambda dialog: dialog.accept())
    submit(box(newer), RIGHT)
    expect(box(older).locator(".standing")).to_have_text("✓ Passed")
    box(older).get_by_role("textbox").press("Control+End")
    older.keyboard.press("Space")
    expect(box(newer).locator(".standing")).to_have_text("Changed since it passed")
    assert code_in(box(newer)) == f"{RIGHT} "

    file = {"name": "old.json", "mimeType": "", "buffer": json.dumps(STORED).encode()}
    progress.locator("[type=file]").set_input_files(file)
    expect(box(older)).to_contain_text("# é <b>")
    expect(chapter.locator(".feedback[data-right=true]:not(:empty)")).to_have_count(1)
    progress.get_by_role("button", name="Reset").click()
    expect(box(older)).to_contain_text("NotImplementedError")
    expect(chapter.locator(".feedback:not(:empty)")).to_have_count(0)


def test_from_the_disk_the_student_notebook_is_downloaded(visit, site):
    page = visit((site / "notebooks" / "exercises" / f"{MASTERS[0].stem}.html").as_uri())
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the student notebook").click()
    assert download.value.suggested_filename == MASTERS[0].name
    assert "NotImplementedError" in cell(nbformat.read(download.value.path(), 4), "accuracy").source


def test_an_empty_progress_bar_looks_empty(visit, served):
    bar = visit(f"{served}/book/progress.html").get_by_role("progressbar").first
    picture = Image.open(io.BytesIO(bar.screenshot())).convert("L")
    assert picture.getpixel((picture.width // 2, picture.height // 2)) > 240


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
    assert len(set(keys)) == len(keys) >= 3 * len(CHAPTERS)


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
    paste(box(page), "# a draft")
    assert page.evaluate(f"localStorage['cutline-progress{kept_as}']") == stored


def test_blocked_storage(exercises):
    page = exercises(console=False)  # The theme's own scripts complain.
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('no'); }})"
    )
    page.reload()
    expect(submit(box(page), RIGHT)).to_have_attribute("data-state", "passed")
    expect(box(page)).to_contain_text(re.compile("Passed.*blocking storage"))
