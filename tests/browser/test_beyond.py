import numpy as np
import pytest
from browser.checks import assert_accessible, assert_no_sideways_scroll, counts
from playwright.sync_api import expect

from cutline import Sweep
from cutline.widgets import ClassExplorer, PairExplorer, SampleSizeExplorer

RANDOM = np.random.default_rng(0)
POSITIVE = RANDOM.random(200) < 0.5
SCORES = RANDOM.normal(POSITIVE * 1.5).round(1)
DIGITS, GUESSES = RANDOM.integers(10, size=(2, 2000))
FIGURES = {
    "sizes": lambda: SampleSizeExplorer(POSITIVE, SCORES),
    "pairs": lambda: PairExplorer(POSITIVE, SCORES),
    "classes": lambda: ClassExplorer(DIGITS, GUESSES, 5, images=np.ones((2000, 4))),
}


def test_the_size_slider_shows_each_interval(show):
    page = show(FIGURES["sizes"]())
    page.get_by_role("slider", name="Test set size").press("End")
    sweep = Sweep(POSITIVE, SCORES)
    intervals = {"accuracy": sweep.at(0.5).interval("accuracy"), "auc": sweep.auc_interval()}
    for name, (low, high) in intervals.items():
        expect(page.locator(f"[data-interval={name}]")).to_have_text(f"{low:.3f} to {high:.3f}")
    expect(page.get_by_role("status")).to_contain_text(f"AUC {sweep.auc:.3f}")
    expect(page.locator(".caution")).to_be_hidden()


def test_an_interval_with_no_width_gets_a_caution(show):
    page = show(SampleSizeExplorer([0, 0, 1, 1], [0.1, 0.2, 0.7, 0.8]))
    expect(page.locator(".caution")).to_be_visible()


def test_drawing_pairs_and_negating_them(show):
    figure = FIGURES["pairs"]()
    page, orders = show(figure), figure._page_spec()["orders"]
    tallies = page.locator("[data-tally]")
    page.get_by_role("button", name="Draw 200").press("Enter")
    page.get_by_role("button", name="Draw 1", exact=True).press("Enter")
    wanted = [str(orders[:201].count(order)) for order in (1, 0, -1)]
    expect(tallies).to_have_text(wanted)
    expect(page.locator("[data-share]")).to_have_text(f"{(np.mean(orders[:201]) + 1) / 2:.3f}")
    page.get_by_label("Negated").check()
    expect(tallies).to_have_text(wanted[::-1])
    expect(page.get_by_role("status")).to_contain_text(f"AUC {Sweep(POSITIVE, -SCORES).auc:.3f}")
    page.get_by_role("button", name="Start again").click()
    expect(tallies).to_have_text(["0"] * 3)


def test_choosing_a_cell_and_folding_a_class(show):
    actual, predicted = [0, 0, 0, 1, 1, 2, 2], [0, 1, 1, 1, 2, 2, 0]
    page = show(ClassExplorer(actual, predicted, images=np.eye(7, 4)))
    chosen = page.locator("[data-chosen]")
    expect(chosen).to_have_text("Actually 0, predicted 1: 2 cases.")
    expect(page.locator(".tile")).to_have_count(2)
    page.locator("[aria-selected=true]").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_have_text("Actually 1, predicted 2: 1 case.")
    page.locator(".class-grid td[class]").nth(2).click()
    expect(page.locator(".tile")).to_have_count(0)
    page.get_by_role("radio", name="0").check()
    assert counts(page) == [1, 2, 1, 3]
    assert page.locator(".class-grid .fn").all_inner_texts() == ["2", "0"]


@pytest.mark.parametrize("name", FIGURES)
def test_each_fits_a_slide_and_a_dark_phone(show, name):
    figure = FIGURES[name]()
    page = show(figure)
    root = page.locator(".cutline-figure")
    root.evaluate("root => root.style.cssText += 'width: 60em; font-size: 14px'")
    assert root.bounding_box()["height"] <= 29 * 14
    assert_accessible(page, ".cutline-figure")
    page = show(figure, width=375, height=667, color_scheme="dark")
    assert_no_sideways_scroll(page)
    assert_accessible(page, ".cutline-figure")
