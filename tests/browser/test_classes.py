import numpy as np
from browser.checks import counts
from playwright.sync_api import expect

from cutline.widgets import ClassExplorer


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
