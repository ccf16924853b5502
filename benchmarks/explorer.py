"""The size of an explorer of a million scores, and the time that one step takes in Chromium."""

import io
import sys
import time
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright

from cutline import Sweep, ThresholdExplorer

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser import chromium

# Each step gets a frame of its own, and is timed through script, style and layout.
STEPS = """async () => {
  const input = document.querySelector("input[type=range]");
  const times = [];
  for (let position = 0; position <= input.max; position++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    input.value = position;
    input.dispatchEvent(new Event("input"));
    document.body.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""


def redraw_with_matplotlib(sweep, threshold):
    start = time.perf_counter()
    figure, c = Figure(figsize=(8, 4)), sweep.at(threshold)
    matrix, roc = figure.subplots(1, 2)
    matrix.imshow([[c.tp, c.fn], [c.fp, c.tn]])
    roc.plot(sweep.fpr[::2500], sweep.tpr[::2500], "-", c.fpr, c.tpr, "o")
    figure.savefig(io.BytesIO())
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    random = np.random.default_rng(0)
    labels = random.random(10**6) < 0.3
    scores = 1 / (1 + np.exp(-random.normal(2.0 * labels - 1)))
    panels = ["scores", "roc", "pr", "matrix", "rates"]
    html = ThresholdExplorer(labels, scores, panels=panels).to_html()
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.route("**/*", lambda route: route.abort())
        page.set_content(html)
        steps = page.evaluate(STEPS)
    sweep = Sweep(labels, scores)
    peer = np.median([redraw_with_matplotlib(sweep, t) for t in np.linspace(0, 1, 15)])
    median, slow = np.percentile(steps, [50, 95])
    print(f"page: {len(html.encode()) / 1000:.0f} kB, {len(steps)} stops")
    print(f"step: median {median:.1f} ms, 95th percentile {slow:.1f} ms")
    print(f"matplotlib: median {peer:.0f} ms, {peer / median:.0f} times as long")
