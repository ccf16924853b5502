import numpy as np
from browser.samples import ACTUAL, VOTES
from playwright.sync_api import expect
from sklearn.metrics import brier_score_loss, log_loss

from cutline.widgets import CalibrationExplorer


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
