import numpy as np
import pytest
from browser.checks import assert_explorer_agrees, assert_no_sideways_scroll, counts
from browser.samples import FLOWERS, VOTES
from playwright.sync_api import expect

from cutline import ThresholdExplorer


@pytest.fixture
def iris():
    return ThresholdExplorer(FLOWERS.species, VOTES, "versicolor")


def spot(locator, x, y):
    box = locator.bounding_box()
    return box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]


def test_keyboard_and_screen_reader(show, iris):
    page = show(iris)
    page.get_by_role("slider", name="Threshold").focus()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    assert counts(page) == [12, 1, 3, 14]
    assert page.locator(".lane .case.tp").count() == 12
    assert "0.4: true positives 12" in page.get_by_role("slider").get_attribute("aria-valuetext")
    expect(page.get_by_role("status")).to_contain_text("True positive rate (TPR) 0.923")
    page.keyboard.press("End")
    assert page.locator("[data-rate=precision]").inner_text() == "undefined"
    page.keyboard.press("Home")
    assert counts(page) == [13, 0, 17, 0]


def test_dragging_the_line_and_clicking_the_curve(show, iris):
    page = show(iris)
    root, field = page.locator(".cutline-explorer"), page.locator(".field")
    page.mouse.move(*spot(field, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*spot(field, 0.8, 0.5))
    page.mouse.up()
    expect(root).to_have_attribute("data-threshold", "0.8")
    page.mouse.click(*spot(page.locator(".plot"), 3 / 17, 12 / 13))
    expect(root).to_have_attribute("data-threshold", "0.4")


def test_touch_on_a_phone(show, iris):
    page = show(iris, width=375, height=667, has_touch=True)
    assert_no_sideways_scroll(page)
    assert page.locator(".cutline-explorer").bounding_box()["height"] < 667
    touch = page.context.new_cdp_session(page)
    for kind, x in [("touchStart", 0.5), ("touchMove", 0.4), ("touchMove", 0.2)]:
        point = dict(zip("xy", spot(page.locator(".field"), x, 0.5), strict=True))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator(".cutline-explorer")).to_have_attribute("data-threshold", "0.2")


def test_many_scores(show):
    random = np.random.default_rng(0)
    positive = random.random(100_000) < 0.02
    scores = random.normal(positive * 2.0)
    page = show(ThresholdExplorer(positive, scores))
    assert_explorer_agrees(page.locator(".cutline-explorer"), positive, scores)


def test_the_nearest_images_change_sides(show):
    e = ThresholdExplorer([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.9], images=np.eye(4))
    page = show(e)
    below, above = (page.locator(".side").nth(n).locator(".example") for n in (0, 1))
    assert (below.all_inner_texts(), above.all_inner_texts()) == (["TN", "FN"], ["FP", "TP"])
    page.get_by_role("slider").fill("8")
    assert (below.all_inner_texts(), above.all_inner_texts()) == (["TN"], ["TP", "FP", "TP"])


def test_names_and_titles_stay_text(show):
    odd = '</script><!--<img src=x onerror="boom()"> $x$ ${y} &amp; é'
    e = ThresholdExplorer([odd, "b"], [0.7, 0.2], odd, title=odd)
    page = show(e)
    assert page.title() == page.locator(".title").text_content() == odd
    assert page.locator("th b").first.text_content() == odd
    page.set_content(e.confusion._repr_html_())
    assert page.locator("th b").first.text_content() == odd


def test_reversed_scores_get_a_hint(show):
    page = show(ThresholdExplorer([0, 0, 0, 1, 1, 1], [6, 5, 3, 4, 2, 1]))
    expect(page.locator(".caution")).to_contain_text("under 0.5")


def test_sweep_traces_the_curve_unless_motion_is_reduced(show, iris):
    assert show(iris, reduced_motion="reduce").get_by_role("button", name="Sweep").count() == 0
    page = show(iris)
    page.clock.install()
    page.get_by_role("button", name="Sweep").click()
    page.clock.run_for(2500)
    assert 0 < counts(page)[0] < 13
    page.clock.run_for(10_000)
    assert counts(page) == [13, 0, 17, 0]
    expect(page.get_by_role("button", name="Sweep")).to_be_visible()


def test_full_screen(show, iris):
    page = show(iris)
    page.get_by_role("button", name="Full screen").click()
    root = page.locator(".cutline-explorer:fullscreen")
    assert root.evaluate("root => root.scrollHeight <= root.clientHeight")
    page.get_by_role("button", name="Leave full screen").click()
    expect(root).to_have_count(0)


def test_a_threshold_can_be_typed(show):
    positive = np.arange(5000) % 2 == 0
    scores = np.random.default_rng(0).random(5000)
    page = show(ThresholdExplorer(positive, scores))
    field, root = page.get_by_label("Type a threshold"), page.locator(".cutline-explorer")
    for typed, used, note in [
        ("0.7", "0.7", ""),
        ("0,25", "0.25", ""),
        ("0.700001", "0.7", "Nearest stop: 0.7"),
        ("high", "0.7", "Type a number, such as 0.7."),
        ("70", "Infinity", "Nearest stop: ∞"),
        ("-inf", "0.0", "Nearest stop: 0"),
    ]:
        field.fill(typed)
        field.press("Enter")
        expect(root).to_have_attribute("data-threshold", used)
        expect(page.locator(".typed")).to_have_text(note)
    expect(page.locator("[data-cell]")).to_have_text(["2,500", "0", "2,500", "0"])
    page.get_by_role("slider").press("End")
    expect(field).to_be_empty()
