import json
from pathlib import Path

from browser.editors import box, code_in
from playwright.sync_api import expect
from project import RELEASED

STORED = (RELEASED / "progress.json").read_text("utf-8")


def test_progress_of_version_1_opens_whole(visit, served):
    page, stored = visit(f"{served}/book/progress.html"), json.loads(STORED)
    page.evaluate("text => localStorage.setItem('cutline-progress', text)", STORED)
    shown, right = {}, 0
    for chapter in page.evaluate("cutlineCourse.chapters"):
        page.goto(f"{served}/{chapter['page']}.html")
        right += page.locator(".feedback[data-right=true]").count()
        page.goto(f"{served}/{chapter['exercise_page']}.html")
        for name in set(chapter["exercises"]) & set(stored["exercises"]):
            root = box(page, name)
            shown[name] = {"draft": code_in(root), "passed": "Passed earlier" in root.inner_text()}
    assert (shown, right) == (stored["exercises"], len(stored["questions"]))

    page.goto(f"{served}/book/progress.html")
    expect(page.locator(".overview tbody tr").first).to_contain_text("3 of 3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert json.loads(Path(download.value.path()).read_text("utf-8")) == stored
