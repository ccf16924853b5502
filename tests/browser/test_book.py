import re
from urllib.parse import unquote, urlsplit

import pytest
from browser.checks import assert_accessible, assert_explorer_agrees, assert_no_sideways_scroll
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from project import CHAPTERS, ROOT, stem

from cutline import datasets

PAGES = re.findall(r"(?:root|file): ([\w/-]+)", (ROOT / "_toc.yml").read_text("utf-8"))
WITH_EXPLORERS = [path for path in CHAPTERS if "ThresholdExplorer(" in path.read_text("utf-8")]


@pytest.mark.parametrize("name", PAGES)
def test_page_over_http_in_light(visit, served, name):
    page = visit(f"{served}/{name}.html")
    for formula in page.locator("article .math").all():
        expect(formula.locator("mjx-container svg").first).to_be_attached()
    assert page.locator("[data-mjx-error]").count() == 0
    assert page.locator("[data-figure]").count() == page.locator("[data-figure] > .cutline").count()
    for alt in page.locator("article img").evaluate_all("all => all.map(img => img.alt)"):
        assert len(alt) > 10
        assert not alt.endswith(".png")
    assert "widget-state" not in page.content()
    assert_accessible(page, "article")


@pytest.mark.parametrize("name", PAGES)
def test_page_from_file_in_dark_on_a_phone(visit, site, name):
    page = visit((site / f"{name}.html").as_uri(), width=375, height=667, color_scheme="dark")
    page.evaluate("window.MathJax?.startup?.promise")
    assert_no_sideways_scroll(page)
    assert_accessible(page, "article")


@pytest.mark.parametrize("chapter", CHAPTERS, ids=stem)
def test_a_chapter_weighs_at_most_600_kb_with_its_pictures(site, chapter):
    page = site / "notebooks" / f"{chapter.stem}.html"
    pictures = BeautifulSoup(page.read_text("utf-8"), "html.parser").select("article img")
    files = [page, *(page.parent / picture["src"] for picture in pictures)]
    assert sum(file.stat().st_size for file in files) <= 600_000


def test_no_broken_internal_link(site):
    pages = [path for path in site.rglob("*.html") if "_static" not in path.parts]
    soups = {path: BeautifulSoup(path.read_text("utf-8"), "html.parser") for path in pages}
    broken = []
    for path, soup in soups.items():
        for tag in soup.select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src") or "")
            target = (path.parent / unquote(url.path)).resolve() if url.path else path
            lost = url.fragment and target in soups and not soups[target].find(id=url.fragment)
            if not url.scheme and (lost or not target.exists()):
                broken.append((path.name, url.geturl()))
    assert not broken


@pytest.mark.parametrize("chapter", WITH_EXPLORERS, ids=stem)
def test_explorers_agree_with_python(visit, site, probed, chapter):
    page = visit((site / "notebooks" / f"{chapter.stem}.html").as_uri())
    roots = page.locator(".cutline-explorer").all()
    for root, (positive, scores) in zip(roots, probed(chapter).explorers, strict=True):
        assert_explorer_agrees(root, positive, scores)


def test_welcome_has_a_working_explorer_on_its_first_screen(visit, served):
    page = visit(served, height=800)
    root = page.locator(".cutline-explorer")
    expect(root).to_be_in_viewport(ratio=1)
    flowers = datasets.load_iris_lecture()
    assert_explorer_agrees(root, flowers.species == "versicolor", flowers.versicolor_votes_k5 / 5)


def test_bokeh_plot_shows_the_threshold_on_hover(visit, site, probed):
    page = visit((site / "notebooks" / "04-fives-and-eights.html").as_uri())
    page.locator(".bokeh canvas").first.scroll_into_view_if_needed()
    page.wait_for_function("Bokeh.documents[0]?.is_idle")
    point = page.evaluate("""() => {
      const [view] = Bokeh.index.roots, box = view.el.getBoundingClientRect();
      const { x_scale, y_scale } = view.frame;
      return [box.x + x_scale.compute(22 / 479), box.y + y_scale.compute(496 / 521)];
    }""")
    page.mouse.move(*point, steps=3)
    tip = page.locator(".bk-tooltip-content").inner_text()
    threshold, tpr, fpr = map(float, re.findall(r"\d\.\d+", tip))
    positive, scores = probed(CHAPTERS[3]).explorers[0]
    flagged = scores >= threshold - 0.0005  # The tip rounds the threshold to three decimals.
    assert 0.3 < threshold < 0.7
    assert [tpr, fpr] == pytest.approx(
        [flagged[positive].mean(), flagged[~positive].mean()], abs=0.003
    )


def test_formula_sheet_prints_on_one_page(visit, served):
    page = visit(f"{served}/book/formulas.html")
    page.evaluate("MathJax.startup.promise")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
