from browser.samples import POSITIVE, SCORES
from playwright.sync_api import expect

from cutline import Sweep
from cutline.widgets import SampleSizeExplorer


def test_the_size_slider_shows_each_interval(show):
    page = show(SampleSizeExplorer(POSITIVE, SCORES))
    page.get_by_role("slider", name="Test set size").press("End")
    sweep = Sweep(POSITIVE, SCORES)
    intervals = {
        "accuracy": sweep.at(0.5).interval("accuracy"),
        "auc": sweep.auc_interval(method="logit"),
    }
    for name, (low, high) in intervals.items():
        expect(page.locator(f"[data-interval={name}]")).to_have_text(f"{low:.3f} to {high:.3f}")
    expect(page.get_by_role("status")).to_contain_text(f"AUC {sweep.auc:.3f}")
    expect(page.locator(".caution")).to_be_hidden()


def test_an_interval_with_no_width_gets_a_caution(show):
    page = show(SampleSizeExplorer([0, 0, 1, 1], [0.1, 0.2, 0.7, 0.8]))
    expect(page.locator(".caution")).to_be_visible()
