"""Time a check in the built book, from the click to the verdict, once Python has started.

Build first with: cutline build --pyodide DIR
"""

import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browser import chromium
from classroom import cell, solved
from project import MASTERS, ROOT

CHECK = """async (root, code) => {
  const mirror = root.querySelector(".CodeMirror").CodeMirror;
  mirror.execCommand("selectAll");
  mirror.replaceSelection(code);
  const result = root.querySelector(".result"), start = performance.now();
  root.querySelectorAll("button")[1].click();
  await new Promise(done => new MutationObserver(() => result.dataset.state !== "busy" && done())
    .observe(result, { attributes: true }));
  if (result.dataset.state !== "passed") throw new Error(result.textContent);
  return performance.now() - start;
}"""

if __name__ == "__main__":
    SimpleHTTPRequestHandler.log_message = lambda *_: None
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT / "_build" / "html")
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    site, starts, checks = f"http://127.0.0.1:{server.server_port}/", [], []
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page()
        page.context.route(lambda url: not url.startswith(site), lambda route: route.abort())
        for master in MASTERS:
            page.goto(f"{site}notebooks/exercises/{master.stem}.html")
            roots, answers = page.locator(".cutline-exercise").all(), solved(master)
            if not roots:  # The labs and the project are done in a notebook.
                continue
            work = [(r, cell(answers, r.get_attribute("data-exercise")).source) for r in roots]
            start, *times = [root.evaluate(CHECK, code) for root, code in [work[0], *work]]
            starts.append(start)
            checks += times
    print(f"first check, with Python's start: median {np.median(starts) / 1000:.1f} s")
    print(f"{len(checks)} checks: median {np.median(checks):.0f} ms, slowest {max(checks):.0f} ms")
