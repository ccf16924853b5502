"""The explorer, a deck and an exercise, in a second browser."""

import pytest
from browser import firefox
from browser.checks import WALK, assert_stops_agree
from browser.firefox import until
from browser.samples import ACTUAL, VOTES
from browser.test_decks import FAULTS
from project import CHAPTERS

THRESHOLD = "document.querySelector('.cutline-explorer').dataset.threshold"


@pytest.fixture(scope="module")
def window(site, tmp_path_factory):
    with firefox.launch(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture
def tab(window):
    window.errors.clear()
    yield window
    assert not window.errors


def test_the_explorer_by_mouse_and_keyboard(tab, site):
    tab.goto((site / "book" / "welcome.html").as_uri())
    tab.click(".cutline-explorer .field", across=0.8)
    assert tab.evaluate(THRESHOLD) == "0.8"
    tab.click(".typed input")
    tab.press(*"0.4", "Enter")
    assert tab.evaluate(THRESHOLD) == "0.4"
    tab.evaluate("document.querySelector('input[type=range]').focus()")
    tab.press("Left")
    assert tab.evaluate(THRESHOLD) == "0.35"
    stops = tab.evaluate(f"({WALK})(document.querySelector('.cutline-explorer'))")
    assert_stops_agree(stops, ACTUAL, VOTES)


def test_a_deck_moves_on_and_every_slide_fits(tab, site):
    tab.goto((site / "slides" / f"{CHAPTERS[2].stem}.html").as_uri())
    until(lambda: tab.evaluate("Reveal.isReady()"))
    tab.press("Right")
    assert tab.evaluate("Reveal.getIndices().h") == 1
    faults = []
    for number in range(tab.evaluate("Reveal.getTotalSlides()")):
        tab.evaluate(f"Reveal.slide({number})")
        tab.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        faults += tab.evaluate(f"({FAULTS})()")
    assert not faults


def test_an_exercise_is_typed_stopped_and_checked(tab, served):
    tab.goto(f"{served}/notebooks/exercises/{CHAPTERS[0].stem}.html")
    root = "document.querySelector('[data-exercise=accuracy]')"
    for body, state, words in [
        ("while True: pass", "failed", "Stopped after 5 seconds"),
        ("return sum(map(str.__eq__, a, p)) / len(a)", "passed", "Right"),
    ]:
        tab.click("[data-exercise=accuracy] .CodeMirror-code")
        tab.evaluate(f"{root}.querySelector('.CodeMirror').CodeMirror.execCommand('selectAll')")
        tab.press(*"def accuracy(a, p):", "Enter", *body, "Escape", "Tab", "Tab", "Enter")
        result = f"{root}.querySelector('.result')"
        until(lambda: tab.evaluate(f"{result}.dataset.state") in ("passed", "failed"))  # noqa: B023
        assert tab.evaluate(f"{result}.dataset.state") == state
        assert words in tab.evaluate(f"{result}.textContent")
