import numpy as np
import pytest
from browser.checks import assert_accessible, assert_no_sideways_scroll
from browser.samples import ACTUAL, DIGITS, GUESSES, POSITIVE, SCORES, VOTES

from cutline import widgets

FIGURES = {
    "sizes": lambda: widgets.SampleSizeExplorer(POSITIVE, SCORES),
    "pairs": lambda: widgets.PairExplorer(POSITIVE, SCORES),
    "classes": lambda: widgets.ClassExplorer(DIGITS, GUESSES, 5, images=np.ones((2000, 4))),
}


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


@pytest.mark.parametrize("explorer", [widgets.CostExplorer, widgets.CalibrationExplorer])
def test_sliders_and_their_effects_share_a_screen(show, explorer):
    figure = explorer(ACTUAL, VOTES)
    root = show(figure).locator(".cutline-figure")
    root.evaluate("node => { node.style.width = '60em'; node.style.fontSize = '20px'; }")
    assert root.bounding_box()["height"] <= 29 * 20
    phone = show(figure, width=375, height=667)
    assert_no_sideways_scroll(phone)
    assert phone.locator(".cutline-figure").bounding_box()["height"] < 667
