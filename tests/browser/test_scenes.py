from browser.checks import assert_accessible, assert_no_sideways_scroll
from playwright.sync_api import expect

from cutline.widgets import SliderExplorer


def draw(sketch, height, name):
    sketch.chart("A chart", x="Across", y="Up")
    sketch.line([0, 1], [0, height], name)
    sketch.bars("Bars", {name: height})
    return f"{name} at {height}"


def test_each_control_picks_its_scene(show):
    controls = {"Height": [0.25, 0.5, 1], "Name": ["<b>one", "two"]}
    page = show(SliderExplorer("A", draw, controls, start=[0.5, "two"]), width=375)
    expect(page.locator(".sentence")).to_have_text("two at 0.5")
    page.get_by_role("slider").press("Home")
    page.get_by_label("<b>one").check()
    expect(page.locator(".sentence")).to_have_text("<b>one at 0.25")
    expect(page.locator(".chart path")).to_have_attribute("d", "M0.0000 1.0000L1.0000 0.7500")
    assert_no_sideways_scroll(page)
    assert_accessible(page, ".cutline-figure")
