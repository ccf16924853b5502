from browser.samples import ACTUAL, VOTES
from playwright.sync_api import expect

from cutline.widgets import CostExplorer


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
