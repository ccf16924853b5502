import numpy as np
from browser.samples import POSITIVE, SCORES
from playwright.sync_api import expect

from cutline import Sweep
from cutline.widgets import PairExplorer


def test_drawing_pairs_and_negating_them(show):
    figure = PairExplorer(POSITIVE, SCORES)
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
