import numpy as np
import pytest
from browser.checks import assert_no_sideways_scroll
from playwright.sync_api import expect
from sklearn.metrics import brier_score_loss, log_loss

from cutline import datasets
from cutline.widgets import CalibrationExplorer, CostExplorer

FLOWERS = datasets.load_iris_lecture()
ACTUAL, VOTES = FLOWERS.species == "versicolor", FLOWERS.versicolor_votes_k5 / 5


def test_costs_move_the_cheapest_threshold(show):
    page = show(CostExplorer(ACTUAL, VOTES))
    choice = page.locator("[data-choice]")
    page.get_by_label("Cost of a miss").press("ArrowRight")
    expect(choice).to_have_text("Cheapest: flag at 0.2 or above.")
    # Of the thirty flowers, none is missed and four are false alarms.
    expect(page.get_by_role("status")).to_contain_text("misses 0, false alarms 133, cost 133")
    assert page.locator("[data-cost=flag-all]").inner_text() == f"{1000 * 17 / 30:.0f}"
    assert page.locator("[data-cost=flag-none]").inner_text() == f"{2000 * 13 / 30:.0f}"
    assert page.locator("[data-cost=equal]").inner_text() == f"{17 / 26:.3f}"
    assert float(page.locator("[data-roc-point]").get_attribute("data-x")) == 4 / 17
    page.get_by_label("Prevalence").press("Home")
    expect(choice).to_have_text("Cheapest: flag none.")


def test_bending_moves_the_losses_and_not_the_roc_curve(show):
    page = show(CalibrationExplorer(ACTUAL, VOTES, bends=[1, 2]))
    still = page.locator("[data-roc]").get_attribute("d")
    for scores in (VOTES, VOTES**2 / (VOTES**2 + (1 - VOTES) ** 2)):
        shown = [f"{loss(ACTUAL, scores):.3f}" for loss in (brier_score_loss, log_loss)]
        assert page.locator("[data-measure]").all_inner_texts() == [*shown, "0.876"]
        assert page.locator("[data-roc]").get_attribute("d") == still
        page.get_by_label("Bend").press("ArrowRight")
    expect(page.get_by_role("status")).to_contain_text(f"Brier score {shown[0]}")


def test_a_single_bend_has_no_slider(show):
    page = show(CalibrationExplorer(ACTUAL, VOTES, bends=[1]))
    assert page.get_by_role("slider").count() == 0
    assert page.locator(".bin").count() == len(np.unique(VOTES))


@pytest.mark.parametrize("explorer", [CostExplorer, CalibrationExplorer])
def test_it_fits_a_slide_and_a_phone(show, explorer):
    figure = explorer(ACTUAL, VOTES)
    root = show(figure).locator(".cutline-figure")
    root.evaluate("node => { node.style.width = '60em'; node.style.fontSize = '20px'; }")
    assert root.bounding_box()["height"] <= 29 * 20
    phone = show(figure, width=375, height=667)
    assert_no_sideways_scroll(phone)
    assert phone.locator(".cutline-figure").bounding_box()["height"] < 667
