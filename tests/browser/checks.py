"""Checks that several browser tests make."""

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from pytest import approx

WALK = """root => {
  const input = root.querySelector("input[type=range]");
  const seen = [];
  for (let position = 0; position <= input.max; position++) {
    input.value = position;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    const mark = root.querySelector("[data-roc-point]");
    let point = null;
    if (mark) {
      const [dot, axes] = [mark, mark.closest(".plot")].map((node) => node.getBoundingClientRect());
      const [x, y] = [dot.x + dot.width / 2, dot.y + dot.height / 2];
      point = [(x - axes.x) / axes.width, (axes.bottom - y) / axes.height];
    }
    const cells = [...root.querySelectorAll("[data-cell]")];
    const counts = cells.map((td) => Number(td.textContent.replaceAll(",", "")));
    seen.push({ threshold: root.dataset.threshold, counts, point });
  }
  return seen;
}"""


def assert_explorer_agrees(root, positive, scores):
    assert_stops_agree(root.evaluate(WALK), positive, scores)


def assert_stops_agree(stops, positive, scores):
    """At every stop, the counts and the ROC point as drawn are what NumPy counts."""
    positive, scores = np.asarray(positive), np.asarray(scores)
    for stop in stops:
        flagged = scores >= float(stop["threshold"])
        tp, fp = (flagged & positive).sum(), (flagged & ~positive).sum()
        assert stop["counts"] == [tp, positive.sum() - tp, fp, (~positive).sum() - fp]
        if stop["point"]:
            assert stop["point"] == approx([fp / (~positive).sum(), tp / positive.sum()], abs=0.005)
    assert stops[0]["counts"][1::2] == stops[-1]["counts"][::2] == [0, 0]


def counts(root):
    return [int(text.replace(",", "")) for text in root.locator("[data-cell]").all_text_contents()]


def assert_accessible(page, selector):
    found = (
        Axe()
        .run(page, selector, {"preload": False, "resultTypes": ["violations"]})
        .response["violations"]
    )
    serious = [v for v in found if v["impact"] in ("serious", "critical")]
    faults = [
        (v["id"], v["nodes"][0]["html"][:200], v["nodes"][0]["failureSummary"]) for v in serious
    ]
    assert not faults, faults


def assert_no_sideways_scroll(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
