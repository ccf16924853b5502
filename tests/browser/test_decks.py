import re

import pytest
from browser.checks import counts
from playwright.sync_api import expect
from project import CHAPTERS, stem

FAULTS = """() => {
  const slide = Reveal.getCurrentSlide().querySelector(".slide");
  slide.querySelector(".reveal-answer")?.click();
  const edge = slide.getBoundingClientRect();
  const faults = new Set();
  const beyond = Math.max(-edge.left, edge.right - innerWidth, edge.bottom - innerHeight);
  if (beyond > 1) faults.add("off screen");
  if (!slide.querySelector("h1, h2").textContent) faults.add("no heading");
  if (slide.querySelectorAll(":scope > :not(:empty)").length < 2) faults.add("empty");
  for (const node of slide.querySelectorAll("*")) {
    const box = node.getBoundingClientRect();
    if (!box.width || !box.height || node.closest("mjx-assistive-mml, .spoken")) continue;
    const over = Math.max(box.bottom - edge.bottom, box.right - edge.right, edge.left - box.left);
    if (over > 1) faults.add("cut off");
    const hasText = [...node.childNodes].some((n) => n.nodeType === 3 && n.data.trim());
    const size = parseFloat(getComputedStyle(node).fontSize) * Reveal.getScale();
    if (hasText && innerWidth === 1280 && node.closest(".cutline") && size < 19.99) {
      faults.add(`small text: ${node.textContent}`);
    }
  }
  const prose = [...slide.querySelectorAll("p, td, li")].map((node) => node.innerText).join();
  if (/\\\\[(\\[]|\\$\\$|\\*\\*/.test(prose)) {
    faults.add("raw markup");
  }
  return [...faults].map((fault) => `${fault} (${slide.querySelector("h1, h2").textContent})`);
}"""


@pytest.fixture
def open_deck(visit, site):
    def open_it(chapter, query="", **options):
        page = visit((site / "slides" / f"{chapter.stem}.html").as_uri() + query, **options)
        page.wait_for_function("Reveal.isReady()")
        return page

    return open_it


def go_to(page, selector):
    page.locator(selector).first.evaluate(
        "node => Reveal.slide(Reveal.getIndices(node.closest('section')).h)"
    )


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
@pytest.mark.parametrize("chapter", CHAPTERS, ids=stem)
def test_every_slide_fits_and_is_readable(open_deck, chapter, size):
    page = open_deck(chapter, width=size[0], height=size[1])
    faults = []
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(f"Reveal.slide({number})")
        page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        faults += [f"slide {number}: {fault}" for fault in page.evaluate(FAULTS)]
    assert not faults, "\n".join(faults)


def test_an_explorer_keeps_its_arrow_keys(open_deck):
    page = open_deck(CHAPTERS[2])
    go_to(page, ".cutline-explorer")
    root, slide = page.locator(".present .cutline-explorer"), page.evaluate("Reveal.getIndices().h")
    for _ in range(4):
        root.get_by_role("slider").press("ArrowLeft")
    assert (counts(root), page.evaluate("Reveal.getIndices().h")) == ([12, 1, 3, 14], slide)
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == slide + 1


def test_a_question_is_asked_and_then_revealed(open_deck):
    page = open_deck(CHAPTERS[0])
    go_to(page, ".cutline-question")
    expect(page.locator(".present .feedback")).to_be_empty()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".present .feedback")).to_contain_text("Answer.")


def test_the_handout_has_a_page_a_slide(open_deck):
    page = open_deck(CHAPTERS[3], "?print-pdf")
    expect(page.locator(".pdf-page .bokeh canvas").first).to_be_visible()
    pages = re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))
    assert len(pages) == page.locator(".slide").count()
