from browser.checks import counts

from cutline import Confusion
from cutline.widgets import RateExplorer


def test_each_rate_lights_its_cells(show):
    page = show(RateExplorer(Confusion(tp=6, fn=7, fp=3, tn=14)))
    for rate, part, other in [
        ("TPR", 6, 7), ("FNR", 7, 6), ("FPR", 3, 14), ("TNR", 14, 3),
        ("PPV", 6, 3), ("FDR", 3, 6), ("NPV", 14, 7), ("FOR", 7, 14),
    ]:  # fmt: skip
        page.get_by_label(rate, exact=True).check()
        assert counts(page.locator("[data-role=part]")) == [part]
        assert counts(page.locator("[data-role=whole]")) == [other]
        assert page.locator(".value").inner_text() == f"{part / (part + other):.3f}"
