from browser.checks import counts

from cutline.widgets import PopulationExplorer


def test_population(show):
    page = show(PopulationExplorer())
    assert counts(page) == [9_500, 500, 49_500, 940_500]
    assert page.locator("[data-rate=precision]").inner_text() == "0.161"
    page.get_by_label("Prevalence").press("ArrowRight")
    page.get_by_label("Sensitivity").press("End")
    page.get_by_label("Specificity").press("ArrowLeft")
    assert counts(page) == [20_000, 0, 58_800, 921_200]
