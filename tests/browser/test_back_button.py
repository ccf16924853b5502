"""A page that Back restores from the browser's cache shows the work that was stored meanwhile."""

from contextlib import contextmanager

import pytest
from browser import chromium
from browser.editors import box, code_in, paste
from playwright.sync_api import expect
from project import CHAPTERS, MASTERS

CHAPTER = f"notebooks/{CHAPTERS[0].stem}.html"
# A page that is loaded afresh has lost this listener, and so says nothing.
REPORT_RESTORING = """addEventListener("pageshow", ({ persisted }) => {
  if (persisted) console.info("restored");
})"""
# Chromium tells a restored page of the changes that it missed. A page must not depend on that.
WITHHOLD_STORAGE_EVENTS = 'addEventListener("storage", (event) => event.stopImmediatePropagation())'


@pytest.fixture(scope="module")
def browser(playwright):
    with chromium.launch(playwright, back_forward_cache=True) as caching:
        yield caching


@pytest.fixture
def open_page(visit, served):
    def open_it(path):
        page = visit("about:blank", formulas=False)
        page.add_init_script(WITHHOLD_STORAGE_EVENTS)
        page.goto(f"{served}/{path}")
        return page

    return open_it


@contextmanager
def away(page, url):
    """Go on to another page for the block, and then back to the very page that was left."""
    page.evaluate(REPORT_RESTORING)
    page.goto(url)
    yield
    with page.expect_console_message(lambda line: line.text == "restored"):
        page.evaluate("setTimeout(() => history.back())")


def answer_a_question(page):
    question = page.locator(".cutline-question:has([type=radio])").first
    question.get_by_role("button", name="Show the answer").click()
    question.get_by_role("button", name="Check").click()


def test_an_exercise_shows_the_newer_draft_and_goes_on_from_it(open_page):
    page = open_page(f"notebooks/exercises/{MASTERS[0].stem}.html")
    paste(box(page), "# Older")
    with away(page, f"{page.url}?again"):
        paste(box(page), "# Newer")
    assert code_in(box(page)) == "# Newer"
    box(page).get_by_role("textbox").press("End")
    page.keyboard.type(" still")
    page.reload()
    assert code_in(box(page)) == "# Newer still"


def test_a_question_shows_the_answer_given_meanwhile(open_page):
    page = open_page(CHAPTER)
    verdicts = page.locator(".feedback[data-right=true]")
    expect(verdicts).to_have_count(0)
    with away(page, f"{page.url}?again"):
        answer_a_question(page)
    expect(verdicts).to_have_count(1)
    expect(page.locator(".cutline-question :checked")).to_have_count(1)


def test_the_progress_page_counts_the_answer_given_meanwhile(open_page, served):
    page = open_page("book/progress.html")
    right = page.get_by_role("progressbar", name="Questions").first
    expect(right).to_have_attribute("value", "0")
    with away(page, f"{served}/{CHAPTER}"):
        answer_a_question(page)
    expect(right).to_have_attribute("value", "1")
