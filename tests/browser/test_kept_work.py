"""No draft, pass or written answer is lost."""

import json
import re
import time

import nbformat
import pytest
from browser.checks import assert_accessible, assert_no_sideways_scroll
from browser.editors import box, code_in, paste, press, submit
from classroom import blank, cell, solved
from playwright.sync_api import expect
from project import MASTERS

RIGHT = cell(solved(MASTERS[0]), "accuracy").source
# From the given moment, add one character at a time to a box, without ever waiting for the page.
TYPE_AT_ONCE = """(root, { start, count }) => {
  const editor = root.querySelector(".CodeMirror").CodeMirror;
  window.typed = new Promise((done) => setTimeout(() => {
    for (let n = 0; n < count; n++) editor.replaceRange("#", { line: Infinity });
    done();
  }, Math.max(0, start - Date.now())));
}"""


def second_tab(page):
    other = page.context.new_page()
    other.goto(page.url)
    return other


def test_two_tabs_that_write_at_the_same_moment_both_keep_their_work(exercises):
    first = exercises()
    tabs = {"accuracy": first, "baseline": second_tab(first)}
    start = 1000 * time.time() + 1500
    for name, tab in tabs.items():
        box(tab, name).evaluate(TYPE_AT_ONCE, {"start": start, "count": 150})
    for tab in tabs.values():
        tab.evaluate("typed")
    third = second_tab(first)
    for name in tabs:
        expect(box(third, name)).to_contain_text("#" * 150)


def test_a_pass_in_one_tab_survives_typing_in_another(exercises):
    checking = exercises()
    typing = second_tab(checking)
    submit(box(checking), "def accuracy(a, b): return 0")  # Python has now started.
    paste(box(checking), f"import time\ntime.sleep(1)\n{RIGHT}")
    box(typing, "weakest_class").evaluate(TYPE_AT_ONCE, {"start": 0, "count": 600})
    expect(press(box(checking))).to_have_attribute("data-state", "passed")
    typing.evaluate("typed")
    third = second_tab(checking)
    expect(box(third).locator(".standing")).to_have_text("✓ Passed")
    expect(box(third, "weakest_class")).to_contain_text("#" * 600)


def test_an_imported_starter_does_not_replace_a_draft(exercises, served):
    page = exercises()
    paste(box(page), "# My own work.")
    starter = cell(blank(MASTERS[0]), "accuracy").source
    entries = {"accuracy": {"draft": starter, "passed": False}}
    exported = json.dumps({"version": 1, "exercises": entries, "questions": {}})
    progress = page.context.new_page()
    progress.on("dialog", lambda dialog: dialog.accept())
    progress.goto(f"{served}/book/progress.html")
    file = {"name": "old.json", "mimeType": "", "buffer": exported.encode()}
    progress.locator("[type=file]").set_input_files(file)
    expect(progress.locator(".overview [role=status]")).to_contain_text("Imported")
    page.reload()
    assert code_in(box(page)) == "# My own work."


def test_a_written_answer_is_kept_and_goes_into_the_download(exercises):
    page = exercises(MASTERS[-1], width=390, height=800)
    words = "Do **not** launch.\n\n<script>é</script> $x$"
    page.get_by_role("textbox", name="Your answer").fill(words)
    expect(second_tab(page).get_by_role("textbox", name="Your answer")).to_have_value(words)
    page.reload()
    form = page.locator(".hand-in")
    expect(form.locator("li").last).to_contain_text("5 words")
    expect(form).to_contain_text("Do the other 4 answers in that file")
    expect(form).not_to_contain_text("Passing now")
    assert_no_sideways_scroll(page)
    assert_accessible(page, "article")
    with page.expect_download() as download:
        page.get_by_role("button", name="with my answers").click()
    assert cell(nbformat.read(download.value.path(), 4), "report-to-the-team").source == words


def test_a_loop_that_prints_is_shown_in_a_few_pieces(exercises):
    root = box(exercises())
    submit(root, "for n in range(4000): print(n % 10)", "Run")
    assert root.locator(".printed").evaluate("node => node.childNodes.length") < 400
    expect(root.locator(".printed")).to_have_text("0 1 2 3 4 5 6 7 8 9 " * 400)


@pytest.mark.parametrize(
    "file", ["pyodide-lock.json", "pyodide.asm.mjs", "python_stdlib.zip", "checker.zip"]
)
def test_a_sign_in_page_in_place_of_python_is_reported_at_once(exercises, file):
    page = exercises(console=False)
    sign_in = {"body": "<html>Please sign in</html>", "content_type": "text/html"}
    page.context.route(f"**/{file}", lambda route: route.fulfill(**sign_in))
    # `submit` waits for less time than the page allows a slow network.
    expect(submit(box(page), RIGHT)).to_contain_text(re.compile("could not be loaded"))
