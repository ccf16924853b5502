import json
from pathlib import Path

import pytest
from browser.editors import box, code_in
from playwright.sync_api import expect
from project import RELEASES, stem


@pytest.mark.parametrize("release", RELEASES, ids=stem)
def test_released_progress_opens_whole(visit, served, release):
    text = (release / "progress.json").read_text("utf-8")
    page, stored = visit(f"{served}/book/progress.html", formulas=False), json.loads(text)
    page.evaluate("text => localStorage.setItem('cutline-progress', text)", text)
    shown, right = {}, 0
    for chapter in page.evaluate("cutlineCourse.chapters"):
        names = set(chapter["exercises"]) & set(stored["exercises"])
        if not names and set(chapter["questions"]).isdisjoint(stored["questions"]):
            continue  # It is newer than the release.
        page.goto(f"{served}/{chapter['page']}.html")
        right += page.locator(".feedback[data-right=true]").count()
        page.goto(f"{served}/{chapter['exercise_page']}.html")
        for name in names:
            root = box(page, name)
            # Without the code that passed, a page can say only that some code once did.
            words = "Passed" if "passing" in stored["exercises"][name] else "Passed earlier"
            shown[name] = code_in(root), words in root.locator(".standing").inner_text()
    assert shown == {name: (e["draft"], e["passed"]) for name, e in stored["exercises"].items()}
    assert right == len(stored["questions"])

    page.goto(f"{served}/book/progress.html")
    expect(page.locator(".overview tbody tr").first).to_contain_text("3 of 3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    assert json.loads(Path(download.value.path()).read_text("utf-8")) == stored
